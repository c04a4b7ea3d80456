// The encoder adapts the table of word vectors to one catalogue. A text's vector is its vector in the table plus a
// learned row for each of its terms. Papers and subject names share those rows, as in SiameseXML (Dahiya and others
// 2021). What is learned about a word therefore applies to every subject with that word in its name, and across
// languages.
import { addScaled, scaleTo } from '../../features/matrix.js';
import { largestEntries } from '../../features/nearest.js';
import type { SparseMatrix, SparseVector } from '../../features/sparse.js';
import { createRowSum, type QuantisedRows } from '../../vectors/rows.js';

/** How many of the table's dimensions are used. All of the table's languages share these. */
export const WIDTH = 128;

/**
 * The quantisation step (see `setRow`) of the vectors of papers and names. Cosines are then accurate to about 0.004.
 */
export const VECTOR_COARSENESS = 0.15;

/** The encoder's input, a row for each text: its terms, and its vector in the table of word vectors. */
export interface Texts {
  terms: SparseMatrix;
  inTable: QuantisedRows;
}

export type Encode = (terms: SparseVector, inTable: ArrayLike<number>) => Float32Array;

/** Only this many of a text's heaviest terms are encoded. The rest would take as long each, and add little. */
export const MOST_ENCODED_TERMS = 64;

/** The heaviest of a text's terms that have a learned row. */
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

/** `rows` are the learned rows of the commonest terms, which come first in a vocabulary. Results have unit length. */
export function createEncoder(rows: QuantisedRows): Encode {
  const sum = createRowSum(rows, MOST_ENCODED_TERMS);
  return (terms, inTable) => scaleTo(addScaled(sum(encodedTerms(terms, rows.scales.length)).slice(), inTable, 1));
}
