// Vectors that are stored as small whole numbers, and their weighted sums.
import { denseRow, dot, type Matrix } from '../features/matrix.js';
import type { SparseVector } from '../features/sparse.js';
import { createWorkspace } from '../kernels/workspace.js';

/** Row `r` is its `width` of the `numbers`, times `scales[r]`. */
export interface Rows {
  numbers: Int8Array;
  scales: Float32Array;
  width: number;
}

export function emptyRows(count: number, width: number): Rows {
  return { numbers: new Int8Array(count * width), scales: new Float32Array(count), width };
}

/** `coarseness` is the step between two numbers, over the root mean square of their row. Rounding errors cancel in a sum. */
export function setRow({ numbers, scales, width }: Rows, row: number, values: Float32Array, coarseness: number): void {
  const step = coarseness * Math.sqrt(dot(values, values) / width);
  if (step === 0) return;
  // Two digits are enough, and compress.
  scales[row] = Number(step.toPrecision(2));
  for (let i = 0; i < width; i++) numbers[row * width + i] = Math.round(values[i] / scales[row]);
}

/** Rows that are asked for in turn, so that no more than one is ever held as floats. */
export function rowsFrom(count: number, width: number, coarseness: number, rowAt: (row: number) => Float32Array): Rows {
  const rows = emptyRows(count, width);
  for (let row = 0; row < count; row++) setRow(rows, row, rowAt(row), coarseness);
  return rows;
}

export function quantiseRows(matrix: Matrix, coarseness: number): Rows {
  return rowsFrom(matrix.rows, matrix.width, coarseness, (row) => denseRow(matrix, row));
}

/** One row as floats. */
export function valuesOf(
  { numbers, scales, width }: Rows,
  row: number,
  values: Float32Array = new Float32Array(width),
): Float32Array {
  for (let i = 0; i < width; i++) values[i] = numbers[row * width + i] * scales[row];
  return values;
}

/** One row's numbers, without a copy. */
export function numbersOf({ numbers, width }: Rows, row: number): Int8Array {
  return numbers.subarray(row * width, (row + 1) * width);
}

/** A copy of some rows, in the given order. */
export function pickRows(table: Rows, rows: readonly number[]): Rows {
  const { width } = table;
  const numbers = new Int8Array(rows.length * width);
  for (const [at, row] of rows.entries()) numbers.set(numbersOf(table, row), at * width);
  return { numbers, scales: Float32Array.from(rows, (row) => table.scales[row]), width };
}

/** Adds up the rows that a vector's terms name, each times its value. Each call overwrites the last one's result. */
export function createRowSum(rows: Rows, mostTerms: number): (vector: SparseVector) => Float32Array {
  const { scales, width } = rows;
  const { kernels, weights, room, buffer } = createWorkspace(4 * (width + 2 * mostTerms), { weights: rows.numbers });
  // The table takes the kernel's copy of its numbers, so that they are held once.
  rows.numbers = weights;
  const sum = new Float32Array(buffer, room, width);
  const ownTerms = new Int32Array(buffer, room + 4 * width, mostTerms);
  const ownValues = new Float32Array(buffer, ownTerms.byteOffset + 4 * mostTerms, mostTerms);
  return ({ terms, values }) => {
    sum.fill(0);
    for (let start = 0; start < terms.length; start += mostTerms) {
      const count = Math.min(mostTerms, terms.length - start);
      for (let i = 0; i < count; i++) {
        ownTerms[i] = terms[start + i];
        ownValues[i] = values[start + i] * scales[terms[start + i]];
      }
      kernels.addRows(0, scales.length, width, ownTerms.byteOffset, ownValues.byteOffset, count, room);
    }
    return sum;
  };
}
