// Arranges a table's cells in rows. Cells that overlap vertically share a row. A cell that spans several rows or
// columns is often centred on them. It is moved to the first of them, which is where an answer gives its text.
import { FeatureTable } from '../learn/learners/feature-table.js';
import { sharePassing, total } from '../metrics/sums.js';
import { type Area, areaAround, centreX, centreY, overlapAcross } from './area.js';
import type { ColumnedTable, Fragment } from './fragments.js';
import { edgesBetween, isNumeric } from './pieces.js';
import { crossesTable, type Stack } from './wrapping.js';

export interface TableCell extends Area {
  fragments: Fragment[];
  column: number;
  lastColumn: number;
}

/** For each row and column, the cell that covers it. */
export type CellGrid = (TableCell | undefined)[][];

/** Joins fragments into cells. `wrapped` lists the stacks whose two fragments are lines of the same cell. */
export function joinIntoCells({ fragments }: ColumnedTable, wrapped: readonly Stack[]): TableCell[] {
  const above = new Map(wrapped.map((stack) => [stack.below, stack.above]));
  const [cells, endingIn] = [[] as Fragment[][], new Map<Fragment | undefined, Fragment[]>()];
  for (const fragment of fragments.flat()) {
    const cell = endingIn.get(above.get(fragment)) ?? [];
    if (cell.length === 0) cells.push(cell);
    cell.push(fragment);
    endingIn.delete(above.get(fragment));
    endingIn.set(fragment, cell);
  }
  return cells.map((cellFragments) => ({
    ...areaAround(
      cellFragments.map(({ left, right, baseline, size }) => ({
        left,
        right,
        top: baseline - 0.65 * size,
        bottom: baseline + 0.05 * size,
      })),
    ),
    fragments: cellFragments,
    column: cellFragments.reduce((least, { column }) => Math.min(least, column), cellFragments[0].column),
    lastColumn: cellFragments.reduce((most, { lastColumn }) => Math.max(most, lastColumn), 0),
  }));
}

function isFree(row: CellGrid[number], { column, lastColumn }: TableCell): boolean {
  return row.slice(column, lastColumn + 1).every((cell) => !cell);
}

/**
 * Builds rows from the top down. The unplaced cell that ends highest forms a row with all the cells that start above
 * its end.
 */
export function inRows(cells: readonly TableCell[], columns: number): CellGrid {
  const grid: CellGrid = [];
  const [byTop, placed] = [cells.toSorted((a, b) => a.top - b.top), new Set<TableCell>()];
  let next = 0;
  for (const first of cells.toSorted((a, b) => a.bottom - b.bottom)) {
    if (placed.has(first)) continue;
    const row: CellGrid[number] = Array(columns).fill(undefined);
    const starting = [first];
    while (next < byTop.length && byTop[next].top < first.bottom) starting.push(byTop[next++]);
    // A cell whose slot is taken is left for a later row.
    for (const cell of starting) {
      if (placed.has(cell) || !isFree(row, cell)) continue;
      row.fill(cell, cell.column, cell.lastColumn + 1);
      placed.add(cell);
    }
    grid.push(row);
  }
  return grid;
}

export function cellsIn(row: CellGrid[number]): TableCell[] {
  return row.filter((cell, at): cell is TableCell => cell !== undefined && row[at - 1] !== cell);
}

/** A possible move of a cell from row `from` up to row `to`, where the cell's span may begin. */
export interface Lift {
  table: ColumnedTable;
  grid: CellGrid;
  /** The vertical extent of each row, taken from its shortest cell. */
  extents: Area[];
  cell: TableCell;
  from: number;
  to: number;
  /** The first and last rows of the run of empty slots above and below the cell. */
  firstFree: number;
  lastFree: number;
}

const MOST_SPANNED_ROWS = 20;

/** Counts the rules and shade edges between two rows: those in the cell's columns, or else those beside them. */
function rulesBetween({ table, extents, cell }: Lift, upper: number, lower: number, isAtCell: boolean): number {
  const [top, bottom] = [
    extents[upper]?.bottom ?? table.top - 2 * table.em,
    extents[lower]?.top ?? table.bottom + 2 * table.em,
  ];
  return total([table.levelRules, table.shadeEdges], (edges) =>
    total(edgesBetween(edges, top, bottom), (edge) => overlapAcross(edge, cell) > 0 === isAtCell),
  );
}

/** The distance in ems from the cell's middle to the middle of the rows from `to` down to `last`. */
function offCentre({ cell, extents, to, table }: Lift, last: number): number {
  return Math.abs(centreY(cell) - (extents[to].top + extents[last].bottom) / 2) / table.em;
}

function bestLastRow(lift: Lift): number {
  let best = lift.from;
  for (let last = best + 1; last <= lift.lastFree; last++)
    if (offCentre(lift, last) < offCentre(lift, best)) best = last;
  return best;
}

