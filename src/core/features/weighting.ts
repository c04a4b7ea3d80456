import type { FeatureOptions } from './options.js';
import type { SparseVector } from './sparse.js';

/**
 * The IDF of Nguyen 2012, equation 4.2, for `tf-idf`. Otherwise that of Zhou 2016, equation 2, with one added to the
 * number of papers. Without that addition a term that is in every paper would weigh nothing, and in a tiny corpus that
 * could be every term of a label.
 */
export function inverseDocumentFrequency(
  papersWithTerm: number,
  papers: number,
  weighting: FeatureOptions['weighting'],
): number {
  return weighting === 'tf-idf' ? Math.log10(papers / papersWithTerm) + 1 : Math.log((papers + 1) / papersWithTerm);
}

const LOGS = Float64Array.from({ length: 64 }, (_, count) => Math.log1p(count));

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
  const [isRoot, isPlain] = [weighting === 'root-idf', weighting === 'length'];
  if (!isPlain && weighting !== 'full' && !isRoot) return;
  if (!isPlain) {
    for (let i = 0; i < values.length; i++) {
      const count = values[i];
      const rarity = isRoot ? Math.sqrt(idf[terms[i]]) : idf[terms[i]];
      values[i] = ((count | 0) === count && count < LOGS.length ? LOGS[count | 0] : Math.log1p(count)) * rarity;
    }
  }
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += values[i] * values[i];
  const length = Math.sqrt(squares);
  for (let i = 0; i < values.length; i++) values[i] /= length;
}
