import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PapersiftError } from '../paper/errors.js';

/** The token in the data folder, which the first start makes. */
export function loadAdminToken(dataDir: string): { token: string; file: string } {
  const file = join(dataDir, 'admin-token');
  if (!existsSync(file)) writeFileSync(file, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600 });
  const token = readFileSync(file, 'utf8').trim();
  if (!token)
    throw new PapersiftError(
      'invalid_request',
      `${file} is empty. Write a token into it, or delete it to get a new one.`,
    );
  return { token, file };
}
