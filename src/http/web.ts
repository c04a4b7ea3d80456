// The web page and its files.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packagePath } from '../runtime/package-files.js';
import type { App } from './route.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** It allows the page's own files and its import map, and no markup that is made from a string. */
function securityPolicy(html: string): string {
  const importMap = createHash('sha256')
    .update(/"importmap">(.*?)<\/script>/s.exec(html)?.[1] ?? '')
    .digest('base64');
  return `default-src 'none'; script-src 'self' 'sha256-${importMap}'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'`;
}

export function addWebPage(app: App): void {
  const scripts = readdirSync(packagePath('dist/web')).filter((name) => name.endsWith('.js'));
  const files = {
    '/': packagePath('web/index.html'),
    '/web/style.css': packagePath('web/style.css'),
    '/web/icon.svg': packagePath('web/icon.svg'),
    '/web/csv-stringify.js': fileURLToPath(import.meta.resolve('csv-stringify/browser/esm/sync')),
    '/src/core/analyze/answer-row.js': packagePath('dist/core/analyze/answer-row.js'),
    ...Object.fromEntries(scripts.map((name) => [`/web/${name}`, packagePath(`dist/web/${name}`)])),
  };
  const headers = {
    'content-security-policy': securityPolicy(readFileSync(files['/'], 'utf8')),
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-cache',
  };
  for (const [url, path] of Object.entries(files)) {
    app.get(url, { schema: { hide: true } }, async (_request, reply) =>
      reply
        .headers(headers)
        .type(`${TYPES[extname(path)]}; charset=utf-8`)
        .send(await readFile(path)),
    );
  }
}
