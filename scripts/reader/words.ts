// Builds three word lists: the words that scholars write without a hyphen (for mending words split across lines), which
// of those are proper names, and the journals that papers cite.
import { join } from 'node:path';
import { groupedBy } from '#src/core/metrics/sums.js';
import { venueKey } from '#src/core/segment/record/venue-names.js';
import { buildHashedWordList } from '#src/core/text/word-list.js';
import type { ShippedWordLists } from '#src/runtime/readers/learned-parts.js';
import type { MarkedString } from '../references/styles.js';
import { readRecords } from '../sources.js';
import { canonicalPublisher } from './documents.js';
import type { Gold } from './gold.js';

const FILES = [
  'arxiv/train-1',
  'arxiv/train-2',
  'arxiv/train-3',
  'arxiv/train-4',
  'other-fields/train',
  'fields/train',
];
const FEWEST_USES = 3;

/**
 * A journal counts only if two sources cite it, so that a publisher's own papers are not enough to list its journals.
 */
function citedVenues(folder: string, articles: string): string[] {
  const inStrings = (readRecords(join(folder, 'references/train.jsonl.gz')) as unknown as MarkedString[]).flatMap(
    ({ text, spans, source }) =>
      spans.flatMap(([start, end, label]) => (label === 'venue' ? { name: text.slice(start, end), source } : [])),
  );
  const inArticles = (
    readRecords(join(articles, 'articles.jsonl')) as unknown as (Gold & { layout: string })[]
  ).flatMap(({ references = [], layout }) =>
    references.flatMap(({ venue }) => (venue ? { name: venue, source: canonicalPublisher(layout) } : [])),
  );
  return groupedBy([...inStrings, ...inArticles], ({ name }) => venueKey(name))
    .filter((citations) => citations.some(({ source }) => source !== citations[0].source))
    .map(([{ name }]) => venueKey(name))
    .filter(Boolean);
}

/** Builds the lists. A word that is more often written with a hyphen, such as "datadriven", is left out. */
export function wordLists(folder: string, articles: string): ShippedWordLists {
  const capitalMargins = new Map<string, number>();
  const margins = new Map<string, number>();
  for (const file of FILES) {
    for (const { abstract } of readRecords(join(folder, `${file}.jsonl.gz`))) {
      for (const word of (abstract as string).match(/(?<=[a-z,] )[A-Za-z][a-z]+/g) ?? []) {
        const lower = word.toLowerCase();
        capitalMargins.set(lower, (capitalMargins.get(lower) ?? 0) + (word === lower ? -3 : 1));
      }
      for (const word of (abstract as string).toLowerCase().match(/[a-z]{2,}(?:-[a-z]{2,})?/g) ?? []) {
        const whole = word.replace('-', '');
        margins.set(whole, (margins.get(whole) ?? 0) + (whole === word ? 1 : -1));
      }
    }
  }
  const words = [...margins].flatMap(([word, margin]) => (margin >= FEWEST_USES && word.length > 3 ? word : []));
  return {
    words: buildHashedWordList(words),
    venues: buildHashedWordList(citedVenues(folder, articles)),
    properNames: buildHashedWordList(words.filter((word) => (capitalMargins.get(word) ?? 1) > 0)),
  };
}
