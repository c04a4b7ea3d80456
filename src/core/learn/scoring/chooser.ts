// Chooses among candidates for one value. Boosted trees score each, and a curve turns the score into its chance of being right.
import { type BoostedTrees, boostedLogOdds } from '../learners/boosted-trees.js';
import { sigmoid } from '../learners/learner.js';
import type { Curve } from './calibration.js';

export interface Candidate {
  value: string;
  features: Float32Array;
}

export interface Chooser extends BoostedTrees {
  /** The names of the features that it learned from. */
  features: readonly string[];
  /** From the trees' log-odds to those of being right, for the best candidate. */
  curve: Curve;
}

export interface Choice {
  value: string;
  chance: number;
}

/** The likeliest comes first. */
export function ranked({ curve, ...trees }: Chooser, candidates: readonly Candidate[] = []): Choice[] {
  return candidates
    .map(({ value, features }) => ({
      value,
      chance: sigmoid(curve.slope * boostedLogOdds(trees, features) + curve.intercept),
    }))
    .sort((a, b) => b.chance - a.chance);
}
