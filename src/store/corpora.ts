import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../paper/errors.js';
import { type Database, now, write } from './database.js';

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

export const CorpusSummary = Type.Object({ name: Type.String(), papers: Type.Integer(), createdAt: Type.String() });
export type CorpusSummary = Static<typeof CorpusSummary>;

export interface StoredDocument {
  /** What makes two rows the same paper. */
  key: string;
  labels: string[];
  /** JSON. */
  fields: string;
}

type Row<T> = Omit<T, 'labels'> & { labels: string };

export class CorpusStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(): CorpusSummary[] {
    return this.names().map((name) => this.summary(name));
  }

  names(): string[] {
    return this.#database.prepare<[], string>('SELECT name FROM corpora ORDER BY name').pluck().all();
  }

  summary(name: string): CorpusSummary {
    const summary = this.#database
      .prepare<[string], CorpusSummary>(
        `SELECT name, (SELECT count(DISTINCT key) FROM finished_documents WHERE corpus = name) AS papers, created_at AS createdAt
         FROM corpora WHERE name = ?`,
      )
      .get(name);
    if (!summary)
      throw new PapersiftError('not_found', `There is no corpus "${name}". GET /corpora lists those that there are.`);
    return summary;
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

  /** In the order of their keys, so that training does not depend on the order of import. */
  *documents(name: string): Generator<StoredDocument & { firstImport: number }> {
    const rows = this.#database
      .prepare<[string], Row<StoredDocument & { firstImport: number }>>(
        `SELECT key, labels, fields,
           (SELECT min(import_id) FROM finished_documents WHERE corpus = paper.corpus AND key = paper.key) AS firstImport
         FROM current_documents AS paper WHERE corpus = ? ORDER BY key`,
      )
      .iterate(name);
    for (const row of rows) yield { ...row, labels: JSON.parse(row.labels) };
  }

  /** Models that were trained on it stay. */
  remove(name: string): void {
    write(this.#database, () => {
      this.summary(name);
      this.#database.prepare('DELETE FROM imports WHERE corpus = ?').run(name);
      this.#database.prepare('DELETE FROM corpora WHERE name = ?').run(name);
    });
  }
}
