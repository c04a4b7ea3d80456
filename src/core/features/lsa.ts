// Latent semantic analysis (Deerwester and others 1990) finds the few directions in which a corpus's vectors vary most.
// Papers on one topic are close in that space even if they share few words. The directions come from subspace iteration
// (Halko, Martinsson and Tropp 2011). Only the space that they span matters, so they are not rotated to its principal
// axes.
import { seededRandom, seededSample } from '../metrics/random.js';
import { createMultiplier, type Matrix, multiply, orthonormalise, transposeSparse, zeros } from './matrix.js';
import { type SparseMatrix, type SparseVector, sparseRow, stack } from './sparse.js';

const ITERATIONS = 2;

export interface LatentOptions {
  directions: number;
  /** The directions are fitted on this many of the commonest terms, and on a sample of `papers` papers. */
  terms: number;
  papers: number;
}

function firstTerms({ terms, values }: SparseVector, count: number): SparseVector {
  return { terms: terms.filter((term) => term < count), values: values.filter((_, i) => terms[i] < count) };
}

/** Each paper's coordinates in the latent space. Terms must be numbered commonest first. */
export function latentCoordinates(vectors: SparseMatrix, { directions: count, terms, papers }: LatentOptions): Matrix {
  const random = seededRandom(1);
  const rows = seededSample([...vectors.starts.subarray(1).keys()], papers);
  const sample = stack(
    rows.map((row) => firstTerms(sparseRow(vectors, row), terms)),
    Math.min(vectors.termCount, terms),
  );
  const [toPapers, toTerms] = [sample, transposeSparse(sample)].map((matrix) => createMultiplier(matrix, count));
  const start = zeros(rows.length, count);
  let directions = toTerms({ ...start, values: start.values.map(() => random() - 0.5) });
  for (let iteration = 0; iteration < ITERATIONS; iteration++)
    directions = toTerms(orthonormalise(toPapers(directions)));
  // `directions` has no rows for the rarer terms, so those terms contribute nothing.
  return multiply(vectors, orthonormalise(directions));
}
