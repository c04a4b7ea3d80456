import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import type { Card, Model } from '../learn/model.js';
import { PapersiftError } from '../paper/errors.js';
import { type Database, now, write } from './database.js';
import { decodeModel, type ModelFile, statedCard, statedDigest } from './model-file.js';

export const ORIGINS = ['shipped', 'trained', 'imported'] as const;

export interface Lineage {
  origin: (typeof ORIGINS)[number];
  /** The version that was active when this one was trained. */
  parent: number | null;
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
  /** Counts what this store itself has changed. */
  changes = 0;
  readonly #database: Database;
  readonly #find: Sqlite.Statement<[string, number | null], VersionKey>;

  constructor(database: Database) {
    this.#database = database;
    this.#find = database.prepare(
      `SELECT name, version, digest FROM models JOIN versions ON model = name
       WHERE name = ? AND version = coalesce(?, active_version)`,
    );
  }

  /** A version of a model, by default the active one. */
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
    return this.#database
      .prepare<[], string>('SELECT name FROM models WHERE active_version ORDER BY name')
      .pluck()
      .all();
  }

  /** Oldest first, and none for a model that does not exist. */
  versions(name: string): StoredVersion[] {
    return this.#database
      .prepare<[string], Omit<StoredVersion, 'card' | 'active'> & { card: string; active: number }>(
        `SELECT name, version, digest, origin, parent, card, created_at AS createdAt,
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
    const file = this.#database
      .prepare<[string], Buffer>('SELECT file FROM model_files WHERE digest = ?')
      .pluck()
      .get(digest);
    if (!file)
      throw new PapersiftError('not_found', 'The model version has been deleted. Ask again with one that is there.');
    return file;
  }

  load(digest: string): Model {
    return decodeModel(this.file(digest));
  }

  /** Hashes of what a version was trained on. Empty for one that was trained elsewhere. */
  seen(name: string, version: number): Int32Array {
    const bytes = this.#database
      .prepare<[string, number], Buffer | null>('SELECT seen FROM versions WHERE model = ? AND version = ?')
      .pluck()
      .get(name, version);
    return new Int32Array(new Uint8Array(bytes ?? []).buffer);
  }

  /** Stores a new version and returns its number. It is active only if it is the model's first. */
  add(
    name: string,
    { digest, card, bytes }: ModelFile,
    { origin, parent, seen }: Lineage & { seen?: Int32Array },
  ): number {
    return this.#write(() => {
      const version = this.#database
        .prepare(
          `INSERT INTO models VALUES (?, 1, 1, ?)
           ON CONFLICT DO UPDATE SET last_version = last_version + 1, active_version = coalesce(active_version, last_version + 1)
           RETURNING last_version`,
        )
        .pluck()
        .get(name, Number(origin !== 'shipped')) as number;
      this.#database.prepare('INSERT OR IGNORE INTO model_files VALUES (?, ?)').run(digest, bytes);
      this.#database
        .prepare('INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
        .run(
          name,
          version,
          digest,
          origin,
          parent,
          JSON.stringify(card),
          now(),
          seen ? Buffer.from(seen.buffer, seen.byteOffset, seen.byteLength) : null,
        );
      return version;
    });
  }

  /** An inactive version, or with no number a user's whole model. */
  remove(name: string, version: number | null = null): void {
    this.#write(() => {
      const active = this.find(name).version;
      if (version !== null && this.find(name, version).version === active)
        throw new PapersiftError('conflict', `Version ${version} of "${name}" is active. Activate another first.`);
      if (version === null && this.#database.prepare('SELECT 1 FROM shipped WHERE model = ?').get(name))
        throw new PapersiftError(
          'conflict',
          `The model "${name}" ships with papersift. Delete its inactive versions instead.`,
        );
      this.#database
        .prepare('DELETE FROM versions WHERE model = ? AND version = coalesce(?, version)')
        .run(name, version);
      if (version === null) this.#database.prepare('UPDATE models SET active_version = NULL WHERE name = ?').run(name);
      this.#database.exec('DELETE FROM model_files WHERE digest NOT IN (SELECT digest FROM versions)');
    });
  }

  activate(name: string, version: number): void {
    this.#write(() => {
      this.find(name, version);
      this.#database.prepare('UPDATE models SET active_version = ?, chosen = 1 WHERE name = ?').run(version, name);
    });
  }

  /**
   * Copies in the shipped files that are new to this database, so that a version outlives the release that brought it.
   * One becomes active unless somebody chose another.
   */
  installShipped(folder: string): void {
    const has = this.#database.prepare('SELECT 1 FROM shipped WHERE model = ? AND digest = ?');
    for (const file of readdirSync(folder).filter((it) => it.endsWith('.sqlite'))) {
      const name = basename(file, '.sqlite');
      const digest = statedDigest(join(folder, file));
      if (has.get(name, digest)) continue;
      const bytes = readFileSync(join(folder, file));
      const card = statedCard(join(folder, file));
      this.#write(() => {
        if (has.get(name, digest)) return;
        const version = this.add(name, { digest, card, bytes }, { origin: 'shipped', parent: null });
        this.#database.prepare('INSERT INTO shipped VALUES (?, ?)').run(name, digest);
        this.#database.prepare('UPDATE models SET active_version = ? WHERE name = ? AND NOT chosen').run(version, name);
      });
    }
  }

  #write<T>(change: () => T): T {
    this.changes++;
    return write(this.#database, change);
  }
}
