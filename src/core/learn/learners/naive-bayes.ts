// Code that Bernoulli and multinomial Naive Bayes share.
import type { SparseVector } from '../../features/sparse.js';
import { type Examples, rowsByLabel } from './learner.js';
import { largestWeights } from './weights.js';

/** Sums the vectors of the given rows. It takes one at a time, so that Naive Bayes never holds them all in memory. */
export function termTotals(
  { vectorAt, termCount }: Pick<Examples, 'vectorAt' | 'termCount'>,
  rows: readonly number[],
): SparseVector {
  const totals = new Float64Array(termCount);
  for (const row of rows) {
    const { terms, values } = vectorAt(row);
    for (let i = 0; i < terms.length; i++) totals[terms[i]] += values[i];
  }
  return largestWeights(totals, termCount);
}

/** The papers of each class. Naive Bayes needs two classes, so a yes-or-no model adds the papers without the label. */
export function rowsByClass(examples: Examples): number[][] {
  const { labelSets, labelCount } = examples;
  if (labelCount !== 1) return rowsByLabel(examples);
  const rest = [...labelSets.keys()].filter((row) => labelSets[row].length === 0);
  return [...rowsByLabel(examples), rest];
}

export interface NaiveBayesModel {
  /** True if the last class is not a label, but the negative class of a yes-or-no model. */
  isYesOrNo?: boolean;
}

export function labelLogOdds({ isYesOrNo }: NaiveBayesModel, joint: Float64Array): Float64Array {
  return isYesOrNo ? logOdds(joint).slice(0, 1) : logOdds(joint);
}

/** Zhou 2016, equation 13. A fold may lack a rare label, which then counts as half a paper to keep its prior finite. */
export function logPriors(rowsByLabel: readonly (readonly number[])[], papers: number): Float64Array {
  return Float64Array.from(rowsByLabel, ({ length }) => Math.log(Math.max(length, 0.5) / papers));
}

/**
 * The log-odds of each label against all the others. It works in logarithms, as a long paper's likelihoods underflow.
 */
export function logOdds(joint: Float64Array): Float64Array {
  const best = joint.indexOf(joint.reduce((a, b) => Math.max(a, b)));
  const rest = joint.filter((_, label) => label !== best);
  const second = rest.reduce((a, b) => Math.max(a, b));
  const logRest = second + Math.log(rest.reduce((sum, score) => sum + Math.exp(score - second), 0));
  const total = 1 + Math.exp(logRest - joint[best]);
  return joint.map((score, label) =>
    label === best ? score - logRest : score - joint[best] - Math.log(total - Math.exp(score - joint[best])),
  );
}
