// Serves the web page and /docs as a separate Fastify app. It is loaded on first use, since most servers never need it.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import staticFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import Fastify, { type FastifyInstance } from 'fastify';
import { packagePath } from '../runtime/package-files.js';
import { COMPILERS } from './validation.js';

const PAGE = packagePath('web/index.html');

/** The files that are not in the page's two folders, by their URLs. */
const OTHER_FILES = {
  '/': PAGE,
  '/web/csv-stringify.js': fileURLToPath(import.meta.resolve('csv-stringify/browser/esm/sync')),
  '/src/core/analyze/answer-row.js': packagePath('dist/core/analyze/answer-row.js'),
  '/src/core/records/label-list.js': packagePath('dist/core/records/label-list.js'),
};

/** The content security policy. It allows only the page's files and import map, and no markup built from strings. */
function securityPolicy(html: string): string {
  const importMap = createHash('sha256')
    .update(/"importmap">(.*?)<\/script>/s.exec(html)?.[1] ?? '')
    .digest('base64');
  return `default-src 'none'; script-src 'self' 'sha256-${importMap}'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'`;
}

/** Register this as a plugin, so that its headers apply only to the page's files. */
async function webPage(app: FastifyInstance): Promise<void> {
  const headers = {
    'content-security-policy': securityPolicy(readFileSync(PAGE, 'utf8')),
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-cache',
  };
  app.addHook('onRequest', async (_request, reply) => void reply.headers(headers));
  await app.register(staticFiles, {
    root: [packagePath('dist/web'), packagePath('web')],
    prefix: '/web/',
    // In a checkout, `web/` also holds the page's TypeScript source, which is not served.
    allowedPath: (path) => /\.(?:html|css|js|svg)$/.test(path),
    cacheControl: false,
  });
  for (const [url, path] of Object.entries(OTHER_FILES))
    app.get(url, (_request, reply) => void reply.sendFile(basename(path), dirname(path)));
}

export async function buildPages(): Promise<FastifyInstance> {
  const app = Fastify({ schemaController: { compilersFactory: COMPILERS } });
  const specification = { path: packagePath('openapi.yaml'), baseDir: packagePath('web') };
  await app.register(swagger, { mode: 'static', specification });
  await app.register(swaggerUi, { routePrefix: '/docs', staticCSP: false, theme: { title: 'papersift' } });
  await app.register(webPage);
  return app;
}
