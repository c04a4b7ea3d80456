import { f1 } from '../metrics/figures.js';

export interface Decision {
  /** Label numbers, best first. */
  labels: number[];
  decidedBy: 'threshold' | 'best-label';
}

/** Every label number, likeliest first. Ties go to the earlier label. */
export function rank(probabilities: Float64Array): number[] {
  return [...probabilities.keys()].sort((a, b) => probabilities[b] - probabilities[a]);
}

/** The labels that reach a threshold, which may be none. */
export function passing(probabilities: Float64Array, threshold: number): Decision {
  const labels: number[] = [];
  for (let label = 0; label < probabilities.length; label++) if (probabilities[label] >= threshold) labels.push(label);
  return { labels: labels.sort((a, b) => probabilities[b] - probabilities[a]), decidedBy: 'threshold' };
}

/**
 * The labels that reach the model's threshold, or else the likeliest one (Nguyen 2012, section 4.5.2). A model that
 * gives a paper one label has no threshold.
 */
export function decide(probabilities: Float64Array, threshold: number | null): Decision {
  const passed = threshold === null ? undefined : passing(probabilities, threshold);
  if (passed?.labels.length) return passed;
  const best = probabilities.indexOf(probabilities.reduce((a, b) => Math.max(a, b)));
  return { labels: [best], decidedBy: 'best-label' };
}

/** With calibrated probabilities the best threshold for F1 is at most a half (Lipton, Elkan and Naryanaswamy 2014). */
const THRESHOLDS: readonly number[] = [0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15];

/** The threshold with the best micro-F1 on held-out papers, and the highest such. */
export function chooseThreshold(
  heldOut: readonly { probabilities: Float64Array; labels: readonly number[] }[],
): number {
  const figures = THRESHOLDS.map((threshold) => {
    const tally = { hits: 0, given: 0, wanted: 0 };
    for (const { probabilities, labels } of heldOut) {
      const given = decide(probabilities, threshold).labels;
      tally.hits += given.filter((label) => labels.includes(label)).length;
      tally.given += given.length;
      tally.wanted += labels.length;
    }
    return f1(tally);
  });
  return THRESHOLDS[figures.indexOf(Math.max(...figures))];
}
