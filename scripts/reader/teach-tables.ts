// Makes training examples for the three steps that find a table's grid, from a table whose cells are known.
import type { BoostingExample } from '#src/core/learn/learners/boosted-trees.js';
import type { Sequence } from '#src/core/learn/learners/sequence-labeller.js';
import { total } from '#src/core/metrics/sums.js';
import { commonest } from '#src/core/segment/layout/line.js';
import type { Drawing } from '#src/core/tables/area.js';
import { type Fragment, inColumns } from '#src/core/tables/fragments.js';
import { findGutters, GUTTER_FEATURES } from '#src/core/tables/gutters.js';
import { printedTable } from '#src/core/tables/pieces.js';
import {
  cellsIn,
  inRows,
  joinIntoCells,
  LIFT_FEATURES,
  type TableCell,
  withSpansLifted,
} from '#src/core/tables/rows.js';
import { findStacks, wrappingSequence } from '#src/core/tables/wrapping.js';
import type { FoundTable, GoldCell } from './align-tables.js';

export interface TableLessons {
  gutters: Omit<BoostingExample, 'weight'>[];
  wrapping: (Sequence & { allowed: Uint32Array })[];
  lifts: Omit<BoostingExample, 'weight'>[];
}

/** If a smaller share of a table's pieces match gold cells, the printed table differs from the gold, and is skipped. */
const LEAST_KNOWN = 0.7;
const [START, CONTINUATION] = [1, 2];

export function teachTable({ pieces, cells }: FoundTable, drawings: readonly Drawing[], lessons: TableLessons): void {
  if (cells.size < LEAST_KNOWN * total(pieces, ({ text }) => /[\p{L}\d]/u.test(text)) || cells.size < 4) return;
  const printed = printedTable(pieces, drawings);
  const gutters = findGutters(printed, (candidate) => {
    const pairs = candidate.gaps.map(({ before, after }) => [cells.get(before)?.column, cells.get(after)?.column]);
    const known = pairs.filter((pair) => !pair.includes(undefined));
    const isNextToSign = candidate.gaps.every(
      ({ before, after }) => /^[±•=×]$/.test(after.text) || /^[±•=×]$/.test(before.text),
    );
    const wanted =
      known.length > 0
        ? total(known, ([a, b]) => a !== b) > known.length / 2
        : !isNextToSign && candidate.crossed.length < candidate.gaps.length;
    if (known.length > 0 || isNextToSign) lessons.gutters.push({ signals: GUTTER_FEATURES.toRow(candidate), wanted });
    return wanted;
  });
  const table = inColumns(printed, gutters);
  const findGoldCell = (fragments: readonly Fragment[]): GoldCell | undefined =>
    commonest(
      fragments.flatMap((it) => it.pieces),
      (piece) => cells.get(piece),
      (piece) => (cells.has(piece) ? piece.text.length : 0),
    );
  const stacks = findStacks(table);
  const allowed = Uint32Array.from(stacks, ({ above, below }) => {
    const [upper, lower] = [findGoldCell([above]), findGoldCell([below])];
    if (upper && lower) return upper === lower ? CONTINUATION : START;
    const isWhole = (fragment: Fragment, cell?: GoldCell): boolean =>
      cell !== undefined && cell.key.length <= fragment.text.replace(/[^\p{L}\p{N}]/gu, '').length;
    return isWhole(above, upper) || isWhole(below, lower) ? START : START | CONTINUATION;
  });
  if (stacks.length > 0) lessons.wrapping.push({ ...wrappingSequence(table, stacks), allowed });

  const grid = inRows(
    joinIntoCells(
      table,
      stacks.filter((_, at) => allowed[at] === CONTINUATION),
    ),
    table.columns.length,
  );
  const goldRow = (cell: TableCell): number | undefined => findGoldCell(cell.fragments)?.row;
  withSpansLifted(table, grid, (lifts) => {
    const row = goldRow(lifts[0].cell);
    const target = lifts.find(({ to }) => cellsIn(grid[to]).some((cell) => goldRow(cell) === row));
    for (const lift of row === undefined ? [] : lifts)
      lessons.lifts.push({ signals: LIFT_FEATURES.toRow(lift), wanted: lift === target });
    return undefined;
  });
}
