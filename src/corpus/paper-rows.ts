import { PapersiftError } from '../paper/errors.js';
import type { Paper } from '../paper/paper.js';
import type { Row } from './ndjson-rows.js';
import { recordOfPaper } from './paper-record.js';

/** The one row that a paper's own file gives. With no id it is known by its text, so a copy replaces it. */
export async function paperRow(reading: Promise<Paper>, labels: string, file?: string): Promise<Row> {
  try {
    const record = { ...recordOfPaper(await reading), labels };
    return { file, line: 1, read: () => record };
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return {
      file,
      line: 1,
      read: (): never => {
        throw error;
      },
    };
  }
}
