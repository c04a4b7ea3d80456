// Whether a new version should replace the active one.
import { metricsOf, type Outcome } from '../metrics/figures.js';
import type { Card } from './model.js';

export interface Verdict {
  better: boolean;
  reason: string;
}

/** What both versions gave a paper that neither was trained on. */
export interface Contest {
  wanted: readonly string[];
  candidate: Outcome['given'];
  active: Outcome['given'];
}

/** With fewer papers than this, one lucky answer decides a comparison. */
const FEWEST_PAPERS = 20;
/** A small corpus has noisy figures, but a fall greater than this is never put down to noise. */
const MOST_NOISE = 0.1;

export function judge(candidate: Card, active: Card, contests: readonly Contest[]): Verdict {
  if (contests.length >= FEWEST_PAPERS) {
    const [ours, theirs] = (['candidate', 'active'] as const).map(
      (side) => metricsOf(contests.map((contest) => ({ given: contest[side], wanted: contest.wanted }))).microF1,
    );
    const reason = `On ${contests.length} papers that neither was trained on, it has micro-F1 ${ours.toFixed(3)} and the active version ${theirs.toFixed(3)}.`;
    return { better: ours >= theirs, reason };
  }
  const [ours, theirs] = [candidate.evaluation.metrics, active.evaluation.metrics];
  // Two standard errors of the difference, taking each figure for a share of its papers.
  const variance = [ours, theirs].reduce((sum, { microF1, papers }) => sum + (microF1 * (1 - microF1)) / papers, 0);
  const noise = Math.min(MOST_NOISE, 2 * Math.sqrt(variance));
  const reason = `Too few papers are new to the active version (${contests.length}), so each was held to its own corpus: it has micro-F1 ${ours.microF1.toFixed(3)} and the active version ${theirs.microF1.toFixed(3)}, with ${noise.toFixed(3)} allowed for noise.`;
  return { better: ours.microF1 >= theirs.microF1 - noise, reason };
}
