// Reads Excel workbooks. A workbook is held in memory and may unpack to any size, so it is opened in a child process
// with a memory cap.

import { readAllBytes } from '../../../core/input/chunks.js';
import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { readerPolicy } from '../../processes/policies.js';
import { runOnce } from '../../processes/process-pool.js';
import { badRow, type Format, GROUP_ROWS, type RawRow } from './format.js';
import { findHeader, HeadedTable, noHeader, ROWS_SEARCHED } from './table.js';
import type { Sheet, SheetRow } from './workbook.js';

const WORKBOOK_POLICY = readerPolicy({ timeoutSeconds: 300, memoryBytes: 2 * 2 ** 30 }, () =>
  tooLarge('time or memory for one'),
);
/** Limits rows times columns, since each row is padded to all the columns that any row uses. */
const MOST_CELLS = 100_000_000;

function tooLarge(limit: string): PapersiftError {
  return new PapersiftError('too_large', `The workbook is over the limit of ${limit}. Save it as CSV, which has none.`);
}

/** Yields the rows below the header at index `at`. A cell with no heading is kept, named by its column's number. */
function* readSheetRows({ rows }: Sheet, at: number, options: ReadOptions): Generator<RawRow[]> {
  const columns = [...new Set(rows.slice(at).flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
  if (columns.length * (rows.length - at) > MOST_CELLS) throw tooLarge(`${MOST_CELLS} cells in a table`);
  const padRow = ({ cells }: SheetRow): string[] => columns.map((column) => cells.get(column) ?? '');
  const table = new HeadedTable(padRow(rows[at]), options);
  const isInTable = ({ cells }: SheetRow): boolean => [...cells.keys()].some((column) => rows[at].cells.has(column));
  for (let start = at + 1; start < rows.length; start += GROUP_ROWS)
    yield rows
      .slice(start, start + GROUP_ROWS)
      .flatMap((row) =>
        isInTable(row)
          ? table.convertRow(row.line, padRow(row))
          : badRow(row.line, 'It has cells only in columns that have no heading.'),
      );
}

/** Reads every visible sheet. A sheet with no header is reported as a problem. */
export const xlsx: Format = {
  isExport: true,
  isTable: true,
  returns: 'csv',
  async *rows({ bytes, options, maxFileBytes }) {
    const file = await readAllBytes(bytes, { bytes: maxFileBytes, refusal: () => tooLarge(formatBytes(maxFileBytes)) });
    const all = await runOnce(WORKBOOK_POLICY, 'workbook.readSheets', { bytes: file });
    const sheets = all
      .filter(({ rows }) => rows.length > 0)
      .map((sheet) => {
        const firstRows = sheet.rows.slice(0, ROWS_SEARCHED).map(({ cells }) => [...cells.values()]);
        return { sheet, firstRows, ...findHeader(firstRows, options) };
      });
    if (sheets.every(({ score }) => score === 0)) throw noHeader(sheets[0]?.firstRows.slice(0, 3) ?? []);
    for (const { sheet, firstRows, at, score } of sheets) {
      if (score > 0) {
        yield* readSheetRows(sheet, at, options);
        continue;
      }
      const { code, message, option } = noHeader(firstRows.slice(0, 3));
      const detail = `The ${sheet.rows.length} rows of the sheet "${sheet.name}" are left out. ${message}`;
      yield [badRow(sheet.rows[0].line, new PapersiftError(code, detail, { option }))];
    }
  },
};
