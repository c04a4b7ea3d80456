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
import { ImportSummary, type Outcome, StagedImport, sweepImports } from './imports.js';
import { countLabels, type LabelCounts } from './label-counts.js';
import { type Paging, pageOf } from './paging.js';
import { PaperTable } from './papers.js';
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
  /** By the import that set each, whose number is never used again. A large one takes a second to parse. */
  readonly #schemes: LRUCache<number, { scheme: Scheme | null }>;
  /** Whether the database's log may hold deleted text, as it may after a crash. */
  #hasDeleted = true;

  /** `earlier` is a store of the same database, whose parsed schemes this one takes over. */
  constructor(database: Database, earlier?: CorpusStore) {
    this.#schemes = earlier ? earlier.#schemes : new LRUCache({ max: 4 });
    this.#database = database;
  }

  /** Where an import may keep a temporary file of its own size. */
  get scratchFolder(): string {
    return this.#database.path === IN_MEMORY ? tmpdir() : dirname(this.#database.path);
  }

  /** The corpora as they are now, whatever changes until `close` is called. */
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

  /** Throws if there is no such corpus. */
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

  /** Every label that an import or a decision gave, oldest first. */
  spellings(name: string): string[] {
    return [
      'SELECT value FROM imports, json_each(labels) WHERE corpus = ? AND finished_at IS NOT NULL ORDER BY imports.id',
      'SELECT DISTINCT value FROM decisions, json_each(labels) WHERE corpus = ?',
      'SELECT DISTINCT value FROM decisions, json_each(lacks) WHERE corpus = ?',
    ].flatMap((sql) => this.#database.prepare<[string], string>(sql).pluck().all(name));
  }

  /** That of the latest import that set one. Format 2 kept a scheme with its corpus. Callers share it, and never change it. */
  scheme(name: string): Scheme | null {
    const select = (sql: string, key: string | number): unknown => this.#database.prepare(sql).pluck().get(key);
    const importId = select(
      `SELECT max(id) FROM imports WHERE corpus = ? AND finished_at IS NOT NULL AND typeof(scheme) = 'text'`,
      name,
    ) as number | null;
    if (importId === null)
      return readScheme(select('SELECT scheme FROM corpora WHERE name = ?', name) as string | null);
    const known = this.#schemes.get(importId) ?? {
      scheme: readScheme(select('SELECT scheme FROM imports WHERE id = ?', importId) as string),
    };
    this.#schemes.set(importId, known);
    return known.scheme;
  }

  /** It is an import of no papers, so it shows in the history and can be undone. Null unsets the scheme. */
  async setScheme(name: string, scheme: Scheme | null): Promise<void> {
    await this.change({ corpus: name }, async () => ({ report: {}, summary: { command: 'scheme' }, scheme }));
  }

  hasPapers(name: string): boolean {
    return !new PaperTable(this.#database, name).isEmpty;
  }

  /** The latest finished import, or null for a corpus that has had none. */
  lastImport(name: string): number | null {
    return this.#database
      .prepare('SELECT max(id) FROM imports WHERE corpus = ? AND finished_at IS NOT NULL')
      .pluck()
      .get(name) as number | null;
  }

  /** A text that changes whenever the corpus's papers do, and that no decision changes. */
  stateOfPapers(name: string): string {
    const imports = this.#database
      .prepare(
        `SELECT id, finished_at, (SELECT count(*) FROM edits WHERE import_id = imports.id) FROM imports WHERE corpus = ? AND finished_at IS NOT NULL`,
      )
      .raw()
      .all(name);
    return JSON.stringify([this.createdAt(name), imports]);
  }

  /** A short text that changes with every change to the corpus, which need not exist yet. */
  revision(name: string): string {
    const decisions = this.#database
      .prepare('SELECT count(*), max(id) FROM decisions WHERE corpus = ?')
      .raw()
      .get(name);
    return sha256(JSON.stringify([this.names().includes(name) && this.stateOfPapers(name), decisions])).slice(
      0,
      REVISION_DIGITS,
    );
  }

  papers(name: string): PaperTable {
    this.createdAt(name);
    return new PaperTable(this.#database, name);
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
    const { rows, next } = pageOf(
      paging,
      (below, count) => select.all(name, below, count),
      ({ id }) => id,
    );
    return {
      imports: rows.map(({ id, at, summary }) => ({ importId: id, createdAt: at, ...JSON.parse(summary) })),
      next,
    };
  }

  /** Decisions on papers of several corpora, all stored or none. */
  decideInEach(decisions: readonly (NewDecision & { corpus: string })[]): Promise<StoredDecision[]> {
    return this.#database.write(() =>
      decisions.flatMap((decision) => this.decisions(decision.corpus).insert([decision])),
    );
  }

  /**
   * What `fill` stages counts only if it returns and this is no dry run. A dry run has no number. A request that was
   * stored before gets the report that it got then, and `alongside` runs in the transaction that makes the change count.
   */
  change<Report extends object>(
    { corpus, dryRun, idempotency }: { corpus: string; dryRun?: boolean; idempotency?: Idempotency },
    fill: (staged: StagedImport) => Promise<Outcome & { report: Report; alongside?(): void }>,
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

  /** The import or the decision that came last. It throws if there is neither. */
  latestChange(name: string): { importId: number } | { decisionId: number } {
    const [decisionId, importId] = [this.decisions(name).latest(), this.lastImport(name)];
    const before = this.#database
      .prepare<[number | null], number>('SELECT after_decision FROM imports WHERE id = ?')
      .pluck()
      .get(importId);
    if (decisionId !== null && decisionId > (before ?? 0)) return { decisionId };
    return { importId: this.undoable(name) };
  }

  /** The number of an import that can be undone, by default the latest. */
  undoable(name: string, importId?: number): number {
    this.createdAt(name);
    const wanted = importId ?? this.lastImport(name);
    const known = this.#database.prepare(
      'SELECT 1 FROM imports WHERE id = ? AND corpus = ? AND finished_at IS NOT NULL',
    );
    if (wanted !== null && known.get(wanted, name)) return wanted;
    throw new PapersiftError('not_found', `The corpus "${name}" has no import ${importId ?? 'left'} to undo.`);
  }

  /** What the other imports and the decisions said stays. */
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
      // The other papers go with their edits.
      this.#database
        .prepare(
          'DELETE FROM papers WHERE corpus = ? AND is_waiting = 1 AND NOT EXISTS (SELECT 1 FROM edits WHERE paper = number)',
        )
        .run(name);
      new RequestLog(this.#database, name).clear();
      this.#database.prepare('DELETE FROM corpora WHERE name = ?').run(name);
    });
  }

  /** Deletes what killed processes left, and clears deleted text from the log. It waits for no corpus. */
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
      // If this fails, as on a full disk, what is left stays unseen until a later try.
      if (!isBusy) await this.tidy().catch(() => {});
    }
  }

  async #sweep(name: string, lock: CorpusLock): Promise<void> {
    if (await sweepImports(this.#database, name, lock)) this.#hasDeleted = true;
  }
}
