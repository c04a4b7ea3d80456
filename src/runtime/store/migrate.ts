// Brings a database to the present format, all or nothing.
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../package-files.js';
import { type Connection, formatOf, newerFormat } from './connection.js';
import { convertDocuments } from './migration-002.js';
import { convertDecisions } from './migration-003.js';

const FILES = readdirSync(packagePath('migrations')).sort();

export const LATEST_FORMAT = FILES.length;

/** The part of a migration that SQL cannot do, by the format that it leads to. */
const CONVERSIONS = new Map([
  [2, convertDocuments],
  [3, convertDecisions],
]);

export function migrate(connection: Connection): void {
  const format = formatOf(connection);
  if (format > LATEST_FORMAT) throw newerFormat(connection.name);
  if (format === LATEST_FORMAT) return;
  // Format 1 left the text of deleted papers in the file's free pages.
  if (format === 1) connection.exec('VACUUM');
  // A table that is made anew is dropped first, which must not delete the rows that point to it.
  connection.pragma('foreign_keys = OFF');
  connection
    .transaction(() => {
      // Another process may have got there first, so the format is read again under the lock.
      for (let next = formatOf(connection) + 1; next <= LATEST_FORMAT; next++) {
        connection.exec(readFileSync(packagePath(`migrations/${FILES[next - 1]}`), 'utf8'));
        CONVERSIONS.get(next)?.(connection);
        connection.pragma(`user_version = ${next}`);
      }
    })
    .immediate();
  connection.pragma('foreign_keys = ON');
  connection.pragma('wal_checkpoint(TRUNCATE)');
}
