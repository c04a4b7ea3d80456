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

/**
 * The token in a request's Authorization header. Annif's client can send it only as the password in its URL, which
 * arrives as Basic authentication.
 */
function extractToken({ headers: { authorization = '' }, routeOptions }: FastifyRequest): string | undefined {
  const [, scheme, credentials] = /^(Bearer|Basic) +(.+)$/i.exec(authorization) ?? [];
  if (scheme?.toLowerCase() !== 'basic') return credentials;
  // Browsers remember such a password and resend it automatically, so only the route that needs it accepts it.
  return routeOptions.config.takesPassword
    ? Buffer.from(credentials, 'base64')
        .toString()
        .replace(/^[^:]*:/, '')
    : undefined;
}

export function createTokenCheck(token: string): TokenCheck {
  const expected = digest(token);
  return (request) => {
    const sentToken = extractToken(request);
    return sentToken === undefined ? undefined : timingSafeEqual(digest(sentToken), expected);
  };
}

/** Makes every route in this Fastify scope refuse requests without the admin token. */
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
