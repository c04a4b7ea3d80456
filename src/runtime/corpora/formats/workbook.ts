// Unpacks a workbook: each sheet's rows, with every cell as text.
import readWorkbook from 'read-excel-file/node';
import { messageOf, PapersiftError } from '../../../core/paper/errors.js';

function textOf(cell: unknown): string {
  return cell instanceof Date
    ? cell.toISOString().replace('T00:00:00.000Z', '')
    : String(cell ?? '').replace(/\r\n?/g, '\n');
}

export async function readSheets(bytes: Uint8Array): Promise<string[][][]> {
  try {
    const sheets = await readWorkbook(Buffer.from(bytes));
    return sheets.map(({ data }) => data.map((cells) => cells.map(textOf)));
  } catch (error) {
    throw new PapersiftError(
      'invalid_corpus',
      `The zip file is not a whole XLSX workbook (${messageOf(error)}). Save it as XLSX or CSV, or unpack it.`,
    );
  }
}
