// One pass over a stored corpus, which leaves its papers numbered and those with like text grouped.

import { pMapIterable } from 'p-map';
import { copiedTextOf, type Identity } from '../../core/input/paper-record.js';
import { DuplicateFinder, membersOf } from '../../core/match/duplicates.js';
import { textIn } from '../../core/records/fields.js';
import { sizeOfRecords } from '../dispatch/work-size.js';
import type { ProcessPool } from '../processes/process-pool.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusStore } from '../store/corpora.js';
import type { CorpusRecord } from '../store/papers.js';
import * as operations from './survey-task.js';

type Readings = { [Name in keyof typeof operations]: ReturnType<(typeof operations)[Name]>[number] };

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
  /** The processes that read its papers. Without them, this process does. */
  workers?: ProcessPool;
}

export interface Survey {
  ids: string[];
  /** For each paper, the number of the first paper with like text. */
  groups: Int32Array;
  /** By the ids of the papers that have like text, so that comparing them need not read them again. */
  identities: Map<string, Identity>;
  recordAt(index: number): CorpusRecord;
}

export function* recordsOf({ snapshot, corpus, status }: SurveyedCorpus): Generator<CorpusRecord> {
  let count = 0;
  for (const record of snapshot.papers(corpus).records()) {
    if (++count % 500 === 0) status(`${count} papers`);
    yield record;
  }
}

/** A group ends when it has so many papers or characters. */
const GROUP = { papers: 200, characters: 1_000_000 };

function* groupsOf(records: Iterable<CorpusRecord>): Generator<CorpusRecord[]> {
  let [group, characters]: [CorpusRecord[], number] = [[], 0];
  for (const record of records) {
    characters += textIn(record.fields, 'text').length;
    if (group.push(record) < GROUP.papers && characters < GROUP.characters) continue;
    yield group;
    [group, characters] = [[], 0];
  }
  if (group.length > 0) yield group;
}

/** Shows `visit` each paper in order, with what was read from it. */
export async function readEach<Name extends keyof Readings>(
  target: SurveyedCorpus,
  reading: Name,
  visit: (record: CorpusRecord, read: Readings[Name], index: number) => void,
): Promise<void> {
  const { workers } = target;
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: all of them are used.
  const readHere = operations[reading];
  let size = 0;
  const readGroup = async (group: CorpusRecord[]): Promise<[CorpusRecord[], unknown[]]> => {
    const task = { records: group.map(({ fields }) => fields) };
    size += sizeOfRecords(task.records);
    if (workers) return [group, await workers.run<`survey.${keyof Readings}`>(`survey.${reading}`, task, { size })];
    // The copy is there because a title that was cut from a text would keep all of that text in memory.
    return [group, structuredClone(readHere(task))];
  };
  let index = 0;
  const groups = pMapIterable(groupsOf(recordsOf(target)), readGroup, { concurrency: 2 * (workers?.size ?? 1) });
  for await (const [group, read] of groups)
    for (const [i, record] of group.entries()) visit(record, read[i] as Readings[Name], index++);
}

/** As `readEach`, for a reading of the papers' openings. */
export async function survey<Name extends Exclude<keyof Readings, 'references' | 'contents'>>(
  target: SurveyedCorpus,
  reading: Name,
  visit?: (record: CorpusRecord, read: Readings[Name], index: number) => void,
): Promise<Survey> {
  const ids: string[] = [];
  const identities: Identity[] = [];
  const finder = new DuplicateFinder();
  await readEach(target, reading, (record, read, index) => {
    finder.add(read.fingerprint);
    visit?.(record, read, index);
    identities.push(read.identity);
    ids.push(record.id);
  });
  const papers = target.snapshot.papers(target.corpus);
  const recordAt = (index: number): CorpusRecord => papers.record(ids[index]) as CorpusRecord;
  const groups = finder.groups((index) => copiedTextOf(recordAt(index).fields, LEARNED_PARTS));
  const alike = membersOf(groups).flat();
  return { ids, groups, identities: new Map(alike.map((index) => [ids[index], identities[index]])), recordAt };
}
