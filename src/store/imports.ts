// Every change to a corpus is an import, which can be undone.
import { setImmediate } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { PapersiftError } from '../paper/errors.js';
import { type Database, now, write } from './database.js';

export interface StoredDocument {
  /** What makes two rows the same paper. */
  key: string;
  labels: string[];
  /** JSON. */
  fields: string;
}

/** How long a step holds the write lock and the event loop. */
const STEP_MS = 20;
const ROWS_PER_DELETE = 500;
/** An unfinished import that has been silent for this long lost its process. */
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

/** Takes an import out of its corpus at once. `sweepImports` then frees its room. */
export function withdrawImport(database: Database, id: number): void {
  database.prepare("UPDATE imports SET finished_at = NULL, touched_at = '' WHERE id = ?").run(id);
}

/** Deletes the imports that were withdrawn or abandoned, in steps that keep nobody waiting. */
export async function sweepImports(database: Database): Promise<void> {
  const dead = database
    .prepare<[string], number>('SELECT id FROM imports WHERE finished_at IS NULL AND touched_at < ?')
    .pluck()
    .all(new Date(Date.now() - ABANDONED_AFTER_MS).toISOString());
  const some = database.prepare(
    'DELETE FROM documents WHERE rowid IN (SELECT rowid FROM documents WHERE import_id = ? LIMIT ?)',
  );
  for (const id of dead) {
    withdrawImport(database, id);
    while (some.run(id, ROWS_PER_DELETE).changes > 0) await setImmediate();
    database.prepare('DELETE FROM imports WHERE id = ?').run(id);
  }
}

/** An import under way. It writes in short transactions, and nobody sees its rows until it finishes. */
export class StagedImport {
  readonly id: number;
  readonly #database: Database;
  readonly #corpus: string;
  readonly #labels = new Set<string>();
  readonly #find: Sqlite.Statement<[string, string, number], { labels: string | null; fields: string }>;
  readonly #put: Sqlite.Statement;

  private constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
    this.id = Number(
      database.prepare('INSERT INTO imports (corpus, touched_at) VALUES (?, ?)').run(corpus, now()).lastInsertRowid,
    );
    this.#find = database.prepare(
      `SELECT documents.labels, fields FROM documents CROSS JOIN imports ON imports.id = import_id
       WHERE documents.corpus = ? AND key = ? AND (finished_at IS NOT NULL OR import_id = ?) ORDER BY import_id DESC LIMIT 1`,
    );
    this.#put = database.prepare('INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?)');
  }

  /** What `fill` stages counts only if it returns and this is no dry run. */
  static async run<Report>(
    database: Database,
    { corpus, dryRun }: { corpus: string; dryRun?: boolean },
    fill: (staged: StagedImport) => Promise<Report>,
  ): Promise<{ importId: number | null } & Report> {
    await sweepImports(database);
    const staged = new StagedImport(database, corpus);
    try {
      const report = await fill(staged);
      if (dryRun) await staged.#discard();
      else staged.#finish();
      return { importId: dryRun ? null : staged.id, ...report };
    } catch (error) {
      // On a full disk this may fail too. The rows stay unseen, and a later sweep takes them.
      await staged.#discard().catch(() => {});
      throw error;
    }
  }

  /** The paper with this key, as the corpus and this import's rows so far have it. */
  find(key: string): StoredDocument | undefined {
    const row = this.#find.get(this.#corpus, key, this.id);
    return row?.labels ? { key, labels: JSON.parse(row.labels), fields: row.fields } : undefined;
  }

  put({ key, labels, fields }: StoredDocument): void {
    for (const label of labels) this.#labels.add(label);
    this.#put.run(this.id, this.#corpus, key, JSON.stringify(labels), fields);
  }

  remove(key: string): void {
    this.#put.run(this.id, this.#corpus, key, null, '{}');
  }

  /** Calls `stage` for each item, a few in each transaction. */
  async each<Item>(items: Iterable<Item>, stage: (item: Item) => void): Promise<void> {
    const iterator = items[Symbol.iterator]();
    for (let next = iterator.next(); !next.done; await setImmediate()) {
      // Nothing is acknowledged before the last transaction, whose wait for the disk covers these too.
      this.#database.pragma('synchronous = NORMAL');
      try {
        this.#step(() => {
          const deadline = performance.now() + STEP_MS;
          for (; !next.done && performance.now() < deadline; next = iterator.next()) stage(next.value);
        });
      } finally {
        this.#database.pragma('synchronous = FULL');
      }
    }
  }

  /** Changes some labels in the rows that are staged. */
  async respell(spellings: ReadonlyMap<string, string>): Promise<void> {
    const keys = this.#database
      .prepare<[number, string], string>(
        `SELECT DISTINCT documents.key FROM documents, json_each(labels)
         WHERE import_id = ? AND value IN (SELECT value FROM json_each(?))`,
      )
      .pluck();
    if (spellings.size === 0) return;
    for (const label of spellings.keys()) this.#labels.delete(label);
    await this.each(keys.all(this.id, JSON.stringify([...spellings.keys()])), (key) => {
      const document = this.find(key) as StoredDocument;
      this.put({ ...document, labels: document.labels.map((label) => spellings.get(label) ?? label).sort() });
    });
  }

  #step(change: () => void): void {
    write(this.#database, () => {
      const touch = this.#database.prepare("UPDATE imports SET touched_at = ? WHERE id = ? AND touched_at != ''");
      if (touch.run(now(), this.id).changes === 0) {
        const detail = `The corpus "${this.#corpus}" was deleted during the import. Import the file again.`;
        throw new PapersiftError('conflict', detail);
      }
      change();
    });
  }

  #finish(): void {
    this.#step(() => {
      this.#database.prepare('INSERT OR IGNORE INTO corpora (name, created_at) VALUES (?, ?)').run(this.#corpus, now());
      this.#database
        .prepare('UPDATE imports SET finished_at = ?, labels = ? WHERE id = ?')
        .run(now(), JSON.stringify([...this.#labels]), this.id);
    });
  }

  async #discard(): Promise<void> {
    withdrawImport(this.#database, this.id);
    await sweepImports(this.#database);
  }
}
