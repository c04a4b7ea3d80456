// Copying a data folder's database out, and back in.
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
import { isLocked, messageOf, PapersiftError } from '../../core/paper/errors.js';
import { formatOf, isUnwritable, newerFormat, openForReading } from './connection.js';
import { Database, databasePath, now } from './database.js';
import { sweepAllImports } from './imports.js';
import { LATEST_FORMAT } from './migrate.js';

const UNFINISHED = 'SELECT id FROM imports WHERE finished_at IS NULL';

/** What deletes the rows of unfinished imports in a database of an earlier format, which a backup keeps. */
const SWEEPS = new Map([
  [1, `DELETE FROM documents WHERE import_id IN (${UNFINISHED})`],
  [
    2,
    `DELETE FROM edits WHERE import_id IN (${UNFINISHED});
     DELETE FROM papers WHERE number NOT IN (SELECT paper FROM edits WHERE kind = 'text');
     DELETE FROM records WHERE id NOT IN (SELECT record FROM edits WHERE record IS NOT NULL)`,
  ],
]);

/** An import that was under way, or was killed, is no part of the corpus, and its text must not be in a backup. */
function dropUnfinishedImports(path: string): void {
  const copy = new Sqlite(path);
  try {
    const format = formatOf(copy);
    if (format === 0 || format > LATEST_FORMAT || !copy.prepare(UNFINISHED).get()) return;
    copy.pragma('foreign_keys = ON');
    if (format === LATEST_FORMAT) copy.transaction(sweepAllImports)(Database.on(copy));
    else copy.exec(`${SWEEPS.get(format)}; DELETE FROM imports WHERE finished_at IS NULL`);
    copy.exec('VACUUM');
  } finally {
    copy.close();
  }
}

/** Writes one state of a database beside `file`, and lets `finish` give it that name once it is whole and on the disk. */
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

/** A folder stands for the database in it. */
function fileIn(path: string): string {
  const isFolder = path.endsWith('/') || statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return resolve(isFolder ? databasePath(path) : path);
}

/**
 * Copies one state of the database in the format that it has, while others go on writing, and returns the copy's path.
 * A folder gets the copy under the database's own name, which makes it a data folder.
 */
export function backUp(dataDir: string, out: string): string {
  if (!existsSync(databasePath(dataDir)))
    throw new PapersiftError('not_found', `There is no database in ${dataDir}. Name the data folder.`, {
      option: 'dataDir',
    });
  const file = fileIn(out);
  if (existsSync(file)) throw new PapersiftError('conflict', `${file} exists already. Give the backup a new name.`);
  copyDatabase(databasePath(dataDir), file, (partial) => renameSync(partial, file));
  return file;
}

function checkBackup(file: string): void {
  if (!existsSync(file)) throw new PapersiftError('not_found', `There is no backup ${file}. Check its name.`);
  let connection: Sqlite.Database | undefined;
  try {
    connection = openForReading(file);
    if (formatOf(connection) > LATEST_FORMAT) throw newerFormat(file);
    connection.prepare('SELECT 1 FROM corpora, versions, jobs');
    const verdict = connection.pragma('integrity_check(1)', { simple: true });
    if (verdict !== 'ok') throw new Error(String(verdict));
  } catch (error) {
    if (error instanceof PapersiftError) throw error;
    const detail = `${file} is not a whole backup of papersift (${messageOf(error)}). Nothing was changed.`;
    throw new PapersiftError('invalid_request', detail);
  } finally {
    connection?.close();
  }
}

/** Every connection holds a shared lock on a database that has a log, so an exclusive lock shows that there is none. */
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

/** Makes a backup the database of a data folder. The database that was there is kept, as the file `replaced`. */
export function restore(dataDir: string, backup: string): { file: string; replaced: string | null } {
  const [source, file] = [fileIn(backup), databasePath(dataDir)];
  if (source === file) throw new PapersiftError('conflict', `${file} is the folder's own database. Name a backup.`);
  checkBackup(source);
  const replaced = existsSync(file) ? `${file}.replaced-${now().replace(/[:.]/g, '-')}` : null;
  copyDatabase(source, file, (partial) => {
    if (replaced) {
      checkUnused(file);
      // A second name, so that the folder has a database at every moment.
      linkSync(file, replaced);
    }
    // An old write-ahead log would be replayed into the new file, and damage it.
    if (replaced && existsSync(`${file}-wal`)) renameSync(`${file}-wal`, `${replaced}-wal`);
    for (const suffix of ['-wal', '-shm', '-journal']) rmSync(file + suffix, { force: true });
    renameSync(partial, file);
  });
  return { file, replaced };
}
