// Papers whose subjects are settled, because an index has learned them or a person has corrected it. A copy of one gets its
// subjects, and a paper like a corrected one is moved towards them.
import type { Rows } from '../../vectors/rows.js';
import type { Citations } from './citations.js';
import type { Lists } from './lists.js';

export interface Exemplars {
  /** By the encoder. */
  vectors: Rows;
  labelSets: Lists;
  citations: Citations;
}

/** Some subjects and their probabilities, in any order. */
export type Chances = Map<number, number>;

/** With the rounding of stored vectors, a paper's cosine with itself is over this. */
export const COPY_COSINE = 0.993;
/** From this cosine on, a corrected paper has a say. */
const LIKE_COSINE = 0.6;
/** The most that a settled paper's subjects are given, since people's labels are not always right either. */
const SETTLED = 0.95;

/** How much of a paper's answer is that of a corrected paper with this cosine. */
export function shareOfCorrection(cosine: number): number {
  return Math.max(0, Math.min(1, (cosine - LIKE_COSINE) / (COPY_COSINE - LIKE_COSINE))) ** 2;
}

/** Moves the probabilities, in place, `share` of the way to a settled paper's subjects. The others keep their order. */
export function moveTowards(chances: Chances, subjects: Iterable<number>, share: number): void {
  for (const [subject, chance] of chances) chances.set(subject, chance * (1 - share * SETTLED));
  for (const subject of subjects) chances.set(subject, (chances.get(subject) ?? 0) + share * SETTLED);
}
