// Gradient-boosted decision trees for yes-or-no answers on a few dense signals: Friedman 2001, with the second-order
// gains of Chen and Guestrin 2016, on binned values.
import { type Random, seededRandom } from '../../metrics/random.js';
import { sigmoid } from './learner.js';

/** Whole binary trees, end to end. In each, node `n` has the children `2n` and `2n + 1`, and the root is 1. */
export interface BoostedTrees {
  depth: number;
  signals: Uint8Array | Uint16Array;
  /** For a fork, the value above which a row goes right. For a leaf, what it adds to the log-odds. */
  values: Float32Array;
}

export interface Case {
  signals: Float32Array;
  wanted: boolean;
  weight: number;
}

export interface TreeOptions {
  trees: number;
  depth: number;
  /** The share of its best value that each leaf adds. */
  step?: number;
  /** Added to the curvature of every leaf, which holds those of few rows near zero. */
  penalty?: number;
  /**
   * Each tree learns from about this many rows, drawn by the size of their errors (Ibragimov and Gusev 2019). By
   * default it learns from any half.
   */
  rowsPerTree?: number;
  /** The share of the signals that each fork may choose from. */
  signalShare?: number;
}

const BINS = 32;
/** In log-odds. Newton's method overshoots on the rows of a rare label. */
const LONGEST_STEP = 1;
/** The share of the rows that a tree learns from, unless they are drawn by their errors. */
const ROW_SHARE = 0.5;

/** Rows of signals, ready for any number of fits. */
export interface BinnedRows {
  /** For each signal, the values that part its bins. */
  cuts: number[][];
  /** Row by row, how many cuts lie below each value. */
  bins: Uint8Array;
}

