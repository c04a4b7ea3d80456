// Imports. Every change to a corpus, except a decision, is stored as an import, so that it can be undone.
import { type Static, Type } from '@sinclair/typebox';
import { LRUCache } from 'lru-cache';
import type { Fields } from '../../core/records/fields.js';
import type { MatchablePaper, PaperIndex } from '../../core/records/identity.js';
import { isBookkeepingPatch, withId } from '../../core/records/ids.js';
import { combinePatches, type Edit, mergeEdits } from '../../core/records/merge.js';
import type { Scheme } from '../../core/records/scheme.js';
import { type CorpusLock, inSteps } from './corpus-lock.js';
import { type Database, now } from './database.js';
import { lastDecisionNumber } from './decisions.js';
import { CorpusPapers, type PaperKey, type StoredEdit } from './papers.js';
import { writeScheme } from './stored-scheme.js';

const count = Type.Optional(Type.Integer());

export const ImportSummary = Type.Object({
  command: Type.Optional(Type.String({ examples: ['import', 'dedupe', 'label', 'sample', 'scheme', 'correction'] })),
  files: Type.Optional(
    Type.Array(Type.String(), { description: 'The names of the first files that the import read.' }),
  ),
  papers: Type.Integer({ description: 'How many papers the import added or edited.' }),
  added: count,
  updated: count,
  relabelled: count,
  skipped: count,
  removed: count,
});
export type ImportSummary = Static<typeof ImportSummary>;

/** A paper, including the edits that the running import has staged so far. */
export interface StagedPaper extends MatchablePaper, PaperKey {
  edits: StoredEdit[];
  /** True for a waiting paper that this import has just restored. It may already have labels and decisions. */
  hasWaited?: boolean;
}

/** Deletes one edit of an unfinished or undone import. When no edit is left, deletes the import and returns false. */
function sweepStep(database: Database, papers: CorpusPapers, importId: number): boolean {
  const paper = database
    .prepare<[number], PaperKey>(
      'SELECT number, id FROM edits CROSS JOIN papers ON number = paper WHERE import_id = ? LIMIT 1',
    )
    .get(importId);
  if (paper) papers.dropEdit(paper, importId);
  else database.prepare('DELETE FROM imports WHERE id = ?').run(importId);
  return paper !== undefined;
}

function unfinishedImports(database: Database): { id: number; corpus: string }[] {
  return database
    .prepare<[], { id: number; corpus: string }>('SELECT id, corpus FROM imports WHERE finished_at IS NULL')
    .all();
}

/** Deletes the unfinished and undone imports of a locked corpus. Returns false if there were none. */
export async function sweepImports(database: Database, corpus: string, lock: CorpusLock): Promise<boolean> {
  const papers = new CorpusPapers(database, corpus);
  const unfinished = unfinishedImports(database).filter((it) => it.corpus === corpus);
  for (const { id } of unfinished) await inSteps(database, lock, () => sweepStep(database, papers, id));
  return unfinished.length > 0;
}

/** Like `sweepImports`, but for all corpora and without pauses. No other process may have the database open. */
export function sweepAllImports(database: Database): void {
  for (const { id, corpus } of unfinishedImports(database)) {
    const papers = new CorpusPapers(database, corpus);
    while (sweepStep(database, papers, id));
  }
}

/** What is stored about an import besides its edits. */
export interface ImportOutcome {
  summary: Omit<ImportSummary, 'papers'>;
  /** The scheme that the import sets, or null to unset the scheme. */
  scheme?: Scheme | null;
}

/** Size of the cache of staged papers. A file may name one paper in many consecutive rows. */
const RECENT_PAPERS = 32;

/**
 * A running import into a locked corpus. It writes in short transactions, but its edits are invisible until `finish`.
 */
export class StagedImport implements PaperIndex<StagedPaper> {
  readonly id: number;
  /** The corpus without this import. */
  readonly papers: CorpusPapers;
  readonly #database: Database;
  readonly #corpus: string;
  readonly #lock: CorpusLock;
  readonly #labels = new Set<string>();
  readonly #recent = new LRUCache<number, StagedPaper>({ max: RECENT_PAPERS });
  readonly #hasWaitingPapers: boolean;

  /** Must be called in a transaction. */
  constructor(database: Database, corpus: string, lock: CorpusLock) {
    this.#database = database;
    this.#corpus = corpus;
    this.#lock = lock;
    this.papers = new CorpusPapers(database, corpus);
    this.#hasWaitingPapers = !this.papers.waiting.isEmpty;
    this.id = Number(database.prepare('INSERT INTO imports (corpus) VALUES (?)').run(corpus).lastInsertRowid);
  }

  withId(id: string): StagedPaper | undefined {
    const key = this.papers.withId(id);
    return key && this.#load(key);
  }

