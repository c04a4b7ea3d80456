// Assigns a table's pieces to its columns. A fragment is one printed line of a cell.
import { overlapAcross } from './area.js';
import type { PrintedTable, TablePiece } from './pieces.js';

export interface TableColumn {
  /** The edges of the pieces that lie wholly in the column. */
  left: number;
  right: number;
}

export interface Fragment extends TablePiece {
  pieces: TablePiece[];
  /**
   * The index of the fragment's printed line. `column` and `lastColumn` are the first and last columns that it covers.
   */
  line: number;
  column: number;
  lastColumn: number;
}

export interface ColumnedTable extends PrintedTable {
  columns: TableColumn[];
  /** The fragments of each printed line. */
  fragments: Fragment[][];
}

export function inColumns(table: PrintedTable, gutters: readonly number[]): ColumnedTable {
  const columnAt = (x: number): number => gutters.findLastIndex((gutter) => gutter < x) + 1;
  const extents: (TableColumn | undefined)[] = [];
  for (const { left, right } of table.lines.flat()) {
    const at = columnAt(left);
    if (at === columnAt(right))
      extents[at] = {
        left: Math.min(left, extents[at]?.left ?? left),
        right: Math.max(right, extents[at]?.right ?? right),
      };
  }
  const columns = Array.from(
    { length: gutters.length + 1 },
    (_, at) => extents[at] ?? { left: gutters[at - 1] ?? table.left, right: gutters[at] ?? table.right },
  );
  const fragments = table.lines.map((pieces, line) => {
    const row: Fragment[] = [];
    for (const piece of pieces) {
      let [column, lastColumn] = [columnAt(piece.left), columnAt(piece.right)];
      // A wide piece may reach over a gutter without reaching the next column's text.
      if (column < lastColumn && overlapAcross(piece, columns[column]) <= 0) column++;
      if (column < lastColumn && overlapAcross(piece, columns[lastColumn]) <= 0) lastColumn--;
      const open = row.at(-1);
      // A header that is wider than its column may start in the column before.
      if (open && column <= open.lastColumn && lastColumn > open.lastColumn && piece.left - open.right > table.em)
        column = open.lastColumn + 1;
      if (!open || column > open.lastColumn) row.push({ ...piece, pieces: [piece], line, column, lastColumn });
      else {
        open.text += (piece.left - open.right > 0.1 * table.em ? ' ' : '') + piece.text;
        open.pieces.push(piece);
        open.right = Math.max(open.right, piece.right);
        open.lastColumn = Math.max(open.lastColumn, lastColumn);
      }
    }
    return row;
  });
  return { ...table, columns, fragments };
}
