import type { LabelledPaper } from '../learn/training-set.js';
import { PapersiftError } from '../paper/errors.js';
import type { Row } from './ndjson-rows.js';
import { paperOfRecord } from './paper-record.js';
import { requireText, toRecord } from './record.js';

/** The papers of some rows, as an import would store them, without a database. Of rows with one key the last counts. */
export async function readLabelledPapers(
  groups: AsyncIterable<Row[]>,
  labelField: string,
): Promise<{ papers: Map<string, LabelledPaper>; problems: string[] }> {
  const papers = new Map<string, LabelledPaper>();
  const problems: string[] = [];
  for await (const rows of groups) {
    for (const { file, line, read } of rows) {
      try {
        const record = toRecord(read(), labelField);
        requireText(record);
        papers.set(record.key, { paper: paperOfRecord(record.fields, 'whole'), labels: record.labels });
      } catch (error) {
        if (!(error instanceof PapersiftError)) throw error;
        problems.push(`${file}:${line}: ${error.message}`);
      }
    }
  }
  if (papers.size === 0)
    throw new PapersiftError('invalid_corpus', `No row can be used. ${problems[0] ?? 'The files are empty.'}`);
  return { papers, problems };
}
