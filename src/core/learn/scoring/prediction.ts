// What a model says of one paper.
import type { Scans } from '../../features/shared-words.js';
import type { Paper } from '../../paper/paper.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import type { Decision } from './decision.js';
import type { Explanation } from './explanation.js';

export interface Prediction {
  /** Null when the model abstains, for one of the reasons below or both. */
  decision: Decision | null;
  noUsableWords: boolean;
  /** The paper's language, when the model was not trained on it. */
  foreignLanguage: string | null;
  /** Where such a paper is answered through the table of word vectors: its log-odds there, before any correction. */
  tableLogOdds?: Float64Array;
  /** Whether the paper is unlike those that the model learned from. The decision takes no account of it. */
  outOfScope: boolean;
  /** What speaks for and against a label. Absent, or null, where the model cannot say. */
  explain?(label: number): Explanation | null;
}

/** What the models that are asked about one paper have worked out so far, so that none repeats it. */
export interface SharedReading {
  scans: Scans;
  language?: string | null;
  /** Without the table, models abstain on the languages that they were not trained on. */
  table?: WordVectors;
  /** The paper's vector in the table, or null where it has none. */
  tableVector?: Float32Array | null;
}

export type Predictor = (paper: Paper, shared?: SharedReading) => Prediction;
