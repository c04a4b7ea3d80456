import { randomUUID } from 'node:crypto';
import { paperOfRecord } from '../../core/input/paper-record.js';
import type { LabelledPaper } from '../../core/learn/training/training-set.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusStore } from '../store/corpora.js';
import { type ImportOptions, importRows } from './import.js';
import type { ImportReport } from './import-report.js';
import type { ImportRow } from './import-rows.js';

/**
 * The labelled papers of some rows by their ids, just as an import stores them. `scratch` is a store that is thrown
 * away afterwards, and `knownLabels` keep their spelling.
 */
export async function readLabelledPapers(
  scratch: CorpusStore,
  groups: AsyncIterable<ImportRow[]>,
  options: Pick<ImportOptions, 'knownLabels' | 'vocabulary'> = {},
): Promise<{ papers: Map<string, LabelledPaper>; report: ImportReport }> {
  const corpus = randomUUID();
  const report = await importRows(scratch, corpus, groups, options);
  const papers = new Map<string, LabelledPaper>();
  for (const { id, labels, fields } of scratch.papers(corpus).records())
    if (labels.length > 0) papers.set(id, { paper: paperOfRecord(fields, 'whole', LEARNED_PARTS), labels, fields });
  return { papers, report };
}
