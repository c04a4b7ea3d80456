// Gives each item of a sequence one label. Boosted trees score each label of each item, and the Viterbi algorithm picks
// the best whole sequence under the counts of which label follows which: a hybrid model as in Bourlard and Morgan 1994.

import { type BoostedTrees, binRows, boostedLogOdds, fitToBins, type TreeOptions } from './boosted-trees.js';
import { sigmoid } from './learner.js';
import { viterbi } from './viterbi.js';

export interface Sequence {
  rows: readonly Float32Array[];
  /** 1 for each item that follows a boundary, and 0 for the others. Labels follow each other differently at the two. */
  boundaries: Uint8Array;
}

export interface TaughtSequence extends Sequence {
  /** For each item, the labels that it may have. Where that is not known there are several. */
  allowed: readonly (readonly number[])[];
  weight: number;
}

export interface SequenceLabeller {
  /** For each label against all others. The first label is the commonest. */
  forests: BoostedTrees[];
  /** The log-odds that each forest starts from. */
  priors: number[];
  /** The score of each pair of labels in a row: first with no boundary between them, then with one. */
  transitions: Float32Array;
}

/** A label whose log-odds fall this low does not recover, so its other trees are skipped. */
const HOPELESS = -7.5;
/** An item that has the first label at such log-odds is not scored for the others. */
const CERTAIN = 5.5;
/** The trees see an item's surroundings too, so the transitions would count them twice at full weight. */
const TRANSITION_WEIGHT = 0.5;
/** Of the items in the middle of a run of one label, one in this many stands for the rest. */
const THINNING = 4;
const ROWS_PER_LABEL_FOR_BINS = 1500;

/** Each pair's pointwise mutual information, but no reward beyond that of staying in a common label. */
function transitionsOf(sequences: readonly TaughtSequence[], labels: number): Float32Array {
  const counts = new Float32Array(2 * labels * labels).fill(0.5);
  for (const { allowed, boundaries } of sequences) {
    for (let i = 1; i < allowed.length; i++)
      if (allowed[i - 1].length === 1 && allowed[i].length === 1)
        counts[(boundaries[i] * labels + allowed[i - 1][0]) * labels + allowed[i][0]]++;
  }
  const sum = (from: number, count: number, stride: number): number =>
    Array.from({ length: count }, (_, i) => counts[from + i * stride]).reduce((a, b) => a + b);
  return counts.map((count, at) => {
    const table = at - (at % (labels * labels));
    const expected =
      (sum(at - (at % labels), labels, 1) * sum(table + (at % labels), labels, labels)) /
      sum(table, labels * labels, 1);
    return TRANSITION_WEIGHT * Math.min(1, Math.log(count / expected));
  });
}

export function fitSequenceLabeller(
  sequences: readonly TaughtSequence[],
  labels: number,
  options: TreeOptions,
): SequenceLabeller {
  const items = sequences.flatMap(({ rows, allowed, boundaries, weight }) =>
    rows.flatMap((row, i) => {
      const isInRun = !boundaries[i] && boundaries[i + 1] === 0 && allowed[i].length === 1 && allowed[i][0] === 0;
      if (allowed[i].length === labels || (isInRun && i % THINNING > 0)) return [];
      return { row, allowed: allowed[i], weight: isInRun ? THINNING * weight : weight };
    }),
  );
  const numbers = Array.from({ length: labels }, (_, label) => label);
  // Rare labels get as many bins as common ones.
  const sample = numbers.flatMap((label) => {
    const own = items.filter(({ allowed }) => allowed.length === 1 && allowed[0] === label);
    return own.filter((_, i) => i % Math.ceil(own.length / ROWS_PER_LABEL_FOR_BINS) === 0).map(({ row }) => row);
  });
  const binned = binRows(
    items.map(({ row }) => row),
    sample,
  );
  const fits = numbers.map((label) => {
    const wanted = Uint8Array.from(items, ({ allowed }) => Number(allowed.includes(label)));
    // An item that may have this label or another teaches this label's trees nothing.
    const weights = Float32Array.from(items, ({ allowed, weight }, i) =>
      wanted[i] && allowed.length > 1 ? 0 : weight,
    );
    const total = (side: number): number =>
      weights.reduce((sum, weight, i) => (wanted[i] === side ? sum + weight : sum), 1);
    const start = Math.log(total(1) / total(0));
    return { start, forest: fitToBins(binned, { wanted, weights, start }, options) };
  });
  return {
    forests: fits.map(({ forest }) => forest),
    priors: fits.map(({ start }) => start),
    transitions: transitionsOf(sequences, labels),
  };
}

/** For each item in turn, each label's own chance against all others. They need not sum to 1. */
export function chancesOf({ forests, priors }: SequenceLabeller, rows: readonly Float32Array[]): Float32Array {
  const chances = new Float32Array(rows.length * forests.length).fill(sigmoid(HOPELESS));
  for (const [i, row] of rows.entries()) {
    for (let label = 0; label < forests.length; label++) {
      const logOdds = boostedLogOdds(forests[label], row, priors[label], HOPELESS);
      chances[i * forests.length + label] = sigmoid(logOdds);
      if (label === 0 && logOdds > CERTAIN) break;
    }
  }
  return chances;
}

/** The labels whose chances and transitions together score highest. */
export function bestLabels(
  { transitions, priors }: Omit<SequenceLabeller, 'forests'>,
  chances: Float32Array,
  boundaries: Uint8Array,
): Uint8Array {
  return viterbi(chances.map(Math.log), priors.length, transitions, boundaries);
}
