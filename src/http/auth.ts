import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { PapersiftError } from '../core/paper/errors.js';
import type { App } from './route.js';

/** All digests are equally long, so comparing them does not reveal the token's length. */
function digest(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

/** Whether a request has the admin token. Undefined when it has no token at all. */
export type TokenCheck = (request: FastifyRequest) => boolean | undefined;

export function createTokenCheck(token: string): TokenCheck {
  const expected = digest(token);
  return ({ headers }) => {
    const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
    return given === undefined ? undefined : timingSafeEqual(digest(given), expected);
  };
}

/** Closes every route of this scope to requests without the admin token. */
export function requireToken(app: App, isAdmin: TokenCheck): void {
  app.addHook('onRoute', (route) => {
    route.schema = { ...route.schema, tags: ['admin'], security: [{ adminToken: [] }] };
  });
  app.addHook('onRequest', async (request) => {
    const verdict = isAdmin(request);
    if (verdict) return;
    throw new PapersiftError(
      'unauthorized',
      `The admin token is ${verdict === undefined ? 'missing' : 'wrong'}. Send "Authorization: Bearer TOKEN", with PAPERSIFT_ADMIN_TOKEN or else the content of admin-token in the data folder.`,
    );
  });
}
