import { f1 } from '../metrics/figures.js';

export interface Decision {
  /** Label numbers, best first. */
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

/**
 * The likeliest label (Nguyen 2012, section 4.5.2) and all that reach their threshold. A model that gives a paper one
 * label has no thresholds.
 */
export function decide(probabilities: Float64Array, thresholds: number | readonly number[] | null): Decision {
  const passed = thresholds === null ? [] : passing(probabilities, thresholds).labels;
  let best = 0;
  for (let label = 1; label < probabilities.length; label++)
    if (probabilities[label] > probabilities[best]) best = label;
  return passed[0] === best
    ? { labels: passed, decidedBy: 'threshold', probabilities }
    : { labels: [best, ...passed], decidedBy: 'best-label', probabilities };
}

/** With calibrated probabilities the best threshold for F1 is at most a half (Lipton, Elkan and Naryanaswamy 2014). */
const LEVELS: readonly number[] = [0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2];
/** How fast a label's threshold falls with its rarity. A threshold fitted to each label alone would fit noise. */
const SLOPES: readonly number[] = [0, 0.1, 0.2];

/** A threshold for each label, with the best sum of micro-F1 and macro-F1 on held-out papers. */
export function chooseThresholds(
  heldOut: readonly Float64Array[],
  labelSets: readonly (readonly number[])[],
): number[] {
  const wanted = Array.from(heldOut[0], () => 0);
  for (const labels of labelSets) for (const label of labels) wanted[label]++;
  const total = wanted.reduce((sum, count) => sum + count, 0);
  const candidates = SLOPES.flatMap((slope) =>
    LEVELS.map((level) =>
      wanted.map((count) =>
        Number(Math.min(0.5, level * ((Math.max(1, count) * wanted.length) / total) ** slope).toFixed(3)),
      ),
    ),
  );
  const figures = candidates.map((thresholds) => {
    const tallies = wanted.map((count) => ({ hits: 0, given: 0, wanted: count }));
    for (const [paper, probabilities] of heldOut.entries()) {
      for (const label of decide(probabilities, thresholds).labels) {
        tallies[label].given++;
        if (labelSets[paper].includes(label)) tallies[label].hits++;
      }
    }
    const sum = (figure: (tally: (typeof tallies)[number]) => number): number =>
      tallies.reduce((so, tally) => so + figure(tally), 0);
    return (
      f1({ hits: sum(({ hits }) => hits), given: sum(({ given }) => given), wanted: total }) + sum(f1) / tallies.length
    );
  });
  return candidates[figures.indexOf(Math.max(...figures))];
}
