import { setImmediate } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { PapersiftError } from '../paper/errors.js';
import type { StoredDocument } from './corpora.js';
import { type Database, now, write } from './database.js';

const ROWS_PER_DELETE = 2000;
/** An unfinished import that has been silent for this long lost its process. */
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

/** An import under way. It writes in short transactions, and nobody sees its rows until it finishes. */
export class StagedImport {
  readonly id: number;
  readonly #database: Database;
  readonly #corpus: string;
  readonly #find: Sqlite.Statement<[string, string, number], { labels: string; fields: string }>;
  readonly #put: Sqlite.Statement;

  constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
    this.id = Number(
      database.prepare('INSERT INTO imports (corpus, touched_at) VALUES (?, ?)').run(corpus, now()).lastInsertRowid,
    );
    this.#find = database.prepare(
      `SELECT labels, fields FROM documents CROSS JOIN imports ON imports.id = import_id
       WHERE documents.corpus = ? AND key = ? AND (finished_at IS NOT NULL OR import_id = ?) ORDER BY import_id DESC LIMIT 1`,
    );
    this.#put = database.prepare('INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?)');
  }

  /** The paper with this key, as the corpus and this import's rows so far have it. */
  find(key: string): StoredDocument | undefined {
    const row = this.#find.get(this.#corpus, key, this.id);
    return row && { key, labels: JSON.parse(row.labels), fields: row.fields };
  }

  put({ key, labels, fields }: StoredDocument): void {
    this.#put.run(this.id, this.#corpus, key, JSON.stringify(labels), fields);
  }

  /** Runs some calls of `put` as one transaction. */
  step(change: () => void): void {
    write(this.#database, () => {
      if (this.#database.prepare('UPDATE imports SET touched_at = ? WHERE id = ?').run(now(), this.id).changes === 0) {
        throw new PapersiftError(
          'conflict',
          `The corpus "${this.#corpus}" was deleted during the import. Import the file again.`,
        );
      }
      change();
    });
  }

  finish(): void {
    this.step(() => {
      this.#database.prepare('INSERT OR IGNORE INTO corpora (name, created_at) VALUES (?, ?)').run(this.#corpus, now());
      this.#database.prepare('UPDATE imports SET finished_at = ? WHERE id = ?').run(now(), this.id);
    });
  }

  async discard(): Promise<void> {
    const some = this.#database.prepare(
      'DELETE FROM documents WHERE rowid IN (SELECT rowid FROM documents WHERE import_id = ? LIMIT ?)',
    );
    while (some.run(this.id, ROWS_PER_DELETE).changes > 0) await setImmediate();
    this.#database.prepare('DELETE FROM imports WHERE id = ?').run(this.id);
  }
}

export function removeAbandonedImports(database: Database): void {
  const abandoned = database
    .prepare<[string], number>('SELECT id FROM imports WHERE finished_at IS NULL AND touched_at < ?')
    .pluck()
    .all(new Date(Date.now() - ABANDONED_AFTER_MS).toISOString());
  for (const id of abandoned) database.prepare('DELETE FROM imports WHERE id = ?').run(id);
}
