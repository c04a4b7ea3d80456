// The routes of the web page, of /docs and of openapi.yaml.
import { readFile } from 'node:fs/promises';
import { Type } from '@sinclair/typebox';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../runtime/package-files.js';
import { type App, content } from './route.js';

export function addPageRoutes(app: App): void {
  let pages: Promise<FastifyInstance> | undefined;
  for (const route of ['/', '/web/*', '/src/*', '/docs', '/docs/*'])
    app.get(route, { schema: { hide: true } }, async ({ url, headers }, reply) => {
      pages ??= import('./pages.js').then(({ buildPages }) => buildPages());
      const page = await (await pages).inject({ url, headers: { 'if-none-match': headers['if-none-match'] ?? '' } });
      if (page.statusCode >= 400) return reply.callNotFound();
      const { connection: _, ...pageHeaders } = page.headers;
      return reply.code(page.statusCode).headers(pageHeaders).send(page.rawPayload);
    });
  app.get(
    '/openapi.yaml',
    {
      schema: {
        summary: 'This OpenAPI description',
        operationId: 'openApi',
        tags: ['service'],
        response: { 200: { description: 'OpenAPI 3.1', ...content({ 'application/yaml': Type.String() }) } },
      },
    },
    async (_request, reply) => reply.type('application/yaml').send(await readFile(packagePath('openapi.yaml'))),
  );
}
