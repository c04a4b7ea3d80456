import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PapersiftError, toPapersiftError } from '../../core/paper/errors.js';

/**
 * The token in the data folder, which the first start makes. If the disk is full, the token is random and stored
 * nowhere, which closes the admin routes.
 */
export function loadAdminToken(dataDir: string): { token: string; file: string | null } {
  const file = join(dataDir, 'admin-token');
  const fresh = randomBytes(32).toString('base64url');
  try {
    if (!existsSync(file)) writeFileSync(file, `${fresh}\n`, { mode: 0o600 });
  } catch (error) {
    if (toPapersiftError(error).code !== 'storage_full') throw error;
    rmSync(file, { force: true });
    return { token: fresh, file: null };
  }
  const token = readFileSync(file, 'utf8').trim();
  if (!token)
    throw new PapersiftError(
      'invalid_request',
      `${file} is empty. Write a token into it, or delete it to get a new one.`,
    );
  return { token, file };
}