export const LIFT_FEATURES = new FeatureTable<Lift>({
  rows: ({ from, to }) => from - to,
  target: ({ to }) => to,
  column: ({ cell }) => cell.column,
  freeAboveTarget: ({ to, firstFree }) => to - firstFree,
  freeBelow: ({ from, lastFree }) => lastFree - from,
  offCentre: (lift) => offCentre(lift, bestLastRow(lift)),
  offCentreToLastFree: (lift) => offCentre(lift, lift.lastFree),
  freeAfterSpan: (lift) => lift.lastFree - bestLastRow(lift),
  distance: ({ cell, extents, to, table }) => (cell.top - extents[to].bottom) / table.em,
  offsetInRow: ({ cell, grid, from, table }) =>
    Math.min(9, ...cellsIn(grid[from]).map((it) => (it === cell ? 9 : Math.abs(it.top - cell.top) / table.em))),
  rulesCrossed: (lift) => rulesBetween(lift, lift.to, lift.from, true),
  rulesBeside: (lift) => rulesBetween(lift, lift.to, lift.from, false),
  ruleAboveTarget: (lift) => rulesBetween(lift, lift.to - 1, lift.to, true),
  ruleBelowSpan: (lift) => rulesBetween(lift, bestLastRow(lift), bestLastRow(lift) + 1, true),
  crossingRulesAbove: ({ table, cell }) =>
    total(edgesBetween(table.levelRules, table.top + table.em, cell.top).slice(0, 9), (rule) =>
      crossesTable(rule, table),
    ),
  fillOfRow: ({ grid, from }) => sharePassing(grid[from], Boolean),
  cellsInRow: ({ grid, from }) => cellsIn(grid[from]).length,
  fillOfTarget: ({ grid, to }) => sharePassing(grid[to], Boolean),
  cellsInTarget: ({ grid, to }) => cellsIn(grid[to]).length,
  firstColumnOfTarget: ({ grid, to }) => grid[to].findIndex(Boolean),
  firstColumnOfRow: ({ grid, from }) => grid[from].findIndex(Boolean),
  rowFitsInTarget: ({ grid, from, to }) => sharePassing(cellsIn(grid[from]), (cell) => isFree(grid[to], cell)),
  targetReachesCell: ({ grid, to, cell, table }) =>
    Math.max(...cellsIn(grid[to]).map(({ bottom }) => bottom - cell.top)) / table.em,
  targetHasCellBefore: ({ grid, to, cell }) => grid[to].slice(0, cell.column).some(Boolean),
  numeric: ({ cell }) => isNumeric(cell.fragments[0]),
  numericInRow: ({ grid, from }) => sharePassing(cellsIn(grid[from]), ({ fragments }) => isNumeric(fragments[0])),
  numericInTarget: ({ grid, to }) => sharePassing(cellsIn(grid[to]), ({ fragments }) => isNumeric(fragments[0])),
  fillOfColumn: ({ grid, from, cell }) =>
    sharePassing(grid.slice(Math.max(0, from - 15), from + 15), (row) => row[cell.column] !== undefined),
  lines: ({ cell }) => cell.fragments.length,
});

/** Moves each cell up to the row that `choose` picks, if any, and drops the rows that this empties. */
export function withSpansLifted(
  table: ColumnedTable,
  rows: CellGrid,
  choose: (lifts: Lift[]) => Lift | undefined,
): CellGrid {
  const extents = rows.map((row) => cellsIn(row).reduce((a, b) => (b.bottom - b.top < a.bottom - a.top ? b : a)));
  const lifted = rows.map((row) => [...row]);
  for (const [from, row] of rows.entries())
    for (const cell of cellsIn(row)) {
      let [firstFree, lastFree] = [from, from];
      while (firstFree > Math.max(0, from - MOST_SPANNED_ROWS) && isFree(rows[firstFree - 1], cell)) firstFree--;
      while (lastFree < Math.min(rows.length - 1, from + MOST_SPANNED_ROWS) && isFree(rows[lastFree + 1], cell))
        lastFree++;
      const lifts = Array.from({ length: from - firstFree }, (_, i) => ({
        table,
        grid: rows,
        extents,
        cell,
        from,
        to: firstFree + i,
        firstFree,
        lastFree,
      }));
      const { to } = (lifts.length > 0 && choose(lifts)) || { to: from };
      lifted[from].fill(undefined, cell.column, cell.lastColumn + 1);
      lifted[to].fill(cell, cell.column, cell.lastColumn + 1);
    }
  return lifted.filter((row) => row.some(Boolean));
}

/** In ems. */
const CENTRED_WITHIN = 1.2;

/**
 * The first column that a header covers, judged by the rule under the header or by the empty slots that it is centred
 * on.
 */
export function firstSpannedColumn(
  cell: TableCell,
  row: CellGrid[number],
  { columns, levelRules, em, ...table }: ColumnedTable,
): number {
  let [first, last] = [cell.column, cell.lastColumn];
  while (first > 0 && !row[first - 1]) first--;
  while (last < row.length - 1 && !row[last + 1]) last++;
  if (first === cell.column) return first;
  const rule = edgesBetween(levelRules, cell.bottom, cell.bottom + 1.3 * em).find((it) => overlapAcross(it, cell) > 0);
  const underlined = rule && !crossesTable(rule, table) ? columns.findIndex((it) => centreX(it) > rule.left) : -1;
  if (underlined >= first && underlined <= cell.column) return underlined;
  const offsetFromCentre = (from: number, to: number): number =>
    Math.abs((columns[from].left + columns[to].right) / 2 - centreX(cell)) / em;
  let best = {
    from: cell.column,
    offset: Math.min(CENTRED_WITHIN, offsetFromCentre(cell.column, cell.lastColumn) - 0.3),
  };
  if (Math.abs(cell.left - columns[cell.column].left) < 0.15 * em && cell.column === cell.lastColumn)
    return cell.column;
  for (let from = Math.max(first, cell.column - MOST_SPANNED_ROWS); from <= cell.column; from++)
    for (let to = cell.lastColumn; to <= Math.min(last, cell.lastColumn + MOST_SPANNED_ROWS); to++)
      if (offsetFromCentre(from, to) < best.offset) best = { from, offset: offsetFromCentre(from, to) };
  return best.from;
}
