// Opens SQLite connections to a data folder's database.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Sqlite from 'better-sqlite3';
import { PapersiftError, toPapersiftError } from '../../core/paper/errors.js';

export type Connection = Sqlite.Database;

/** How long SQLite waits for another process while a database is being opened or migrated. */
const OPENING_WAIT_MS = 30_000;

// Enables URI file names, which `openWithoutWriting` needs. better-sqlite3 reads this variable once, when it first
// opens a file.
process.env.SQLITE_USE_URI = '1';

/** Whether the error says that the disk is full or read-only. */
export function isUnwritable(error: unknown): boolean {
  const code = String((error as { code?: unknown } | null)?.code);
  return toPapersiftError(error).code === 'storage_full' || /^SQLITE_(?:READONLY|CANTOPEN|IOERR_SHM)/.test(code);
}

/** Reads the database's format number, which is how many migrations it has had. */
export function readFormatNumber(connection: Connection): number {
  return connection.pragma('user_version', { simple: true }) as number;
}

/** The error for a database whose format is too new for this release. */
export function newerFormatError(path: string): PapersiftError {
  return new PapersiftError(
    'newer_format',
    `${path} was written by a later release of papersift. Upgrade, or use another data folder.`,
    { option: 'dataDir' },
  );
}

/** Runs `setUp` on a new connection, and closes the connection if that throws. */
function setUpOrClose(connection: Connection, setUp: (connection: Connection) => void): Connection {
  try {
    setUp(connection);
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

export function openForWriting(path: string, setUp: (connection: Connection) => void = readFormatNumber): Connection {
  return setUpOrClose(new Sqlite(path, { timeout: OPENING_WAIT_MS }), (connection) => {
    // With WAL, readers never wait for a writer. With FULL, a committed transaction survives a power cut.
    connection.pragma('journal_mode = WAL');
    connection.pragma('synchronous = FULL');
    connection.pragma('foreign_keys = ON');
    // Overwrite deleted content with zeros.
    connection.pragma('secure_delete = ON');
    setUp(connection);
  });
}

/**
 * Opens a database without writing anything to disk. Even a read-only connection normally writes the index of the
 * write-ahead log, a `-shm` file. This connection keeps that index in memory.
 */
export function openWithoutWriting(path: string): Connection {
  const open = (parameter: string): Connection =>
    setUpOrClose(
      new Sqlite(`${pathToFileURL(path)}?${parameter}`, { readonly: true, timeout: OPENING_WAIT_MS }),
      readFormatNumber,
    );
  try {
    return open('readonly_shm=1');
  } catch (error) {
    // If there is no write-ahead log, no other process has the database open, and the main file holds all its data.
    if (isUnwritable(error) && !existsSync(`${path}-wal`)) return open('immutable=1');
    throw error;
  }
}

/** Opens an existing database of any format without migrating it. Works on a full disk too. */
export function openForReading(path: string): Connection {
  try {
    return setUpOrClose(new Sqlite(path, { fileMustExist: true, timeout: OPENING_WAIT_MS }), readFormatNumber);
  } catch (error) {
    if (isUnwritable(error)) return openWithoutWriting(path);
    throw error;
  }
}
