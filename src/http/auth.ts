import { createHash, timingSafeEqual } from 'node:crypto';
import { PapersiftError } from '../paper/errors.js';
import type { App } from './route.js';

/** Digests have one length, so comparing them tells nothing of the token's. */
function digest(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

/** Closes every route of this scope to requests without the admin token. */
export function requireToken(app: App, token: string): void {
  const expected = digest(token);
  app.addHook('onRoute', (route) => {
    route.schema = { ...route.schema, tags: ['admin'], security: [{ adminToken: [] }] };
  });
  app.addHook('onRequest', async ({ headers }) => {
    const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
    if (given !== undefined && timingSafeEqual(digest(given), expected)) return;
    throw new PapersiftError(
      'unauthorized',
      `The admin token is ${given === undefined ? 'missing' : 'wrong'}. Send "Authorization: Bearer TOKEN", with PAPERSIFT_ADMIN_TOKEN or else the content of admin-token in the data folder.`,
    );
  });
}
