import type { PaperTable } from '../../paper/body.js';
import { escapeInline } from './escape.js';

export interface MarkdownTable {
  /** The lines of the header, with the line of dashes. */
  head: string;
  /** A line for each of the other rows. */
  rows: string[];
}

function rowLine(cells: readonly string[]): string {
  return `| ${cells.map((cell) => escapeInline(cell).trim()).join(' | ')} |`;
}

/**
 * GitHub's tables have exactly one header row. Further header rows follow the dashes, and a table with no header gets
 * an empty row.
 */
export function markdownTable({ rows, headerRows }: PaperTable): MarkdownTable {
  const lines = rows.map(rowLine);
  const [first = rowLine(rows[0].map(() => '')), ...further] = lines.slice(0, headerRows);
  return { head: [first, rowLine(rows[0].map(() => '---')), ...further].join('\n'), rows: lines.slice(headerRows) };
}
