// The words that scholars write as one, for mending those that a line's end has split, and which of them are names.
import { join } from 'node:path';
import { wordListOf } from '#src/core/text/word-list.js';
import type { WordLists } from '#src/runtime/readers/learned-parts.js';
import { readRecords } from '../sources.js';

const FILES = [
  'arxiv/train-1',
  'arxiv/train-2',
  'arxiv/train-3',
  'arxiv/train-4',
  'other-fields/train',
  'fields/train',
];
const FEWEST_USES = 3;

/** A word that is more often written with a hyphen, as "datadriven" is, is left out. */
export function wordLists(folder: string): WordLists {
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
    words: wordListOf(words),
    properNames: wordListOf(words.filter((word) => (capitalMargins.get(word) ?? 1) > 0)),
  };
}
