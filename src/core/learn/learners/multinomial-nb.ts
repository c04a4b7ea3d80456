// Multinomial Naive Bayes: Zhou 2016, section 5.6.2, Algorithms 4 and 5.
import { type Static, Type } from '@sinclair/typebox';
import type { SparseVector } from '../../features/sparse.js';
import type { Learner } from './learner.js';
import { labelLogOdds, logPriors, type NaiveBayesModel, rowsByClass, termTotals } from './naive-bayes.js';
import { linearContributions, linearScores, type Weights, weightsByTerm } from './weights.js';

export const MultinomialOptions = Type.Object(
  { type: Type.Literal('multinomial-nb') },
  { additionalProperties: false },
);

/**
 * With smoothing `s`, equation 14 splits in two: log P(t|c) = log(1 + T_ct / s) + log(s / (T_c + B s)). The first part
 * is zero for a term that a label never had, which keeps the weights sparse. The second is the same for all terms.
 */
export interface MultinomialModel extends NaiveBayesModel {
  logPriors: Float64Array;
  weights: Weights;
  logUnseen: Float64Array;
}

/** log P(c) + Σ log P(t|c): the score of Algorithm 5. */
export function jointLogLikelihoods(model: MultinomialModel, vector: SparseVector): Float64Array {
  const length = vector.values.reduce((sum, value) => sum + value, 0);
  return linearScores(model.weights, model.logPriors, vector).map(
    (score, label) => score + length * model.logUnseen[label],
  );
}

export const multinomialNb: Learner<Static<typeof MultinomialOptions>, MultinomialModel> = {
  fit(examples, _options, { progress }) {
    const { termCount, labelSets } = examples;
    const rows = rowsByClass(examples);
    const totals = rows.map((ofLabel) => termTotals(examples, ofLabel));
    // Equation 14 smooths by min(1, τ). Here τ is the smallest positive total, because zero would not smooth at all.
    const smoothing = totals.reduce((least, { values }) => values.reduce((a, b) => Math.min(a, b), least), 1);
    const logUnseen = Float64Array.from(totals, ({ values }) => {
      const length = values.reduce((sum, total) => sum + total, 0);
      return Math.log(smoothing / (length + Math.max(1, termCount) * smoothing));
    });
    const logSeen = totals.map(({ terms, values }) => ({
      terms,
      values: values.map((total) => Math.log1p(total / smoothing)),
    }));
    progress(1);
    return {
      ...(examples.labelCount === 1 && { isYesOrNo: true }),
      logPriors: logPriors(rows, labelSets.length),
      weights: weightsByTerm(logSeen, termCount),
      logUnseen,
    };
  },

  scorer: (model) => (vector) => labelLogOdds(model, jointLogLikelihoods(model, vector)),

  explain: (model, vector, label) =>
    linearContributions(model.weights, vector, label, { base: model.logUnseen, exclusive: true }),
};
