// Gradient-boosted decision trees for yes-or-no answers on a few dense signals: Friedman 2001, with the second-order
// gains of Chen and Guestrin 2016, on binned values.
import { type Random, seededRandom } from '../../metrics/random.js';
import { sigmoid } from './learner.js';

/** Whole binary trees, end to end. In each, node `n` has the children `2n` and `2n + 1`, and the root is 1. */
export interface BoostedTrees {
  depth: number;
  signals: Uint8Array;
  /** For a fork, the value above which a row goes right. For a leaf, what it adds to the log-odds. */
  values: Float32Array;
}

export interface Case {
  signals: Float32Array;
  wanted: boolean;
  weight: number;
}

const BINS = 32;
const STEP = 0.07;
/** Added to the curvature of every leaf, which holds those of few rows near zero. */
const PENALTY = 10;
/** The fractions of the rows and of the signals that each split may use. */
const SAMPLED = { rows: 0.5, signals: 0.4 };

interface BinnedSignal {
  cuts: number[];
  /** For each row, how many cuts lie below its value. */
  bins: Uint8Array;
}

function binSignal(cases: readonly Case[], signal: number): BinnedSignal {
  const values = Float32Array.from(cases, ({ signals }) => signals[signal]);
  const sorted = values.toSorted();
  // The extra cuts near the top keep apart the few rows that stand out, which are the ones that a ranking is about.
  const quantiles = [...Array.from({ length: BINS - 4 }, (_, i) => i / (BINS - 4)), 0.98, 0.99, 0.997];
  const cuts = [...new Set(quantiles.map((share) => sorted[Math.floor(share * sorted.length)]))];
  return { cuts, bins: Uint8Array.from(values, (value) => cuts.findLastIndex((cut) => cut < value) + 1) };
}

interface Slopes {
  gradients: Float64Array;
  curvatures: Float64Array;
}

function bestFork(
  rows: Int32Array,
  columns: readonly BinnedSignal[],
  { gradients, curvatures }: Slopes,
  random: Random,
): { signal: number; cut: number } {
  let best = { signal: 0, cut: 0, gain: Number.NEGATIVE_INFINITY };
  for (const [signal, { cuts, bins }] of columns.entries()) {
    if (random() > SAMPLED.signals) continue;
    const [gradient, curvature] = [new Float64Array(BINS), new Float64Array(BINS)];
    for (let i = 0; i < rows.length; i++) {
      gradient[bins[rows[i]]] += gradients[rows[i]];
      curvature[bins[rows[i]]] += curvatures[rows[i]];
    }
    for (let bin = 1; bin < BINS; bin++) {
      gradient[bin] += gradient[bin - 1];
      curvature[bin] += curvature[bin - 1];
    }
    for (const cut of cuts.keys()) {
      const gain =
        gradient[cut] ** 2 / (curvature[cut] + PENALTY) +
        (gradient[BINS - 1] - gradient[cut]) ** 2 / (curvature[BINS - 1] - curvature[cut] + PENALTY);
      if (gain > best.gain) best = { signal, cut, gain };
    }
  }
  return best;
}

function leafOf({ depth, signals, values }: BoostedTrees, root: number, row: Float32Array): number {
  let node = 1;
  for (let level = 0; level < depth; level++) node = 2 * node + Number(row[signals[root + node]] > values[root + node]);
  return values[root + node];
}

export function fitBoostedTrees(
  cases: readonly Case[],
  { trees, depth }: { trees: number; depth: number },
): BoostedTrees {
  const size = 2 ** (depth + 1);
  const model = { depth, signals: new Uint8Array(trees * size), values: new Float32Array(trees * size) };
  const columns = Array.from(cases[0].signals, (_, signal) => binSignal(cases, signal));
  const random = seededRandom(1);
  const scores = new Float64Array(cases.length);
  const everyRow = Int32Array.from(cases.keys());
  for (let root = 0; root < trees * size; root += size) {
    const chances = scores.map(sigmoid);
    const slopes = {
      gradients: chances.map((p, row) => cases[row].weight * (p - Number(cases[row].wanted))),
      curvatures: chances.map((p, row) => cases[row].weight * p * (1 - p)),
    };
    const grow = (node: number, rows: Int32Array): void => {
      if (node >= size / 2) {
        const total = (of: Float64Array): number => rows.reduce((sum, row) => sum + of[row], 0);
        model.values[root + node] = (-STEP * total(slopes.gradients)) / (total(slopes.curvatures) + PENALTY);
        return;
      }
      const { signal, cut } = bestFork(rows, columns, slopes, random);
      const { cuts, bins } = columns[signal];
      model.signals[root + node] = signal;
      model.values[root + node] = cuts[cut];
      for (const side of [0, 1])
        grow(
          2 * node + side,
          rows.filter((row) => Number(bins[row] > cut) === side),
        );
    };
    grow(
      1,
      everyRow.filter(() => random() < SAMPLED.rows),
    );
    for (let row = 0; row < cases.length; row++) scores[row] += leafOf(model, root, cases[row].signals);
  }
  return model;
}

export function boostedProbability(model: BoostedTrees, row: Float32Array): number {
  const size = 2 << model.depth;
  let score = 0;
  for (let root = 0; root < model.values.length; root += size) score += leafOf(model, root, row);
  return sigmoid(score);
}
