// Bernoulli Naive Bayes: Zhou 2016, section 5.6.3, Algorithms 6 and 7.
import { type Static, Type } from '@sinclair/typebox';
import type { SparseVector } from '../../features/sparse.js';
import type { Learner } from './learner.js';
import { labelLogOdds, logPriors, type NaiveBayesModel, rowsByClass, termTotals } from './naive-bayes.js';
import { linearContributions, linearScores, type Weights, weightsByTerm } from './weights.js';

export const BernoulliOptions = Type.Object({ type: Type.Literal('bernoulli-nb') }, { additionalProperties: false });

/**
 * Equation 15 runs over the whole vocabulary, so it is rearranged to be sparse. `bias` is the score of a paper with no
 * terms. Each term in a paper adds `logUnseen`, the log-odds of a term that the label's papers never had, plus its
 * entry in `weights`.
 */
export interface BernoulliModel extends NaiveBayesModel {
  bias: Float64Array;
  weights: Weights;
  logUnseen: Float64Array;
}

function presence({ terms }: SparseVector): SparseVector {
  return { terms, values: new Float32Array(terms.length).fill(1) };
}

/** The score of Algorithm 7. */
export function bernoulliLogLikelihoods(model: BernoulliModel, vector: SparseVector): Float64Array {
  return linearScores(model.weights, model.bias, presence(vector)).map(
    (score, label) => score + vector.terms.length * model.logUnseen[label],
  );
}

export const bernoulliNb: Learner<Static<typeof BernoulliOptions>, BernoulliModel> = {
  fit(examples) {
    const { termCount } = examples;
    const presenceAt = (row: number): SparseVector => presence(examples.vectorAt(row));
    const rows = rowsByClass(examples);
    const bias = logPriors(rows, examples.labelSets.length);
    const byLabel = rows.map(({ length: papers }, label): SparseVector => {
      const { terms, values } = termTotals({ vectorAt: presenceAt, termCount }, rows[label]);
      const logAbsent = (count: number): number => Math.log(1 - (count + 1) / (papers + 2));
      bias[label] += values.reduce((sum, count) => sum + logAbsent(count), (termCount - terms.length) * logAbsent(0));
      return { terms, values: values.map((count) => Math.log(((count + 1) * (papers + 1)) / (papers + 1 - count))) };
    });
    return {
      ...(examples.labelCount === 1 && { isYesOrNo: true }),
      bias,
      weights: weightsByTerm(byLabel, termCount),
      logUnseen: Float64Array.from(rows, ({ length }) => -Math.log(length + 1)),
    };
  },

  scorer: (model) => (vector) => labelLogOdds(model, bernoulliLogLikelihoods(model, vector)),

  explain: (model, vector, label) =>
    linearContributions(model.weights, presence(vector), label, { base: model.logUnseen, exclusive: true }),
};
