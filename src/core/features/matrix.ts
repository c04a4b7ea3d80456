// The linear algebra that training needs, on dense matrices of 32-bit floats.
import { createFloatArrays } from '../kernels/workspace.js';
import type { SparseMatrix } from './sparse.js';

/** A dense matrix in row-major order. */
export interface Matrix {
  values: Float32Array;
  rows: number;
  width: number;
}

/** The kernel reads and writes this many numbers past the end of a matrix. */
const STRIP = 32;

export function zeros(rows: number, width: number): Matrix {
  return { values: new Float32Array(rows * width), rows, width };
}

/** One row, without a copy. */
export function denseRow({ values, width }: Matrix, row: number): Float32Array {
  return values.subarray(row * width, (row + 1) * width);
}

/** Builds a matrix with one row for each item. A short or missing row is padded with zeros. */
export function matrixFrom<Item>(
  items: readonly Item[],
  width: number,
  toRow: (item: Item) => ArrayLike<number> | undefined,
): Matrix {
  const matrix = zeros(items.length, width);
  for (const [row, item] of items.entries()) matrix.values.set(toRow(item) ?? [], row * width);
  return matrix;
}

/** A copy of some rows, in the given order. */
export function selectRows(matrix: Matrix, rows: readonly number[]): Matrix {
  return matrixFrom(rows, matrix.width, (row) => denseRow(matrix, row));
}

export function dot(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < one.length; i++) sum += one[i] * other[i];
  return sum;
}

/** Adds `factor` times `from` to `to`, and returns `to`. */
export function addScaled(to: Float32Array, from: ArrayLike<number>, factor: number): Float32Array {
  for (let i = 0; i < from.length; i++) to[i] += factor * from[i];
  return to;
}

/** Scales a vector to the given length, in place. A zero vector stays zero. */
export function scaleTo(vector: Float32Array, length = 1): Float32Array {
  const square = dot(vector, vector);
  const scale = square > 1e-12 ? length / Math.sqrt(square) : 0;
  for (let i = 0; i < vector.length; i++) vector[i] *= scale;
  return vector;
}

/** Changes each row in place, and returns the matrix. */
export function eachRow(matrix: Matrix, change: (values: Float32Array, row: number) => unknown): Matrix {
  for (let row = 0; row < matrix.rows; row++) change(denseRow(matrix, row), row);
  return matrix;
}

/** A copy of the matrix with `vector` subtracted from each row. */
export function subtractFromRows(matrix: Matrix, vector: Float32Array): Matrix {
  return eachRow({ ...matrix, values: matrix.values.slice() }, (values) => addScaled(values, vector, -1));
}

/** For each row, the column of its largest value. */
export function largestColumns({ values, rows, width }: Matrix): number[] {
  return Array.from({ length: rows }, (_, row) => {
    let best = 0;
    for (let column = 1; column < width; column++)
      if (values[row * width + column] > values[row * width + best]) best = column;
    return best;
  });
}

export function meanRow(matrix: Matrix): Float32Array {
  const mean = new Float32Array(matrix.width);
  for (let row = 0; row < matrix.rows; row++) addScaled(mean, denseRow(matrix, row), 1 / matrix.rows);
  return mean;
}

export function transpose({ values, rows, width }: Matrix): Matrix {
  const transposed = zeros(width, rows);
  // In blocks of rows, so that what is read and written stays in the cache.
  for (let block = 0; block < rows; block += STRIP) {
    const end = Math.min(rows, block + STRIP);
    for (let column = 0; column < width; column++)
      for (let row = block; row < end; row++) transposed.values[column * rows + row] = values[row * width + column];
  }
  return transposed;
}

export function transposeSparse({ starts, terms, values, termCount }: SparseMatrix): SparseMatrix {
  const transposed = {
    starts: new Uint32Array(termCount + 1),
    terms: new Int32Array(terms.length),
    values: new Float32Array(terms.length),
    termCount: starts.length - 1,
  };
  for (let i = 0; i < terms.length; i++) transposed.starts[terms[i] + 1]++;
  for (let term = 0; term < termCount; term++) transposed.starts[term + 1] += transposed.starts[term];
  const next = transposed.starts.slice();
  for (let row = 0; row < transposed.termCount; row++) {
    for (let i = starts[row]; i < starts[row + 1]; i++) {
      const at = next[terms[i]]++;
      transposed.terms[at] = row;
      transposed.values[at] = values[i];
    }
  }
  return transposed;
}

