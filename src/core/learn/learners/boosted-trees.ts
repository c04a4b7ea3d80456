// Gradient-boosted decision trees for binary classification on a few dense features, called signals here (Friedman
// 2001). They use the second-order gains of Chen and Guestrin 2016, on binned values.
import { type Random, seededRandom } from '../../metrics/random.js';
import { sigmoid } from './learner.js';

/**
 * Complete binary trees, stored end to end. In each tree the root is node 1, and node `n` has children `2n`, `2n + 1`.
 */
export interface BoostedTrees {
  depth: number;
  /** For each inner node, the signal that it tests. */
  signals: Uint8Array | Uint16Array;
  /** For an inner node, the threshold above which a row goes right. For a leaf, what it adds to the log-odds. */
  values: Float32Array;
}

/** A training example. `wanted` is true for a positive one. */
export interface BoostingExample {
  signals: Float32Array;
  wanted: boolean;
  weight: number;
}

export interface TreeOptions {
  trees: number;
  depth: number;
  /** The learning rate. */
  step?: number;
  /** L2 regularisation. It is added to each leaf's curvature, which keeps leaves with few rows near zero. */
  penalty?: number;
  /**
   * Each tree learns from about this many rows, sampled in proportion to their gradients (Ibragimov and Gusev 2019). By
   * default each tree learns from a random half of the rows.
   */
  rowsPerTree?: number;
  /** The share of the signals that each split may choose from. */
  signalShare?: number;
}

const BINS = 32;
/** The largest value of a leaf, in log-odds. Without a limit, Newton's method overshoots on a rare label's rows. */
const LARGEST_LEAF_VALUE = 1;
/** The share of the rows that a tree learns from, unless `rowsPerTree` is set. */
const ROW_SHARE = 0.5;

/** Rows of binned signals, which can be reused for several fits. */
export interface BinnedRows {
  /** For each signal, the boundaries between its bins. */
  cuts: number[][];
  /** The bin of each value, in row-major order: the number of cuts below the value. */
  bins: Uint8Array;
}

/** Bins the rows at the quantiles of `sample`. */
export function binRows(rows: readonly Float32Array[], sample: readonly Float32Array[] = rows): BinnedRows {
  // Extra cuts near the top separate the few highest values, which matter most in a ranking.
  const quantiles = [...Array.from({ length: BINS - 4 }, (_, i) => i / (BINS - 4)), 0.98, 0.99, 0.997];
  const cuts = Array.from(rows[0], (_, signal) => {
    const sorted = Float32Array.from(sample, (row) => row[signal]).sort();
    return [...new Set(quantiles.map((share) => sorted[Math.floor(share * sorted.length)]))];
  });
  const bins = new Uint8Array(rows.length * cuts.length);
  // Padded to a power of two, for a binary search.
  const table = new Float32Array(BINS * cuts.length).fill(Number.POSITIVE_INFINITY);
  for (const [signal, values] of cuts.entries()) table.set(values, BINS * signal);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    for (let signal = 0; signal < cuts.length; signal++) {
      let bin = 0;
      for (let step = BINS / 2; step > 0; step >>= 1)
        bin += step * Number(table[BINS * signal + bin + step - 1] < row[signal]);
      bins[at * cuts.length + signal] = bin;
    }
  }
  return { cuts, bins };
}

/** The first and second derivatives of the loss, for each row. */
interface Derivatives {
  gradients: Float64Array;
  curvatures: Float64Array;
}

interface TreeSplit {
  signal: number;
  cut: number;
}

/** For each bin of each given signal, the sum of the gradients followed by the sum of the curvatures. */
function buildHistograms(
  rows: Int32Array,
  signals: Int32Array,
  { cuts, bins }: BinnedRows,
  { gradients, curvatures }: Derivatives,
): Float64Array {
  const sums = new Float64Array(2 * BINS * signals.length);
  for (let i = 0; i < rows.length; i++) {
    const start = rows[i] * cuts.length;
    const gradient = gradients[rows[i]];
    const curvature = curvatures[rows[i]];
    for (let k = 0; k < signals.length; k++) {
      const at = 2 * (BINS * k + bins[start + signals[k]]);
      sums[at] += gradient;
      sums[at + 1] += curvature;
    }
  }
  return sums;
}

function findBestSplit(
  rows: Int32Array,
  binned: BinnedRows,
  derivatives: Derivatives,
  penalty: number,
  isDrawn: () => boolean,
): TreeSplit {
  const signals = new Int32Array(binned.cuts.length).map((_, signal) => signal).filter(isDrawn);
  const sums = buildHistograms(rows, signals, binned, derivatives);
  let best = { signal: 0, cut: 0, gain: Number.NEGATIVE_INFINITY };
  for (const [k, signal] of signals.entries()) {
    const [start, last] = [2 * BINS * k, 2 * BINS * (k + 1) - 2];
    for (let at = start + 2; at < last + 2; at++) sums[at] += sums[at - 2];
    for (let cut = 0, at = start; cut < binned.cuts[signal].length; cut++, at += 2) {
      const gain =
        sums[at] ** 2 / (sums[at + 1] + penalty) +
        (sums[last] - sums[at]) ** 2 / (sums[last + 1] - sums[at + 1] + penalty);
      if (gain > best.gain) best = { signal, cut, gain };
    }
  }
  return best;
}

/** Partitions the rows into those that go left at a split and those that go right, keeping their order. */
function partitionRows(
  rows: Int32Array,
  { cuts, bins }: BinnedRows,
  { signal, cut }: TreeSplit,
): [Int32Array, Int32Array] {
  const [left, right] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  let rights = 0;
  for (let i = 0; i < rows.length; i++) {
    left[i - rights] = rows[i];
    right[rights] = rows[i];
    rights += Number(bins[rows[i] * cuts.length + signal] > cut);
  }
  return [left.subarray(0, rows.length - rights), right.subarray(0, rights)];
}

