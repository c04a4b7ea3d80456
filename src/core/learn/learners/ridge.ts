// Ridge regression on each label's presence (Rifkin and Klautau 2004), by conjugate gradients. All labels are solved in
// the same passes over the papers, and a target may be any number, such as a label's probability.
import { type Static, Type } from '@sinclair/typebox';
import {
  createMultiplier,
  denseRow,
  type Matrix,
  meanRow,
  subtractFromRows,
  transpose,
  transposeSparse,
  zeros,
} from '../../features/matrix.js';
import type { SparseMatrix } from '../../features/sparse.js';
import type { Learner } from './learner.js';
import { type LinearModel, linearScoring, MaxWeights } from './one-vs-rest.js';
import { largestWeights, weightsByTerm } from './weights.js';

export const RidgeOptions = Type.Object(
  {
    type: Type.Literal('ridge'),
    penalty: Type.Number({
      minimum: 1e-6,
      maximum: 1e6,
      default: 1,
      description: 'The L2 penalty. A smaller value fits the training papers more closely.',
    }),
    maxWeights: MaxWeights,
  },
  { additionalProperties: false },
);

const ITERATIONS = 8;
/** How many target columns are solved at once, which bounds the memory. */
const BLOCK = 64;

/** For each column, the sum of the products of two matrices' entries. */
function columnDots(one: Float32Array, other: Float32Array, width: number): Float64Array {
  const sums = new Float64Array(width);
  for (let start = 0; start < one.length; start += width)
    for (let column = 0; column < width; column++) sums[column] += one[start + column] * other[start + column];
  return sums;
}

function ratios(numerators: Float64Array, denominators: Float64Array): Float64Array {
  return numerators.map((numerator, column) => (denominators[column] > 0 ? numerator / denominators[column] : 0));
}

/**
 * Returns a function that solves for the terms' weights, given `width` columns of targets. A Jacobi preconditioner
 * evens out the scales of common and rare terms.
 */
function createSolver(
  vectors: SparseMatrix,
  width: number,
  penalty: number,
  importance?: Float32Array,
): (targets: Matrix) => Float32Array {
  const byTerm = transposeSparse(vectors);
  const diagonal = new Float32Array(vectors.termCount).fill(penalty);
  for (let term = 0; term < diagonal.length; term++) {
    for (let i = byTerm.starts[term]; i < byTerm.starts[term + 1]; i++) {
      const weighted = byTerm.values[i] * (importance ? importance[byTerm.terms[i]] : 1);
      diagonal[term] += weighted * byTerm.values[i];
      byTerm.values[i] = weighted;
    }
  }
  const [toPapers, toTerms] = [vectors, byTerm].map((matrix) => createMultiplier(matrix, width));
  return (targets) => {
    const residual = toTerms(targets).values.slice();
    const [weights, scaled, direction] = [1, 2, 3].map(() => new Float32Array(residual.length));
    let lastSizes: Float64Array = new Float64Array(width);
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      for (let term = 0, at = 0; term < diagonal.length; term++)
        for (let column = 0; column < width; column++, at++) scaled[at] = residual[at] / diagonal[term];
      const sizes = columnDots(residual, scaled, width);
      const kept = ratios(sizes, lastSizes);
      for (let at = 0; at < direction.length; )
        for (let column = 0; column < width; column++, at++) direction[at] = scaled[at] + kept[column] * direction[at];
      const curved = toTerms(toPapers({ values: direction, rows: diagonal.length, width })).values;
      for (let at = 0; at < curved.length; at++) curved[at] += penalty * direction[at];
      const steps = ratios(sizes, columnDots(direction, curved, width));
      for (let at = 0; at < direction.length; ) {
        for (let column = 0; column < width; column++, at++) {
          weights[at] += steps[column] * direction[at];
          residual[at] -= steps[column] * curved[at];
        }
      }
      lastSizes = sizes;
    }
    return weights;
  };
}

/** Solves the ridge regression of `targets` on `vectors`, with no intercept. The result has a row for each term. */
export function solveRidge(vectors: SparseMatrix, targets: Matrix, penalty: number, importance?: Float32Array): Matrix {
  const width = Math.min(BLOCK, targets.width);
  const solveBlock = createSolver(vectors, width, penalty, importance);
  const weights = zeros(vectors.termCount, targets.width);
  for (let start = 0; start < targets.width; start += width) {
    const [block, used] = [zeros(targets.rows, width), Math.min(width, targets.width - start)];
    for (let row = 0; row < block.rows; row++)
      denseRow(block, row).set(denseRow(targets, row).subarray(start, start + used));
    const solved = solveBlock(block);
    for (let term = 0; term < weights.rows; term++)
      weights.values.set(solved.subarray(term * width, term * width + used), term * weights.width + start);
  }
  return weights;
}

/** Converts dense weights, a row for each term, to a sparse model. Each label keeps its share of `maxWeights`. */
export function toLinearModel(weights: Matrix, bias: ArrayLike<number>, maxWeights: number): LinearModel {
  const byLabel = transpose(weights);
  const kept = Array.from(bias, (_, label) =>
    largestWeights(denseRow(byLabel, label), Math.ceil(maxWeights / bias.length)),
  );
  return { mirrored: false, bias: Float64Array.from(bias), weights: weightsByTerm(kept, weights.rows) };
}

export const ridge: Learner<Static<typeof RidgeOptions>, LinearModel> = {
  ...linearScoring,

  fit({ matrix, labelSets, labelCount, weights: importance }, { penalty, maxWeights }) {
    const targets = zeros(labelSets.length, labelCount);
    for (const [row, labels] of labelSets.entries()) for (const label of labels) denseRow(targets, row)[label] = 1;
    const shares = meanRow(targets);
    return toLinearModel(
      solveRidge(matrix(), subtractFromRows(targets, shares), penalty, importance),
      shares,
      maxWeights,
    );
  },
};
