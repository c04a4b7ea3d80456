// Excel workbooks. A workbook is held whole and may unpack to any size, so a child process with a cap opens it.

import { gather } from '../../../core/input/chunks.js';
import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import { runOnce } from '../../processes/process-pool.js';
import { type Format, GROUP_ROWS } from './format.js';
import { findHeader, noHeader, ROWS_SEARCHED, Table } from './table.js';
import type { SheetRow } from './workbook.js';
import { WORKBOOK_SCRIPT } from './xlsx-child.js';

const LIMITS = { timeoutSeconds: 300, memoryBytes: 2 * 2 ** 30 };

function tooLarge(limit: string): PapersiftError {
  return new PapersiftError('too_large', `The workbook is over the limit of ${limit}. Save it as CSV, which has none.`);
}

function sheetsOf(bytes: Uint8Array): Promise<SheetRow[][]> {
  return runOnce({ ...LIMITS, script: WORKBOOK_SCRIPT, explain: () => tooLarge('time or memory for one') }, bytes);
}

/** Every visible sheet that has a header is read. */
export const xlsx: Format = {
  isExport: true,
  isTable: true,
  async *rows({ bytes, options, maxFileBytes }) {
    const sheets = await sheetsOf(
      await gather(bytes, { bytes: maxFileBytes, refusal: () => tooLarge(formatBytes(maxFileBytes)) }),
    );
    const firstRows = sheets.map((rows) => rows.slice(0, ROWS_SEARCHED).map(({ cells }) => [...cells.values()]));
    const tables = sheets
      .map((rows, i) => ({ rows, ...findHeader(firstRows[i], options) }))
      .filter(({ score }) => score > 0);
    if (tables.length === 0) throw noHeader(firstRows[0]?.slice(0, 3) ?? []);
    for (const { rows, at } of tables) {
      // A cell under no heading is a note beside the table.
      const columns = [...rows[at].cells.keys()];
      const table = new Table([...rows[at].cells.values()], options);
      for (let start = at + 1; start < rows.length; start += GROUP_ROWS) {
        yield rows.slice(start, start + GROUP_ROWS).flatMap(({ line, cells }) =>
          table.rowsOf(
            line,
            columns.map((column) => cells.get(column) ?? ''),
          ),
        );
      }
    }
  },
};
