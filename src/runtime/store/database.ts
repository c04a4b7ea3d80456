import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { diskFull, isLocked, toPapersiftError } from '../../core/paper/errors.js';
import {
  type Connection,
  isUnwritable,
  newerFormatError,
  openForReading,
  openForWriting,
  openWithoutWriting,
  readFormatNumber,
} from './connection.js';
import { LATEST_FORMAT, migrate } from './migrate.js';

export const IN_MEMORY = ':memory:';

/** How long a write waits for another process before it fails with `busy`. A command waits longer than a request. */
export const PATIENCE_MS = { request: 2000, command: 30_000 };
/** SQLite's busy timeout blocks the event loop, so it is kept short, and `write` retries asynchronously instead. */
const BLOCKING_WAIT_MS = 2;
export const RETRY_MS = 10;

/** How a long change, such as an import, is divided into short transactions. */
interface Pace {
  /** How long one step of a long change holds the write lock and the event loop. */
  stepMs: number;
  /** When the write-ahead log reaches this many pages, a commit copies them to the database and waits for the disk. */
  checkpointPages: number;
  /** The pause between steps. After a long step it exceeds `RETRY_MS`, so that a waiting writer cannot miss it. */
  pauseMs: number;
}

/**
 * Short steps keep requests from waiting, but make an import far slower. A command has no requests to answer, so it
 * takes long steps.
 */
function choosePace(patienceMs: number): Pace {
  return patienceMs < PATIENCE_MS.command
    ? { stepMs: 8, checkpointPages: 250, pauseMs: 1 }
    : { stepMs: 300, checkpointPages: 20_000, pauseMs: RETRY_MS + 5 };
}

export function databasePath(dataDir: string): string {
  return join(dataDir, 'papersift.sqlite');
}

export function now(): string {
  return new Date().toISOString();
}

export class Database {
  readonly path: string;
  readonly patienceMs: number;
  readonly pace: Pace;
  readonly #statements = new Map<string, Sqlite.Statement>();
  #connection: Connection;

  private constructor(path: string, connection: Connection, patienceMs: number) {
    this.path = path;
    this.#connection = connection;
    this.patienceMs = patienceMs;
    this.pace = choosePace(patienceMs);
  }

  /**
   * Opens the database, creating or migrating it if needed. On a full disk it opens read-only, and accepts writes again
   * once there is room.
   */
  static open(path: string, patienceMs = PATIENCE_MS.request): Database {
    return new Database(path, Database.#connect(path, choosePace(patienceMs)), patienceMs);
  }

  /** Opens the database for reading, with no migration. */
  static read(path: string): Database {
    const connection = openForReading(path);
    connection.pragma('query_only = ON');
    if (readFormatNumber(connection) <= LATEST_FORMAT) return new Database(path, connection, 0);
    connection.close();
    throw newerFormatError(path);
  }

  /** Wraps a connection that the caller has opened and will close. */
  static on(connection: Connection): Database {
    return new Database(connection.name, connection, 0);
  }

  static #connect(path: string, { checkpointPages }: Pace): Connection {
    try {
      const connection = openForWriting(path, migrate);
      connection.pragma(`busy_timeout = ${BLOCKING_WAIT_MS}`);
      connection.pragma(`wal_autocheckpoint = ${checkpointPages}`);
      return connection;
    } catch (error) {
      if (toPapersiftError(error).code !== 'storage_full') throw error;
      const connection = openWithoutWriting(path);
      if (readFormatNumber(connection) === LATEST_FORMAT) return connection;
      connection.close();
      throw error;
    }
  }

  /** The format number. It is zero for a file that no release has written to yet. */
  get format(): number {
    return readFormatNumber(this.#connection);
  }

  /** Prepares a statement, and caches it by its SQL. */
  prepare<Parameters extends unknown[] = unknown[], Row = unknown>(sql: string): Sqlite.Statement<Parameters, Row> {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement as unknown as Sqlite.Statement<Parameters, Row>;
  }

  /** Runs `read` in a transaction, so that it does not see what other processes write meanwhile. */
  consistently<T>(read: () => T): T {
    return this.#connection.transaction(read)();
  }

  /** Opens a read-only connection that sees the database as it is now until the connection is closed. */
  static snapshot(path: string): Database {
    const snapshot = Database.read(path);
    snapshot.#connection.exec('BEGIN; SELECT 1 FROM corpora');
    return snapshot;
  }

  /**
   * Runs `change` as one transaction, and waits for the write lock without blocking the event loop. A change that is
   * not `durable` is not flushed to disk until the next durable change.
   */
  async write<T>(change: () => T, { patienceMs = this.patienceMs, durable = true } = {}): Promise<T> {
    for (const deadline = performance.now() + patienceMs; ; await sleep(RETRY_MS)) {
      try {
        if (this.#connection.readonly) this.#reconnect();
        this.#connection.pragma(`synchronous = ${durable ? 'FULL' : 'NORMAL'}`);
        // Take the write lock at the start. A transaction that read first would fail if another process wrote before it
        // got the lock.
        return this.#connection.transaction(change).immediate();
      } catch (error) {
        if (this.#connection.readonly && isUnwritable(error)) throw diskFull(error);
        if (!isLocked(error) || performance.now() >= deadline) throw error;
      }
    }
  }

  /** Empties the write-ahead log, which holds old versions of pages. Returns false if a reader still needs them. */
  truncateLog(): boolean {
    if (this.#connection.readonly) return false;
    return (this.#connection.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[])[0].busy === 0;
  }

  close(): void {
    this.#connection.close();
  }

  #reconnect(): void {
    this.#connection.close();
    this.#statements.clear();
    this.#connection = Database.#connect(this.path, this.pace);
  }
}
