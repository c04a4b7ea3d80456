import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { type Static, Type } from '@sinclair/typebox';
import { isLocked, PapersiftError } from '../../core/paper/errors.js';
import type { Scheme } from '../../core/records/scheme.js';
import { type CorpusLock, lockCorpus, tryLock } from './corpus-lock.js';
import { type Database, IN_MEMORY, now } from './database.js';
import { DecisionTable, noSuchPaper } from './decisions.js';
import { ImportSummary, StagedImport, sweepImports } from './imports.js';
import { type Paging, pageOf } from './paging.js';
import { PaperTable } from './papers.js';

export const CorpusSummary = Type.Object({
  name: Type.String(),
  papers: Type.Integer(),
  unlabelled: Type.Integer({ description: 'Those of the papers that training skips.' }),
  createdAt: Type.String(),
});
export type CorpusSummary = Static<typeof CorpusSummary>;

export const ListedImport = Type.Object({
  importId: Type.Integer(),
  createdAt: Type.String(),
  ...ImportSummary.properties,
});
export type ListedImport = Static<typeof ListedImport>;

export class CorpusStore {
  readonly #database: Database;
  /** Whether the database's log may hold deleted text, as it may after a crash. */
  #hasDeleted = true;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Where an import may keep a temporary file of its own size. */
  get scratchFolder(): string {
    return this.#database.path === IN_MEMORY ? tmpdir() : dirname(this.#database.path);
  }

  /** The corpora as they are now, whatever changes until `close` is called. */
  snapshot(): { corpora: CorpusStore; close(): void } {
    if (this.#database.path === IN_MEMORY) return { corpora: this, close(): void {} };
    const database = this.#database.snapshot();
    return { corpora: new CorpusStore(database), close: () => database.close() };
  }

  list(): CorpusSummary[] {
    return this.names().map((name) => this.summary(name));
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

  summary(name: string): CorpusSummary {
    const createdAt = this.createdAt(name);
    const counts = this.#database
      .prepare(
        "SELECT count(*) AS papers, count(*) FILTER (WHERE labels = '[]') AS unlabelled FROM current_papers WHERE corpus = ?",
      )
      .get(name) as Pick<CorpusSummary, 'papers' | 'unlabelled'>;
    return { name, ...counts, createdAt };
  }

  /** An upper bound on the corpus's number of papers, read from the index alone. */
  roughSize(name: string): number {
    return this.#database.prepare('SELECT count(*) FROM papers WHERE corpus = ?').pluck().get(name) as number;
  }

  /** Every label that an import or a decision gave, oldest first. */
  spellings(name: string): string[] {
    return [
      'SELECT value FROM imports, json_each(labels) WHERE corpus = ? AND finished_at IS NOT NULL ORDER BY imports.id',
      'SELECT DISTINCT value FROM decisions, json_each(labels) WHERE corpus = ?',
    ].flatMap((sql) => this.#database.prepare<[string], string>(sql).pluck().all(name));
  }

  labelCounts(name: string): Record<string, number> {
    const rows = this.#database
      .prepare<[string], [string, number]>(
        'SELECT value, count(*) FROM current_papers, json_each(labels) WHERE corpus = ? GROUP BY value ORDER BY value',
      )
      .raw()
      .all(name);
    return Object.fromEntries(rows);
  }

  scheme(name: string): Scheme | null {
    const json = this.#database
      .prepare<[string], string | null>('SELECT scheme FROM corpora WHERE name = ?')
      .pluck()
      .get(name);
    return json ? JSON.parse(json) : null;
  }

  async setScheme(name: string, scheme: Scheme): Promise<void> {
    await this.#database.write(() =>
      this.#database
        .prepare('INSERT INTO corpora VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET scheme = excluded.scheme')
        .run(name, JSON.stringify(scheme), now()),
    );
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

  /** What `fill` stages counts only if it returns and this is no dry run. A dry run has no number. */
  change<Report extends object>(
    { corpus, dryRun }: { corpus: string; dryRun?: boolean },
    fill: (staged: StagedImport) => Promise<{ report: Report; summary: Omit<ImportSummary, 'papers'> }>,
  ): Promise<{ importId: number | null } & Report> {
    return this.#locked(corpus, async (lock) => {
      const staged = await this.#database.write(() => new StagedImport(this.#database, corpus, lock));
      const { report, summary } = await fill(staged);
      if (!dryRun) await staged.finish(summary);
      return { importId: dryRun ? null : staged.id, ...report };
    });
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
      // A copy that `dedupe` removed can be deleted too.
      const paper = papers.withId(id) ?? papers.named(id);
      if (!paper) throw noSuchPaper(name, id);
      papers.erase(paper);
    });
  }

  /** Deletes a corpus. Models that were trained on it stay. */
  remove(name: string): Promise<void> {
    return this.#delete(name, () => {
      this.#database.prepare('UPDATE imports SET finished_at = NULL WHERE corpus = ?').run(name);
      this.#database.prepare('DELETE FROM decisions WHERE corpus = ?').run(name);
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
