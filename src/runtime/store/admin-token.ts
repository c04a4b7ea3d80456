import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PapersiftError, toPapersiftError } from '../../core/paper/errors.js';

/**
 * Reads the admin token from the data folder, and creates it on the first start. If the disk is full, returns a random
 * token that is stored nowhere, so that nobody can use the admin routes.
 */
export function loadAdminToken(dataDir: string): { token: string; file: string | null } {
  const file = join(dataDir, 'admin-token');
  const newToken = randomBytes(32).toString('base64url');
  try {
    if (!existsSync(file)) writeFileSync(file, `${newToken}\n`, { mode: 0o600 });
  } catch (error) {
    if (toPapersiftError(error).code !== 'storage_full') throw error;
    rmSync(file, { force: true });
    return { token: newToken, file: null };
  }
  const token = readFileSync(file, 'utf8').trim();
  if (!token)
    throw new PapersiftError(
      'invalid_request',
      `${file} is empty. Write a token into it, or delete it to get a new one.`,
    );
  return { token, file };
}
