// Multinomial Naive Bayes: Zhou 2016, section 5.6.2, Algorithms 4 and 5.
import { type Static, Type } from '@sinclair/typebox';
import type { SparseMatrix, SparseVector } from '../features/sparse.js';
import { type Learner, rowsByLabel } from './learner.js';
import { largestWeights, linearScores, type Weights, weightsByTerm } from './weights.js';

export const MultinomialOptions = Type.Object(
  { type: Type.Literal('multinomial-nb') },
  { additionalProperties: false },
);

/**
 * With smoothing `s`, equation 14 splits in two: log P(t|c) = log(1 + T_ct / s) + log(s / (T_c + B s)). The first part
 * is zero for a term that a label never had, which keeps the weights sparse. The second is the same for all terms.
 */
export interface MultinomialModel {
  logPriors: Float64Array;
  weights: Weights;
  logUnseen: Float64Array;
}

function termTotals({ starts, terms, values, termCount }: SparseMatrix, rows: readonly number[]): SparseVector {
  const totals = new Float64Array(termCount);
  for (const row of rows) for (let i = starts[row]; i < starts[row + 1]; i++) totals[terms[i]] += values[i];
  return largestWeights(totals, termCount);
}

/** log P(c) + Σ log P(t|c): the score of Algorithm 5. */
export function jointLogLikelihoods(model: MultinomialModel, vector: SparseVector): Float64Array {
  const length = vector.values.reduce((sum, value) => sum + value, 0);
  return linearScores(model.weights, model.logPriors, vector).map(
    (score, label) => score + length * model.logUnseen[label],
  );
}

/** Each label against all the others, in logarithms throughout: the likelihoods of a long paper underflow. */
function logOdds(joint: Float64Array): Float64Array {
  const best = joint.indexOf(joint.reduce((a, b) => Math.max(a, b)));
  const rest = joint.filter((_, label) => label !== best);
  const second = rest.reduce((a, b) => Math.max(a, b));
  const logRest = second + Math.log(rest.reduce((sum, score) => sum + Math.exp(score - second), 0));
  const total = 1 + Math.exp(logRest - joint[best]);
  return joint.map((score, label) =>
    label === best ? score - logRest : score - joint[best] - Math.log(total - Math.exp(score - joint[best])),
  );
}

export const multinomialNb: Learner<Static<typeof MultinomialOptions>, MultinomialModel> = {
  fit(examples, _options, { progress }) {
    const { vectors, labelSets } = examples;
    const rows = rowsByLabel(examples);
    const totals = rows.map((ofLabel) => termTotals(vectors, ofLabel));
    // Equation 14 smooths by min(1, τ). Its τ is read as the least total above zero, since zero would not smooth.
    const smoothing = totals.reduce((least, { values }) => values.reduce((a, b) => Math.min(a, b), least), 1);
    const logUnseen = Float64Array.from(totals, ({ values }) => {
      const length = values.reduce((sum, total) => sum + total, 0);
      return Math.log(smoothing / (length + Math.max(1, vectors.termCount) * smoothing));
    });
    const logSeen = totals.map(({ terms, values }) => ({
      terms,
      values: values.map((total) => Math.log1p(total / smoothing)),
    }));
    progress(1);
    return {
      // A fold may lack a rare label. Half a paper keeps its prior finite.
      logPriors: Float64Array.from(rows, ({ length }) => Math.log(Math.max(length, 0.5) / labelSets.length)),
      weights: weightsByTerm(logSeen, vectors.termCount),
      logUnseen,
    };
  },

  scorer: (model) => (vector) => logOdds(jointLogLikelihoods(model, vector)),
};
