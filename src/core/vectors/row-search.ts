// The rows of a table that are nearest to a vector. The nearest cells of a large table are searched (Jégou, Douze and Schmid
// 2011), the signs of their rows pick a shortlist (Charikar 2002), and exact dot products order it.
import type { Lists } from '../features/lists.js';
import { largest, type Nearest, nearestOf } from '../features/nearest.js';
import { createWorkspace } from '../kernels/workspace.js';
import type { Rows } from './rows.js';

/** Groups of rows that are near each other. `cells.ts` makes them. */
export interface Cells {
  centres: Rows;
  members: Lists;
}

export interface SearchedRows extends Rows {
  /** With none, all the rows are searched. */
  cells?: Cells;
}

/** The kernel compares this many signs, so the rows must be at least as wide. */
const SIGN_BITS = 128;
/** So many rows are ordered exactly, and the kernel takes so many at a time. */
const SHORTLIST = 160;
/** So many cells are searched. They are a fifteenth of a table of 90,000 rows, and less of a larger one. */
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

/** Writes the start and the end, in `members`, of each cell that is to be searched, and gives how many there are. */
function createCellChooser({ centres, members }: Cells): (vector: Float32Array, stretches: Int32Array) => number {
  const [search, all] = [createRowSearch(centres), new Int32Array(centres.scales.length).map((_, cell) => cell)];
  return (vector, stretches) => {
    const cells = largest(search.dotProducts(vector, all), SEARCHED_CELLS);
    for (let at = 0; at < cells.length; at++) {
      stretches[2 * at] = members.starts[cells[at]];
      stretches[2 * at + 1] = members.starts[cells[at] + 1];
    }
    return cells.length;
  };
}

export function createRowSearch(table: SearchedRows): RowSearch {
  const { scales, width, cells } = table;
  const count = scales.length;
  // In numbers of four bytes. The query's signs follow those of the rows.
  const lengths = [4 * (count + 1), width, count, SHORTLIST, SHORTLIST, 2 * SEARCHED_CELLS, 256 + count];
  const { kernels, weights, room, buffer } = createWorkspace(4 * lengths.reduce((sum, length) => sum + length), {
    weights: table.numbers,
  });
  // The table takes the kernel's copy of its numbers, so that they are held once.
  table.numbers = weights;
  const addresses = lengths.map((_, at) => lengths.slice(0, at).reduce((sum, length) => sum + 4 * length, room));
  const [signsAt, queryAt, scalesAt, rowsAt, productsAt, stretchesAt, workAt] = addresses;
  const [signs, , , listed, , stretches] = addresses.map((address, at) => new Int32Array(buffer, address, lengths[at]));
  const [query, sums] = [new Float32Array(buffer, queryAt, width), new Float32Array(buffer, productsAt, SHORTLIST)];
  new Float32Array(buffer, scalesAt, count).set(scales);
  const [chooseCells, order] = [cells && createCellChooser(cells), cells?.members.items];
  stretches.set([0, count]);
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
    nearest(vector, wanted) {
      for (let at = 0; !hasSigns && at < count; at++)
        writeSigns(weights, (order ? order[at] : at) * width, signs, 4 * at);
      hasSigns = true;
      writeSigns(vector, 0, signs, 4 * count);
      const stretchCount = chooseCells?.(vector, stretches) ?? 1;
      const found = kernels.nearestSigns(
        signsAt,
        stretchesAt,
        stretchCount,
        signsAt + 16 * count,
        SHORTLIST,
        workAt,
        rowsAt,
      );
      for (let at = 0; order && at < found; at++) listed[at] = order[listed[at]];
      query.set(vector);
      kernels.dotRows(0, scalesAt, width, rowsAt, found, queryAt, productsAt);
      return nearestOf(listed, sums.subarray(0, found), wanted);
    },
  };
}
