// Excel workbooks. A workbook is held whole and may unpack to any size, so a child process with a cap opens it.

import { gather } from '../../../core/input/chunks.js';
import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { readerPolicy } from '../../processes/policies.js';
import { runOnce } from '../../processes/process-pool.js';
import { badRow, type Format, GROUP_ROWS, type RawRow } from './format.js';
import { findHeader, noHeader, ROWS_SEARCHED, Table } from './table.js';
import type { Sheet, SheetRow } from './workbook.js';

const OPENER = readerPolicy({ timeoutSeconds: 300, memoryBytes: 2 * 2 ** 30 }, () =>
  tooLarge('time or memory for one'),
);
/** Each row is filled out to all the columns that any row has. */
const MOST_CELLS = 100_000_000;

function tooLarge(limit: string): PapersiftError {
  return new PapersiftError('too_large', `The workbook is over the limit of ${limit}. Save it as CSV, which has none.`);
}

/** A cell under no heading is kept too, under the number of its column. */
function* rowsOfSheet({ rows }: Sheet, at: number, options: ReadOptions): Generator<RawRow[]> {
  const columns = [...new Set(rows.slice(at).flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
  if (columns.length * (rows.length - at) > MOST_CELLS) throw tooLarge(`${MOST_CELLS} cells in a table`);
  const cellsOf = ({ cells }: SheetRow): string[] => columns.map((column) => cells.get(column) ?? '');
  const table = new Table(cellsOf(rows[at]), options);
  const isInTable = ({ cells }: SheetRow): boolean => [...cells.keys()].some((column) => rows[at].cells.has(column));
  for (let start = at + 1; start < rows.length; start += GROUP_ROWS)
    yield rows
      .slice(start, start + GROUP_ROWS)
      .flatMap((row) =>
        isInTable(row)
          ? table.rowsOf(row.line, cellsOf(row))
          : badRow(row.line, 'It has cells only in columns that have no heading.'),
      );
}

/** Every visible sheet is read, or named if it has no header. */
export const xlsx: Format = {
  isExport: true,
  isTable: true,
  returns: 'csv',
  async *rows({ bytes, options, maxFileBytes }) {
    const file = await gather(bytes, { bytes: maxFileBytes, refusal: () => tooLarge(formatBytes(maxFileBytes)) });
    const all = await runOnce(OPENER, 'workbook.readSheets', { bytes: file });
    const sheets = all
      .filter(({ rows }) => rows.length > 0)
      .map((sheet) => {
        const firstRows = sheet.rows.slice(0, ROWS_SEARCHED).map(({ cells }) => [...cells.values()]);
        return { sheet, firstRows, ...findHeader(firstRows, options) };
      });
    if (sheets.every(({ score }) => score === 0)) throw noHeader(sheets[0]?.firstRows.slice(0, 3) ?? []);
    for (const { sheet, firstRows, at, score } of sheets) {
      if (score > 0) {
        yield* rowsOfSheet(sheet, at, options);
        continue;
      }
      const { code, message, option } = noHeader(firstRows.slice(0, 3));
      const detail = `The ${sheet.rows.length} rows of the sheet "${sheet.name}" are left out. ${message}`;
      yield [badRow(sheet.rows[0].line, new PapersiftError(code, detail, { option }))];
    }
  },
};
