// Backs up a data folder's database, and restores it from a backup.
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { errorMessage, isLocked, PapersiftError } from '../../core/paper/errors.js';
import { isUnwritable, newerFormatError, openForReading, readFormatNumber } from './connection.js';
import { Database, databasePath, now } from './database.js';
import { sweepAllImports } from './imports.js';
import { LATEST_FORMAT } from './migrate.js';

const UNFINISHED = 'SELECT id FROM imports WHERE finished_at IS NULL';

/**
 * SQL that deletes the rows of unfinished imports, for each earlier database format. A backup is not migrated, so it
 * may be in one of these formats.
 */
const SWEEPS = new Map([
  [1, `DELETE FROM documents WHERE import_id IN (${UNFINISHED})`],
  [
    2,
    `DELETE FROM edits WHERE import_id IN (${UNFINISHED});
     DELETE FROM papers WHERE number NOT IN (SELECT paper FROM edits WHERE kind = 'text');
     DELETE FROM records WHERE id NOT IN (SELECT record FROM edits WHERE record IS NOT NULL)`,
  ],
]);

/**
 * Deletes running and killed imports from a copy. They are not part of the corpus, so a backup must not hold their
 * text.
 */
function dropUnfinishedImports(path: string): void {
  const copy = new Sqlite(path);
  try {
    const format = readFormatNumber(copy);
    if (format === 0 || format > LATEST_FORMAT || !copy.prepare(UNFINISHED).get()) return;
    copy.pragma('foreign_keys = ON');
    if (format === LATEST_FORMAT) copy.transaction(sweepAllImports)(Database.on(copy));
    else copy.exec(`${SWEEPS.get(format)}; DELETE FROM imports WHERE finished_at IS NULL`);
    copy.exec('VACUUM');
  } finally {
    copy.close();
  }
}

/**
 * Writes a snapshot of a database to a temporary file beside `file`. Once the copy is complete and flushed to disk,
 * calls `finish`, which must rename it to `file`.
 */
function copyDatabase(source: string, file: string, finish: (partial: string) => void): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const partial = `${file}.${randomUUID()}.partial`;
  const connection = openForReading(source);
  try {
    writeFileSync(partial, '', { mode: 0o600 });
    connection.prepare('VACUUM INTO ?').run(partial);
    dropUnfinishedImports(partial);
    const descriptor = openSync(partial, 'r+');
    fsyncSync(descriptor);
    closeSync(descriptor);
    finish(partial);
  } finally {
    rmSync(partial, { force: true });
    connection.close();
  }
}

/** Resolves a path to a database file. For a folder, that is the database inside the folder. */
function resolveDatabaseFile(path: string): string {
  const isFolder = path.endsWith('/') || statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return resolve(isFolder ? databasePath(path) : path);
}

/**
 * Copies a snapshot of the database, without migrating it, while other processes go on writing. Returns the copy's
 * path. If `out` is a folder, the copy gets the database's standard name, so the folder can be used as a data folder.
 */
export function backUp(dataDir: string, out: string): string {
  if (!existsSync(databasePath(dataDir)))
    throw new PapersiftError('not_found', `There is no database in ${dataDir}. Name the data folder.`, {
      option: 'dataDir',
    });
  const file = resolveDatabaseFile(out);
  if (existsSync(file)) throw new PapersiftError('conflict', `${file} exists already. Give the backup a new name.`);
  copyDatabase(databasePath(dataDir), file, (partial) => renameSync(partial, file));
  return file;
}

function checkBackup(file: string): void {
  if (!existsSync(file)) throw new PapersiftError('not_found', `There is no backup ${file}. Check its name.`);
  let connection: Sqlite.Database | undefined;
  try {
    connection = openForReading(file);
    if (readFormatNumber(connection) > LATEST_FORMAT) throw newerFormatError(file);
    connection.prepare('SELECT 1 FROM corpora, versions, jobs');
    const integrity = connection.pragma('integrity_check(1)', { simple: true });
    if (integrity !== 'ok') throw new Error(String(integrity));
  } catch (error) {
    if (error instanceof PapersiftError) throw error;
    const detail = `${file} is not a whole backup of papersift (${errorMessage(error)}). Nothing was changed.`;
    throw new PapersiftError('invalid_request', detail);
  } finally {
    connection?.close();
  }
}

/**
 * Throws if another process has the database open. In WAL mode every connection holds a shared lock, so an exclusive
 * lock can be taken only when there is no other connection.
 */
function checkUnused(path: string): void {
  const connection = new Sqlite(path, { timeout: 0 });
  try {
    connection.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
  } catch (error) {
    if (isLocked(error))
      throw new PapersiftError('conflict', `${path} is in use. Stop the server and any commands, and restore again.`);
    // The present database may be damaged, and that must not stop a restore.
    if (isUnwritable(error)) throw error;
  } finally {
    connection.close();
  }
}

/** Replaces a data folder's database with a backup. The old database is kept, and `replaced` is its new path. */
export function restore(dataDir: string, backup: string): { file: string; replaced: string | null } {
  const [source, file] = [resolveDatabaseFile(backup), databasePath(dataDir)];
  if (source === file) throw new PapersiftError('conflict', `${file} is the folder's own database. Name a backup.`);
  checkBackup(source);
  const replaced = existsSync(file) ? `${file}.replaced-${now().replace(/[:.]/g, '-')}` : null;
  copyDatabase(source, file, (partial) => {
    if (replaced) {
      checkUnused(file);
      // Link instead of renaming, so that the folder has a database at every moment.
      linkSync(file, replaced);
    }
    // An old write-ahead log would be replayed into the new file, and damage it.
    if (replaced && existsSync(`${file}-wal`)) renameSync(`${file}-wal`, `${replaced}-wal`);
    for (const suffix of ['-wal', '-shm', '-journal']) rmSync(file + suffix, { force: true });
    renameSync(partial, file);
  });
  return { file, replaced };
}
