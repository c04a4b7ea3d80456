// The types of a model's prediction for one paper.
import type { Scans } from '../../features/shared-words.js';
import type { Paper } from '../../paper/paper.js';
import type { Decision } from './decision.js';
import type { Explanation } from './explanation.js';

export interface Prediction {
  /** Null if the model abstains, because of `noUsableWords`, `foreignLanguage` or both. */
  decision: Decision | null;
  noUsableWords: boolean;
  /** The paper's language, when the model was not trained on it. */
  foreignLanguage: string | null;
  /** For a foreign paper that was scored through the table of word vectors: its log-odds before any correction. */
  tableLogOdds?: Float64Array;
  /** Whether the paper is unlike the training papers. This does not affect `decision`. */
  outOfScope: boolean;
  /** Gives the terms for and against a label. Absent, or returns null, if the model cannot explain itself. */
  explain?(label: number): Explanation | null;
}

/** Intermediate results for one paper, shared among all the models that score it so that no work is repeated. */
export interface SharedReading {
  scans: Scans;
  language?: string | null;
  /** The paper's vector in the table of word vectors, or null where it has none. */
  tableVector?: Float32Array | null;
}

export type Predictor = (paper: Paper, shared?: SharedReading) => Prediction;