  withAlias(alias: string): StagedPaper[] {
    return this.papers.withAlias(alias).map((key) => this.#load(key));
  }

  /** Returns the paper that has an alias with this prefix, or nothing if no paper or several papers have one. */
  onlyWithPrefix(prefix: string): StagedPaper[] {
    const keys = this.papers.withPrefix(prefix, 2);
    return keys.length === 1 ? [this.#load(keys[0])] : [];
  }

  withNumber(number: number): StagedPaper | undefined {
    const key = this.papers.withNumber(number);
    return key && this.#load(key);
  }

  /** Adds a paper, or restores the waiting paper that matches it. The caller must then stage an edit of kind `text`. */
  add(id: string, fields: Fields, rowHash?: string): StagedPaper {
    const number = this.#hasWaitingPapers ? this.papers.waiting.take(id, fields, rowHash) : undefined;
    if (number !== undefined) return { ...this.#load({ number, id }), hasWaited: true };
    return { ...this.papers.add(id), fields: {}, isInImport: false, edits: [] };
  }

  /**
   * Stages an edit, merging it with any edit that this import already has for the paper. When a duplicate is removed,
   * `kept` is the paper that stays in its place.
   */
  edit(paper: StagedPaper, incoming: Edit, kept?: PaperKey): void {
    const alreadyStaged = paper.edits.find(({ importId }) => importId === this.id);
    const earlier = paper.edits.filter((edit) => edit !== alreadyStaged);
    const edit: Edit = alreadyStaged
      ? {
          kind: alreadyStaged.kind === 'text' ? 'text' : incoming.kind,
          fields: combinePatches(alreadyStaged.fields, incoming.fields),
          labels: incoming.labels ?? alreadyStaged.labels,
          not: incoming.not ?? alreadyStaged.not,
          areKeywords: (incoming.labels ? incoming : alreadyStaged).areKeywords,
          rowHash: alreadyStaged.rowHash ?? incoming.rowHash,
        }
      : incoming;
    const json = JSON.stringify(edit.fields);
    const record =
      paper.edits.find(({ fields }) => JSON.stringify(fields) === json)?.record ??
      this.#database.prepare('INSERT INTO records (fields) VALUES (?)').run(json).lastInsertRowid;
    const [labels, lacks] = [edit.labels, edit.not].map((list) => (list ? JSON.stringify(list) : null));
    this.#database
      .prepare('INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)')
      .run(
        paper.number,
        this.id,
        edit.kind,
        record,
        labels,
        kept?.number ?? null,
        lacks,
        Number(edit.areKeywords ?? false),
        edit.rowHash ?? null,
      );
    this.#recent.delete(paper.number);
    if (alreadyStaged) this.papers.releaseRecord(paper, alreadyStaged.record);
    const last = paper.edits.at(-1);
    const hasSameAliases = record === last?.record && (edit.rowHash ?? null) === last.rowHash;
    if (!hasSameAliases && !(incoming.kind === 'patch' && isBookkeepingPatch(incoming.fields)))
      this.papers.addAliases(paper, [...earlier, edit]);
    for (const label of edit.labels ?? []) this.#labels.add(label);
  }

  /** Calls `stage` for each item, a few in each transaction. */
  each<Item>(items: Iterable<Item>, stage: (item: Item) => void): Promise<void> {
    const iterator = items[Symbol.iterator]();
    return inSteps(this.#database, this.#lock, () => {
      const { done, value } = iterator.next();
      if (!done) stage(value);
      return !done;
    });
  }

  /** Makes all staged edits visible at once, and creates the corpus if needed. Must be called in a transaction. */
  finish({ summary, scheme }: ImportOutcome): void {
    const papers = this.#database.prepare('SELECT count(*) FROM edits WHERE import_id = ?').pluck().get(this.id);
    this.#database.prepare('INSERT OR IGNORE INTO corpora (name, created_at) VALUES (?, ?)').run(this.#corpus, now());
    this.#database
      .prepare(
        'UPDATE imports SET finished_at = ?, labels = ?, summary = ?, scheme = ?, after_decision = ? WHERE id = ?',
      )
      .run(
        now(),
        JSON.stringify([...this.#labels]),
        JSON.stringify({ ...summary, papers }),
        scheme === undefined ? null : writeScheme(scheme),
        lastDecisionNumber(this.#database),
        this.id,
      );
  }

  #load(key: PaperKey): StagedPaper {
    const cached = this.#recent.get(key.number);
    if (cached) return cached;
    const edits = this.papers.edits(key.number, this.id);
    const fields = withId(mergeEdits(edits).fields, key.id);
    const paper = { ...key, edits, fields, isInImport: edits.at(-1)?.importId === this.id };
    this.#recent.set(key.number, paper);
    return paper;
  }
}
