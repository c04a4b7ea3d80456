// Code shared by the linear learners that train each label against the rest (binary relevance: Nguyen 2012, section
// 4.5.2).
import { Type } from '@sinclair/typebox';
import type { SparseMatrix, SparseVector } from '../../features/sparse.js';
import { type Random, seededRandom } from '../../metrics/random.js';
import { type Learner, type Progress, progressWithin, rowsByLabel } from './learner.js';
import { largestWeights, linearContributions, linearScores, type Weights, weightsByTerm } from './weights.js';

export const MaxWeights = Type.Integer({
  minimum: 1,
  default: 2_000_000,
  description: 'The total number of weights, shared equally among the labels. Each label keeps its largest weights.',
});

export interface LinearModel {
  /** True for two mutually exclusive labels. Only the first has weights, and the second's score is its negation. */
  mirrored: boolean;
  bias: Float64Array;
  weights: Weights;
}

export interface BinaryProblem {
  vectors: SparseMatrix;
  /** 1 for the examples of the label, and −1 for the rest. */
  signs: Int8Array;
  /** Each example's squared length. */
  squares: Float64Array;
  /** Each example's weight, by default 1. */
  importance?: Float32Array;
  /** The examples to learn from, by default all. The solver may reorder this array. */
  rows?: Int32Array;
  random: Random;
  progress: Progress;
}

export function squaredLengths({ starts, values }: SparseMatrix): Float64Array {
  const squares = new Float64Array(starts.length - 1);
  for (let row = 0; row < squares.length; row++)
    for (let i = starts[row]; i < starts[row + 1]; i++) squares[row] += values[i] * values[i];
  return squares;
}

export const linearScoring: Pick<Learner<unknown, LinearModel>, 'scorer' | 'explain'> = {
  scorer:
    ({ mirrored, bias, weights }) =>
    (vector) => {
      const scores = linearScores(weights, bias, vector);
      if (mirrored) scores[1] = -scores[0];
      return scores;
    },

  explain: ({ mirrored, bias, weights }, vector, label) =>
    linearContributions(weights, vector, label, { base: bias.map(() => 0), exclusive: mirrored }),
};

/**
 * Makes a learner from a binary solver. The solver treats the bias as the weight of a constant extra term, so the bias
 * is regularised like the other weights.
 */
export function oneVsRest<Options extends { maxWeights: number }>(
  solve: (problem: BinaryProblem, options: Options) => { weights: Float32Array; bias: number },
): Learner<Options, LinearModel> {
  return {
    ...linearScoring,

    fit(examples, options, { seed, progress }) {
      const { labelCount, multiLabel, weights: importance } = examples;
      const vectors = examples.matrix();
      const mirrored = labelCount === 2 && !multiLabel;
      const problems = rowsByLabel(examples).slice(0, mirrored ? 1 : labelCount);
      const squares = squaredLengths(vectors);
      const random = seededRandom(seed);
      const bias = new Float64Array(labelCount);
      const byLabel = problems.map((positives, label): SparseVector => {
        const signs = new Int8Array(squares.length).fill(-1);
        for (const row of positives) signs[row] = 1;
        const step = progressWithin(progress, label / problems.length, (label + 1) / problems.length);
        const rows = importance && Int32Array.from(squares.keys()).filter((row) => importance[row] > 0);
        const solved = solve({ vectors, signs, squares, importance, rows, random, progress: step }, options);
        step(1);
        bias[label] = solved.bias;
        return largestWeights(solved.weights, Math.ceil(options.maxWeights / problems.length));
      });
      return { mirrored, bias, weights: weightsByTerm(byLabel, vectors.termCount) };
    },
  };
}
