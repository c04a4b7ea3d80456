// One pass over a stored corpus, which leaves its papers numbered and those with like text grouped.

import { copyOfRecord, paperOfRecord } from '../../core/input/paper-record.js';
import { DuplicateFinder } from '../../core/match/duplicates.js';
import type { Paper } from '../../core/paper/paper.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusStore } from '../store/corpora.js';
import type { CorpusRecord } from '../store/papers.js';

/** Receives a short progress message. */
export type Status = (text: string) => void;

export interface SurveyedCorpus {
  corpora: CorpusStore;
  /**
   * The corpora as they were when the command began. A command reads from this snapshot, and writes to the live store.
   */
  snapshot: CorpusStore;
  corpus: string;
  dryRun?: boolean;
  status: Status;
}

export interface Survey {
  ids: string[];
  /** For each paper, the number of the first paper with like text. */
  groups: Int32Array;
  recordAt(index: number): CorpusRecord;
}

export function* recordsOf({ snapshot, corpus, status }: SurveyedCorpus): Generator<CorpusRecord> {
  let count = 0;
  for (const record of snapshot.papers(corpus).records()) {
    if (++count % 500 === 0) status(`${count} papers`);
    yield record;
  }
}

/** `visit` is shown each paper, read as far as its opening. */
export function survey(
  target: SurveyedCorpus,
  visit?: (record: CorpusRecord, paper: Paper, index: number) => void,
): Survey {
  const ids: string[] = [];
  const finder = new DuplicateFinder();
  for (const record of recordsOf(target)) {
    const paper = paperOfRecord(record.fields, 'opening', LEARNED_PARTS);
    finder.add(copyOfRecord(record.fields, paper));
    visit?.(record, paper, ids.length);
    ids.push(record.id);
  }
  const papers = target.snapshot.papers(target.corpus);
  const recordAt = (index: number): CorpusRecord => papers.record(ids[index]) as CorpusRecord;
  const groups = finder.groups((index) => {
    const { fields } = recordAt(index);
    return copyOfRecord(fields, paperOfRecord(fields, 'opening', LEARNED_PARTS));
  });
  return { ids, groups, recordAt };
}
