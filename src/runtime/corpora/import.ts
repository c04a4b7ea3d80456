// An import has two steps. First its rows are read and checked as they arrive, with no lock held. Then they are merged
// into the corpus, one import at a time. If two imports overlap, the one that finishes last wins.

import { createHash, type Hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { splitLines } from '../../core/input/ndjson.js';
import { PaperRecordFields } from '../../core/input/paper-record.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { toJson } from '../../core/paper/json.js';
import type { Warning } from '../../core/paper/paper.js';
import { checker, Name } from '../../core/paper/schema.js';
import { viewAsBuffer } from '../../core/paper/typed-json.js';
import { otherColumns } from '../../core/records/export/cells.js';
import { corpusDigest } from '../../core/records/export/state.js';
import { fieldText } from '../../core/records/fields.js';
import { Spellings } from '../../core/records/labels.js';
import type { MappedRow } from '../../core/records/mapping.js';
import {
  countLabelsOutsideScheme,
  createSchemeSpellings,
  FIXED_SCHEMES,
  type Scheme,
} from '../../core/records/scheme.js';
import type { CorpusStore } from '../store/corpora.js';
import { Spool } from '../store/spool.js';
import type { ImportReport, Problem } from './import-report.js';
import type { ImportRow } from './import-rows.js';
import { type GoodRow, Importer } from './importer.js';
import type { SourceRow } from './sources.js';
import { SubjectLists } from './subject-lists.js';

export interface ImportOptions {
  dryRun?: boolean;
  /** Preferred spellings of labels, such as the labels of the model that the corpus will correct. */
  knownLabels?: readonly string[];
  /** If an import was already stored under this key, it is not stored again. */
  idempotencyKey?: string;
  /** The revision that a dry run reported. The import is refused if the corpus has changed since. */
  revision?: string;
  /** The scheme that the import sets. */
  vocabulary?: Scheme;
}

/** What the first step collects from all the rows. */
interface Overview {
  columns: MappedRow['columns'];
  files: Set<string>;
  /** How many rows have each spelling of a label. */
  votes: Map<string, number>;
  guesses: Warning[];
  preview: NonNullable<ImportReport['preview']>;
  subjects: SubjectLists;
  /** The rows to discard, from files that broke off: maps the index of a file's first row to its number of rows. */
  withdrawn: Map<number, number>;
}

const PREVIEW = { rows: 3, characters: 200 };
const LISTED_FILES = 20;
const checkCorpusName = checker(Name, { subject: "the corpus's name" });
const checkFields = checker(PaperRecordFields, { subject: 'the record' });

/** The scheme that applies to a corpus: the fixed scheme for a reserved name, or else the corpus's stored scheme. */
export function resolveScheme(corpora: CorpusStore, corpus: string): Scheme | null {
  return FIXED_SCHEMES.get(checkCorpusName(corpus)) ?? corpora.scheme(corpus);
}

/**
 * The preferred spellings of a corpus's labels. A scheme decides if there is one. Otherwise the first match in `known`,
 * then in the corpus, then in `others` is used.
 */
export function loadSpellings(
  corpora: CorpusStore,
  corpus: string,
  known: readonly string[] = [],
  others: readonly string[] = [],
): Spellings {
  const scheme = resolveScheme(corpora, corpus);
  return scheme ? createSchemeSpellings(scheme) : new Spellings([...known, ...corpora.spellings(corpus), ...others]);
}

function checkRow({ file, line, read }: SourceRow, overview: Overview): GoodRow | Problem {
  if (file !== undefined && overview.files.size < LISTED_FILES) overview.files.add(file);
  try {
    const { columns, labels: readLabels, guesses = [], ...entry } = read();
    for (const guess of guesses)
      overview.guesses.push(file ? { ...guess, message: `${file}: ${guess.message}` } : guess);
    if (entry.takesSubjects) overview.subjects.addPaper(file);
    // A null deletes its field, so it is allowed whatever the field's type.
    const { opening, structure } = entry.fields;
    checkFields({ ...entry.fields, opening: opening ?? undefined, structure: structure ?? undefined });
    const labels = readLabels();
    if (overview.preview.length < PREVIEW.rows) {
      const start = (name: string): string => fieldText(entry.fields, name).slice(0, PREVIEW.characters);
      overview.preview.push({
        title: start('title'),
        abstract: start('abstract') || start('text'),
        labels,
        otherFields: otherColumns(entry.fields),
      });
    }
    Object.assign(overview.columns, columns);
    for (const label of labels) overview.votes.set(label, (overview.votes.get(label) ?? 0) + 1);
    return { file, line, ...entry, labels };
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return { file, line, reason: error.message, option: error.option };
  }
}

/**
 * The first step: checks the rows and writes them to the spool. `digest` is updated with all their content, so that a
 * repeated request can be recognised.
 */
async function receive(groups: AsyncIterable<ImportRow[]>, spool: Spool, digest: Hash | undefined): Promise<Overview> {
  const overview: Overview = {
    columns: {},
    files: new Set(),
    votes: new Map(),
    guesses: [],
    preview: [],
    subjects: new SubjectLists(),
    withdrawn: new Map(),
  };
  let count = 0;
  for await (const rows of groups) {
    const lines: string[] = [];
    for (const row of rows) {
      if ('subjects' in row) {
        overview.subjects.addList(row.file, row.subjects);
        digest?.update(toJson(row));
        continue;
      }
      if (row.withdraws) overview.withdrawn.set(count - row.withdraws, row.withdraws);
      lines.push(`${toJson(checkRow(row, overview))}\n`);
      count++;
    }
    const bytes = Buffer.from(lines.join(''));
    digest?.update(bytes);
    if (bytes.length > 0) await spool.write(bytes);
    // Yield to other requests, since a fast upload can deliver megabytes in one turn of the event loop.
    await setImmediate();
  }
  spool.end();
  return overview;
}

/** Enough rows to fill many of an import's short transactions. */
const STAGED_AT_ONCE = { rows: 10_000, bytes: 2 ** 24 };

async function* spooledRows(spool: Spool, withdrawn: Overview['withdrawn']): AsyncGenerator<Uint8Array[]> {
  let [rows, size]: [Uint8Array[], number] = [[], 0];
  let [count, keptFrom] = [0, 0];
  for await (const lines of splitLines(spool, { maxLineBytes: Number.POSITIVE_INFINITY })) {
    for (const line of lines) {
      keptFrom = Math.max(keptFrom, count + (withdrawn.get(count) ?? 0));
      if (count++ < keptFrom || !('bytes' in line)) continue;
      rows.push(line.bytes);
      size += line.bytes.length;
    }
    if (rows.length < STAGED_AT_ONCE.rows && size < STAGED_AT_ONCE.bytes) continue;
    yield rows;
    [rows, size] = [[], 0];
  }
  yield rows;
}

/** Merges the good rows into a corpus, creating it if needed. If reading the rows fails, nothing changes. */
export async function importRows(
  corpora: CorpusStore,
  corpus: string,
  groups: AsyncIterable<ImportRow[]>,
  { dryRun, knownLabels, idempotencyKey: key, revision, vocabulary: named }: ImportOptions,
): Promise<ImportReport> {
  checkCorpusName(corpus);
  const spool = new Spool({ folder: corpora.scratchFolder });
  try {
    const digest = createHash('sha256');
    const overview = await receive(groups, spool, key === undefined ? undefined : digest);
    const { columns, files, votes, guesses, preview, subjects, withdrawn } = overview;
    const commonestFirst = [...votes].sort((a, b) => b[1] - a[1]).map(([label]) => label);
    const { vocabulary, problems } = subjects.leftOver();
    if (named && FIXED_SCHEMES.has(corpus))
      throw new PapersiftError(
        'invalid_request',
        `The labels of "${corpus}" are fixed. Give the corpus another name.`,
        { option: 'vocabulary' },
      );
    const scheme = FIXED_SCHEMES.has(corpus) ? undefined : (named ?? vocabulary);
    const idempotency = key === undefined ? undefined : { key, digest: digest.digest('hex') };
    return await corpora.change({ corpus, dryRun, idempotency }, async (staged) => {
      const current = (dryRun || revision !== undefined) && corpora.revision(corpus);
      if (revision !== undefined && revision !== current) {
        const detail = `The corpus "${corpus}" has changed since the preview, so nothing was imported. Preview the import again.`;
        throw new PapersiftError('conflict', detail, { option: 'revision' });
      }
      const importer = new Importer(staged, {
        scheme: scheme ?? resolveScheme(corpora, corpus),
        spellings: scheme ? createSchemeSpellings(scheme) : loadSpellings(corpora, corpus, knownLabels, commonestFirst),
        corpusDigest: corpora.hasPapers(corpus) ? corpusDigest(corpus, corpora.createdAt(corpus)) : undefined,
      });
      const add = (row: GoodRow | Problem): void =>
        importer.add('takesSubjects' in row ? { ...row, labels: subjects.findLabels(row.file) ?? row.labels } : row);
      for await (const rows of spooledRows(spool, withdrawn))
        await staged.each(rows, (row) => add(JSON.parse(viewAsBuffer(row).toString())));
      for (const problem of problems) importer.add(problem);
      await importer.finish();
      const { warnings, unknownLabels } = importer.tally;
      if (scheme && corpora.hasPapers(corpus))
        countLabelsOutsideScheme(scheme, corpora.summary(corpus).labelCounts, unknownLabels);
      for (const { code, message, option } of guesses) warnings.add(code, message, option);
      if (scheme)
        warnings.add(
          'scheme_set',
          `The ${scheme.labels.length} subjects of the vocabulary are now the only labels that the corpus allows.`,
        );
      const report = importer.tally.report({ mayBeEmpty: scheme !== undefined });
      const { added, updated, relabelled, skipped } = report;
      const summary = { command: 'import', files: [...files], added, updated, relabelled, skipped };
      return {
        report: { ...report, columns, ...(dryRun && current && { preview, revision: current }) },
        summary,
        scheme,
      };
    });
  } finally {
    await spool.close();
  }
}
