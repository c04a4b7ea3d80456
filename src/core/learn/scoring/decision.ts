import { f1 } from '../../metrics/figures.js';
import type { Card } from './model.js';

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
 * The likeliest label (Nguyen 2012, section 4.5.2), and with thresholds all that reach theirs.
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

/** The one label whose probability is the greatest multiple of its threshold. Those thresholds add up to one. */
function decideOne(probabilities: Float64Array, thresholds: readonly number[]): Decision {
  let best = 0;
  for (let label = 1; label < probabilities.length; label++)
    if (probabilities[label] * thresholds[best] > probabilities[best] * thresholds[label]) best = label;
  return { labels: [best], decidedBy: 'threshold', probabilities };
}

/** The decision of a model that has no back-off. */
export function decideAs(
  { multiLabel, thresholds }: Pick<Card, 'multiLabel' | 'thresholds'>,
  probabilities: Float64Array,
): Decision {
  return thresholds && !multiLabel ? decideOne(probabilities, thresholds) : decide(probabilities, thresholds);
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

/** A label is rare if the commonest has this many times its papers. */
const RARE_RATIO = 4;
/** Each label's threshold is its share of the papers to one of these powers. At 0 the likeliest label wins. */
const POWERS: readonly number[] = [0, 0.25, 0.5, 0.75];
/** The gain in macro-F1 that is worth giving a label that is not the likeliest. */
const LEAST_GAIN = 0.002;

/**
 * The macro-F1 that some thresholds would have if each paper's label were drawn by its calibrated probabilities (Lewis
 * 1995). With a dozen papers of a label, the figure on their true labels is too noisy to choose by.
 */
function expectedMacroF1(heldOut: readonly Float64Array[], thresholds: readonly number[]): number {
  const tallies = thresholds.map(() => ({ hits: 0, given: 0, wanted: 0 }));
  for (const probabilities of heldOut) {
    const [given] = decideOne(probabilities, thresholds).labels;
    tallies[given].given++;
    tallies[given].hits += probabilities[given];
    for (let label = 0; label < tallies.length; label++) tallies[label].wanted += probabilities[label];
  }
  return tallies.reduce((sum, tally) => sum + f1(tally), 0) / tallies.length;
}

/**
 * Thresholds for a model that gives a paper one label, or null where the likeliest label does as well. A rare label is
 * seldom the likeliest, so with none it would seldom be given.
 */
export function chooseRareThresholds(
  heldOut: readonly Float64Array[],
  labelSets: readonly (readonly number[])[],
): number[] | null {
  const counts = Array.from(heldOut[0], () => 1);
  for (const [label] of labelSets) counts[label]++;
  if (Math.max(...counts) < RARE_RATIO * Math.min(...counts)) return null;
  const candidates = POWERS.map((power) => {
    const total = counts.reduce((sum, count) => sum + count ** power, 0);
    return counts.map((count) => Number((count ** power / total).toPrecision(3)));
  });
  const figures = candidates.map((thresholds) => expectedMacroF1(heldOut, thresholds));
  const best = Math.max(...figures);
  return best - figures[0] < LEAST_GAIN ? null : candidates[figures.indexOf(best)];
}
