import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { VersionKey } from '../../core/analyze/question.js';
import type { HeldOutRecord } from '../../core/learn/gate/held-out.js';
import type { Card, Model } from '../../core/learn/scoring/model.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { viewAsBuffer } from '../../core/paper/typed-json.js';
import { type Database, IN_MEMORY, now } from './database.js';
import { decodeLearned, decodeModel, type ModelFile, statedCard, statedDigest } from './model-file.js';
import { shippedPath } from './shipped.js';

export const ORIGINS = ['shipped', 'trained', 'imported'] as const;

export interface Lineage {
  origin: (typeof ORIGINS)[number];
  /** The version that was active when this one was trained. */
  parent: number | null;
}

/** One corpus that a version learned from, either from scratch or as corrections on top of a base model. */
export interface TrainingStep {
  corpus: string;
  from: 'scratch' | 'base';
}

/** What training stores besides the model file. It describes the corpus's papers, so it never leaves this database. */
export interface TrainingRecord {
  steps: TrainingStep[];
  /** Hashes of the ids and texts of the papers that the version was trained on. */
  seen: Int32Array;
  /** A `HeldOutRecord`, encoded by `encodeLearned`. */
  heldOut: Uint8Array | null;
}

export interface StoredVersion extends VersionKey, Lineage {
  active: boolean;
  /** The brief card, which may not list all the labels. See `wholeCard`. */
  card: Card;
  createdAt: string;
}

/** SQL condition for a model file that no version uses and that no queued or running job refers to. */
const UNUSED_FILE = `digest NOT IN (SELECT digest FROM versions)
  AND NOT EXISTS (SELECT 1 FROM jobs WHERE state IN ('queued', 'running') AND instr(request, model_files.digest))`;

function isDamage(error: unknown): boolean {
  return /^(?:invalid_model|SQLITE_CORRUPT)/.test(String((error as { code?: unknown }).code));
}

export class ModelStore {
  /** Counts the changes made through this object, so that caches can tell when they are stale. */
  changes = 0;
  readonly #database: Database;
  readonly #wholeCards = new LRUCache<string, Card>({ max: 2 });

  constructor(database: Database) {
    this.#database = database;
  }

