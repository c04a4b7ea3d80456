// Code shared by CSV and spreadsheets: finding the header, which need not be the first row, and reading the rows below.
import { PapersiftError } from '../../../core/paper/errors.js';
import { chooseColumns, listNames, parseMap, plainName, scoreHeaderRow } from '../../../core/records/columns.js';
import { looksLikeMark } from '../../../core/records/export/state.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { badRow, type RawRow } from './format.js';

/** How many rows are searched for the header, since a title and notes may come before it. */
export const ROWS_SEARCHED = 30;

const LONGEST_NAME = 80;

/**
 * Finds the header: the first row that names two parts of a paper, such as title and abstract, or else the first that
 * names one. `score` is how many parts it names.
 */
export function findHeader(rows: readonly (readonly string[])[], options: ReadOptions): { at: number; score: number } {
  const scores = rows.map((cells) => scoreHeaderRow(cells, options));
  const enough = Math.min(2, Math.max(0, ...scores));
  const at = scores.findIndex((score) => score >= enough);
  return { at, score: scores[at] ?? 0 };
}

export function noHeader(rows: readonly (readonly string[])[]): PapersiftError {
  const widest = rows.reduce((best, cells) => (cells.length > best.length ? cells : best), []);
  return new PapersiftError(
    'invalid_corpus',
    `No header row names a title, an abstract or a text. The first full row has: ${listNames(widest) || 'nothing'}. Add a header, or name the columns that hold them.`,
    { option: 'map' },
  );
}

/** Names each column that has no heading by its position, as in "Column 3". */
function withEveryColumnNamed(names: readonly string[], values: readonly string[]): readonly string[] {
  // pandas and R number their rows in a first column that has no heading.
  const isRowNumber = (at: number): boolean => at === 0 && /^\d*$/.test(values[0] ?? '');
  return names.includes('') ? names.map((name, at) => name || (isRowNumber(at) ? '' : `Column ${at + 1}`)) : names;
}

/** Returns an error message if a row has text beyond the header's last column. */
export function describeOverflow(cells: readonly string[], width: number): string | undefined {
  return cells.slice(width).some((cell) => cell.trim())
    ? `It has ${cells.length} cells, and the header ${width}. Put quotes around a cell that holds the delimiter.`
    : undefined;
}

/** Converts the rows below a header. If two exports were concatenated, the second header replaces the first. */
export class HeadedTable {
  names: readonly string[];
  readonly #options: ReadOptions;

  constructor(header: readonly string[], options: ReadOptions) {
    this.names = header.map((name) => name.trim());
    this.#options = options;
    const missing = [...parseMap(options.map).values()].find(
      (column) => !this.names.map(plainName).includes(plainName(column)),
    );
    if (missing !== undefined)
      throw new PapersiftError(
        'invalid_corpus',
        `There is no column "${missing}". The header has: ${listNames(this.names)}.`,
        { option: 'map' },
      );
  }

  /** Converts one row. Returns no rows for an empty row, a Markdown code fence or a header. */
  convertRow(line: number, cells: readonly string[]): RawRow[] {
    const { names } = this;
    const values = cells.map((cell) => cell.trim());
    if (values.every((value) => /^(?:```\w*)?$/.test(value)) || names.every((name, at) => name === values[at]))
      return [];
    if (this.#isHeader(values)) {
      this.names = values;
      return [];
    }
    const overflow = describeOverflow(values, names.length);
    if (overflow) return [badRow(line, overflow)];
    return [{ line, read: () => ({ names: withEveryColumnNamed(names, values), values }) }];
  }

  /**
   * Whether a row is a new header. A paper could have the title "Introduction" and the label "text", so a header must
   * also name a title column or repeat two of the current headings.
   */
  #isHeader(values: readonly string[]): boolean {
    const mayBeHeader =
      !values.some(looksLikeMark) &&
      values.every((value) => value.length < LONGEST_NAME) &&
      values.some((value) => /title|abstract|^(?:TI|text)$/i.test(value));
    if (!mayBeHeader) return false;
    const { parts } = chooseColumns(values, this.#options);
    const known = values.filter((value) => value && this.names.some((name) => plainName(name) === plainName(value)));
    return scoreHeaderRow(values, this.#options) > 1 && (parts.has('title') || known.length > 1);
  }
}
