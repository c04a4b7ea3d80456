// The words that scholars write as one, for mending those that a line's end has split.
import { join } from 'node:path';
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
export function wholeWords(folder: string): string[] {
  const margins = new Map<string, number>();
  for (const file of FILES) {
    for (const { abstract } of readRecords(join(folder, `${file}.jsonl.gz`))) {
      for (const word of (abstract as string).toLowerCase().match(/[a-z]{2,}(?:-[a-z]{2,})?/g) ?? []) {
        const whole = word.replace('-', '');
        margins.set(whole, (margins.get(whole) ?? 0) + (whole === word ? 1 : -1));
      }
    }
  }
  return [...margins].flatMap(([word, margin]) => (margin >= FEWEST_USES && word.length > 3 ? word : []));
}
