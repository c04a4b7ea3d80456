// Moves the table of word vectors towards one catalogue. A text's vector is its place in the table plus a learned row for each of
// its terms. Papers and the names of subjects share those rows, as in SiameseXML (Dahiya and others 2021), so what is learned
// of a word holds for every subject that has it in its name, and across languages.
import { addScaled, scaleTo } from '../../features/matrix.js';
import { largestEntries } from '../../features/nearest.js';
import type { SparseMatrix, SparseVector } from '../../features/sparse.js';
import { createRowSum, type Rows } from '../../vectors/rows.js';

/** So many of the table's dimensions are used, of those that all its languages share. */
export const WIDTH = 128;

/** The step to which the vectors of papers and names are rounded. A cosine is then right to about 0.004. */
export const VECTOR_COARSENESS = 0.15;

/** Texts as the encoder reads them, a row for each. */
export interface Texts {
  terms: SparseMatrix;
  inTable: Rows;
}

export type Encode = (terms: SparseVector, inTable: ArrayLike<number>) => Float32Array;

/** A text's other terms add little to its vector, and each takes as long. */
export const MOST_ENCODED_TERMS = 64;

/** The weightiest of a text's terms that have a row. */
export function encodedTerms({ terms, values }: SparseVector, rowCount: number): SparseVector {
  const known = { terms: terms.slice(), values: values.slice() };
  let size = 0;
  for (let i = 0; i < terms.length; i++) {
    known.terms[size] = terms[i];
    known.values[size] = values[i];
    size += Number(terms[i] < rowCount);
  }
  return largestEntries(
    { terms: known.terms.subarray(0, size), values: known.values.subarray(0, size) },
    MOST_ENCODED_TERMS,
  );
}

/** `rows` are those of the commonest terms, which come first in a vocabulary. The vectors that it gives have unit length. */
export function createEncoder(rows: Rows): Encode {
  const sum = createRowSum(rows, MOST_ENCODED_TERMS);
  return (terms, inTable) => scaleTo(addScaled(sum(encodedTerms(terms, rows.scales.length)).slice(), inTable, 1));
}
