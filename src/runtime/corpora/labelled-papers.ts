import { randomUUID } from 'node:crypto';
import { paperFromRecord } from '../../core/input/paper-record.js';
import type { LabelledPaper } from '../../core/learn/training/training-set.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusStore } from '../store/corpora.js';
import { type ImportOptions, importRows } from './import.js';
import type { ImportReport } from './import-report.js';
import type { ImportRow } from './import-rows.js';

/**
 * Reads rows exactly as an import would, and returns the labelled papers by id. `scratch` is a temporary store that the
 * caller discards. `knownLabels` keep their spelling.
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
    if (labels.length > 0) papers.set(id, { paper: paperFromRecord(fields, 'whole', LEARNED_PARTS), labels, fields });
  return { papers, report };
}
