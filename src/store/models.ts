import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import type { Card, Model } from '../learn/model.js';
import { PapersiftError } from '../paper/errors.js';
import { type Database, now, write } from './database.js';
import { decodeModel, type ModelFile, statedDigest } from './model-file.js';

export const ORIGINS = ['shipped', 'trained', 'imported'] as const;

export interface Lineage {
  origin: (typeof ORIGINS)[number];
  /** The version that was active when this one was trained. */
  parent: number | null;
  /** What it was trained on: this corpus, up to this import. */
  corpus: string | null;
  lastImport: number | null;
}

export interface VersionKey {
  name: string;
  version: number;
  digest: string;
}

export interface StoredVersion extends VersionKey, Lineage {
  active: boolean;
  card: Card;
  createdAt: string;
}

export class ModelStore {
  readonly #database: Database;
  readonly #find: Sqlite.Statement<[string, number | null], VersionKey>;

  constructor(database: Database) {
    this.#database = database;
    this.#find = database.prepare(
      `SELECT name, version, digest FROM models JOIN versions ON model = name
       WHERE name = ? AND version = coalesce(?, active_version)`,
    );
  }

  /** A version of a model, by default the active one. Every request asks, so that it sees another process's changes. */
  find(name: string, version: number | null = null): VersionKey {
    const found = this.#find.get(name, version);
    if (found) return found;
    const versions = this.versions(name).map((it) => it.version);
    throw new PapersiftError(
      'not_found',
      versions.length > 0
        ? `The model "${name}" has no version ${version}. Its versions are ${versions.join(', ')}.`
        : `There is no model "${name}". The models are ${this.names().join(', ')}. To make one, import a corpus and retrain.`,
    );
  }

  names(): string[] {
    return this.#database.prepare<[], string>('SELECT name FROM models ORDER BY name').pluck().all();
  }

  /** Oldest first, and none for a model that does not exist. */
  versions(name: string): StoredVersion[] {
    return this.#database
      .prepare<[string], Omit<StoredVersion, 'card' | 'active'> & { card: string; active: number }>(
        `SELECT name, version, digest, origin, parent, corpus, last_import AS lastImport, card, created_at AS createdAt,
           version = active_version AS active
         FROM models JOIN versions ON model = name WHERE name = ? ORDER BY version`,
      )
      .all(name)
      .map((row) => ({ ...row, active: row.active === 1, card: JSON.parse(row.card) }));
  }

  active(name: string): StoredVersion | undefined {
    return this.versions(name).find(({ active }) => active);
  }

  file(digest: string): Buffer {
    return this.#database.prepare('SELECT file FROM model_files WHERE digest = ?').pluck().get(digest) as Buffer;
  }

  load(digest: string): Model {
    return decodeModel(this.file(digest));
  }

  /** Stores a new version and returns its number. It is active only if it is the model's first. */
  add(name: string, { digest, card, bytes }: ModelFile, { origin, parent, corpus, lastImport }: Lineage): number {
    return write(this.#database, () => {
      const version = this.#database
        .prepare(
          `INSERT INTO models (name, last_version, active_version) VALUES (?, 1, 1)
           ON CONFLICT DO UPDATE SET last_version = last_version + 1 RETURNING last_version`,
        )
        .pluck()
        .get(name) as number;
      this.#database.prepare('INSERT OR IGNORE INTO model_files VALUES (?, ?)').run(digest, bytes);
      this.#database
        .prepare('INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)')
        .run(name, version, digest, origin, parent, JSON.stringify(card), corpus, lastImport, now());
      return version;
    });
  }

  activate(name: string, version: number): void {
    write(this.#database, () => {
      this.find(name, version);
      this.#database.prepare('UPDATE models SET active_version = ?, chosen = 1 WHERE name = ?').run(version, name);
    });
  }

  /**
   * Copies in the shipped files that are new to this database, so that a version outlives the release that brought it.
   * One becomes active unless somebody chose another.
   */
  installShipped(folder: string): void {
    const has = this.#database.prepare('SELECT 1 FROM versions WHERE model = ? AND digest = ?');
    for (const file of readdirSync(folder).filter((it) => it.endsWith('.sqlite'))) {
      const name = basename(file, '.sqlite');
      const digest = statedDigest(join(folder, file));
      if (has.get(name, digest)) continue;
      const bytes = readFileSync(join(folder, file));
      const { card } = decodeModel(bytes);
      write(this.#database, () => {
        if (has.get(name, digest)) return;
        const version = this.add(
          name,
          { digest, card, bytes },
          { origin: 'shipped', parent: null, corpus: null, lastImport: null },
        );
        this.#database.prepare('UPDATE models SET active_version = ? WHERE name = ? AND NOT chosen').run(version, name);
      });
    }
  }
}
