// A corpus as a file that imports again unchanged.
import { setImmediate } from 'node:timers/promises';
import { type Static, Type } from '@sinclair/typebox';
import { stringify } from 'csv-stringify/sync';
import { CSV_OPTIONS } from '../../core/analyze/answer-row.js';
import { toJson } from '../../core/paper/json.js';
import { oneOf } from '../../core/paper/schema.js';
import { chooseColumns } from '../../core/records/columns.js';
import type { Fields } from '../../core/records/fields.js';
import {
  type Added,
  authorsCell,
  cellOf,
  FIRST_COLUMNS,
  labelsCell,
  otherColumns,
  prefixed,
  SHEET_FORMATS,
} from '../../core/records/sheet.js';
import type { CorpusStore } from '../store/corpora.js';
import type { CorpusRecord, PaperTable } from '../store/papers.js';
import { bibtexEntry, risEntry } from './sheet-writers.js';

export const ExportOptions = Type.Object({
  format: Type.Optional(
    oneOf(['ndjson', ...SHEET_FORMATS], { description: 'ndjson (the default), csv, ris or bibtex' }),
  ),
  rank: Type.Optional(
    Type.String({
      minLength: 1,
      description: 'a label: the papers likeliest to have it come first, each with a score',
    }),
  ),
});
export type ExportOptions = Static<typeof ExportOptions>;

/** Papers by their numbers in the database, best first. */
export interface Ranking {
  numbers: readonly number[];
  scores: readonly number[];
}

type Writer = (record: CorpusRecord, added: Added) => string;

const CHUNK_CHARACTERS = 65_536;
const MOST_SHAPES = 1000;
const PAPERS_AT_ONCE = 100;

/** An import would take `summary` for the abstract of a record that has none, unless the record says that it is empty. */
function emptyPartsFor(names: readonly string[]): Fields {
  const guessed = [...chooseColumns(names, {}).parts.keys()].filter((part) => !names.includes(part));
  return Object.fromEntries(guessed.map((part) => [part, part === 'authors' ? [] : '']));
}

function createJsonWriter(): Writer {
  const shapes = new Map<string, Fields>();
  return ({ fields, labels }, added) => {
    const shape = Object.keys(fields).join('\n');
    if (shapes.size > MOST_SHAPES) shapes.clear();
    if (!shapes.has(shape)) shapes.set(shape, emptyPartsFor(Object.keys(fields)));
    const isTaken = (name: string): boolean =>
      name === 'note' ? 'note' in fields : 'rank' in fields || 'score' in fields;
    const own = Object.entries(added).flatMap(([name, value]) =>
      value === undefined ? [] : [[isTaken(name) ? prefixed(name) : name, value]],
    );
    return `${toJson({ ...fields, ...shapes.get(shape), labels, ...Object.fromEntries(own) })}\n`;
  };
}

/** A header needs every paper's columns, so the corpus is read twice. Excel needs the byte order mark to read UTF-8. */
async function createCsvWriter(papers: PaperTable, isRanked: boolean): Promise<[header: string, write: Writer]> {
  const columns = new Set<string>();
  let count = 0;
  for (const { fields } of papers.records()) {
    for (const name of otherColumns(fields)) columns.add(name);
    if (++count % PAPERS_AT_ONCE === 0) await setImmediate();
  }
  const isTaken = (name: string): boolean =>
    name === 'note' ? columns.has(name) : columns.has('rank') || columns.has('score');
  const names = isRanked ? (['note', 'rank', 'score'] as const) : (['note'] as const);
  const added = names.map((name) => (isTaken(name) ? prefixed(name) : name));
  const others = [...columns].filter((name) => !added.includes(name));
  const line = (cells: unknown[]): string => stringify([cells], { ...CSV_OPTIONS, columns: undefined });
  const write: Writer = ({ id, fields, labels }, values) => {
    const own = new Set(otherColumns(fields));
    const cell = (name: string): string => (own.has(name) ? cellOf(fields[name]) : '');
    return line([
      id,
      fields.title,
      fields.abstract,
      authorsCell(fields),
      labelsCell(labels),
      ...names.map((name, at) => values[name] ?? cell(added[at])),
      ...others.map(cell),
    ]);
  };
  return [`\ufeff${line([...FIRST_COLUMNS, ...added, ...others])}`, write];
}

/** Papers that came after the ranking was made are last, with no score. */
function* inOrder(papers: PaperTable, ranking: Ranking | undefined): Generator<[CorpusRecord, Added]> {
  const ranked = new Set(ranking?.numbers);
  let rank = 0;
  for (const [at, number] of ranking?.numbers.entries() ?? []) {
    const record = papers.numbered(number);
    if (record) yield [record, { note: record.note, rank: ++rank, score: Number(ranking?.scores[at].toFixed(4)) }];
  }
  for (const record of papers.records(ranked)) yield [record, { note: record.note }];
}

/** Exports a snapshot, so changes that are made meanwhile do not show. Other work runs between the chunks. */
export async function* exportChunks(
  store: CorpusStore,
  corpus: string,
  format: ExportOptions['format'] = 'ndjson',
  ranking?: Ranking,
): AsyncGenerator<string> {
  const { corpora, close } = store.snapshot();
  try {
    const papers = corpora.papers(corpus);
    const writers = { ndjson: createJsonWriter(), ris: risEntry, bibtex: bibtexEntry };
    let [chunk, write] =
      format === 'csv' ? await createCsvWriter(papers, ranking !== undefined) : ['', writers[format]];
    for (const [record, added] of inOrder(papers, ranking)) {
      chunk += write(record, added);
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield await setImmediate(chunk);
      chunk = '';
    }
    if (chunk) yield chunk;
  } finally {
    close();
  }
}
