import type { LabelledPaper } from '../learn/training-set.js';
import { PapersiftError } from '../paper/errors.js';
import { type ImportReport, noGoodRow } from './import.js';
import { Spellings } from './labels.js';
import { paperOfRecord } from './paper-record.js';
import { requireText, toRecord } from './record.js';
import type { Row } from './sources.js';

/**
 * The papers of some rows by their keys, as an import would store them, without a database. Of rows with one key the
 * last counts. `settled` labels keep their spelling.
 */
export async function readLabelledPapers(
  groups: AsyncIterable<Row[]>,
  settled: Iterable<string> = [],
): Promise<{ papers: Map<string, LabelledPaper>; problems: ImportReport['problems'] }> {
  const papers = new Map<string, LabelledPaper>();
  const problems: ImportReport['problems'] = [];
  const spellings = new Spellings(settled);
  for await (const rows of groups) {
    for (const { file, line, read } of rows) {
      try {
        const record = toRecord(read());
        requireText(record);
        const { key, fields, labels } = record;
        papers.set(key, { paper: paperOfRecord(fields, 'whole'), labels: spellings.of(labels), fields });
      } catch (error) {
        if (!(error instanceof PapersiftError)) throw error;
        problems.push({ file, line, reason: error.message });
      }
    }
  }
  if (papers.size === 0) throw noGoodRow(problems[0], problems.length);
  const outvoted = spellings.outvoted();
  for (const paper of papers.values()) paper.labels = paper.labels.map((label) => outvoted.get(label) ?? label).sort();
  return { papers, problems };
}
