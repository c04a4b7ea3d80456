import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { packagePath } from '../package-files.js';
import { PapersiftError } from '../paper/errors.js';

export type Database = Sqlite.Database;

export const IN_MEMORY = ':memory:';

export function databasePath(dataDir: string): string {
  return join(dataDir, 'papersift.sqlite');
}

/** `user_version` counts the migrations that a database has had. */
function migrate(database: Database): void {
  const files = readdirSync(packagePath('migrations')).sort();
  const applied = (): number => database.pragma('user_version', { simple: true }) as number;
  if (applied() > files.length) {
    throw new PapersiftError(
      'newer_format',
      `${database.name} was written by a later release of papersift. Upgrade, or use another --data-dir.`,
    );
  }
  if (applied() === files.length) return;
  database
    .transaction(() => {
      // Another process may have got there first, so the count is read again under the lock.
      for (const file of files.slice(applied())) database.exec(readFileSync(packagePath(`migrations/${file}`), 'utf8'));
      database.pragma(`user_version = ${files.length}`);
    })
    .immediate();
}

export function openDatabase(path: string): Database {
  const database = new Sqlite(path, { timeout: 30_000 });
  try {
    // Readers never wait for a writer, and what was acknowledged survives a power cut.
    database.pragma('journal_mode = WAL');
    database.pragma('synchronous = FULL');
    database.pragma('foreign_keys = ON');
    migrate(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Takes the write lock first. A transaction that reads and then writes would fail if another process wrote between. */
export function write<T>(database: Database, change: () => T): T {
  return database.transaction(change).immediate();
}

export function now(): string {
  return new Date().toISOString();
}
