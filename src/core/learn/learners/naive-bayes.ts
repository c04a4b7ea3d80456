// What the two kinds of Naive Bayes share.
import type { SparseVector } from '../../features/sparse.js';
import type { Examples } from './learner.js';
import { largestWeights } from './weights.js';

/** It takes one vector at a time, so that Naive Bayes never holds them all. */
export function termTotals(
  { vectorOf, termCount }: Pick<Examples, 'vectorOf' | 'termCount'>,
  rows: readonly number[],
): SparseVector {
  const totals = new Float64Array(termCount);
  for (const row of rows) {
    const { terms, values } = vectorOf(row);
    for (let i = 0; i < terms.length; i++) totals[terms[i]] += values[i];
  }
  return largestWeights(totals, termCount);
}

/** Zhou 2016, equation 13. A fold may lack a rare label, and half a paper keeps its prior finite. */
export function logPriors(rowsByLabel: readonly (readonly number[])[], papers: number): Float64Array {
  return Float64Array.from(rowsByLabel, ({ length }) => Math.log(Math.max(length, 0.5) / papers));
}

/** Each label against all the others, in logarithms throughout: the likelihoods of a long paper underflow. */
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
