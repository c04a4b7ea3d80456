import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PapersiftError } from '../paper/errors.js';
import { databasePath, openDatabase } from './database.js';

/**
 * Copies one state of the database, while others go on writing, and returns the copy's path. A folder gets the copy
 * under the database's own name, which makes it a data folder.
 */
export function backUp(dataDir: string, out: string): string {
  if (!existsSync(databasePath(dataDir)))
    throw new PapersiftError('not_found', `There is no database in ${dataDir}. Name the data folder with --data-dir.`);
  const isFolder = out.endsWith('/') || statSync(out, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? databasePath(out) : out;
  if (existsSync(file)) throw new PapersiftError('conflict', `${file} exists already. Give the backup a new name.`);
  mkdirSync(dirname(file), { recursive: true });
  // The copy gets its name only when it is whole.
  const partial = `${file}.${randomUUID()}.partial`;
  const database = openDatabase(databasePath(dataDir));
  try {
    writeFileSync(partial, '', { mode: 0o600 });
    database.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, file);
    return file;
  } finally {
    rmSync(partial, { force: true });
    database.close();
  }
}
