import { type Static, Type } from '@sinclair/typebox';
import type Sqlite from 'better-sqlite3';
import { PapersiftError } from '../paper/errors.js';
import { type Database, now, write } from './database.js';
import { StagedImport, type StoredDocument, sweepImports, withdrawImport } from './imports.js';

export const Scheme = Type.Object(
  {
    multiLabel: Type.Optional(Type.Boolean({ description: 'By default, whether any paper has more than one label.' })),
    labels: Type.Array(
      Type.Object(
        { label: Type.String({ minLength: 1 }), name: Type.Optional(Type.String()) },
        { additionalProperties: false },
      ),
      { minItems: 2, description: 'The only labels that papers may have, and their display names.' },
    ),
  },
  { additionalProperties: false },
);
export type Scheme = Static<typeof Scheme>;

export const CorpusSummary = Type.Object({
  name: Type.String(),
  papers: Type.Integer(),
  unlabelled: Type.Integer({ description: 'Those of the papers that training skips.' }),
  createdAt: Type.String(),
});
export type CorpusSummary = Static<typeof CorpusSummary>;

type Row = Omit<StoredDocument, 'labels'> & { labels: string };

const PAGE_ROWS = 100;

function fromRow({ key, labels, fields }: Row): StoredDocument {
  return { key, labels: JSON.parse(labels), fields };
}

export class CorpusStore {
  readonly #database: Database;
  readonly #document: Sqlite.Statement<[string, string], Row>;

  constructor(database: Database) {
    this.#database = database;
    this.#document = database.prepare('SELECT key, labels, fields FROM current_documents WHERE corpus = ? AND key = ?');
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
        "SELECT count(*) AS papers, count(*) FILTER (WHERE labels = '[]') AS unlabelled FROM current_documents WHERE corpus = ?",
      )
      .get(name) as Pick<CorpusSummary, 'papers' | 'unlabelled'>;
    return { name, ...counts, createdAt };
  }

  /** At least its number of papers, from the index alone. */
  roughSize(name: string): number {
    return this.#database
      .prepare('SELECT count(DISTINCT key) FROM documents WHERE corpus = ?')
      .pluck()
      .get(name) as number;
  }

  /** Every label that an import gave, oldest first. */
  spellings(name: string): string[] {
    return this.#database
      .prepare<[string], string>(
        'SELECT value FROM imports, json_each(labels) WHERE corpus = ? AND finished_at IS NOT NULL ORDER BY imports.id',
      )
      .pluck()
      .all(name);
  }

  labelCounts(name: string): Record<string, number> {
    const rows = this.#database
      .prepare<[string], [string, number]>(
        'SELECT value, count(*) FROM current_documents, json_each(labels) WHERE corpus = ? GROUP BY value ORDER BY value',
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

  setScheme(name: string, scheme: Scheme): void {
    this.#database
      .prepare('INSERT INTO corpora VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET scheme = excluded.scheme')
      .run(name, JSON.stringify(scheme), now());
  }

  /** The latest finished import, or null for a corpus that has had none. */
  lastImport(name: string): number | null {
    return this.#database
      .prepare('SELECT max(id) FROM imports WHERE corpus = ? AND finished_at IS NOT NULL')
      .pluck()
      .get(name) as number | null;
  }

  /**
   * In the order of their keys, so that training does not depend on the order of import. They are read a page at a
   * time, which leaves the connection free in between.
   */
  *documents(name: string): Generator<StoredDocument> {
    const page = this.#database.prepare<[string, string], Row>(
      `SELECT key, labels, fields FROM current_documents WHERE corpus = ? AND key > ? ORDER BY key LIMIT ${PAGE_ROWS}`,
    );
    for (let rows = page.all(name, ''); rows.length > 0; rows = page.all(name, rows[rows.length - 1].key)) {
      for (const row of rows) yield fromRow(row);
    }
  }

  /** Takes a key that `documents` gave. */
  document(name: string, key: string): StoredDocument {
    const row = this.#document.get(name, key);
    if (row) return fromRow(row);
    throw new PapersiftError('conflict', `The corpus "${name}" changed while it was being read. Try again.`);
  }

  change<Report>(
    target: { corpus: string; dryRun?: boolean },
    fill: (staged: StagedImport) => Promise<Report>,
  ): Promise<{ importId: number | null } & Report> {
    return StagedImport.run(this.#database, target, fill);
  }

  /** The number of the latest import. Only that one can be undone, since a later one may build on another. */
  undoable(name: string, importId?: number): number {
    this.createdAt(name);
    const latest = this.lastImport(name);
    const known = this.#database.prepare(
      'SELECT 1 FROM imports WHERE id = ? AND corpus = ? AND finished_at IS NOT NULL',
    );
    if (latest === null || !known.get(importId ?? latest, name))
      throw new PapersiftError('not_found', `The corpus "${name}" has no import ${importId ?? 'left'} to undo.`);
    if (latest !== (importId ?? latest))
      throw new PapersiftError('conflict', `Only the latest import can be undone. Undo import ${latest} first.`);
    return latest;
  }

  async undo(name: string, importId?: number): Promise<number> {
    const undone = write(this.#database, () => {
      const latest = this.undoable(name, importId);
      withdrawImport(this.#database, latest);
      return latest;
    });
    await sweepImports(this.#database);
    return undone;
  }

  /** For good, with what it replaced. A paper with no id goes by its file's name, or else its key. */
  removeDocument(name: string, id: string): void {
    write(this.#database, () => {
      this.createdAt(name);
      const byFile = this.#database.prepare<[string, string], Row>(
        "SELECT key FROM current_documents WHERE corpus = ? AND key LIKE 'text:%' AND fields ->> 'file' = ?",
      );
      const row = this.#document.get(name, `id:${id}`) ?? this.#document.get(name, id) ?? byFile.get(name, id);
      if (!row)
        throw new PapersiftError(
          'not_found',
          `The corpus "${name}" has no paper with the id "${id}". Its export shows the ids.`,
        );
      this.#database.prepare('DELETE FROM documents WHERE corpus = ? AND key = ?').run(name, row.key);
    });
  }

  /** Models that were trained on it stay. */
  async remove(name: string): Promise<void> {
    write(this.#database, () => {
      this.createdAt(name);
      const imports = this.#database.prepare<[string], number>('SELECT id FROM imports WHERE corpus = ?').pluck();
      for (const id of imports.all(name)) withdrawImport(this.#database, id);
      this.#database.prepare('DELETE FROM corpora WHERE name = ?').run(name);
    });
    await sweepImports(this.#database);
  }
}
