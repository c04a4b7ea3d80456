// What CSV and spreadsheets share: a header, which need not be the first row, and rows under it.
import { PapersiftError } from '../../../core/paper/errors.js';
import { headerMerit, listNames, parseMap, plainName } from '../../../core/records/columns.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { badRow, type RawRow } from './format.js';

/** A title and some notes may stand above the header. */
export const ROWS_SEARCHED = 30;

/** The index of the row that names the most parts of a paper, and how many it names. */
export function findHeader(rows: readonly (readonly string[])[], options: ReadOptions): { at: number; score: number } {
  const scores = rows.map((cells) => headerMerit(cells, options));
  const score = Math.max(0, ...scores);
  return { at: scores.indexOf(score), score };
}

export function noHeader(rows: readonly (readonly string[])[]): PapersiftError {
  const widest = rows.reduce((best, cells) => (cells.length > best.length ? cells : best), []);
  return new PapersiftError(
    'invalid_corpus',
    `No header row names a title, an abstract or a text. The first full row has: ${listNames(widest) || 'nothing'}. Add a header, or name the columns with --map title=COL,abstract=COL or ?map=.`,
  );
}

/** Gives the rows under a header. An empty row and a repeat of the header give none. */
export function underHeader(
  header: readonly string[],
  options: ReadOptions,
): (line: number, cells: readonly string[]) => RawRow[] {
  const names = header.map((name) => name.trim());
  const missing = [...parseMap(options.map).values()].find(
    (column) => !names.map(plainName).includes(plainName(column)),
  );
  if (missing !== undefined) {
    throw new PapersiftError(
      'invalid_corpus',
      `--map or ?map= names the column "${missing}", and the header has: ${listNames(names)}.`,
    );
  }
  return (line, cells) => {
    const values = cells.map((cell) => cell.trim());
    if (values.every((value) => value === '') || names.every((name, at) => name === values[at])) return [];
    if (values.slice(names.length).some(Boolean)) {
      return [
        badRow(
          line,
          `It has ${values.length} cells, and the header ${names.length}. Put quotes around a cell that holds the delimiter.`,
        ),
      ];
    }
    return [{ line, read: () => ({ names, values }) }];
  };
}