/**
 * Returns a function that multiplies `left` by any matrix with `width` columns. `left` is copied into the kernel's
 * memory only once. Each call overwrites the previous result.
 */
export function createMultiplier(left: Matrix | SparseMatrix, width: number): (right: Matrix) => Matrix {
  const isSparse = 'terms' in left;
  const starts = isSparse ? left.starts : Uint32Array.from({ length: left.rows + 1 }, (_, row) => row * left.width);
  const [rows, inner] = [starts.length - 1, isSparse ? left.termCount : left.width];
  const terms = isSparse ? left.terms : new Int32Array();
  const lengths = [starts.length, terms.length, left.values.length, inner * width + STRIP, rows * width + STRIP];
  const { kernels, arrays } = createFloatArrays(lengths);
  const [startsAt, termsAt, valuesAt, rightAt, productAt] = arrays.map(({ byteOffset }) => byteOffset);
  new Uint32Array(arrays[0].buffer, startsAt).set(starts);
  new Int32Array(arrays[1].buffer, termsAt).set(terms);
  arrays[2].set(left.values);
  return (right) => {
    arrays[3].set(right.values);
    kernels.multiply(startsAt, isSparse ? termsAt : 0, valuesAt, rows, rightAt, width, productAt);
    return { values: arrays[4].subarray(0, rows * width), rows, width };
  };
}

/** The matrix product. If `right` has too few rows, the missing ones count as zero. */
export function multiply(left: Matrix | SparseMatrix, right: Matrix): Matrix {
  const product = createMultiplier(left, right.width)(right);
  return { ...product, values: product.values.slice() };
}

/**
 * The similarity of each row of `left` to each row of `right`: their cosine cubed, or zero if the cosine is negative.
 * The rows must have unit length.
 */
export function cubedCosines(left: Matrix, right: Matrix): Matrix {
  const similarities = multiply(left, transpose(right));
  const { values } = similarities;
  for (let i = 0; i < values.length; i++) values[i] = values[i] > 0 ? values[i] * values[i] * values[i] : 0;
  return similarities;
}

/** This many rows of two matrices fit in the CPU cache together. */
const ROWS_AT_ONCE = 512;

/** The transpose of `left`, times `right`. Meant for two tall matrices with the same number of rows. */
export function crossProduct(left: Matrix, right: Matrix): Matrix {
  const sum = zeros(left.width, right.width);
  for (let start = 0; start < left.rows; start += ROWS_AT_ONCE) {
    const rows = Math.min(ROWS_AT_ONCE, left.rows - start);
    const [one, other] = [left, right].map(({ values, width }) => ({
      values: values.subarray(start * width, (start + rows) * width),
      rows,
      width,
    }));
    addScaled(sum.values, createMultiplier(transpose(one), right.width)(other).values, 1);
  }
  return sum;
}

/**
 * The upper triangular matrix W for which WᵀAW is the identity, by the Cholesky factor of the symmetric matrix A. A
 * column of A that depends on the earlier ones gives a column of zeros.
 */
export function whitening({ values, width }: Matrix): Matrix {
  const [factor, inverse] = [new Float64Array(width * width), new Float64Array(width * width)];
  for (let i = 0; i < width; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = values[i * width + j];
      for (let k = 0; k < j; k++) rest -= factor[i * width + k] * factor[j * width + k];
      if (j < i) factor[i * width + j] = rest * inverse[j * width + j];
      else inverse[i * width + i] = rest > 1e-5 * values[i * width + i] ? 1 / Math.sqrt(rest) : 0;
    }
    for (let k = 0; k < i; k++) {
      const scale = factor[i * width + k] * inverse[i * width + i];
      for (let j = 0; j <= k; j++) inverse[i * width + j] -= scale * inverse[k * width + j];
    }
  }
  return transpose({ values: Float32Array.from(inverse), rows: width, width });
}

/** Solves (A + `penalty` × I) X = `target` for X, where A is symmetric and positive semi-definite. */
export function solve(symmetric: Matrix, penalty: number, target: Matrix): Matrix {
  const { width } = symmetric;
  const root = whitening({
    ...symmetric,
    values: symmetric.values.map((it, at) => (at % (width + 1) ? it : it + penalty)),
  });
  return multiply(root, crossProduct(root, target));
}

/** An orthonormal basis of the matrix's column space. */
export function orthonormalise(matrix: Matrix): Matrix {
  return multiply(matrix, whitening(crossProduct(matrix, matrix)));
}
