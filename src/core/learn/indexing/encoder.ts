// Moves the table of word vectors towards one catalogue. A text's vector is its place in the table plus a learned row for each of
// its terms. Papers and the names of subjects share those rows, as in SiameseXML (Dahiya and others 2021), so what is learned
// of a word holds for every subject that has it in its name, and across languages.
import { addScaled, scaleTo } from '../../features/matrix.js';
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

const TERMS_AT_ONCE = 1024;

/** `rows` are those of the commonest terms, which come first in a vocabulary. The vectors that it gives have unit length. */
export function createEncoder(rows: Rows): Encode {
  const sum = createRowSum(rows, TERMS_AT_ONCE);
  return (terms, inTable) => scaleTo(addScaled(sum(terms).slice(), inTable, 1));
}
