// Vectors that are quantised to 8-bit integers, and weighted sums of them.
import { denseRow, dot, type Matrix } from '../features/matrix.js';
import type { SparseVector } from '../features/sparse.js';
import { createWorkspace } from '../kernels/workspace.js';

/** A quantised matrix in row-major order. The values of row `r` are its `width` numbers times `scales[r]`. */
export interface QuantisedRows {
  numbers: Int8Array;
  scales: Float32Array;
  width: number;
}

export function emptyRows(count: number, width: number): QuantisedRows {
  return { numbers: new Int8Array(count * width), scales: new Float32Array(count), width };
}

/**
 * Quantises `values` into a row. `coarseness` is the quantisation step as a fraction of the row's root mean square. It
 * can be large, because rounding errors tend to cancel when rows are summed.
 */
export function setRow(
  { numbers, scales, width }: QuantisedRows,
  row: number,
  values: Float32Array,
  coarseness: number,
): void {
  const step = coarseness * Math.sqrt(dot(values, values) / width);
  if (step === 0) return;
  // Two significant digits are enough, and make the model file compress better.
  scales[row] = Number(step.toPrecision(2));
  for (let i = 0; i < width; i++) numbers[row * width + i] = Math.round(values[i] / scales[row]);
}

/** Builds a table by calling `rowAt` for each row in order, so that only one row at a time is held as floats. */
export function rowsFrom(
  count: number,
  width: number,
  coarseness: number,
  rowAt: (row: number) => Float32Array,
): QuantisedRows {
  const rows = emptyRows(count, width);
  for (let row = 0; row < count; row++) setRow(rows, row, rowAt(row), coarseness);
  return rows;
}

export function quantiseRows(matrix: Matrix, coarseness: number): QuantisedRows {
  return rowsFrom(matrix.rows, matrix.width, coarseness, (row) => denseRow(matrix, row));
}

/** One row as floats. */
export function dequantiseRow(
  { numbers, scales, width }: QuantisedRows,
  row: number,
  values: Float32Array = new Float32Array(width),
): Float32Array {
  for (let i = 0; i < width; i++) values[i] = numbers[row * width + i] * scales[row];
  return values;
}

/** One row's quantised numbers, unscaled and without a copy. */
export function quantisedRow({ numbers, width }: QuantisedRows, row: number): Int8Array {
  return numbers.subarray(row * width, (row + 1) * width);
}

/** A copy of some rows, in the given order. */
export function pickRows(table: QuantisedRows, rows: readonly number[]): QuantisedRows {
  const { width } = table;
  const numbers = new Int8Array(rows.length * width);
  for (const [at, row] of rows.entries()) numbers.set(quantisedRow(table, row), at * width);
  return { numbers, scales: Float32Array.from(rows, (row) => table.scales[row]), width };
}

/**
 * Returns a function that sums the rows named by a sparse vector's terms, each weighted by the term's value. Each call
 * overwrites the previous result.
 */
export function createRowSum(rows: QuantisedRows, mostTerms: number): (vector: SparseVector) => Float32Array {
  const { scales, width } = rows;
  const { kernels, weights, room, buffer } = createWorkspace(4 * (width + 2 * mostTerms), { weights: rows.numbers });
  // Point the table at the kernel's copy of its numbers, so that the original can be freed.
  rows.numbers = weights;
  const sum = new Float32Array(buffer, room, width);
  const kernelTerms = new Int32Array(buffer, room + 4 * width, mostTerms);
  const kernelValues = new Float32Array(buffer, kernelTerms.byteOffset + 4 * mostTerms, mostTerms);
  return ({ terms, values }) => {
    sum.fill(0);
    for (let start = 0; start < terms.length; start += mostTerms) {
      const count = Math.min(mostTerms, terms.length - start);
      for (let i = 0; i < count; i++) {
        kernelTerms[i] = terms[start + i];
        kernelValues[i] = values[start + i] * scales[terms[start + i]];
      }
      kernels.addRows(0, scales.length, width, kernelTerms.byteOffset, kernelValues.byteOffset, count, room);
    }
    return sum;
  };
}
