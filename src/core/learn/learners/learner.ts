import type { SparseMatrix, SparseVector } from '../../features/sparse.js';

/** Takes the share of the work that is done, from 0 to 1. */
export type Progress = (done: number) => void;

/** Maps a step's progress, from 0 to 1, onto the range from `start` to `end` of the overall progress. */
export function progressWithin(progress: Progress, start: number, end: number): Progress {
  return (done) => progress(start + done * (end - start));
}

/** Auxiliary labels, which a network learns along with the real labels but never predicts. */
export interface Hints {
  labelCount: number;
  /** The label numbers of each paper. Empty if the paper's hints are unknown. */
  labelSets: readonly (readonly number[])[];
}

export interface Examples {
  termCount: number;
  vectorAt(row: number): SparseVector;
  /** Builds all the vectors at once, which takes a few times the memory of the tokenised corpus. */
  matrix(): SparseMatrix;
  /** The label numbers of each vector. */
  labelSets: readonly (readonly number[])[];
  /** Each example's weight, by default 1. A weight of zero means that its labels are unknown. */
  weights?: Float32Array;
  /** One entry for each field in the recipe's `hintField`. */
  hints?: readonly Hints[];
  /** The inverse document frequency of each term. */
  idf?: Float32Array;
  labelCount: number;
  multiLabel: boolean;
}

/** The log-odds of each label, before calibration. */
export type Scorer = (vector: SparseVector) => Float64Array;

/** `Learned` must consist of typed arrays and JSON, so that the store can save it without knowing the learner. */
export interface Learner<Options, Learned> {
  fit(examples: Examples, options: Options, context: { seed: number; progress: Progress }): Learned;
  scorer(learned: Learned): Scorer;
  /** What each of the vector's terms adds to a label's score. */
  explain?(learned: Learned, vector: SparseVector, label: number): Float64Array;
}

/** For each label, the rows of the examples that have it. */
export function rowsByLabel({ labelSets, labelCount }: Pick<Examples, 'labelSets' | 'labelCount'>): number[][] {
  const rows = Array.from({ length: labelCount }, (): number[] => []);
  for (const [row, labels] of labelSets.entries()) for (const label of labels) rows[label].push(row);
  return rows;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
