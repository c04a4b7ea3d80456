import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { type Static, Type } from '@sinclair/typebox';
import { LRUCache } from 'lru-cache';
import { isLocked, PapersiftError } from '../../core/paper/errors.js';
import { sha256 } from '../../core/records/ids.js';
import type { Scheme } from '../../core/records/scheme.js';
import { type CorpusLock, lockCorpus, tryLock } from './corpus-lock.js';
import { Database, IN_MEMORY } from './database.js';
import { DecisionTable, type NewDecision, noSuchPaper, type StoredDecision } from './decisions.js';
import { type ImportOutcome, ImportSummary, StagedImport, sweepImports } from './imports.js';
import { countLabels, type LabelCounts } from './label-counts.js';
import { type Paging, readPageOfRows } from './paging.js';
import { CorpusPapers } from './papers.js';
import { type Idempotency, RequestLog } from './requests.js';
import { readScheme } from './stored-scheme.js';

export const CorpusSummary = Type.Object({
  name: Type.String(),
  papers: Type.Integer(),
  unlabelled: Type.Integer({ description: 'How many of the papers have no labels.' }),
  createdAt: Type.String(),
});
export type CorpusSummary = Static<typeof CorpusSummary>;

export const ListedImport = Type.Object({
  importId: Type.Integer(),
  createdAt: Type.String(),
  ...ImportSummary.properties,
});
export type ListedImport = Static<typeof ListedImport>;

const REVISION_DIGITS = 12;

export class CorpusStore {
  readonly #database: Database;
  /**
   * Cache of parsed schemes, since a large scheme takes a second to parse. The key is the id of the import that set the
   * scheme. Import ids are never reused, so an entry cannot become stale.
   */
  readonly #schemes: LRUCache<number, { scheme: Scheme | null }>;
  /** Whether the write-ahead log may still hold deleted text. It starts as true, since a crash may have left some. */
  #hasDeleted = true;

  /** `earlier` is a previous store of the same database, whose cache of parsed schemes the new store reuses. */
  constructor(database: Database, earlier?: CorpusStore) {
    this.#schemes = earlier ? earlier.#schemes : new LRUCache({ max: 4 });
    this.#database = database;
  }

  /** The folder for an import's temporary file, which may be as large as the import itself. */
  get scratchFolder(): string {
    return this.#database.path === IN_MEMORY ? tmpdir() : dirname(this.#database.path);
  }

