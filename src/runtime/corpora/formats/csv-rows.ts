// Lines of CSV to rows of cells. The library reads one row at a time. Where a row ends is decided here, since every
// parser lets a stray quote swallow the rows after it, and only the header's width can tell that it has.
import Papa from 'papaparse';
import type { PapersiftError } from '../../../core/paper/errors.js';
import { looksLikeMark } from '../../../core/records/export/state.js';
import { type FileLine, overLimit } from './format.js';

export type CsvRow = { line: number } & ({ cells: string[] } | { reason: string | PapersiftError });

interface SplitRow {
  cells: string[];
  /** Whether the text ends inside a quoted cell. */
  isOpen: boolean;
  /** How many quotes inside quoted cells are not doubled. */
  strays: number;
}

/** A cell with more quotes that are not doubled is no cell. */
const MOST_STRAYS = 20;
/** An open cell is given up as soon as this many of its lines, and most of them, are rows by themselves. */
const ROWS_AS_PROOF = 5;
const PROSE_DELIMITER = /[,;](?= )|(?<=\d),(?=\d{3}\b|\d-)/g;
const ODD_QUOTES = /(?<!")(?:"")*"(?!")/;

export function splitRow(text: string, delimiter: string): SplitRow {
  if (!text.includes('"')) return { cells: text.split(delimiter), isOpen: false, strays: 0 };
  const { data, errors } = Papa.parse<string[]>(`${text}\n`, { delimiter, newline: '\n' });
  const strays = errors.filter(({ code }) => code === 'InvalidQuotes').length;
  // R and SQL put a backslash before a quote in place of doubling it.
  const cells = strays > 0 ? data[0].map((cell) => cell.replaceAll('\\"', '"')) : data[0];
  return { cells, isOpen: errors.length > strays, strays };
}

export interface RowShape {
  delimiter: string;
  /** True where no cell is ever quoted, so that every quote is text. */
  isBare: boolean;
  /** True for an export of ours, whose cells may hold anything, even what looks like other rows. */
  isWellFormed?: boolean;
  /** The header's number of cells, which may change where two files were joined. */
  width(): number;
  maxRowBytes: number;
}

export class RowFramer {
  readonly #shape: RowShape;
  /** The lines since a quote opened, their size, and how many of them would be rows by themselves. */
  #open: FileLine[] = [];
  #size = 0;
  #likeRows = 0;

  constructor(shape: RowShape) {
    this.#shape = shape;
  }

  /** The rows that these lines complete. At the end of the file, all that are left. */
  *rows(lines: readonly FileLine[], isEnd: boolean): Generator<CsvRow> {
    const waiting = lines.toReversed();
    while (waiting.length > 0 || (isEnd && this.#open.length > 0)) {
      const next = waiting.pop();
      const found = next && (this.#open.length === 0 ? this.#begin(next) : this.#extend(next));
      if (found === 'open') continue;
      if (found) yield found;
      else {
        // The quote was a stray one. Its line is a row by itself, and the lines after it are read again.
        const [{ line, text }, ...rest] = this.#open.splice(0);
        for (const again of rest.reverse()) waiting.push(again);
        yield this.#withStrayQuote(line, text as string);
      }
    }
  }

  #begin({ line, text }: FileLine): CsvRow | 'open' {
    const { delimiter, isBare, width, maxRowBytes } = this.#shape;
    if (text === null) return { line, reason: overLimit(maxRowBytes) };
    if (isBare) return { line, cells: text.split(delimiter) };
    const { cells, isOpen, strays } = splitRow(text, delimiter);
    if (!isOpen && (strays === 0 || cells.length === width())) return { line, cells };
    if (!isOpen || (strays > 0 && text.split('"').length % 2 === 1)) return this.#withStrayQuote(line, text);
    [this.#open, this.#size, this.#likeRows] = [[{ line, text }], text.length, 0];
    return 'open';
  }

  /** Undefined when the open lines turn out to be no row. */
  #extend(next: FileLine): CsvRow | 'open' | undefined {
    const { delimiter, width, maxRowBytes, isWellFormed } = this.#shape;
    const { text } = next;
    this.#open.push(next);
    this.#size += (text?.length ?? 0) + 1;
    if (text === null || this.#size > maxRowBytes) return undefined;
    const isLikeRow = isWellFormed
      ? looksLikeMark(text.slice(text.lastIndexOf(delimiter) + 1)) && !text.includes('"')
      : this.#fillsRow(text);
    if (isLikeRow && splitRow(text, delimiter).cells.length === width()) this.#likeRows++;
    const areRows = (): boolean => 2 * this.#likeRows >= this.#open.filter((it) => it.text?.trim()).length;
    if (this.#likeRows === ROWS_AS_PROOF && this.#fillsRow(text) && areRows()) return undefined;
    if (!ODD_QUOTES.test(text)) return 'open';
    const { cells, isOpen, strays } = splitRow(this.#open.map((it) => it.text).join('\n'), delimiter);
    if (isOpen) return strays > MOST_STRAYS || cells.length > width() ? undefined : 'open';
    const isDoubtful = strays > 0 || cells.length !== width();
    const hasSwallowed = isDoubtful
      ? this.#likeRows > 0 || (strays > 0 && cells.length !== width())
      : areRows() && this.#fillsRow(this.#open[0].text as string) && this.#holdsCells(cells);
    return hasSwallowed ? undefined : { line: this.#open.splice(0)[0].line, cells };
  }

  /** A line's cells with its quotes ignored. The commas of prose, before a space or in "1,000" and "1,3-diol", part none. */
  #bareCells(text: string): string[] {
    const { delimiter } = this.#shape;
    return (delimiter.length > 1 || delimiter === '\t' ? text : text.replace(PROSE_DELIMITER, '')).split(delimiter);
  }

  #fillsRow(text: string): boolean {
    const width = this.#shape.width();
    return width > 1 && this.#bareCells(text).length >= width;
  }

  /** Well-formed CSV is overruled only where filled cells would be lost, and a text may hold one "a,b" by chance. */
  #holdsCells(cells: readonly string[]): boolean {
    const lines = cells.filter((cell) => cell.includes('\n')).flatMap((cell) => cell.split('\n'));
    const surplus = lines.flatMap((line) =>
      this.#bareCells(line)
        .filter((cell) => cell.trim())
        .slice(1),
    );
    return surplus.length > (this.#shape.delimiter === '\t' ? 0 : 1);
  }

  #withStrayQuote(line: number, text: string): CsvRow {
    const { delimiter, width } = this.#shape;
    const cells = text.split(delimiter);
    const isQuotation = cells.every((cell) => cell.split('"').length % 2 === 1);
    if (cells.length === width() && (delimiter === '\t' || isQuotation)) return { line, cells };
    return {
      line,
      reason: 'A quote opens a cell and does not close it. Close it, and write a quote inside a cell twice.',
    };
  }
}
