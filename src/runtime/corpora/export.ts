// Exports a corpus as a file that can be imported again without changing anything.
import { setImmediate } from 'node:timers/promises';
import { type Static, Type } from '@sinclair/typebox';
import { oneOf } from '../../core/paper/schema.js';
import {
  ADDED_COLUMNS,
  type AddedValues,
  markedValues,
  NOT_LABELS_COLUMN,
  paperToCells,
} from '../../core/records/export/cells.js';
import { corpusDigest, createExportMark, EXPORT_FORMATS } from '../../core/records/export/state.js';
import type { CorpusStore } from '../store/corpora.js';
import type { CorpusPapers, CorpusRecord } from '../store/papers.js';
import { createBibtexWriter, createCsvWriter, createJsonWriter, writeRis } from './export-writers.js';

export const ExportOptions = Type.Object({
  format: Type.Optional(oneOf(EXPORT_FORMATS, { description: 'ndjson (the default), csv, ris or bibtex' })),
  rank: Type.Optional(
    Type.String({
      minLength: 1,
      description: 'a label: the papers likeliest to have it come first, each with a score',
    }),
  ),
});
export type ExportOptions = Static<typeof ExportOptions>;

/** The papers' database numbers and their scores, best first. */
export interface Ranking {
  numbers: readonly number[];
  scores: readonly number[];
}

const CHUNK_CHARACTERS = 65_536;
const PAPERS_AT_ONCE = 100;

/** Collects the columns of all papers. A CSV header needs them first, so a CSV export reads the corpus twice. */
async function collectColumns(papers: CorpusPapers): Promise<Set<string>> {
  const columns = new Set<string>();
  let count = 0;
  for (const record of papers.records()) {
    for (const name of paperToCells('csv', record).keys())
      if (name !== NOT_LABELS_COLUMN || record.not.length > 0) columns.add(name);
    if (++count % PAPERS_AT_ONCE === 0) await setImmediate();
  }
  return columns;
}

/** Yields the papers in ranked order. Papers added after the ranking was made come last, with no score. */
function* inOrder(papers: CorpusPapers, ranking: Ranking | undefined): Generator<[CorpusRecord, AddedValues]> {
  const ranked = new Set(ranking?.numbers);
  let rank = 0;
  for (const [at, number] of ranking?.numbers.entries() ?? []) {
    const record = papers.numbered(number);
    if (record) yield [record, { note: record.note, rank: ++rank, score: Number(ranking?.scores[at].toFixed(4)) }];
  }
  for (const record of papers.records(ranked)) yield [record, { note: record.note }];
}

/** Exports a snapshot, so later changes do not affect it. Yields to the event loop between chunks. */
export async function* exportChunks(
  store: CorpusStore,
  corpus: string,
  format: ExportOptions['format'] = 'ndjson',
  ranking?: Ranking,
): AsyncGenerator<string> {
  const { corpora, close } = store.snapshot();
  try {
    const papers = corpora.papers(corpus);
    const digest = corpusDigest(corpus, corpora.createdAt(corpus));
    let [chunk, write] =
      format === 'csv'
        ? createCsvWriter(await collectColumns(papers), ranking !== undefined)
        : ['', { ndjson: createJsonWriter(), ris: writeRis, bibtex: createBibtexWriter() }[format]];
    for (const [record, added] of inOrder(papers, ranking)) {
      const cells = paperToCells(format, record);
      for (const [name, value] of Object.entries(added))
        if (value !== undefined) cells.set(ADDED_COLUMNS[name as keyof AddedValues], { value });
      chunk += write(cells, createExportMark(format, digest, record.number, markedValues(format, cells)));
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield await setImmediate(chunk);
      chunk = '';
    }
    if (chunk) yield chunk;
  } finally {
    close();
  }
}
