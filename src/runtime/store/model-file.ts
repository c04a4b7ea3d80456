// A model as one SQLite file: a JSON document, and the typed arrays that it refers to by number.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { constants, deflateSync, inflateSync } from 'node:zlib';
import type Sqlite from 'better-sqlite3';
import { FEATURE_VERSION } from '../../core/features/options.js';
import { briefCard } from '../../core/learn/scoring/brief-card.js';
import type { Card, Model } from '../../core/learn/scoring/model.js';
import { errorMessage, PapersiftError } from '../../core/paper/errors.js';
import { ARRAY_TYPES, type ArrayBytes, splitArrays, viewAsBuffer, withArrays } from '../../core/paper/typed-json.js';
import { TABLE_VERSION } from '../../core/vectors/word-vectors.js';

/** "PSFT", in the header of the file. */
const APPLICATION_ID = 0x50534654;
/** In format 3 a card may have no figures, and a recipe may have fields that a reader of format 2 would refuse. */
const FORMAT_VERSION = 3;
/** Higher levels take many times as long over weights, and save little more. */
const DEFLATE_LEVEL = 4;
/** SQLite's own limit for a value. */
const MOST_BYTES = 1e9;
/**
 * The chunk size for inflating. glibc allocates a block this large with mmap, and so returns it to the system when it
 * is freed. Smaller blocks would leave holes in the heap that stay resident.
 */
const INFLATE_CHUNK_BYTES = 2 ** 25 + 2 ** 16;

export interface ModelFile {
  digest: string;
  /** The brief card, which may not list all the labels. */
  card: Card;
  bytes: Uint8Array;
}

/** Loads SQLite lazily, so that a process that only reads unpacked copies of the shipped files never loads it. */
function openFile(source: Buffer | string, options?: Sqlite.Options): Sqlite.Database {
  const Database: typeof Sqlite = createRequire(import.meta.url)('better-sqlite3');
  return new Database(source, options);
}

/** The digest covers the content and not the file, whose bytes depend on SQLite's release. */
function computeDigest(document: string, arrays: readonly ArrayBytes[]): string {
  const hash = createHash('sha256').update(document);
  for (const { type, bytes } of arrays) hash.update(`\0${type} ${bytes.length}\0`).update(bytes);
  return `sha256:${hash.digest('hex')}`;
}

/**
 * Quantised weights seldom repeat except in runs, so run-length encoding packs them smaller than a full match search.
 */
function deflate({ type, bytes }: ArrayBytes): Buffer {
  return deflateSync(bytes, { level: DEFLATE_LEVEL, strategy: type === 'Int8Array' ? constants.Z_RLE : undefined });
}

/** Encodes a JSON value, which may contain typed arrays, as a model file. */
export function encodeLearned(learned: object): Omit<ModelFile, 'card'> {
  const { document, arrays } = splitArrays(learned);
  const digest = computeDigest(document, arrays);
  const file = openFile(':memory:');
  try {
    file.pragma(`application_id = ${APPLICATION_ID}`);
    file.pragma(`user_version = ${FORMAT_VERSION}`);
    file.exec(`CREATE TABLE model (digest TEXT NOT NULL, document TEXT NOT NULL) STRICT;
      CREATE TABLE arrays (number INTEGER PRIMARY KEY, type TEXT NOT NULL, bytes BLOB NOT NULL) STRICT`);
    file.prepare('INSERT INTO model VALUES (?, ?)').run(digest, document);
    for (const { type, bytes } of arrays)
      file.prepare('INSERT INTO arrays (type, bytes) VALUES (?, ?)').run(type, deflate({ type, bytes }));
    return { digest, bytes: file.serialize() };
  } finally {
    file.close();
  }
}

export function encodeModel(model: Model): ModelFile {
  return { ...encodeLearned(model), card: briefCard(model.card) };
}

export function invalidModel(cause: string): PapersiftError {
  return new PapersiftError(
    'invalid_model',
    `The model file is ${cause}. Export or copy it again, or train the model again.`,
  );
}

function newerModelError(): PapersiftError {
  return new PapersiftError('newer_format', 'The model was made by a later release of papersift. Upgrade to use it.');
}

function inflate({ type, bytes }: ArrayBytes): ArrayBytes {
  try {
    return { type, bytes: inflateSync(bytes, { maxOutputLength: MOST_BYTES, chunkSize: INFLATE_CHUNK_BYTES }) };
  } catch (error) {
    throw invalidModel(`damaged (${errorMessage(error)})`);
  }
}

function withFile<T>(source: Uint8Array | string, read: (file: Sqlite.Database) => T): T {
  let file: Sqlite.Database | undefined;
  try {
    file = openFile(typeof source === 'string' ? source : viewAsBuffer(source), { readonly: true });
    if (file.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw invalidModel('not one of papersift');
    if ((file.pragma('user_version', { simple: true }) as number) > FORMAT_VERSION) throw newerModelError();
    return read(file);
  } catch (error) {
    throw error instanceof PapersiftError ? error : invalidModel(`damaged (${errorMessage(error)})`);
  } finally {
    file?.close();
  }
}

/** Reads the digest that a file states, without verifying it or reading the rest of the file. */
export function statedDigest(source: Uint8Array | string): string {
  return withFile(source, (file) => file.prepare('SELECT digest FROM model').pluck().get() as string);
}

/** Reads a file's card, without checking the digest or unpacking the arrays. */
export function statedCard(source: Uint8Array | string): Card {
  return withFile(source, (file) =>
    JSON.parse(file.prepare("SELECT document -> 'card' FROM model").pluck().get() as string),
  );
}

/** The inverse of `encodeLearned`. Throws if the content does not match the file's digest. */
export function decodeLearned(bytes: Uint8Array): unknown {
  return withFile(bytes, (file) => {
    const row = file.prepare<[], { digest: string; document: string }>('SELECT digest, document FROM model').get();
    const arrays = file.prepare<[], ArrayBytes>('SELECT type, bytes FROM arrays ORDER BY number').all().map(inflate);
    if (!row || computeDigest(row.document, arrays) !== row.digest)
      throw invalidModel('damaged: its content does not match its digest');
    // Copy the bytes, so that each array is aligned for its element type.
    return withArrays(
      row.document,
      arrays.map(({ type, bytes }) => new ARRAY_TYPES[type](new Uint8Array(bytes).buffer)),
    );
  });
}

export function decodeModel(bytes: Uint8Array): Model {
  const model = decodeLearned(bytes) as Model;
  if (model?.featureVersion > FEATURE_VERSION || (model?.card?.wordVectors ?? 0) > TABLE_VERSION)
    throw newerModelError();
  return model;
}
