// Latent semantic analysis (Deerwester and others 1990): the few directions in which a corpus's vectors vary most. Papers
// on one topic lie close in them though they share few words. The directions come from subspace iteration (Halko,
// Martinsson and Tropp 2011), and since only the space that they span matters, they are not rotated to its axes.
import { seededRandom } from '../metrics/random.js';
import type { SparseVector } from './sparse.js';

/** For each of the commonest terms in turn, its share in each direction. */
export interface Directions {
  weights: Float32Array;
  count: number;
}

const ITERATIONS = 2;

/** Adds a vector's coordinates to `into`. Terms past those of the directions are left out. */
export function project({ terms, values }: SparseVector, { weights, count }: Directions, into: Float32Array): void {
  for (let i = 0; i < terms.length; i++) {
    const [row, value] = [terms[i] * count, values[i]];
    if (row < weights.length) for (let k = 0; k < count; k++) into[k] += value * weights[row + k];
  }
}

/** Makes the columns of a matrix orthonormal, in place, by a Cholesky factor. A dependent column becomes zero. */
function orthonormalise(matrix: Float32Array, count: number): void {
  const factor = new Float64Array(count * count);
  for (let row = 0; row < matrix.length; row += count) {
    for (let i = 0; i < count; i++) {
      const value = matrix[row + i];
      if (value !== 0) for (let j = 0; j <= i; j++) factor[i * count + j] += value * matrix[row + j];
    }
  }
  const inverses = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const square = factor[i * count + i];
    for (let j = 0; j <= i; j++) {
      let rest = factor[i * count + j];
      for (let k = 0; k < j; k++) rest -= factor[i * count + k] * factor[j * count + k];
      if (j < i) factor[i * count + j] = rest * inverses[j];
      else inverses[i] = rest > 1e-7 * square ? 1 / Math.sqrt(rest) : 0;
    }
  }
  for (let row = 0; row < matrix.length; row += count) {
    for (let i = 0; i < count; i++) {
      let rest = matrix[row + i];
      for (let k = 0; k < i; k++) rest -= factor[i * count + k] * matrix[row + k];
      matrix[row + i] = rest * inverses[i];
    }
  }
}

/** Terms must be numbered commonest first, and the first `termCount` of them are used. */
export function latentDirections(vectors: readonly SparseVector[], termCount: number, count: number): Directions {
  const random = seededRandom(1);
  const directions = { weights: new Float32Array(termCount * count), count };
  const { weights } = directions;
  const coordinates = new Float32Array(vectors.length * count).map(() => random() - 0.5);
  for (let iteration = 0; ; iteration++) {
    weights.fill(0);
    for (const [row, { terms, values }] of vectors.entries()) {
      for (let i = 0; i < terms.length; i++) {
        const [at, value] = [terms[i] * count, values[i]];
        if (at < weights.length)
          for (let k = 0; k < count; k++) weights[at + k] += value * coordinates[row * count + k];
      }
    }
    if (iteration === ITERATIONS) break;
    coordinates.fill(0);
    for (const [row, vector] of vectors.entries()) project(vector, directions, coordinates.subarray(row * count));
    orthonormalise(coordinates, count);
  }
  orthonormalise(weights, count);
  return directions;
}
