// Groups the lines of a CSV file into rows. The library splits one row into cells, but where a row ends is decided
// here. CSV parsers let a stray quote swallow the following rows, and only the header's width can reveal that.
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

/** An open quoted cell is abandoned once it has more undoubled quotes than this. */
const MOST_STRAYS = 20;
/** An open quoted cell is abandoned once this many of its lines, and at least half of them, look like complete rows. */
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
  isUnquoted: boolean;
  /** True for a papersift export, whose cells may hold anything, even text that looks like other rows. */
  isWellFormed?: boolean;
  /** The header's number of cells, which may change where two files were joined. */
  width(): number;
  maxRowBytes: number;
}

export class RowFramer {
  readonly #shape: RowShape;
  /** The lines since a quote opened, their total size, and how many of them look like complete rows. */
  #open: FileLine[] = [];
  #size = 0;
  #rowLikeLines = 0;

  constructor(shape: RowShape) {
    this.#shape = shape;
  }

  /** Yields the rows that these lines complete. With `isEnd`, also yields any rows that are still open. */
  *rows(lines: readonly FileLine[], isEnd: boolean): Generator<CsvRow> {
    const waiting = lines.toReversed();
    while (waiting.length > 0 || (isEnd && this.#open.length > 0)) {
      const next = waiting.pop();
      const found = next && (this.#open.length === 0 ? this.#begin(next) : this.#extend(next));
      if (found === 'open') continue;
      if (found) yield found;
      else {
        // The opening quote was a stray. Treat its line as a complete row, and read the following lines again.
        const [{ line, text }, ...rest] = this.#open.splice(0);
        for (const again of rest.reverse()) waiting.push(again);
        yield this.#withStrayQuote(line, text as string);
      }
    }
  }

  #begin({ line, text }: FileLine): CsvRow | 'open' {
    const { delimiter, isUnquoted, width, maxRowBytes } = this.#shape;
    if (text === null) return { line, reason: overLimit(maxRowBytes) };
    if (isUnquoted) return { line, cells: text.split(delimiter) };
    const { cells, isOpen, strays } = splitRow(text, delimiter);
    if (!isOpen && (strays === 0 || cells.length === width())) return { line, cells };
    if (!isOpen || (strays > 0 && text.split('"').length % 2 === 1)) return this.#withStrayQuote(line, text);
    [this.#open, this.#size, this.#rowLikeLines] = [[{ line, text }], text.length, 0];
    return 'open';
  }

  /** Adds a line to the open row. Returns undefined if the open lines turn out not to be one row. */
  #extend(next: FileLine): CsvRow | 'open' | undefined {
    const { delimiter, width, maxRowBytes, isWellFormed } = this.#shape;
    const { text } = next;
    this.#open.push(next);
    this.#size += (text?.length ?? 0) + 1;
    if (text === null || this.#size > maxRowBytes) return undefined;
    const isLikeRow = isWellFormed
      ? looksLikeMark(text.slice(text.lastIndexOf(delimiter) + 1)) && !text.includes('"')
      : this.#fillsRow(text);
    if (isLikeRow && splitRow(text, delimiter).cells.length === width()) this.#rowLikeLines++;
    const areRows = (): boolean => 2 * this.#rowLikeLines >= this.#open.filter((it) => it.text?.trim()).length;
    if (this.#rowLikeLines === ROWS_AS_PROOF && this.#fillsRow(text) && areRows()) return undefined;
    if (!ODD_QUOTES.test(text)) return 'open';
    const { cells, isOpen, strays } = splitRow(this.#open.map((it) => it.text).join('\n'), delimiter);
    if (isOpen) return strays > MOST_STRAYS || cells.length > width() ? undefined : 'open';
    const isDoubtful = strays > 0 || cells.length !== width();
    const hasSwallowed = isDoubtful
      ? this.#rowLikeLines > 0 || (strays > 0 && cells.length !== width())
      : areRows() && this.#fillsRow(this.#open[0].text as string) && this.#holdsCells(cells);
    return hasSwallowed ? undefined : { line: this.#open.splice(0)[0].line, cells };
  }

  /**
   * Splits a line into cells, ignoring quotes. Punctuation in prose does not count as a delimiter: a comma or semicolon
   * before a space, or the comma in "1,000" or "1,3-diol".
   */
  #splitIgnoringQuotes(text: string): string[] {
    const { delimiter } = this.#shape;
    return (delimiter.length > 1 || delimiter === '\t' ? text : text.replace(PROSE_DELIMITER, '')).split(delimiter);
  }

  #fillsRow(text: string): boolean {
    const width = this.#shape.width();
    return width > 1 && this.#splitIgnoringQuotes(text).length >= width;
  }

  /**
   * Whether the multi-line cells seem to have swallowed other non-empty cells. Only then is well-formed CSV overruled.
   * One extra cell is allowed, except in TSV, since a text may contain "a,b" by chance.
   */
  #holdsCells(cells: readonly string[]): boolean {
    const lines = cells.filter((cell) => cell.includes('\n')).flatMap((cell) => cell.split('\n'));
    const surplus = lines.flatMap((line) =>
      this.#splitIgnoringQuotes(line)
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
