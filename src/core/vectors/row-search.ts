// Approximate nearest-neighbour search in a table of vectors. In a large table, only the cells nearest to the query are
// searched (Jégou, Douze and Schmid 2011). Comparing the sign bits of the rows gives a shortlist (Charikar 2002), which
// is then ranked by exact dot products.
import type { Lists } from '../features/lists.js';
import { indexesOfLargest, type Nearest, selectNearest } from '../features/nearest.js';
import { createWorkspace } from '../kernels/workspace.js';
import type { QuantisedRows } from './rows.js';

/** Groups of rows that are near each other. `cells.ts` makes them. */
export interface RowCells {
  centres: QuantisedRows;
  members: Lists;
}

export interface SearchedRows extends QuantisedRows {
  /** Without cells, all the rows are searched. */
  cells?: RowCells;
}

/** The kernel compares this many signs, so the rows must be at least as wide. */
const SIGN_BITS = 128;
/** How many rows are ranked by exact dot products. It is also the kernel's batch size. */
const SHORTLIST = 160;
/** How many cells are searched. That is a fifteenth of a table of 90,000 rows, and less of a larger table. */
const SEARCHED_CELLS = 20;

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

/**
 * Returns a function that picks the cells to search. It writes each cell's start and end in `members` to `ranges`, and
 * returns the number of cells.
 */
function createCellChooser({ centres, members }: RowCells): (vector: Float32Array, ranges: Int32Array) => number {
  const [search, all] = [createRowSearch(centres), new Int32Array(centres.scales.length).map((_, cell) => cell)];
  return (vector, ranges) => {
    const cells = indexesOfLargest(search.dotProducts(vector, all), SEARCHED_CELLS);
    for (let at = 0; at < cells.length; at++) {
      ranges[2 * at] = members.starts[cells[at]];
      ranges[2 * at + 1] = members.starts[cells[at] + 1];
    }
    return cells.length;
  };
}

export function createRowSearch(table: SearchedRows): RowSearch {
  const { scales, width, cells } = table;
  const count = scales.length;
  // The lengths of the kernel's arrays, in four-byte numbers. The query's signs are stored after the rows' signs.
  const lengths = [4 * (count + 1), width, count, SHORTLIST, SHORTLIST, 2 * SEARCHED_CELLS, 256 + count];
  const { kernels, weights, room, buffer } = createWorkspace(4 * lengths.reduce((sum, length) => sum + length), {
    weights: table.numbers,
  });
  // Point the table at the kernel's copy of its numbers, so that the original can be freed.
  table.numbers = weights;
  const addresses = lengths.map((_, at) => lengths.slice(0, at).reduce((sum, length) => sum + 4 * length, room));
  const [signsAt, queryAt, scalesAt, rowsAt, productsAt, rangesAt, workAt] = addresses;
  const [signs, , , listed, , ranges] = addresses.map((address, at) => new Int32Array(buffer, address, lengths[at]));
  const [query, sums] = [new Float32Array(buffer, queryAt, width), new Float32Array(buffer, productsAt, SHORTLIST)];
  new Float32Array(buffer, scalesAt, count).set(scales);
  const [chooseCells, order] = [cells && createCellChooser(cells), cells?.members.items];
  ranges.set([0, count]);
  let hasSigns = false;

  const dotProducts = (vector: Float32Array, rows: Int32Array): Float32Array => {
    const products = new Float32Array(rows.length);
    for (let start = 0; start < rows.length; start += SHORTLIST) {
      const length = Math.min(SHORTLIST, rows.length - start);
      for (let i = 0; i < length; i++) listed[i] = rows[start + i];
      query.set(vector);
      kernels.dotRows(0, scalesAt, width, rowsAt, length, queryAt, productsAt);
      for (let i = 0; i < length; i++) products[start + i] = sums[i];
    }
    return products;
  };

  return {
    dotProducts,
    nearest(vector, limit) {
      for (let at = 0; !hasSigns && at < count; at++)
        writeSigns(weights, (order ? order[at] : at) * width, signs, 4 * at);
      hasSigns = true;
      writeSigns(vector, 0, signs, 4 * count);
      const rangeCount = chooseCells?.(vector, ranges) ?? 1;
      const found = kernels.nearestSigns(
        signsAt,
        rangesAt,
        rangeCount,
        signsAt + 16 * count,
        SHORTLIST,
        workAt,
        rowsAt,
      );
      for (let at = 0; order && at < found; at++) listed[at] = order[listed[at]];
      query.set(vector);
      kernels.dotRows(0, scalesAt, width, rowsAt, found, queryAt, productsAt);
      return selectNearest(listed, sums.subarray(0, found), limit);
    },
  };
}