/** The bins part the values of `sample` evenly. */
export function binRows(rows: readonly Float32Array[], sample: readonly Float32Array[] = rows): BinnedRows {
  // The extra cuts near the top keep apart the few rows that stand out, which are the ones that a ranking is about.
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

interface Slopes {
  gradients: Float64Array;
  curvatures: Float64Array;
}

interface Fork {
  signal: number;
  cut: number;
}

/** The sums of the gradients and of the curvatures in each bin of some signals, side by side. */
function histogramsOf(
  rows: Int32Array,
  signals: Int32Array,
  { cuts, bins }: BinnedRows,
  { gradients, curvatures }: Slopes,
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

function bestFork(rows: Int32Array, binned: BinnedRows, slopes: Slopes, penalty: number, isDrawn: () => boolean): Fork {
  const signals = new Int32Array(binned.cuts.length).map((_, signal) => signal).filter(isDrawn);
  const sums = histogramsOf(rows, signals, binned, slopes);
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

/** The rows that go left at a fork and those that go right, each in their order. */
function partRows(rows: Int32Array, { cuts, bins }: BinnedRows, { signal, cut }: Fork): [Int32Array, Int32Array] {
  const [left, right] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  let rights = 0;
  for (let i = 0; i < rows.length; i++) {
    left[i - rights] = rows[i];
    right[rights] = rows[i];
    rights += Number(bins[rows[i] * cuts.length + signal] > cut);
  }
  return [left.subarray(0, rows.length - rights), right.subarray(0, rights)];
}

function leafOf({ depth, signals, values }: BoostedTrees, root: number, row: Float32Array): number {
  let node = 1;
  for (let level = 0; level < depth; level++) node = 2 * node + Number(row[signals[root + node]] > values[root + node]);
  return values[root + node];
}

/** Draws rows by the size of their gradients, and scales their slopes up to stand for those that were not drawn. */
function drawByGradient(
  rows: Int32Array,
  { gradients, curvatures }: Slopes,
  count: number,
  random: Random,
): Int32Array {
  let unit = 0;
  for (let i = 0; i < rows.length; i++) unit += Math.abs(gradients[rows[i]]) / count;
  // Systematic sampling: a row is drawn each time that the chances add up to another whole number.
  let due = random();
  const drawn: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const chance = Math.min(1, Math.abs(gradients[row]) / unit);
    due -= chance;
    if (!(due < 0)) continue;
    due++;
    gradients[row] /= chance;
    curvatures[row] /= chance;
    drawn.push(row);
  }
  return Int32Array.from(drawn);
}

/** Adds a tree to each row's score, by the row's bins, which take a quarter of the room of its signals. */
function addLeaves(
  scores: Float64Array,
  rows: Int32Array,
  { cuts, bins }: BinnedRows,
  forks: readonly Fork[],
  values: Float32Array,
): void {
  const signals = Int32Array.from(forks, (fork) => fork?.signal);
  const highest = Int32Array.from(forks, (fork) => fork?.cut);
  for (let i = 0; i < rows.length; i++) {
    const start = rows[i] * cuts.length;
    let node = 1;
    while (node < signals.length) node = 2 * node + ((highest[node] - bins[start + signals[node]]) >>> 31);
    scores[rows[i]] += values[node];
  }
}

/** Works out the slopes of the rows that are still to be learned, and gives those rows. It overwrites `rows`. */
function updateSlopes(
  rows: Int32Array,
  scores: Float64Array,
  { wanted, weights, floor = Number.NEGATIVE_INFINITY }: Targets,
  { gradients, curvatures }: Slopes,
): Int32Array {
  let kept = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (weights[row] === 0 || (scores[row] < floor && !wanted[row])) continue;
    rows[kept++] = row;
    const chance = sigmoid(scores[row]);
    gradients[row] = weights[row] * (chance - wanted[row]);
    curvatures[row] = weights[row] * chance * (1 - chance);
  }
  return rows.subarray(0, kept);
}

export interface Targets {
  /** 1 or 0 for each row. */
  wanted: ArrayLike<number>;
  weights: ArrayLike<number>;
  /** For each row, the log-odds that the trees add to. */
  starts?: ArrayLike<number>;
  /** An unwanted row whose log-odds fall under this is learned, and later trees skip it. */
  floor?: number;
}

export function fitToBins(
  binned: BinnedRows,
  targets: Targets,
  { trees, depth, step = 0.07, penalty = 10, rowsPerTree, signalShare = 0.4 }: TreeOptions,
): BoostedTrees {
  const { wanted, starts } = targets;
  const size = 2 ** (depth + 1);
  const model = { depth, signals: new Uint16Array(trees * size), values: new Float32Array(trees * size) };
  const random = seededRandom(1);
  const scores = starts ? Float64Array.from(starts) : new Float64Array(wanted.length);
  let rows: Int32Array = new Int32Array(wanted.length).map((_, row) => row);
  const slopes = { gradients: new Float64Array(wanted.length), curvatures: new Float64Array(wanted.length) };
  for (let root = 0; root < trees * size; root += size) {
    rows = updateSlopes(rows, scores, targets, slopes);
    const forks: Fork[] = [];
    const grow = (node: number, own: Int32Array): void => {
      if (node >= size / 2) {
        const total = (of: Float64Array): number => own.reduce((sum, row) => sum + of[row], 0);
        const best = (-step * total(slopes.gradients)) / (total(slopes.curvatures) + penalty);
        model.values[root + node] = Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, best));
        return;
      }
      const { signal, cut } = bestFork(own, binned, slopes, penalty, () => random() <= signalShare);
      forks[node] = { signal, cut };
      model.signals[root + node] = signal;
      model.values[root + node] = binned.cuts[signal][cut];
      const [left, right] = partRows(own, binned, { signal, cut });
      grow(2 * node, left);
      grow(2 * node + 1, right);
    };
    grow(1, rowsPerTree ? drawByGradient(rows, slopes, rowsPerTree, random) : rows.filter(() => random() < ROW_SHARE));
    addLeaves(scores, rows, binned, forks, model.values.subarray(root, root + size));
  }
  return model;
}

export function fitBoostedTrees(cases: readonly Case[], options: TreeOptions): BoostedTrees {
  const targets = { wanted: cases.map(({ wanted }) => Number(wanted)), weights: cases.map(({ weight }) => weight) };
  return fitToBins(binRows(cases.map(({ signals }) => signals)), targets, options);
}

/** Adds the trees to some log-odds, but stops once those have fallen under `floor`. */
export function boostedLogOdds(
  model: BoostedTrees,
  row: Float32Array,
  start = 0,
  floor = Number.NEGATIVE_INFINITY,
): number {
  const size = 2 << model.depth;
  let score = start;
  for (let root = 0; root < model.values.length && score >= floor; root += size) score += leafOf(model, root, row);
  return score;
}
