import { setImmediate } from 'node:timers/promises';
import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../paper/errors.js';
import { checker, Name, nullable } from '../paper/schema.js';
import { hasText, TEXT_FIELDS } from '../read/fields.js';
import { CorpusStore, type Scheme } from '../store/corpora.js';
import type { Database } from '../store/database.js';
import { StagedImport } from '../store/imports.js';
import type { Row } from './ndjson-rows.js';
import { requireText, toRecord } from './record.js';
import { FIXED_SCHEMES, schemeProblem } from './scheme.js';

const LISTED_PROBLEMS = 100;
const ROWS_PER_TRANSACTION = 200;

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
  labelField?: string;
  dryRun?: boolean;
}

const checkName = checker(Name, { subject: "the corpus's name" });

/** Stages rows one at a time, and keeps the counts for the report. */
class Importer {
  readonly #counts = { added: 0, updated: 0, relabelled: 0, skipped: 0 };
  readonly #columns = new Map<string, string>();
  readonly #labelCounts = new Map<string, number>();
  readonly #problems: ImportReport['problems'] = [];
  readonly #staged: StagedImport;
  readonly #scheme: Scheme | null;
  readonly #labelField: string;

  constructor(staged: StagedImport, scheme: Scheme | null, labelField: string) {
    this.#staged = staged;
    this.#scheme = scheme;
    this.#labelField = labelField;
  }

  add({ file, line, read }: Row): void {
    try {
      this.#stage(read());
    } catch (error) {
      if (!(error instanceof PapersiftError)) throw error;
      if (++this.#counts.skipped <= LISTED_PROBLEMS) this.#problems.push({ file, line, reason: error.message });
    }
  }

  report(): Omit<ImportReport, 'importId'> {
    return {
      ...this.#counts,
      columns: { ...Object.fromEntries(this.#columns), labels: this.#labelField },
      labelCounts: Object.fromEntries([...this.#labelCounts].sort(([a], [b]) => (a < b ? -1 : 1))),
      problemCount: this.#counts.skipped,
      problems: this.#problems,
    };
  }

  #stage(value: unknown): void {
    const record = toRecord(value, this.#labelField);
    const problem = schemeProblem(this.#scheme, record.labels);
    if (problem) throw new PapersiftError('invalid_corpus', problem);
    const known = this.#staged.find(record.key);
    if (!known) requireText(record);
    // A known id with labels and no text relabels its paper.
    const fields = known && !hasText(record.fields) ? known.fields : JSON.stringify(record.fields);
    const relabels = known !== undefined && JSON.stringify(known.labels) !== JSON.stringify(record.labels);
    if (relabels || fields !== known?.fields) this.#staged.put({ ...record, fields });

    this.#counts[known ? 'updated' : 'added']++;
    if (relabels) this.#counts.relabelled++;
    for (const label of record.labels) this.#labelCounts.set(label, (this.#labelCounts.get(label) ?? 0) + 1);
    for (const name of ['id', ...TEXT_FIELDS] as const)
      if ((record.fields[name] ?? '') !== '') this.#columns.set(name, name);
  }
}

/** Adds the good rows to a corpus, creating it if need be. If the rows break off, nothing changes. */
export async function importRows(
  database: Database,
  corpus: string,
  groups: AsyncIterable<Row[]> | Row[][],
  { labelField = 'labels', dryRun = false }: ImportOptions,
): Promise<ImportReport> {
  const scheme = FIXED_SCHEMES.get(checkName(corpus)) ?? new CorpusStore(database).scheme(corpus);
  const staged = new StagedImport(database, corpus);
  const importer = new Importer(staged, scheme, labelField);
  let finished = false;
  try {
    for await (const rows of groups) {
      for (let start = 0; start < rows.length; start += ROWS_PER_TRANSACTION) {
        staged.step(() => {
          for (const row of rows.slice(start, start + ROWS_PER_TRANSACTION)) importer.add(row);
        });
        await setImmediate();
      }
    }
    const report = importer.report();
    if (report.added + report.updated === 0) {
      const [first] = report.problems;
      const cause = first
        ? `None of the ${report.skipped} rows can be used. Line ${first.line}: ${first.reason}`
        : 'There are no rows.';
      throw new PapersiftError(
        'invalid_corpus',
        `${cause} A corpus file has one record a line: {"title": "...", "abstract": "...", "labels": ["..."]}.`,
      );
    }
    if (!dryRun) staged.finish();
    finished = !dryRun;
    return { importId: dryRun ? null : staged.id, ...report };
  } finally {
    if (!finished) await staged.discard();
  }
}
