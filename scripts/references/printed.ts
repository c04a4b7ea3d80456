// References as journals print them, marked with the fields of the publisher's JATS file.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJatsReferences } from '#src/core/input/jats/references.js';
import { parseXml } from '#src/core/input/jats/xml.js';
import { seededRandom, shuffle } from '#src/core/metrics/random.js';
import { withWholeAddresses } from '#src/core/segment/references/parse.js';
import { segment } from '#src/core/segment/segment.js';
import { comparisonKey } from '#src/core/segment/wording.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { loadPdfium, type Pdfium } from '#src/runtime/readers/pdfium.js';
import { openDocument } from '#src/runtime/readers/pdfium-document.js';
import { readRecords } from '../sources.js';
import { alignedSpans } from './align.js';
import type { MarkedString } from './styles.js';

/** Several times as many references made the parser no better on other publishers, and slower to train. */
const MOST_PER_PUBLISHER = 600;

function referenceTexts(pdfium: Pdfium, path: string): string[] {
  const document = openDocument(pdfium, readFileSync(path));
  if (typeof document === 'string') return [];
  const { references } = segment(document, 'whole', LEARNED_PARTS);
  document.close();
  return references;
}

/**
 * Marks an article's printed references. A reference is kept only if an entry of the JATS file accounts for all of its
 * words.
 */
function markedByJats(texts: readonly string[], xml: string, source: string): MarkedString[] {
  const entries = readJatsReferences(parseXml(xml))
    .references.filter(({ title, venue }) => title ?? venue)
    .map((entry) => ({ entry, key: comparisonKey(entry.title ?? entry.authors[0]?.family ?? '') }));
  return texts.map(withWholeAddresses).flatMap((text) => {
    const letters = comparisonKey(text);
    for (const { entry, key } of entries) {
      const spans = key && letters.includes(key) && alignedSpans(text, entry);
      if (spans) return { text, spans, source };
    }
    return [];
  });
}

/**
 * A key made of the order of a reference's fields, and of any punctuation inside its title and venue that could be
 * mistaken for their end.
 */
function fieldPattern({ text, spans }: MarkedString): string {
  const marksIn = (value: string): string => [...new Set(value.match(/[.,:?)](?= |$)/g))].sort().join('');
  return spans
    .map(
      ([start, end, field]) => field + (field === 'title' || field === 'venue' ? marksIn(text.slice(start, end)) : ''),
    )
    .join();
}

/**
 * Samples the patterns of reference in turn, so that rare patterns are kept. Most references are plain articles, which
 * teach little.
 */
function variedSample(references: readonly MarkedString[], count: number): MarkedString[] {
  const seen = new Map<string, number>();
  const turns = shuffle([...references], seededRandom(1)).map((reference) => {
    const pattern = fieldPattern(reference);
    seen.set(pattern, (seen.get(pattern) ?? 0) + 1);
    return { reference, turn: seen.get(pattern) as number };
  });
  return turns
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ reference }) => reference);
}

/**
 * Marks the references of a folder of articles. The folder has N.pdf, N.xml and `articles.jsonl`, whose `layout` names
 * the publisher and becomes each reference's `source`.
 */
export async function printedReferences(folder: string): Promise<MarkedString[]> {
  const pdfium = await loadPdfium();
  const byPublisher = new Map<string, MarkedString[]>();
  for (const { file, layout } of readRecords(join(folder, 'articles.jsonl')) as { file: string; layout: string }[]) {
    const xml = readFileSync(join(folder, file.replace(/\.pdf$/, '.xml')), 'utf8');
    const marked = markedByJats(referenceTexts(pdfium, join(folder, file)), xml, layout);
    byPublisher.set(layout, [...(byPublisher.get(layout) ?? []), ...marked]);
  }
  return [...byPublisher.values()].flatMap((references) => variedSample(references, MOST_PER_PUBLISHER));
}
