// Lets web pages on other origins call the routes that need no token.
import type { FastifyCorsOptions } from '@fastify/cors';
import type { FastifyRequest } from 'fastify';
import type { App } from './route.js';

const OPTIONS: FastifyCorsOptions = {
  methods: ['GET', 'HEAD', 'POST', 'PUT'],
  // Authorization is not allowed, since the admin token makes some open routes reveal more.
  allowedHeaders: ['Accept', 'Content-Type', 'Content-Encoding', 'X-Request-Id', 'X-Requested-With'],
  exposedHeaders: ['Retry-After', 'X-Request-Id'],
  // Chromium keeps the answer to a preflight for at most this many seconds.
  maxAge: 7200,
  // The plugin's refusal of an incomplete preflight would be the only error that is not a problem document.
  strictPreflight: false,
};

function isForAdminRoute({ routeOptions: { schema, config }, headers }: FastifyRequest): boolean {
  return (
    config.adminMethods?.includes(headers['access-control-request-method'] ?? '') ?? schema?.security !== undefined
  );
}

/** `origins` is a comma-separated list, or `*`. Call this before the routes are added. */
export async function allowOrigins(app: App, origins: string): Promise<void> {
  const allowing = { ...OPTIONS, origin: origins.split(',') };
  await app.register(import('@fastify/cors'), {
    delegator: async (request: FastifyRequest) => (isForAdminRoute(request) ? { origin: false } : allowing),
  });
}

/** Adds an OPTIONS route for each admin URL, so that the router can tell which preflights are for admin routes. */
export function markAdminPreflights(admin: App): void {
  const methodsByUrl = new Map<string, string[]>();
  admin.addHook('onRoute', ({ method, url }) => {
    if (method === 'OPTIONS') return;
    const adminMethods = methodsByUrl.get(url) ?? [];
    if (adminMethods.length === 0)
      admin.options(url, { schema: { hide: true }, config: { adminMethods } }, (_request, reply) =>
        reply.code(204).send(),
      );
    adminMethods.push(...[method].flat());
    methodsByUrl.set(url, adminMethods);
  });
}
