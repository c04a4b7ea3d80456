import type { Outcome } from '../../metrics/figures.js';
import type { Card } from './model.js';

export interface Decision {
  /** Label numbers, best first. Empty where no label fits. */
  labels: number[];
  /** The rule, or the back-off stage. */
  decidedBy: string;
  /** Of every label, by number. */
  probabilities: Float64Array;
}

/** Every label number, likeliest first. Ties go to the earlier label. */
export function rank(probabilities: Float64Array): number[] {
  return [...probabilities.keys()].sort((a, b) => probabilities[b] - probabilities[a]);
}

/** The labels that reach a threshold, or each its own, which may be none. */
export function passing(probabilities: Float64Array, threshold: number | readonly number[]): Decision {
  const labels: number[] = [];
  for (let label = 0; label < probabilities.length; label++) {
    if (probabilities[label] >= (typeof threshold === 'number' ? threshold : threshold[label])) labels.push(label);
  }
  return { labels: labels.sort((a, b) => probabilities[b] - probabilities[a]), decidedBy: 'threshold', probabilities };
}

export function likeliest(probabilities: Float64Array): number {
  let best = 0;
  for (let label = 1; label < probabilities.length; label++)
    if (probabilities[label] > probabilities[best]) best = label;
  return best;
}

/**
 * The labels that reach their thresholds, and the likeliest label if it reaches `leastProbability`. Nguyen (2012,
 * section 4.5.2) always gives the likeliest.
 */
export function decide(
  probabilities: Float64Array,
  thresholds: number | readonly number[] | null,
  leastProbability = 0,
): Decision {
  const passed = thresholds === null ? [] : passing(probabilities, thresholds).labels;
  const best = likeliest(probabilities);
  return passed[0] === best || probabilities[best] < leastProbability
    ? { labels: passed, decidedBy: 'threshold', probabilities }
    : { labels: [best, ...passed], decidedBy: 'best-label', probabilities };
}

/** The one label whose probability is the greatest multiple of its threshold. Those thresholds add up to one. */
export function decideOne(probabilities: Float64Array, thresholds: readonly number[]): Decision {
  let best = 0;
  for (let label = 1; label < probabilities.length; label++)
    if (probabilities[label] * thresholds[best] > probabilities[best] * thresholds[label]) best = label;
  return { labels: [best], decidedBy: 'threshold', probabilities };
}

export type DecisionRule = Pick<Card, 'multiLabel' | 'thresholds' | 'leastProbability'>;

/** The decision of a model that has no back-off. */
export function decideAs(
  { multiLabel, thresholds, leastProbability }: DecisionRule,
  probabilities: Float64Array,
): Decision {
  return thresholds && !multiLabel
    ? decideOne(probabilities, thresholds)
    : decide(probabilities, thresholds, leastProbability);
}

/** A decision beside the true labels, with every label by its name. */
export function outcomeOf(
  { labels, probabilities }: Decision,
  wanted: readonly number[],
  names: readonly string[],
): Outcome {
  const outcome = { given: labels.map((label) => names[label]), wanted: wanted.map((label) => names[label]) };
  return labels.length > 0 || names.length === 1 ? outcome : { ...outcome, likeliest: names[likeliest(probabilities)] };
}