function leafValue({ depth, signals, values }: BoostedTrees, root: number, row: Float32Array): number {
  let node = 1;
  for (let level = 0; level < depth; level++) node = 2 * node + Number(row[signals[root + node]] > values[root + node]);
  return values[root + node];
}

/** Samples rows in proportion to their gradients, and scales up their derivatives to keep the sums unbiased. */
function drawByGradient(
  rows: Int32Array,
  { gradients, curvatures }: Derivatives,
  count: number,
  random: Random,
): Int32Array {
  let unit = 0;
  for (let i = 0; i < rows.length; i++) unit += Math.abs(gradients[rows[i]]) / count;
  // Systematic sampling: a row is drawn each time the running sum of probabilities passes a whole number.
  let due = random();
  const drawn: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const probability = Math.min(1, Math.abs(gradients[row]) / unit);
    due -= probability;
    if (!(due < 0)) continue;
    due++;
    gradients[row] /= probability;
    curvatures[row] /= probability;
    drawn.push(row);
  }
  return Int32Array.from(drawn);
}

/** Adds one tree's leaf values to the rows' scores. It reads the bins, which are a quarter the size of the signals. */
function addLeaves(
  scores: Float64Array,
  rows: Int32Array,
  { cuts, bins }: BinnedRows,
  splits: readonly TreeSplit[],
  values: Float32Array,
): void {
  const signals = Int32Array.from(splits, (split) => split?.signal);
  const highest = Int32Array.from(splits, (split) => split?.cut);
  for (let i = 0; i < rows.length; i++) {
    const start = rows[i] * cuts.length;
    let node = 1;
    while (node < signals.length) node = 2 * node + ((highest[node] - bins[start + signals[node]]) >>> 31);
    scores[rows[i]] += values[node];
  }
}

/** Computes the derivatives of the rows that are still in training, and returns those rows. Overwrites `rows`. */
function updateDerivatives(
  rows: Int32Array,
  scores: Float64Array,
  { wanted, weights, floor = Number.NEGATIVE_INFINITY }: BoostingTargets,
  { gradients, curvatures }: Derivatives,
): Int32Array {
  let kept = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (weights[row] === 0 || (scores[row] < floor && !wanted[row])) continue;
    rows[kept++] = row;
    const probability = sigmoid(scores[row]);
    gradients[row] = weights[row] * (probability - wanted[row]);
    curvatures[row] = weights[row] * probability * (1 - probability);
  }
  return rows.subarray(0, kept);
}

export interface BoostingTargets {
  /** 1 or 0 for each row. */
  wanted: ArrayLike<number>;
  weights: ArrayLike<number>;
  /** For each row, the log-odds that the trees add to. */
  starts?: ArrayLike<number>;
  /** A negative row whose log-odds fall below this counts as learned, and later trees skip it. */
  floor?: number;
}

export function fitToBins(
  binned: BinnedRows,
  targets: BoostingTargets,
  { trees, depth, step = 0.07, penalty = 10, rowsPerTree, signalShare = 0.4 }: TreeOptions,
): BoostedTrees {
  const { wanted, starts } = targets;
  const size = 2 ** (depth + 1);
  const model = { depth, signals: new Uint16Array(trees * size), values: new Float32Array(trees * size) };
  const random = seededRandom(1);
  const scores = starts ? Float64Array.from(starts) : new Float64Array(wanted.length);
  let rows: Int32Array = new Int32Array(wanted.length).map((_, row) => row);
  const derivatives = { gradients: new Float64Array(wanted.length), curvatures: new Float64Array(wanted.length) };
  for (let root = 0; root < trees * size; root += size) {
    rows = updateDerivatives(rows, scores, targets, derivatives);
    const splits: TreeSplit[] = [];
    const grow = (node: number, nodeRows: Int32Array): void => {
      if (node >= size / 2) {
        const total = (perRow: Float64Array): number => nodeRows.reduce((sum, row) => sum + perRow[row], 0);
        const best = (-step * total(derivatives.gradients)) / (total(derivatives.curvatures) + penalty);
        model.values[root + node] = Math.max(-LARGEST_LEAF_VALUE, Math.min(LARGEST_LEAF_VALUE, best));
        return;
      }
      const { signal, cut } = findBestSplit(nodeRows, binned, derivatives, penalty, () => random() <= signalShare);
      splits[node] = { signal, cut };
      model.signals[root + node] = signal;
      model.values[root + node] = binned.cuts[signal][cut];
      const [left, right] = partitionRows(nodeRows, binned, { signal, cut });
      grow(2 * node, left);
      grow(2 * node + 1, right);
    };
    grow(
      1,
      rowsPerTree ? drawByGradient(rows, derivatives, rowsPerTree, random) : rows.filter(() => random() < ROW_SHARE),
    );
    addLeaves(scores, rows, binned, splits, model.values.subarray(root, root + size));
  }
  return model;
}

export function fitBoostedTrees(cases: readonly BoostingExample[], options: TreeOptions): BoostedTrees {
  const targets = { wanted: cases.map(({ wanted }) => Number(wanted)), weights: cases.map(({ weight }) => weight) };
  return fitToBins(binRows(cases.map(({ signals }) => signals)), targets, options);
}

/** Adds each tree's leaf value to `start`. Stops early once the sum is below `floor`. */
export function boostedLogOdds(
  model: BoostedTrees,
  row: Float32Array,
  start = 0,
  floor = Number.NEGATIVE_INFINITY,
): number {
  const size = 2 << model.depth;
  let score = start;
  for (let root = 0; root < model.values.length && score >= floor; root += size) score += leafValue(model, root, row);
  return score;
}
