// Fast equivalents of `boostedLogOdds`: one for many rows at once, and one for one row and several labels' trees.
import { createFloatArrays } from '../../kernels/workspace.js';
import type { BoostedTrees } from './boosted-trees.js';

/** Takes rows that are stored end to end, and adds the trees' output for each row to its entry in `logOdds`. */
export type TreeScorer = (rows: Float32Array, logOdds: Float64Array) => void;

const ROWS_AT_ONCE = 64;

export function createTreeScorer({ depth, signals, values }: BoostedTrees, width: number): TreeScorer {
  // The sums come first, so that they are aligned for 64-bit floats.
  const { kernels, arrays } = createFloatArrays([2 * ROWS_AT_ONCE, ROWS_AT_ONCE * width, values.length, values.length]);
  const [sumsAt, rowsAt, valuesAt, signalsAt] = arrays.map(({ byteOffset }) => byteOffset);
  const sums = new Float64Array(arrays[0].buffer, sumsAt, ROWS_AT_ONCE);
  arrays[2].set(values);
  new Uint16Array(arrays[3].buffer, signalsAt, signals.length).set(signals);
  return (rows, logOdds) => {
    for (let start = 0; start < logOdds.length; start += ROWS_AT_ONCE) {
      const count = Math.min(ROWS_AT_ONCE, logOdds.length - start);
      arrays[1].set(rows.subarray(start * width, (start + count) * width));
      sums.set(logOdds.subarray(start, start + count));
      kernels.addLeaves(signalsAt, valuesAt, values.length / (2 << depth), depth, rowsAt, width, count, sumsAt);
      logOdds.set(sums.subarray(0, count), start);
    }
  };
}

export interface RowScorer {
  /** The buffer into which the caller writes the row before calling `logOdds`. */
  row: Float32Array;
  logOdds(label: number, start: number, floor: number): number;
}

/** A cache of scorers, keyed by the trees of the first label. */
const rowScorers = new WeakMap<BoostedTrees, RowScorer>();

/** Returns the scorer for these trees, which is cached for as long as the trees exist. */
export function rowScorerFor(treesByLabel: readonly BoostedTrees[], width: number): RowScorer {
  const known = rowScorers.get(treesByLabel[0]);
  if (known) return known;
  const lengths = treesByLabel.flatMap(({ values }) => [values.length, values.length / 2]);
  const { kernels, arrays } = createFloatArrays([width, ...lengths]);
  const row = arrays[0];
  const rowAt = row.byteOffset;
  const placed = treesByLabel.map(({ depth, signals, values }, label) => {
    const [valuesAt, signalsAt] = [1, 2].map((at) => arrays[at + 2 * label].byteOffset);
    new Float32Array(row.buffer, valuesAt).set(values);
    new Uint16Array(row.buffer, signalsAt).set(signals);
    return { valuesAt, signalsAt, depth, trees: values.length / (2 << depth) };
  });
  const scorer: RowScorer = {
    row,
    logOdds(label, start, floor): number {
      const { signalsAt, valuesAt, trees, depth } = placed[label];
      return kernels.addTrees(signalsAt, valuesAt, trees, depth, rowAt, start, floor);
    },
  };
  rowScorers.set(treesByLabel[0], scorer);
  return scorer;
}
