// Papers whose subjects are settled, because an index has learned them or a person has corrected it. A copy of one gets its
// subjects, and a paper like a corrected one is moved towards them.

import type { Lists } from '../../features/lists.js';
import type { Rows } from '../../vectors/rows.js';
import type { Citations } from './citations.js';

export interface Exemplars {
  /** By the encoder. */
  vectors: Rows;
  labelSets: Lists;
  citations: Citations;
}

/** Some subjects and their probabilities, in any order. */
export interface Chances {
  subjects: Int32Array;
  probabilities: Float64Array;
}

/** With the rounding of stored vectors, a paper's cosine with itself is over this. */
export const COPY_COSINE = 0.993;
/** From this cosine on, a corrected paper has a say. */
const LIKE_COSINE = 0.7;
/** The most that a settled paper's subjects are given, since people's labels are not always right either. */
const SETTLED = 0.95;

/** How much of a paper's answer is that of a corrected paper with this cosine. */
export function shareOfCorrection(cosine: number): number {
  return Math.max(0, Math.min(1, (cosine - LIKE_COSINE) / (COPY_COSINE - LIKE_COSINE))) ** 2;
}

/** The probabilities, moved `share` of the way to a settled paper's subjects. The other subjects keep their order. */
export function movedTowards(chances: Chances, settled: Int32Array, share: number): Chances {
  const subjects = new Int32Array(new Set([...chances.subjects, ...settled]));
  const probabilities = Float64Array.from(
    subjects,
    (subject, at) =>
      (chances.probabilities[at] ?? 0) * (1 - share * SETTLED) + (settled.includes(subject) ? share * SETTLED : 0),
  );
  return { subjects, probabilities };
}
