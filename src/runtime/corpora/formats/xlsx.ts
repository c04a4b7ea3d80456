// Excel workbooks. A zip file cannot be streamed and may unpack to any size, so a child process with a cap opens it.

import { gather } from '../../../core/input/chunks.js';
import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import { runOnce } from '../../processes/process-pool.js';
import type { Format } from './format.js';
import { findHeader, noHeader, ROWS_SEARCHED, underHeader } from './table.js';
import { WORKBOOK_SCRIPT } from './xlsx-child.js';

const LIMITS = { timeoutSeconds: 300, memoryBytes: 2 * 2 ** 30 };
const GROUP_ROWS = 200;

function tooLarge(limit: string): PapersiftError {
  return new PapersiftError('too_large', `The workbook is over the limit of ${limit}. Save it as CSV, which has none.`);
}

function sheetsOf(bytes: Uint8Array): Promise<string[][][]> {
  return runOnce({ ...LIMITS, script: WORKBOOK_SCRIPT, explain: () => tooLarge('time or memory for one') }, bytes);
}

/** Every sheet that has a header is read. */
export const xlsx: Format = {
  isExport: true,
  async *rows({ bytes, options, maxFileBytes }) {
    const sheets = await sheetsOf(
      await gather(bytes, { bytes: maxFileBytes, refusal: () => tooLarge(formatBytes(maxFileBytes)) }),
    );
    const tables = sheets
      .map((rows) => ({ rows, ...findHeader(rows.slice(0, ROWS_SEARCHED), options) }))
      .filter(({ score }) => score > 0);
    if (tables.length === 0) throw noHeader(sheets[0]?.slice(0, 3).map((cells) => cells.filter(Boolean)) ?? []);
    for (const { rows, at } of tables) {
      const toRows = underHeader(rows[at], options);
      for (let start = at + 1; start < rows.length; start += GROUP_ROWS) {
        yield rows.slice(start, start + GROUP_ROWS).flatMap((cells, i) => toRows(start + i + 1, cells));
      }
    }
  },
};
