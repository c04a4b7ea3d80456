import type { FeatureOptions } from './options.js';
import type { SparseVector } from './sparse.js';

/**
 * The factor of Nguyen 2012, equation 4.2, or else of Zhou 2016, equation 2 with one more paper counted. Without that a
 * term that is in every paper weighs nothing, and in a corpus of a few papers that can be every term of a label.
 */
export function inverseDocumentFrequency(
  papersWithTerm: number,
  papers: number,
  weighting: FeatureOptions['weighting'],
): number {
  return weighting === 'tf-idf' ? Math.log10(papers / papersWithTerm) + 1 : Math.log((papers + 1) / papersWithTerm);
}

/**
 * Turns counts into weights, in place: by Zhou's equation 1 (`length`) or 2 (`full`), or Nguyen's 4.1 (`binary`) or 4.2
 * (`tf-idf`). `root-idf` is `full` with the square root of the IDF, so that one rare word cannot outweigh the rest.
 */
export function weigh(
  { terms, values }: SparseVector,
  weighting: FeatureOptions['weighting'],
  idf: Float32Array,
): void {
  if (weighting === 'binary') values.fill(1);
  if (weighting === 'tf-idf') for (let i = 0; i < values.length; i++) values[i] *= idf[terms[i]];
  const isRoot = weighting === 'root-idf';
  if (weighting !== 'length' && weighting !== 'full' && !isRoot) return;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    if (weighting !== 'length') {
      const rarity = isRoot ? Math.sqrt(idf[terms[i]]) : idf[terms[i]];
      values[i] = (values[i] === 1 ? Math.LN2 : Math.log1p(values[i])) * rarity;
    }
    squares += values[i] * values[i];
  }
  const length = Math.sqrt(squares);
  for (let i = 0; i < values.length; i++) values[i] /= length;
}
