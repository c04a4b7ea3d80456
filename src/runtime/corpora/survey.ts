// One pass over a stored corpus, which leaves its papers numbered and those with like text grouped.

import { copyOfRecord, paperOfRecord } from '../../core/input/paper-record.js';
import { DuplicateFinder } from '../../core/match/duplicates.js';
import type { Paper } from '../../core/paper/paper.js';
import type { CorpusStore } from '../store/corpora.js';
import type { CorpusRecord } from '../store/papers.js';

/** Takes a few words on how far a command has got. */
export type Status = (text: string) => void;

export interface Target {
  corpora: CorpusStore;
  /** The corpora as they were when the command began. It reads these, and changes the others. */
  snapshot: CorpusStore;
  corpus: string;
  dryRun?: boolean;
  status: Status;
}

export interface Survey {
  ids: string[];
  /** For each paper, the number of the first paper with like text. */
  groups: Int32Array;
  recordAt(place: number): CorpusRecord;
}

export function* recordsOf({ snapshot, corpus, status }: Target): Generator<CorpusRecord> {
  let count = 0;
  for (const record of snapshot.papers(corpus).records()) {
    if (++count % 500 === 0) status(`${count} papers`);
    yield record;
  }
}

/** `visit` is shown each paper, read as far as its opening. */
export function survey(target: Target, visit?: (record: CorpusRecord, paper: Paper, place: number) => void): Survey {
  const ids: string[] = [];
  const finder = new DuplicateFinder();
  for (const record of recordsOf(target)) {
    const paper = paperOfRecord(record.fields, 'opening');
    finder.add(copyOfRecord(record.fields, paper));
    visit?.(record, paper, ids.length);
    ids.push(record.id);
  }
  const papers = target.snapshot.papers(target.corpus);
  const recordAt = (place: number): CorpusRecord => papers.record(ids[place]) as CorpusRecord;
  const groups = finder.groups((place) => {
    const { fields } = recordAt(place);
    return copyOfRecord(fields, paperOfRecord(fields, 'opening'));
  });
  return { ids, groups, recordAt };
}
