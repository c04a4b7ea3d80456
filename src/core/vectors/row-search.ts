// The rows of a table that are nearest to a vector. The signs of the numbers pick a shortlist (Charikar 2002), and exact dot
// products order it.
import { type Nearest, nearestOf } from '../features/nearest.js';
import { createWorkspace } from '../kernels/workspace.js';
import type { Rows } from './rows.js';

/** The kernel compares this many signs, so the rows must be at least as wide. */
const SIGN_BITS = 128;
/** A unit vector's numbers are multiplied by this, and rounded to 16 bits. */
const QUERY_SCALE = 2 ** 13;
/** So many rows are ordered exactly, and the kernel takes so many at a time. */
const SHORTLIST = 320;

export interface RowSearch {
  /** The dot products of a unit vector with some rows. */
  dotProducts(vector: Float32Array, rows: Int32Array): Float32Array;
  /** Up to `count` rows whose dot products are above zero, nearest first. */
  nearest(vector: Float32Array, count: number): Nearest;
}

function writeSigns(numbers: ArrayLike<number>, start: number, signs: Int32Array, at: number): void {
  for (let word = 0; word < SIGN_BITS / 32; word++) {
    let bits = 0;
    for (let bit = 0; bit < 32; bit++) bits |= Number(numbers[start + 32 * word + bit] > 0) << bit;
    signs[at + word] = bits;
  }
}

export function createRowSearch(table: Rows): RowSearch {
  const { scales, width } = table;
  const count = scales.length;
  const sizes = [16 * (count + 1), 2 * width, 4 * SHORTLIST, 4 * SHORTLIST, 1024 + 4 * count];
  const { kernels, weights, room, buffer } = createWorkspace(
    sizes.reduce((sum, size) => sum + size),
    { weights: table.numbers },
  );
  // The table takes the kernel's copy of its numbers, so that they are held once.
  table.numbers = weights;
  const [signsAt, queryAt, rowsAt, productsAt, workAt] = sizes.map((_, at) =>
    sizes.slice(0, at).reduce((sum, size) => sum + size, room),
  );
  // The query's signs follow those of the rows.
  const signs = new Int32Array(buffer, signsAt, 4 * (count + 1));
  const query = new Int16Array(buffer, queryAt, width);
  const [listed, sums] = [rowsAt, productsAt].map((address) => new Int32Array(buffer, address, SHORTLIST));
  let hasSigns = false;

  const dotProducts = (vector: Float32Array, rows: Int32Array): Float32Array => {
    for (let i = 0; i < width; i++) query[i] = vector[i] * QUERY_SCALE;
    const products = new Float32Array(rows.length);
    for (let start = 0; start < rows.length; start += SHORTLIST) {
      const some = rows.subarray(start, start + SHORTLIST);
      listed.set(some);
      kernels.dotRows(0, width, rowsAt, some.length, queryAt, productsAt);
      for (let i = 0; i < some.length; i++) products[start + i] = (sums[i] * scales[some[i]]) / QUERY_SCALE;
    }
    return products;
  };

  return {
    dotProducts,
    nearest(vector, wanted) {
      for (let row = 0; !hasSigns && row < count; row++) writeSigns(weights, row * width, signs, 4 * row);
      hasSigns = true;
      writeSigns(vector, 0, signs, 4 * count);
      const found = kernels.nearestSigns(signsAt, count, signsAt + 16 * count, SHORTLIST, workAt, rowsAt);
      const shortlist = listed.subarray(0, found);
      return nearestOf(shortlist, dotProducts(vector, shortlist), wanted);
    },
  };
}
