// Reads a JATS table, in HTML or CALS markup, as a rectangular grid.
import type { PaperTable } from '../../paper/body.js';
import type { RepeatAllowance } from '../../paper/repeats.js';
import { childrenNamed, findAll, type XmlElement } from './xml.js';

const ROWS = ['tr', 'row', 'oasis:row'];
const CELLS = ['td', 'th', 'entry', 'oasis:entry'];
/** The limit that HTML sets on `colspan`. */
const WIDEST_SPAN = 1000;
/** The most characters that an empty cell adds to an answer. */
const EMPTY_CELL_CHARACTERS = 8;

interface SpannedCell {
  text: string;
  across: number;
  down: number;
}

function spans({ attributes }: XmlElement): Omit<SpannedCell, 'text'> {
  const { colspan, rowspan, morerows, namest = '', nameend = '' } = attributes;
  // CALS names the first and the last column of a span, and the names end in the columns' numbers.
  const [first, last] = [namest, nameend].map((name) => Number(/\d{1,4}$/.exec(name)?.[0]));
  const across = Math.floor(Number(colspan ?? last - first + 1)) || 1;
  return { across: Math.min(WIDEST_SPAN, Math.max(1, across)), down: Number(rowspan ?? Number(morerows) + 1) || 1 };
}

/**
 * Places the cells in a grid, allowing for their spans. The grid ends with the last column in which a cell starts.
 * Undefined if the grid would be far larger than the input.
 */
function layOut(rows: readonly SpannedCell[][], allowance: RepeatAllowance): string[][] | undefined {
  /** For each column, the first row that no cell from above covers. */
  const freeFrom: number[] = [];
  const placed: string[][] = [];
  let width = 0;
  for (const [row, cells] of rows.entries()) {
    const texts: string[] = [];
    let column = 0;
    for (const { text, across, down } of cells) {
      while (freeFrom[column] > row) column++;
      if (column >= width && !allowance.allows(EMPTY_CELL_CHARACTERS * rows.length * (column + 1 - width)))
        return undefined;
      width = Math.max(width, column + 1);
      texts[column] = text;
      for (let i = 0; i < across && down > 1; i++) freeFrom[column + i] = row + down;
      column += across;
    }
    placed.push(texts);
  }
  return placed.map((texts) => Array.from({ length: width }, (_, column) => texts[column] ?? ''));
}

/**
 * Reads a table's rows, leaving out rows with no text, which only draw a rule. If the grid would exceed `allowance`,
 * each row is joined into a single cell.
 */
export function readGrid(
  table: XmlElement,
  cellText: (cell: XmlElement) => string,
  allowance: RepeatAllowance,
): Pick<PaperTable, 'rows' | 'headerRows'> {
  const all = findAll(table, ...ROWS);
  const [head, foot] = ['thead', 'tfoot'].map(
    (name) => new Set(findAll(table, name, `oasis:${name}`).flatMap((part) => childrenNamed(part, ...ROWS))),
  );
  const ordered = [...all.filter((row) => !foot.has(row)), ...all.filter((row) => foot.has(row))];
  const cells = ordered.map((row) =>
    childrenNamed(row, ...CELLS).map((cell) => ({ text: cellText(cell), ...spans(cell) })),
  );
  const grid = layOut(cells, allowance) ?? cells.map((row) => [row.flatMap(({ text }) => text || []).join(' ')]);
  const isHeader = (row: XmlElement): boolean =>
    head.size > 0 ? head.has(row) : childrenNamed(row, ...CELLS).every(({ name }) => name === 'th');
  const bodyStart = ordered.findIndex((row) => !isHeader(row));
  const hasText = (row: string[]): boolean => row.some(Boolean);
  return {
    rows: grid.filter(hasText),
    headerRows: grid.slice(0, bodyStart < 0 ? undefined : bodyStart).filter(hasText).length,
  };
}