  /** Returns a read-only view of the corpora that does not see later changes. The caller must call `close`. */
  snapshot(): { corpora: CorpusStore; close(): void } {
    if (this.#database.path === IN_MEMORY) return { corpora: this, close(): void {} };
    const database = Database.snapshot(this.#database.path);
    return { corpora: new CorpusStore(database), close: () => database.close() };
  }

  list(): CorpusSummary[] {
    return this.names().map((name) => {
      const { papers, unlabelled, createdAt } = this.summary(name);
      return { name, papers, unlabelled, createdAt };
    });
  }

  names(): string[] {
    return this.#database.prepare<[], string>('SELECT name FROM corpora ORDER BY name').pluck().all();
  }

  /** When a corpus was created. Throws if there is no such corpus, so callers also use it to check that one exists. */
  createdAt(name: string): string {
    const found = this.#database
      .prepare<[string], string>('SELECT created_at FROM corpora WHERE name = ?')
      .pluck()
      .get(name);
    if (found) return found;
    throw new PapersiftError(
      'not_found',
      `There is no corpus "${name}". The corpora are: ${this.names().join(', ') || 'none yet'}.`,
    );
  }

  summary(name: string): CorpusSummary & LabelCounts {
    const createdAt = this.createdAt(name);
    return { name, ...countLabels(this.#database, name), createdAt };
  }

  /** An upper bound on the corpus's number of papers, read from the index alone. */
  roughSize(name: string): number {
    return this.#database
      .prepare('SELECT count(*) FROM papers WHERE corpus = ? AND is_waiting = 0')
      .pluck()
      .get(name) as number;
  }

  /**
   * Lists every label that an import or a decision has used, as it was spelled. The oldest import's labels come first.
   */
  spellings(name: string): string[] {
    return [
      'SELECT value FROM imports, json_each(labels) WHERE corpus = ? AND finished_at IS NOT NULL ORDER BY imports.id',
      'SELECT DISTINCT value FROM decisions, json_each(labels) WHERE corpus = ?',
      'SELECT DISTINCT value FROM decisions, json_each(lacks) WHERE corpus = ?',
    ].flatMap((sql) => this.#database.prepare<[string], string>(sql).pluck().all(name));
  }

  /**
   * Returns the corpus's scheme, which is set by the latest import that has one. Format 2 stored the scheme with the
   * corpus instead. The object is cached and shared, so callers must not modify it.
   */
  scheme(name: string): Scheme | null {
    const select = (sql: string, key: string | number): unknown => this.#database.prepare(sql).pluck().get(key);
    const importId = select(
      `SELECT max(id) FROM imports WHERE corpus = ? AND finished_at IS NOT NULL AND typeof(scheme) = 'text'`,
      name,
    ) as number | null;
    if (importId === null)
      return readScheme(select('SELECT scheme FROM corpora WHERE name = ?', name) as string | null);
    const cached = this.#schemes.get(importId) ?? {
      scheme: readScheme(select('SELECT scheme FROM imports WHERE id = ?', importId) as string),
    };
    this.#schemes.set(importId, cached);
    return cached.scheme;
  }

  /**
   * Sets the scheme, or unsets it if null. This is stored as an import of no papers, so it is listed and can be undone.
   */
  async setScheme(name: string, scheme: Scheme | null): Promise<void> {
    await this.change({ corpus: name }, async () => ({ report: {}, summary: { command: 'scheme' }, scheme }));
  }

  hasPapers(name: string): boolean {
    return !new CorpusPapers(this.#database, name).isEmpty;
  }

  /** The id of the latest finished import, or null for a corpus that has had none. */
  lastImport(name: string): number | null {
    return this.#database
      .prepare('SELECT max(id) FROM imports WHERE corpus = ? AND finished_at IS NOT NULL')
      .pluck()
      .get(name) as number | null;
  }

  /** A fingerprint that changes whenever the corpus's papers change. Decisions do not affect it. */
  papersFingerprint(name: string): string {
    const imports = this.#database
      .prepare(
        `SELECT id, finished_at, (SELECT count(*) FROM edits WHERE import_id = imports.id) FROM imports WHERE corpus = ? AND finished_at IS NOT NULL`,
      )
      .raw()
      .all(name);
    return JSON.stringify([this.createdAt(name), imports]);
  }

  /** A short hash that changes with every change to the corpus, decisions included. The corpus need not exist yet. */
  revision(name: string): string {
    const decisions = this.#database
      .prepare('SELECT count(*), max(id) FROM decisions WHERE corpus = ?')
      .raw()
      .get(name);
    return sha256(JSON.stringify([this.names().includes(name) && this.papersFingerprint(name), decisions])).slice(
      0,
      REVISION_DIGITS,
    );
  }

  papers(name: string): CorpusPapers {
    this.createdAt(name);
    return new CorpusPapers(this.#database, name);
  }

  decisions(name: string): DecisionTable {
    this.createdAt(name);
    return new DecisionTable(this.#database, name);
  }

  imports(name: string, paging: Paging): { imports: ListedImport[]; next: number | null } {
    this.createdAt(name);
    const select = this.#database.prepare<[string, number, number], { id: number; at: string; summary: string }>(
      `SELECT id, finished_at AS at, summary FROM imports
       WHERE corpus = ? AND finished_at IS NOT NULL AND id < ? ORDER BY id DESC LIMIT ?`,
    );
    const { rows, next } = readPageOfRows(
      paging,
      (below, count) => select.all(name, below, count),
      ({ id }) => id,
    );
    return {
      imports: rows.map(({ id, at, summary }) => ({ importId: id, createdAt: at, ...JSON.parse(summary) })),
      next,
    };
  }

  /** Stores decisions on papers of several corpora, in one transaction. */
  decideInEach(decisions: readonly (NewDecision & { corpus: string })[]): Promise<StoredDecision[]> {
    return this.#database.write(() =>
      decisions.flatMap((decision) => this.decisions(decision.corpus).insert([decision])),
    );
  }

  /**
   * Makes a change to a corpus as an import, holding the corpus's lock. The edits that `fill` stages take effect only
   * if `fill` succeeds and this is not a dry run. A dry run's `importId` is null. A request that repeats an idempotency
   * key gets the stored report of the first request. `alongside` runs in the transaction that finishes the import.
   */
  change<Report extends object>(
    { corpus, dryRun, idempotency }: { corpus: string; dryRun?: boolean; idempotency?: Idempotency },
    fill: (staged: StagedImport) => Promise<ImportOutcome & { report: Report; alongside?(): void }>,
  ): Promise<{ importId: number | null } & Report> {
    const requests = new RequestLog(this.#database, corpus);
    return this.#locked(corpus, async (lock) => {
      const earlier = idempotency && !dryRun && requests.answerTo<{ importId: number } & Report>(idempotency);
      if (earlier) return earlier;
      const staged = await this.#database.write(() => new StagedImport(this.#database, corpus, lock));
      const outcome = await fill(staged);
      if (dryRun) return { importId: null, ...outcome.report };
      const report = { importId: staged.id, ...outcome.report };
      await this.#database.write(() => {
        staged.finish(outcome);
        outcome.alongside?.();
        if (idempotency) requests.add(idempotency, report);
      });
      return report;
    });
  }

  /** Finds the most recent import or decision. Throws if the corpus has neither. */
  latestChange(name: string): { importId: number } | { decisionId: number } {
    const [decisionId, importId] = [this.decisions(name).latest(), this.lastImport(name)];
    const before = this.#database
      .prepare<[number | null], number>('SELECT after_decision FROM imports WHERE id = ?')
      .pluck()
      .get(importId);
    if (decisionId !== null && decisionId > (before ?? 0)) return { decisionId };
    return { importId: this.undoable(name) };
  }

  /** Checks that an import can be undone, and returns its id. The default is the latest import. */
  undoable(name: string, importId?: number): number {
    this.createdAt(name);
    const wanted = importId ?? this.lastImport(name);
    const selectImport = this.#database.prepare(
      'SELECT 1 FROM imports WHERE id = ? AND corpus = ? AND finished_at IS NOT NULL',
    );
    if (wanted !== null && selectImport.get(wanted, name)) return wanted;
    throw new PapersiftError('not_found', `The corpus "${name}" has no import ${importId ?? 'left'} to undo.`);
  }

  /** Undoes an import, by default the latest, and returns its id. Other imports' edits and all decisions are kept. */
  undo(name: string, importId?: number): Promise<number> {
    return this.#delete(name, () => {
      const undone = this.undoable(name, importId);
      this.#database.prepare('UPDATE imports SET finished_at = NULL WHERE id = ?').run(undone);
      // A duplicate comes back if the paper that was kept in its place has gone.
      this.#database
        .prepare(
          `UPDATE edits SET kind = 'patch', kept = NULL WHERE kept IS NOT NULL
           AND NOT EXISTS (SELECT 1 FROM finished_edits AS other WHERE other.paper = edits.kept AND other.kind = 'text')`,
        )
        .run();
      return undone;
    });
  }

  /** Deletes a paper permanently, with its history. */
  removePaper(name: string, id: string): Promise<void> {
    return this.#delete(name, () => {
      const papers = this.papers(name);
      // A copy that `dedupe` removed can be deleted too, and so can a paper that waits for its text.
      const paper = papers.withId(id) ?? papers.named(id);
      const numbers = paper ? [paper.number] : papers.waiting.withId(id);
      if (numbers.length === 0) throw noSuchPaper(name, id);
      for (const number of numbers) papers.erase({ number });
    });
  }

  /** Deletes a corpus. Models that were trained on it stay. */
  remove(name: string): Promise<void> {
    return this.#delete(name, () => {
      this.#database.prepare('UPDATE imports SET finished_at = NULL WHERE corpus = ?').run(name);
      this.#database.prepare('DELETE FROM decisions WHERE corpus = ?').run(name);
      // Only waiting papers without edits are deleted here. The sweep deletes the rest along with their edits.
      this.#database
        .prepare(
          'DELETE FROM papers WHERE corpus = ? AND is_waiting = 1 AND NOT EXISTS (SELECT 1 FROM edits WHERE paper = number)',
        )
        .run(name);
      new RequestLog(this.#database, name).clear();
      this.#database.prepare('DELETE FROM corpora WHERE name = ?').run(name);
    });
  }

  /**
   * Deletes the imports that killed processes left unfinished, and clears deleted text from the write-ahead log. Skips
   * any corpus that is locked.
   */
  async tidy(): Promise<void> {
    const unfinished = this.#database.prepare<[], string>(
      'SELECT DISTINCT corpus FROM imports WHERE finished_at IS NULL',
    );
    for (const corpus of unfinished.pluck().all()) {
      const lock = tryLock(this.#database, corpus);
      if (lock) await this.#sweep(corpus, lock).finally(lock.release);
    }
    if (this.#hasDeleted) this.#hasDeleted = !this.#database.truncateLog();
  }

  #delete<T>(name: string, change: () => T): Promise<T> {
    this.createdAt(name);
    return this.#locked(name, () =>
      this.#database.write(() => {
        this.createdAt(name);
        this.#hasDeleted = true;
        new RequestLog(this.#database, name).forgetQuotations();
        return change();
      }),
    );
  }

  async #locked<T>(name: string, change: (lock: CorpusLock) => Promise<T>): Promise<T> {
    const lock = await lockCorpus(this.#database, name);
    let isBusy = false;
    try {
      await this.#sweep(name, lock);
      return await change(lock);
    } catch (error) {
      isBusy = isLocked(error);
      throw error;
    } finally {
      lock.release();
      // If tidying fails, as on a full disk, the leftover rows stay invisible until a later attempt deletes them.
      if (!isBusy) await this.tidy().catch(() => {});
    }
  }

  async #sweep(name: string, lock: CorpusLock): Promise<void> {
    if (await sweepImports(this.#database, name, lock)) this.#hasDeleted = true;
  }
}
