// Finds the rows and columns of a printed table, in three learned steps: the gutters between its columns, the cells
// that wrap onto several lines, and the cells that span rows.
import { type BoostedTrees, boostedLogOdds } from '../learn/learners/boosted-trees.js';
import { checkFeatures } from '../learn/learners/feature-table.js';
import {
  bestLabels,
  labellerFeatures,
  type SequenceLabeller,
  sequenceProbabilities,
} from '../learn/learners/sequence-labeller.js';
import { sharePassing } from '../metrics/sums.js';
import type { PaperTable } from '../paper/body.js';
import { type ColumnedTable, inColumns } from './fragments.js';
import { findGutters, GUTTER_FEATURES } from './gutters.js';
import { edgesBetween, isNumeric, type PrintedTable } from './pieces.js';
import {
  type CellGrid,
  cellsIn,
  firstSpannedColumn,
  inRows,
  joinIntoCells,
  LIFT_FEATURES,
  type Lift,
  withSpansLifted,
} from './rows.js';
import { crossesTable, findStacks, type Stack, WRAPPING, wrappingSequence } from './wrapping.js';

export interface NamedTrees extends BoostedTrees {
  /** The names of the features that the trees were trained on. */
  features: readonly string[];
}

export interface TableModels {
  gutters: NamedTrees;
  wrapping: SequenceLabeller;
  lifts: NamedTrees;
}

export function checkTableModels({ gutters, wrapping, lifts }: TableModels): void {
  checkFeatures('gutters', gutters.features, GUTTER_FEATURES.names);
  checkFeatures('wrapping', wrapping.features, labellerFeatures(WRAPPING));
  checkFeatures('lifts', lifts.features, LIFT_FEATURES.names);
}

function wrappedStacks(table: ColumnedTable, labeller: SequenceLabeller): Stack[] {
  const stacks = findStacks(table);
  if (stacks.length === 0) return [];
  const sequence = wrappingSequence(table, stacks);
  const labels = bestLabels(labeller, sequenceProbabilities(labeller, sequence), sequence.boundaries);
  return stacks.filter((_, at) => WRAPPING.labels[labels[at]] === 'continuation');
}

function likeliestLift(lifts: readonly Lift[], trees: BoostedTrees): Lift | undefined {
  const scores = lifts.map((lift) => boostedLogOdds(trees, LIFT_FEATURES.toRow(lift)));
  const best = Math.max(...scores);
  return best > 0 ? lifts[scores.indexOf(best)] : undefined;
}

const MOST_HEADER_ROWS = 4;

/**
 * The header ends at the first row by which every column has a header, or at a rule across the table with numbers under
 * it. A first row of numbers is not a header, unless it is bold or has a rule under it.
 */
function countHeaderRows(grid: CellGrid, table: ColumnedTable): number {
  const rows = grid.slice(0, MOST_HEADER_ROWS + 1).map(cellsIn);
  const isRuledOff = (at: number): boolean =>
    edgesBetween(
      table.levelRules,
      Math.min(...rows[at - 1].map(({ bottom }) => bottom)),
      Math.min(...rows[at].map(({ top }) => top)),
    ).some((rule) => crossesTable(rule, table));
  const hasFigures = (at: number): boolean =>
    sharePassing(rows[at].slice(1), ({ fragments }) => isNumeric(fragments[0])) > 0.5;
  for (let at = 1; at < rows.length; at++) {
    // A header that groups columns leaves gaps, which the row under it fills.
    const isWhole = grid[0].every(
      (_, column) => column === 0 || grid.slice(0, at).some((row) => row[column]?.column === column),
    );
    if (isWhole || (isRuledOff(at) && hasFigures(at)))
      return at > 1 || isRuledOff(at) || !hasFigures(0) || rows[0][0].fragments[0].bold ? at : 0;
  }
  return Math.min(1, rows.length - 1);
}

/**
 * If the grid would have more slots than this for each piece, the table is only scattered words, and each line becomes
 * one cell.
 */
const MOST_PLACES_PER_PIECE = 30;

/** Finds the text of each cell, and the number of header rows. `join` joins a cell's lines into one text. */
export function recogniseGrid(
  printed: PrintedTable,
  models: TableModels,
  join: (lines: string[]) => string,
): Pick<PaperTable, 'rows' | 'headerRows'> {
  const gutters = findGutters(
    printed,
    (candidate) => boostedLogOdds(models.gutters, GUTTER_FEATURES.toRow(candidate)) > 0,
  );
  const isScattered = gutters.length * printed.lines.length > MOST_PLACES_PER_PIECE * printed.lines.flat().length;
  const table = inColumns(printed, isScattered ? [] : gutters);
  const cells = joinIntoCells(table, wrappedStacks(table, models.wrapping));
  const grid = withSpansLifted(table, inRows(cells, table.columns.length), (lifts) =>
    likeliestLift(lifts, models.lifts),
  );
  const rows = grid.map((row) => {
    const texts = row.map(() => '');
    for (const cell of cellsIn(row)) {
      const first = firstSpannedColumn(cell, row, table);
      texts[texts[first] ? cell.column : first] = join(cell.fragments.map(({ text }) => text));
    }
    return texts;
  });
  const isUsed = table.columns.map((_, column) => rows.some((row) => row[column]));
  return {
    rows: rows.map((row) => row.filter((_, column) => isUsed[column])),
    headerRows: countHeaderRows(grid, table),
  };
}
