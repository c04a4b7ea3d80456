// A survey is one pass over a stored corpus, which numbers its papers and groups those with similar text.

import { pMapIterable } from 'p-map';
import { type IdentifyingFields, textForCopyDetection } from '../../core/input/paper-record.js';
import { DuplicateFinder, listGroupMembers } from '../../core/match/duplicates.js';
import { fieldText } from '../../core/records/fields.js';
import { estimateRecordsWork } from '../dispatch/work-size.js';
import type { ProcessPool } from '../processes/process-pool.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusStore } from '../store/corpora.js';
import type { CorpusRecord } from '../store/papers.js';
import * as operations from './survey-task.js';

type SurveyResults = { [Name in keyof typeof operations]: ReturnType<(typeof operations)[Name]>[number] };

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
  /** The processes that parse the papers. If absent, this process parses them. */
  workers?: ProcessPool;
}

export interface CorpusSurvey {
  ids: string[];
  /** For each paper, the index of the first paper with similar text. */
  groups: Int32Array;
  /** The identities of the papers that have a similar paper, by id, so that comparing them needs no second parse. */
  identities: Map<string, IdentifyingFields>;
  recordAt(index: number): CorpusRecord;
}

export function* readRecordsWithStatus({ snapshot, corpus, status }: SurveyedCorpus): Generator<CorpusRecord> {
  let count = 0;
  for (const record of snapshot.papers(corpus).records()) {
    if (++count % 500 === 0) status(`${count} papers`);
    yield record;
  }
}

/** A batch for a worker ends when it reaches this many papers or characters. */
const BATCH_LIMITS = { papers: 200, characters: 1_000_000 };

function* batchRecords(records: Iterable<CorpusRecord>): Generator<CorpusRecord[]> {
  let [group, characters]: [CorpusRecord[], number] = [[], 0];
  for (const record of records) {
    characters += fieldText(record.fields, 'text').length;
    if (group.push(record) < BATCH_LIMITS.papers && characters < BATCH_LIMITS.characters) continue;
    yield group;
    [group, characters] = [[], 0];
  }
  if (group.length > 0) yield group;
}

/** Runs the operation `reading` of survey-task.ts on every paper, and calls `visit` with each result, in order. */
export async function readEach<Name extends keyof SurveyResults>(
  target: SurveyedCorpus,
  reading: Name,
  visit: (record: CorpusRecord, read: SurveyResults[Name], index: number) => void,
): Promise<void> {
  const { workers } = target;
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: all of them are used.
  const readHere = operations[reading];
  let size = 0;
  const readGroup = async (group: CorpusRecord[]): Promise<[CorpusRecord[], unknown[]]> => {
    const task = { records: group.map(({ fields }) => fields) };
    size += estimateRecordsWork(task.records);
    if (workers)
      return [group, await workers.run<`survey.${keyof SurveyResults}`>(`survey.${reading}`, task, { size })];
    // Clone the result, since a title that was sliced from a text would keep the whole text in memory.
    return [group, structuredClone(readHere(task))];
  };
  let index = 0;
  const groups = pMapIterable(batchRecords(readRecordsWithStatus(target)), readGroup, {
    concurrency: 2 * (workers?.size ?? 1),
  });
  for await (const [group, read] of groups)
    for (const [i, record] of group.entries()) visit(record, read[i] as SurveyResults[Name], index++);
}

/**
 * Like `readEach`, for an operation that fingerprints the papers' openings. Also groups the papers with similar text.
 */
export async function survey<Name extends Exclude<keyof SurveyResults, 'references' | 'contents'>>(
  target: SurveyedCorpus,
  reading: Name,
  visit?: (record: CorpusRecord, read: SurveyResults[Name], index: number) => void,
): Promise<CorpusSurvey> {
  const ids: string[] = [];
  const identities: IdentifyingFields[] = [];
  const finder = new DuplicateFinder();
  await readEach(target, reading, (record, read, index) => {
    finder.add(read.fingerprint);
    visit?.(record, read, index);
    identities.push(read.identity);
    ids.push(record.id);
  });
  const papers = target.snapshot.papers(target.corpus);
  const recordAt = (index: number): CorpusRecord => papers.record(ids[index]) as CorpusRecord;
  const groups = finder.groups((index) => textForCopyDetection(recordAt(index).fields, LEARNED_PARTS));
  const alike = listGroupMembers(groups).flat();
  return { ids, groups, identities: new Map(alike.map((index) => [ids[index], identities[index]])), recordAt };
}
