// Derives which lines of running text start a paragraph, from the gold parts that they are aligned with.
import type { Passage } from '#src/core/segment/labels/labels.js';
import type { Line } from '#src/core/segment/layout/line.js';
import { lettersOnly } from './alignment.js';
import type { GoldPart } from './gold.js';

const COMPARED_LETTERS = 14;
/** A run-in heading or an item's number may put up to this many letters before a paragraph's first words. */
const MOST_LEADING_LETTERS = 60;

/** For each line that is labelled `body`, the labels that it may have. */
export function teachParagraphs(passages: readonly Passage[], aligned: ReadonlyMap<Line, GoldPart>): string[][] {
  let previous: GoldPart | undefined;
  return passages.flatMap(({ label, lines }) => {
    if (label === 'formula') previous = undefined;
    return (label === 'body' ? lines : []).map((line) => {
      const [part, before] = [aligned.get(line), previous];
      previous = part;
      if (part?.label !== 'body') return ['start', 'continuation'];
      const [letters, whole] = [lettersOnly(line.text), lettersOnly(part.text)];
      const opensAt = letters.indexOf(whole.slice(0, COMPARED_LETTERS));
      if (part === before && opensAt !== 0) return ['continuation'];
      if (part !== before && opensAt >= 0 && opensAt < MOST_LEADING_LETTERS) return ['start'];
      return ['start', 'continuation'];
    });
  });
}
