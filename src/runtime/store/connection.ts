// Opens SQLite connections to a data folder's database.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Sqlite from 'better-sqlite3';
import { PapersiftError, toPapersiftError } from '../../core/paper/errors.js';

export type Connection = Sqlite.Database;

/** How long SQLite waits for another process while a database is being opened or migrated. */
const OPENING_WAIT_MS = 30_000;

// better-sqlite3 reads this once, as it first opens a file. `openWithoutWriting` needs it.
process.env.SQLITE_USE_URI = '1';

/** Whether the error says that the disk is full, or that it takes no writes at all. */
export function isUnwritable(error: unknown): boolean {
  const code = String((error as { code?: unknown } | null)?.code);
  return toPapersiftError(error).code === 'storage_full' || /^SQLITE_(?:READONLY|CANTOPEN|IOERR_SHM)/.test(code);
}

/** How many migrations the database has had. */
export function formatOf(connection: Connection): number {
  return connection.pragma('user_version', { simple: true }) as number;
}

export function newerFormat(path: string): PapersiftError {
  return new PapersiftError(
    'newer_format',
    `${path} was written by a later release of papersift. Upgrade, or use another data folder.`,
    { option: 'dataDir' },
  );
}

function readied(connection: Connection, ready: (connection: Connection) => void): Connection {
  try {
    ready(connection);
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

export function openForWriting(path: string, ready: (connection: Connection) => void = formatOf): Connection {
  return readied(new Sqlite(path, { timeout: OPENING_WAIT_MS }), (connection) => {
    // Readers never wait for a writer, and what was acknowledged survives a power cut.
    connection.pragma('journal_mode = WAL');
    connection.pragma('synchronous = FULL');
    connection.pragma('foreign_keys = ON');
    // What is deleted is overwritten with zeros.
    connection.pragma('secure_delete = ON');
    ready(connection);
  });
}

/** Even a reader usually writes the index of the log, a `-shm` file. This connection keeps that index in memory. */
export function openWithoutWriting(path: string): Connection {
  const open = (parameter: string): Connection =>
    readied(new Sqlite(`${pathToFileURL(path)}?${parameter}`, { readonly: true, timeout: OPENING_WAIT_MS }), formatOf);
  try {
    return open('readonly_shm=1');
  } catch (error) {
    // With no log there is no other process, and the file alone is the whole database.
    if (isUnwritable(error) && !existsSync(`${path}-wal`)) return open('immutable=1');
    throw error;
  }
}

/** It opens a database of any format as it is, on a full disk too. */
export function openForReading(path: string): Connection {
  try {
    return readied(new Sqlite(path, { fileMustExist: true, timeout: OPENING_WAIT_MS }), formatOf);
  } catch (error) {
    if (isUnwritable(error)) return openWithoutWriting(path);
    throw error;
  }
}
