// What CSV and spreadsheets share: a header, which need not be the first row, and rows under it.
import { PapersiftError } from '../../../core/paper/errors.js';
import { chooseColumns, headerMerit, listNames, parseMap, plainName } from '../../../core/records/columns.js';
import { looksLikeMark } from '../../../core/records/export/state.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { badRow, type RawRow } from './format.js';

/** A title and some notes may stand above the header. */
export const ROWS_SEARCHED = 30;

const LONGEST_NAME = 80;

/** The index of the first row that names two parts of a paper, or else one, and how many it names. */
export function findHeader(rows: readonly (readonly string[])[], options: ReadOptions): { at: number; score: number } {
  const scores = rows.map((cells) => headerMerit(cells, options));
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

/** A column with no heading goes by its place. */
function withEveryColumnNamed(names: readonly string[], values: readonly string[]): readonly string[] {
  // pandas and R number their rows in a first column that has no heading.
  const isRowNumber = (at: number): boolean => at === 0 && /^\d*$/.test(values[0] ?? '');
  return names.includes('') ? names.map((name, at) => name || (isRowNumber(at) ? '' : `Column ${at + 1}`)) : names;
}

/** What is wrong with a row that has text past the header's last column. Undefined for any other row. */
export function overflowOf(cells: readonly string[], width: number): string | undefined {
  return cells.slice(width).some((cell) => cell.trim())
    ? `It has ${cells.length} cells, and the header ${width}. Put quotes around a cell that holds the delimiter.`
    : undefined;
}

/** Gives the rows under a header. Where two exports were joined, the second header takes over. */
export class Table {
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

  /** An empty row, a code fence and a header give none. */
  rowsOf(line: number, cells: readonly string[]): RawRow[] {
    const { names } = this;
    const values = cells.map((cell) => cell.trim());
    if (values.every((value) => /^(?:```\w*)?$/.test(value)) || names.every((name, at) => name === values[at]))
      return [];
    if (this.#isHeader(values)) {
      this.names = values;
      return [];
    }
    const overflow = overflowOf(values, names.length);
    if (overflow) return [badRow(line, overflow)];
    return [{ line, read: () => ({ names: withEveryColumnNamed(names, values), values }) }];
  }

  /** A paper may be called "Introduction" and have the label "text", but none is called "Title". */
  #isHeader(values: readonly string[]): boolean {
    const mayBeHeader =
      !values.some(looksLikeMark) &&
      values.every((value) => value.length < LONGEST_NAME) &&
      values.some((value) => /title|abstract|^(?:TI|text)$/i.test(value));
    if (!mayBeHeader) return false;
    const { parts } = chooseColumns(values, this.#options);
    const known = values.filter((value) => value && this.names.some((name) => plainName(name) === plainName(value)));
    return headerMerit(values, this.#options) > 1 && (parts.has('title') || known.length > 1);
  }
}
