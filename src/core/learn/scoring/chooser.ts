// Chooses one value among several candidates. Boosted trees score each candidate, and a Platt curve turns the score
// into the probability that the candidate is right.
import { type BoostedTrees, boostedLogOdds } from '../learners/boosted-trees.js';
import { sigmoid } from '../learners/learner.js';
import type { Curve } from './calibration.js';

export interface ValueCandidate {
  value: string;
  features: Float32Array;
}

export interface Chooser extends BoostedTrees {
  /** The names of the features that the trees were trained on. */
  features: readonly string[];
  /** Calibrates the trees' log-odds. It is fitted on the best candidate of each example. */
  curve: Curve;
}

export interface ScoredValue {
  value: string;
  chance: number;
}

/** Scores the candidates and sorts them, likeliest first. */
export function rankValueCandidates(
  { curve, ...trees }: Chooser,
  candidates: readonly ValueCandidate[] = [],
): ScoredValue[] {
  return candidates
    .map(({ value, features }) => ({
      value,
      chance: sigmoid(curve.slope * boostedLogOdds(trees, features) + curve.intercept),
    }))
    .sort((a, b) => b.chance - a.chance);
}
