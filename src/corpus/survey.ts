// One pass over a stored corpus, which leaves its papers numbered and their duplicates grouped.
import { DuplicateFinder } from '../match/duplicates.js';
import type { Paper } from '../paper/paper.js';
import type { CorpusStore } from '../store/corpora.js';
import { copyOfRecord, paperOfRecord } from './paper-record.js';
import { type CorpusRecord, fromStored } from './record.js';

/** Takes a few words on how far a command has got. */
export type Status = (text: string) => void;

export interface Target {
  corpora: CorpusStore;
  corpus: string;
  dryRun?: boolean;
  status: Status;
}

export interface Survey {
  keys: string[];
  /** For each paper, the number of the first of its duplicates. */
  groups: Int32Array;
  recordAt(place: number): CorpusRecord;
}

export function* recordsOf({ corpora, corpus, status }: Target): Generator<CorpusRecord> {
  corpora.createdAt(corpus);
  let count = 0;
  for (const document of corpora.documents(corpus)) {
    if (++count % 500 === 0) status(`${count} papers`);
    yield fromStored(document);
  }
}

/** `visit` is shown each paper, read as far as its opening. */
export function survey(target: Target, visit?: (record: CorpusRecord, paper: Paper, place: number) => void): Survey {
  const keys: string[] = [];
  const finder = new DuplicateFinder();
  for (const record of recordsOf(target)) {
    const paper = paperOfRecord(record.fields, 'opening');
    finder.add(copyOfRecord(record.fields, paper));
    visit?.(record, paper, keys.length);
    keys.push(record.key);
  }
  const recordAt = (place: number): CorpusRecord => fromStored(target.corpora.document(target.corpus, keys[place]));
  const groups = finder.groups((place) => {
    const { fields } = recordAt(place);
    return copyOfRecord(fields, paperOfRecord(fields, 'opening'));
  });
  return { keys, groups, recordAt };
}
