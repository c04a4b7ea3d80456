// Exemplars are papers whose subjects are known, because they are in the catalogue or a person has corrected them. A
// copy of an exemplar gets its subjects, and the answer for a paper like a corrected one is moved towards its subjects.

import type { Lists } from '../../features/lists.js';
import type { QuantisedRows } from '../../vectors/rows.js';
import type { IndexCitations } from './citations.js';

export interface Exemplars {
  /** The encoder's vector of each paper. */
  vectors: QuantisedRows;
  labelSets: Lists;
  citations: IndexCitations;
}

/** Some subjects and their probabilities, in any order. */
export interface SubjectProbabilities {
  subjects: Int32Array;
  probabilities: Float64Array;
}

/** A paper with at least this cosine counts as a copy. It is below 1 because stored vectors are quantised. */
export const COPY_COSINE = 0.993;
/** A corrected paper influences an answer only above this cosine. */
const INFLUENCE_COSINE = 0.7;
/** The weight of an exact copy's subjects. It is below 1 because people's labels are not always right either. */
const EXEMPLAR_CONFIDENCE = 0.95;

/** The weight of a corrected paper in an answer. It rises from 0 at `INFLUENCE_COSINE` to 1 at `COPY_COSINE`. */
export function shareOfCorrection(cosine: number): number {
  return Math.max(0, Math.min(1, (cosine - INFLUENCE_COSINE) / (COPY_COSINE - INFLUENCE_COSINE))) ** 2;
}

/** Moves the probabilities `share` of the way towards an exemplar's subjects. The other subjects keep their order. */
export function blendWithExemplar(
  current: SubjectProbabilities,
  exemplarSubjects: Int32Array,
  share: number,
): SubjectProbabilities {
  const subjects = new Int32Array(new Set([...current.subjects, ...exemplarSubjects]));
  const probabilities = Float64Array.from(
    subjects,
    (subject, at) =>
      (current.probabilities[at] ?? 0) * (1 - share * EXEMPLAR_CONFIDENCE) +
      (exemplarSubjects.includes(subject) ? share * EXEMPLAR_CONFIDENCE : 0),
  );
  return { subjects, probabilities };
}
