// Parts a large table's rows into cells by spherical k-means (Dhillon and Modha 2001), so that a search can pass most of them by.
import { invertLists, type Lists, listAt, placesByValue } from '../features/lists.js';
import { addScaled, scaleTo } from '../features/matrix.js';
import { largest } from '../features/nearest.js';
import { sampleOf } from '../metrics/random.js';
import { createRowSearch, type SearchedRows } from './row-search.js';
import { numbersOf, pickRows, type Rows, rowsFrom, valuesOf } from './rows.js';

/** A smaller table is as quick to search whole. */
const FEWEST_ROWS = 20_000;
/** The centres are settled in a few rounds, on a sample of this many rows for each. */
const [ROUNDS, SAMPLED_ROWS] = [3, 40];
const COARSENESS = 0.1;

/** For each centre, the places in `rows` of those that are nearest to it. */
function assign(table: Rows, rows: readonly number[], centres: Rows): Lists {
  const [search, all] = [createRowSearch(centres), Int32Array.from(centres.scales.keys())];
  const vector = new Float32Array(table.width);
  const cells = Int32Array.from(
    rows,
    (row) => largest(search.dotProducts(valuesOf(table, row, vector), all), 1)[0] ?? 0,
  );
  return placesByValue(cells, all.length);
}

/** The centres of about as many cells as each has rows. Undefined for a small table. */
function findCentres(table: Rows): Rows | undefined {
  const rows = [...table.scales.keys()];
  if (rows.length < FEWEST_ROWS) return undefined;
  const count = Math.round(Math.sqrt(rows.length));
  const sample = sampleOf(rows, SAMPLED_ROWS * count);
  let centres = pickRows(table, sample.slice(0, count));
  for (let round = 0; round < ROUNDS; round++) {
    const members = assign(table, sample, centres);
    centres = rowsFrom(count, table.width, COARSENESS, (cell) => {
      const sum = new Float32Array(table.width);
      for (const at of listAt(members, cell)) addScaled(sum, numbersOf(table, sample[at]), table.scales[sample[at]]);
      return scaleTo(sum);
    });
  }
  return centres;
}

export function withCells(table: Rows): SearchedRows {
  const centres = findCentres(table);
  return centres ? { ...table, cells: { centres, members: assign(table, [...table.scales.keys()], centres) } } : table;
}

/** A copy of some rows, in the given order and in their cells. */
export function pickSearchedRows(table: SearchedRows, rows: readonly number[]): SearchedRows {
  if (!table.cells) return pickRows(table, rows);
  const { centres, members } = table.cells;
  const cellOf = invertLists(members, table.scales.length).items;
  const cells = Int32Array.from(rows, (row) => cellOf[row]);
  return { ...pickRows(table, rows), cells: { centres, members: placesByValue(cells, centres.scales.length) } };
}
