// The web page and its files.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import staticFiles from '@fastify/static';
import { packagePath } from '../runtime/package-files.js';
import type { App } from './route.js';

const PAGE = packagePath('web/index.html');

/** The files that are not in the page's two folders, by their URLs. */
const OTHER_FILES = {
  '/': PAGE,
  '/web/csv-stringify.js': fileURLToPath(import.meta.resolve('csv-stringify/browser/esm/sync')),
  '/src/core/analyze/answer-row.js': packagePath('dist/core/analyze/answer-row.js'),
  '/src/core/records/label-list.js': packagePath('dist/core/records/label-list.js'),
};

/** Allows the page's own files and its import map, and no markup that is made from a string. */
function securityPolicy(html: string): string {
  const importMap = createHash('sha256')
    .update(/"importmap">(.*?)<\/script>/s.exec(html)?.[1] ?? '')
    .digest('base64');
  return `default-src 'none'; script-src 'self' 'sha256-${importMap}'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'`;
}

/** To be registered as a plugin, so that its headers go on these files alone. */
export async function webPage(app: App): Promise<void> {
  const headers = {
    'content-security-policy': securityPolicy(readFileSync(PAGE, 'utf8')),
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-cache',
  };
  app.addHook('onRequest', async (_request, reply) => void reply.headers(headers));
  await app.register(staticFiles, {
    root: [packagePath('dist/web'), packagePath('web')],
    prefix: '/web/',
    // In a checkout the second folder holds the page's source too.
    allowedPath: (path) => /\.(?:html|css|js|svg)$/.test(path),
    cacheControl: false,
  });
  for (const [url, path] of Object.entries(OTHER_FILES))
    app.get(url, { schema: { hide: true } }, (_request, reply) => void reply.sendFile(basename(path), dirname(path)));
}
