import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../paper/errors.js';
import { checker, Name, nullable } from '../paper/schema.js';
import { hasText } from '../read/fields.js';
import type { CorpusStore, Scheme } from '../store/corpora.js';
import type { StagedImport } from '../store/imports.js';
import { Spellings } from './labels.js';
import type { Entry } from './mapping.js';
import { type CorpusRecord, fromStored, requireText, toRecord, toStored } from './record.js';
import { FIXED_SCHEMES, schemeProblem } from './scheme.js';
import type { Row } from './sources.js';

export const LISTED_PROBLEMS = 100;

export const ImportReport = Type.Object({
  importId: nullable(Type.Integer(), 'Null for a dry run.'),
  added: Type.Integer(),
  updated: Type.Integer({ description: 'Rows for papers that the corpus already had.' }),
  relabelled: Type.Integer({ description: 'Those of the updated papers whose labels changed.' }),
  skipped: Type.Integer(),
  columns: Type.Record(Type.String(), Type.String(), {
    description: 'From each part of a record to the field that gave it.',
  }),
  labelCounts: Type.Record(Type.String(), Type.Integer(), { description: 'Of the rows that went in.' }),
  problemCount: Type.Integer(),
  problems: Type.Array(
    Type.Object({ file: Type.Optional(Type.String()), line: Type.Integer(), reason: Type.String() }),
    {
      description: `The first ${LISTED_PROBLEMS}.`,
    },
  ),
});
export type ImportReport = Static<typeof ImportReport>;

export interface ImportOptions {
  dryRun?: boolean;
  /** Labels that the corpus should spell as they are spelt here, such as those of the model that it will correct. */
  knownLabels?: readonly string[];
}

const checkCorpusName = checker(Name, { subject: "the corpus's name" });

/** A row with no text relabels its paper, and one with no labels leaves them as they are. */
function merge(record: CorpusRecord, known: CorpusRecord): CorpusRecord {
  const fields = hasText(record.fields) ? record.fields : known.fields;
  const { labelMatch } = known.fields;
  if (record.labels.length === 0) return { ...known, fields: { ...fields, labelMatch } };
  return { ...record, fields: fields === record.fields ? fields : { ...fields, labelMatch: undefined } };
}

/** Stages rows one at a time, and keeps the counts for the report. */
class Importer {
  readonly #counts = { added: 0, updated: 0, relabelled: 0, skipped: 0 };
  readonly #columns: Entry['columns'] = {};
  readonly #labelCounts = new Map<string, number>();
  readonly #problems: ImportReport['problems'] = [];
  readonly #staged: StagedImport;
  readonly #scheme: Scheme | null;
  readonly #spellings: Spellings;

  constructor(staged: StagedImport, scheme: Scheme | null, spellings: Spellings) {
    this.#staged = staged;
    this.#scheme = scheme;
    this.#spellings = spellings;
  }

  add({ file, line, read }: Row): void {
    try {
      this.#stage(read());
    } catch (error) {
      if (!(error instanceof PapersiftError)) throw error;
      if (++this.#counts.skipped <= LISTED_PROBLEMS) this.#problems.push({ file, line, reason: error.message });
    }
  }

  async finish(): Promise<Omit<ImportReport, 'importId'>> {
    const { added, updated, skipped } = this.#counts;
    if (added + updated === 0) throw noGoodRow(this.#problems[0], skipped);
    const outvoted = this.#spellings.outvoted();
    await this.#staged.respell(outvoted);
    const labelCounts = [...this.#labelCounts].map(([label, count]) => [outvoted.get(label) ?? label, count] as const);
    return {
      ...this.#counts,
      columns: this.#columns,
      labelCounts: Object.fromEntries(labelCounts.sort(([a], [b]) => (a < b ? -1 : 1))),
      problemCount: skipped,
      problems: this.#problems,
    };
  }

  #stage(entry: Entry): void {
    const record = toRecord(entry);
    const known = this.#staged.find(record.key);
    if (!known) requireText(record);
    record.labels = this.#spellings.of(record.labels);
    const problem = schemeProblem(this.#scheme, record.labels);
    if (problem) throw new PapersiftError('invalid_corpus', problem);
    const document = toStored(known ? merge(record, fromStored(known)) : record);
    const relabels = known !== undefined && known.labels.join('\n') !== document.labels.join('\n');
    if (relabels || document.fields !== known?.fields) this.#staged.put(document);

    this.#counts[known ? 'updated' : 'added']++;
    if (relabels) this.#counts.relabelled++;
    for (const label of record.labels) this.#labelCounts.set(label, (this.#labelCounts.get(label) ?? 0) + 1);
    Object.assign(this.#columns, entry.columns);
  }
}

export function noGoodRow(first: ImportReport['problems'][number] | undefined, rows: number): PapersiftError {
  const detail = first
    ? `No row of ${rows} can be used. ${first.file ? `${first.file}, line` : 'Line'} ${first.line}: ${first.reason}`
    : 'There are no rows. Give a table with a header, or one record a line: {"title": "...", "abstract": "...", "labels": ["..."]}.';
  return new PapersiftError('invalid_corpus', detail);
}

export function schemeOf(corpora: CorpusStore, corpus: string): Scheme | null {
  return FIXED_SCHEMES.get(checkCorpusName(corpus)) ?? corpora.scheme(corpus);
}

/** Adds the good rows to a corpus, creating it if need be. If the rows break off, nothing changes. */
export function importRows(
  corpora: CorpusStore,
  corpus: string,
  groups: AsyncIterable<Row[]>,
  { dryRun, knownLabels = [] }: ImportOptions,
): Promise<ImportReport> {
  const scheme = schemeOf(corpora, corpus);
  const settled = [...(scheme?.labels.map(({ label }) => label) ?? []), ...knownLabels, ...corpora.spellings(corpus)];
  return corpora.change({ corpus, dryRun }, async (staged) => {
    const importer = new Importer(staged, scheme, new Spellings(settled));
    for await (const rows of groups) await staged.each(rows, (row) => importer.add(row));
    return importer.finish();
  });
}
