import { GrowingArray, type SparseVector } from '../../features/sparse.js';

/** The non-zero weights of a linear model, by term: those of term `t` run from `starts[t]` up to `starts[t + 1]`. */
export interface Weights {
  starts: Uint32Array;
  labels: Uint16Array;
  values: Float32Array;
}

/** The limit of a linear model, whose label numbers are stored in 16 bits. */
export const MOST_LABELS = 2 ** 16 - 1;

/** One label's non-zero weights, cut to the `limit` largest by absolute value. */
export function largestWeights(dense: Float32Array | Float64Array, limit: number): SparseVector {
  const all = new GrowingArray(Int32Array, dense.length);
  for (let term = 0; term < dense.length; term++) if (dense[term] !== 0) all.push(term);
  const nonZero = all.view();
  const sizes = new Float32Array(nonZero.length);
  for (let i = 0; i < sizes.length; i++) sizes[i] = Math.abs(dense[nonZero[i]]);
  // Positive floats have the same order as their bit patterns, so they can be sorted as integers.
  const sorted =
    limit < sizes.length ? new Float32Array(new Uint32Array(sizes.slice().buffer).sort().buffer) : undefined;
  const cut = sorted ? sorted[sizes.length - limit - 1] : 0;
  let count = 0;
  for (let i = 0; i < sizes.length; i++) if (sizes[i] > cut) nonZero[count++] = nonZero[i];
  const [terms, values] = [nonZero.slice(0, count), new Float32Array(count)];
  for (let i = 0; i < count; i++) values[i] = dense[terms[i]];
  return { terms, values };
}

/** Regroups the weights from by-label to by-term, so that scoring reads only the terms that a paper has. */
export function weightsByTerm(byLabel: readonly SparseVector[], termCount: number): Weights {
  const starts = new Uint32Array(termCount + 1);
  for (const { terms } of byLabel) for (const term of terms) starts[term + 1]++;
  for (let term = 0; term < termCount; term++) starts[term + 1] += starts[term];
  const labels = new Uint16Array(starts[termCount]);
  const values = new Float32Array(starts[termCount]);
  const next = starts.slice();
  for (const [label, vector] of byLabel.entries()) {
    for (let i = 0; i < vector.terms.length; i++) {
      const at = next[vector.terms[i]]++;
      labels[at] = label;
      values[at] = vector.values[i];
    }
  }
  return { starts, labels, values };
}

/** `bias + weights · vector`, for each label. */
export function linearScores(
  { starts, labels, values }: Weights,
  bias: Float64Array,
  vector: SparseVector,
): Float64Array {
  const scores = bias.slice();
  for (let i = 0; i < vector.terms.length; i++) {
    const term = vector.terms[i];
    const value = vector.values[i];
    for (let at = starts[term], end = starts[term + 1]; at < end; at++) scores[labels[at]] += values[at] * value;
  }
  return scores;
}

/**
 * What each term adds to a label's score. A term's weight is `base` plus its entry in `weights`. If the labels are
 * `exclusive`, only differences between them matter, so the mean of the other labels is subtracted.
 */
export function linearContributions(
  weights: Weights,
  { terms, values }: SparseVector,
  label: number,
  { base, exclusive }: { base: Float64Array; exclusive: boolean },
): Float64Array {
  return Float64Array.from(values, (value, i) => {
    const scores = linearScores(weights, base, { terms: terms.subarray(i, i + 1), values: Float32Array.of(1) });
    const others = exclusive
      ? (scores.reduce((sum, score) => sum + score, 0) - scores[label]) / (scores.length - 1)
      : 0;
    return value * (scores[label] - others);
  });
}
