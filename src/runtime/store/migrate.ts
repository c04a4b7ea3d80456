// Migrates a database to the latest format, in one transaction.
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../package-files.js';
import { type Connection, newerFormatError, readFormatNumber } from './connection.js';
import { convertDocuments } from './migration-002.js';
import { convertDecisions } from './migration-003.js';

const FILES = readdirSync(packagePath('migrations')).sort();

export const LATEST_FORMAT = FILES.length;

/** The steps of a migration that SQL cannot do, keyed by the format that the migration produces. */
const CONVERSIONS = new Map([
  [2, convertDocuments],
  [3, convertDecisions],
]);

export function migrate(connection: Connection): void {
  const format = readFormatNumber(connection);
  if (format > LATEST_FORMAT) throw newerFormatError(connection.name);
  if (format === LATEST_FORMAT) return;
  // Format 1 left the text of deleted papers in the file's free pages.
  if (format === 1) connection.exec('VACUUM');
  // Rebuilding a table drops the old one, and that must not cascade to the rows that refer to it.
  connection.pragma('foreign_keys = OFF');
  connection
    .transaction(() => {
      // Another process may have migrated the database meanwhile, so read the format again under the write lock.
      for (let next = readFormatNumber(connection) + 1; next <= LATEST_FORMAT; next++) {
        connection.exec(readFileSync(packagePath(`migrations/${FILES[next - 1]}`), 'utf8'));
        CONVERSIONS.get(next)?.(connection);
        connection.pragma(`user_version = ${next}`);
      }
    })
    .immediate();
  connection.pragma('foreign_keys = ON');
  connection.pragma('wal_checkpoint(TRUNCATE)');
}
