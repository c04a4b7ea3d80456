import type { FeatureOptions } from './options.js';
import type { SparseVector } from './sparse.js';

/**
 * The factor of Zhou 2016, equation 2, with one more paper counted. Without it a term that is in every paper weighs
 * nothing, and in a corpus of a few papers that can be every term of a label.
 */
export function inverseDocumentFrequency(papersWithTerm: number, papers: number): number {
  return Math.log((papers + 1) / papersWithTerm);
}

/** Turns counts into weights, in place: as they are, or by Zhou's equation 1 (`length`) or 2 (`full`). */
export function weigh(
  { terms, values }: SparseVector,
  weighting: FeatureOptions['weighting'],
  idf: Float32Array,
): void {
  if (weighting === 'term-frequency') return;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    if (weighting === 'full') values[i] = Math.log1p(values[i]) * idf[terms[i]];
    squares += values[i] * values[i];
  }
  const length = Math.sqrt(squares);
  for (let i = 0; i < values.length; i++) values[i] /= length;
}
