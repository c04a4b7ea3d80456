// Partitions a large table's rows into cells by spherical k-means (Dhillon and Modha 2001), so that a search can skip
// most rows.
import { groupIndexesByValue, invertLists, type Lists, listAt } from '../features/lists.js';
import { addScaled, scaleTo } from '../features/matrix.js';
import { indexesOfLargest } from '../features/nearest.js';
import { seededSample } from '../metrics/random.js';
import { createRowSearch, type SearchedRows } from './row-search.js';
import { dequantiseRow, pickRows, type QuantisedRows, quantisedRow, rowsFrom } from './rows.js';

/** A table with fewer rows is searched just as fast without cells. */
const FEWEST_ROWS = 20_000;
/** k-means runs for this many rounds, on a sample of this many rows for each centre. */
const [ROUNDS, SAMPLED_ROWS] = [3, 40];
/** The quantisation step of the centres: see `setRow`. */
const COARSENESS = 0.1;

/** For each centre, the indexes into `rows` of the rows that are assigned to it. */
function assign(table: QuantisedRows, rows: readonly number[], centres: QuantisedRows): Lists {
  const [search, all] = [createRowSearch(centres), Int32Array.from(centres.scales.keys())];
  const vector = new Float32Array(table.width);
  const cells = Int32Array.from(
    rows,
    (row) => indexesOfLargest(search.dotProducts(dequantiseRow(table, row, vector), all), 1)[0] ?? 0,
  );
  return groupIndexesByValue(cells, all.length);
}

/** Fits √n centres for a table of n rows. Returns undefined for a small table. */
function findCentres(table: QuantisedRows): QuantisedRows | undefined {
  const rows = [...table.scales.keys()];
  if (rows.length < FEWEST_ROWS) return undefined;
  const count = Math.round(Math.sqrt(rows.length));
  const sample = seededSample(rows, SAMPLED_ROWS * count);
  let centres = pickRows(table, sample.slice(0, count));
  for (let round = 0; round < ROUNDS; round++) {
    const members = assign(table, sample, centres);
    centres = rowsFrom(count, table.width, COARSENESS, (cell) => {
      const sum = new Float32Array(table.width);
      for (const at of listAt(members, cell)) addScaled(sum, quantisedRow(table, sample[at]), table.scales[sample[at]]);
      return scaleTo(sum);
    });
  }
  return centres;
}

/** Adds cells to a table, if it is large enough to gain from them. */
export function withCells(table: QuantisedRows): SearchedRows {
  const centres = findCentres(table);
  return centres ? { ...table, cells: { centres, members: assign(table, [...table.scales.keys()], centres) } } : table;
}

/** A copy of some rows, in the given order. Each row stays in its cell. */
export function pickSearchedRows(table: SearchedRows, rows: readonly number[]): SearchedRows {
  if (!table.cells) return pickRows(table, rows);
  const { centres, members } = table.cells;
  const rowCells = invertLists(members, table.scales.length).items;
  const cells = Int32Array.from(rows, (row) => rowCells[row]);
  return { ...pickRows(table, rows), cells: { centres, members: groupIndexesByValue(cells, centres.scales.length) } };
}