  /** A version of a model, by default the active one. */
  find(name: string, version: number | null = null): VersionKey {
    const found = this.#database
      .prepare<[string, number | null], VersionKey>(
        `SELECT name, version, digest, origin FROM models JOIN versions ON model = name
         WHERE name = ? AND version = coalesce(?, active_version)`,
      )
      .get(name, version);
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

  /** Lists a model's versions, oldest first. The list is empty if the model does not exist. */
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

  /** A version with its card, by default the active one. */
  version(name: string, version: number | null = null): StoredVersion {
    const found = this.find(name, version);
    return this.versions(name).find((it) => it.version === found.version) as StoredVersion;
  }

  active(name: string): StoredVersion | undefined {
    return this.versions(name).find(({ active }) => active);
  }

  /** A version's card with all its labels. If the model file is damaged, returns the brief card from the database. */
  wholeCard({ digest, card }: StoredVersion): Card {
    if (card.labelCount === undefined) return card;
    try {
      if (!this.#wholeCards.has(digest)) this.#wholeCards.set(digest, statedCard(this.file(digest)));
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
    return this.#wholeCards.get(digest) ?? card;
  }

  /**
   * Reads a model file, from the package if this release ships it. The database's copy of a shipped file is only for
   * later releases that do not ship it.
   */
  file(digest: string): Buffer {
    const path = shippedPath(digest);
    if (path) return readFileSync(path);
    const file = this.#database
      .prepare<[string], Buffer>('SELECT file FROM model_files WHERE digest = ?')
      .pluck()
      .get(digest);
    if (!file)
      throw new PapersiftError('not_found', 'The model version has been deleted. Ask again with one that is there.');
    return file;
  }

  load({ name, version, digest }: VersionKey): Model {
    try {
      return decodeModel(this.file(digest));
    } catch (error) {
      if (!isDamage(error)) throw error;
      const detail = `The stored model ${name}@${version} is damaged. Activate another version, import its file again, or train it again from scratch.`;
      throw new PapersiftError('invalid_model', detail, { cause: error });
    }
  }

  /** The corpora that a version learned from. Empty for a version that was trained elsewhere. */
  steps(name: string, version: number): TrainingStep[] {
    const steps = this.#database
      .prepare<[string, number], string>('SELECT steps FROM trainings WHERE model = ? AND version = ?')
      .pluck()
      .get(name, version);
    return JSON.parse(steps ?? '[]');
  }

  heldOut(name: string, version: number): HeldOutRecord | undefined {
    const bytes = this.#database
      .prepare<[string, number], Buffer | null>('SELECT held_out FROM trainings WHERE model = ? AND version = ?')
      .pluck()
      .get(name, version);
    return bytes ? (decodeLearned(bytes) as HeldOutRecord) : undefined;
  }

  /** Hashes of the ids and texts that a version was trained on. Empty for a version that was trained elsewhere. */
  seen(name: string, version: number): Int32Array {
    const bytes = this.#database
      .prepare<[string, number], Buffer | null>('SELECT seen FROM versions WHERE model = ? AND version = ?')
      .pluck()
      .get(name, version);
    return new Int32Array(new Uint8Array(bytes ?? []).buffer);
  }

  /** Stores a new version and returns its number. It is active only if it is the model's first. */
  add(name: string, file: ModelFile, lineage: Lineage): Promise<number> {
    return this.#database.write(() => this.insert(name, file, lineage));
  }

  /** Like `add`, for a caller that is already in a transaction. */
  insert(name: string, { digest, card, bytes }: ModelFile, lineage: Lineage, training?: TrainingRecord): number {
    this.changes++;
    const { origin, parent } = lineage;
    const version = this.#database
      .prepare(
        `INSERT INTO models VALUES (?, 1, 1, ?)
         ON CONFLICT DO UPDATE SET last_version = last_version + 1, active_version = coalesce(active_version, last_version + 1)
         RETURNING last_version`,
      )
      .pluck()
      .get(name, Number(origin !== 'shipped')) as number;
    this.#putFile(digest, bytes);
    const seen = training ? viewAsBuffer(training.seen) : null;
    this.#database
      .prepare('INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
      .run(name, version, digest, origin, parent, JSON.stringify(card), now(), seen);
    if (training)
      this.#database
        .prepare('INSERT INTO trainings VALUES (?, ?, ?, ?)')
        .run(name, version, JSON.stringify(training.steps), training.heldOut);
    return version;
  }

  /**
   * Deletes an inactive version. With no version number, deletes the whole model, which must not be a shipped model.
   */
  remove(name: string, version: number | null = null): Promise<void> {
    return this.#database.write(() => {
      this.changes++;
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
      this.#database.prepare(`DELETE FROM model_files WHERE ${UNUSED_FILE}`).run();
    });
  }

  /** Deletes the files of deleted versions, once the bulk jobs that used them have ended. */
  async tidy(): Promise<void> {
    if (this.#database.prepare(`SELECT 1 FROM model_files WHERE ${UNUSED_FILE}`).get())
      await this.#database.write(() => this.#database.prepare(`DELETE FROM model_files WHERE ${UNUSED_FILE}`).run());
  }

  /** Makes a version the active one. It is loaded first, so that a damaged version is refused. */
  activate(name: string, version: number): Promise<void> {
    this.load(this.find(name, version));
    return this.#database.write(() => this.setActive(name, version));
  }

  /** Like `activate`, for a caller that is already in a transaction. It does not check for damage. */
  setActive(name: string, version: number): void {
    this.changes++;
    this.find(name, version);
    this.#database.prepare('UPDATE models SET active_version = ?, chosen = 1 WHERE name = ?').run(version, name);
  }

  /**
   * Copies new shipped files into the database, so that a version stays usable after an upgrade that drops it. The new
   * version becomes active unless an admin has chosen another. If a user's model has the same name as a shipped model,
   * the shipped model is not installed.
   */
  async installShipped(files: ReadonlyMap<string, string>): Promise<void> {
    for (const [name, path] of files) {
      const digest = statedDigest(path);
      const isInstalled = (): unknown =>
        this.#database.prepare('SELECT 1 FROM shipped WHERE model = ? AND digest = ?').get(name, digest);
      if (isInstalled() || this.#isUserModel(name)) continue;
      const needsCopy = this.#database.path !== IN_MEMORY || !shippedPath(digest);
      const file = { digest, card: statedCard(path), bytes: needsCopy ? readFileSync(path) : Buffer.alloc(0) };
      await this.#database.write(() => {
        if (isInstalled() || this.#isUserModel(name)) return;
        const version = this.insert(name, file, { origin: 'shipped', parent: null });
        this.#database.prepare('INSERT INTO shipped VALUES (?, ?)').run(name, digest);
        this.#database.prepare('UPDATE models SET active_version = ? WHERE name = ? AND NOT chosen').run(version, name);
      });
    }
  }

  #isUserModel(name: string): boolean {
    const sql = 'SELECT 1 FROM versions WHERE model = @name AND NOT EXISTS (SELECT 1 FROM shipped WHERE model = @name)';
    return this.#database.prepare(sql).get({ name }) !== undefined;
  }

  /** Stores a model file. An existing file is overwritten, which repairs it if it was damaged. */
  #putFile(digest: string, bytes: Uint8Array): void {
    this.#database
      .prepare('INSERT INTO model_files VALUES (?, ?) ON CONFLICT DO UPDATE SET file = excluded.file')
      .run(digest, bytes);
  }
}
