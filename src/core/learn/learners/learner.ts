import type { SparseMatrix, SparseVector } from '../../features/sparse.js';

/** Takes the share of the work that is done, from 0 to 1. */
export type Progress = (done: number) => void;

/** The progress of one step, as the part of a whole from `start` to `end`. */
export function within(progress: Progress, start: number, end: number): Progress {
  return (done) => progress(start + done * (end - start));
}

/** Labels of another kind, which a network learns beside its own and never gives. */
export interface Hints {
  labelCount: number;
  /** The label numbers of each paper. Empty where they are not known. */
  labelSets: readonly (readonly number[])[];
}

export interface Examples {
  termCount: number;
  vectorOf(row: number): SparseVector;
  /** All the vectors at once, which takes a few times the room of the corpus's words. */
  matrix(): SparseMatrix;
  /** The label numbers of each vector. */
  labelSets: readonly (readonly number[])[];
  /** How much each vector counts. At zero its labels are not known. By default all count as one. */
  weights?: Float32Array;
  /** For each of a recipe's `hintField`. */
  hints?: readonly Hints[];
  /** The inverse document frequency of each term. */
  idf?: Float32Array;
  labelCount: number;
  multiLabel: boolean;
}

/** The log-odds of each label, before calibration. */
export type Scorer = (vector: SparseVector) => Float64Array;

/** `Learned` is typed arrays and JSON, which the store keeps without knowing the learner. */
export interface Learner<Options, Learned> {
  fit(examples: Examples, options: Options, context: { seed: number; progress: Progress }): Learned;
  scorer(learned: Learned): Scorer;
  /** What each of the vector's terms adds to a label's score. */
  explain?(learned: Learned, vector: SparseVector, label: number): Float64Array;
}

/** The examples that have each label. */
export function rowsByLabel({ labelSets, labelCount }: Pick<Examples, 'labelSets' | 'labelCount'>): number[][] {
  const rows = Array.from({ length: labelCount }, (): number[] => []);
  for (const [row, labels] of labelSets.entries()) for (const label of labels) rows[label].push(row);
  return rows;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
