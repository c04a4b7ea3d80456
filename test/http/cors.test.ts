import { afterAll, expect, it, onTestFinished } from 'vitest';
import { describedApi } from '../support/openapi.js';
import { PARSING } from '../support/papers.js';
import { ADMIN, ndjson, startService } from '../support/service.js';

const SITE = 'https://example.org';
const api = await startService({ cors: `http://localhost:8080,${SITE}` });
afterAll(api.stop);

const allowedOrigin = ({ headers }) => headers.get('access-control-allow-origin');
const preflight = (client, method, path, origin = SITE) =>
  client.send('OPTIONS', path, undefined, { origin, 'access-control-request-method': method });

it('allows the named origins on every open route, and none on an admin route', async () => {
  const operations = Object.entries(describedApi().paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { security }]) => [
      method.toUpperCase(),
      path.replace(/\{\w+\}/g, '1'),
      !security,
    ]),
  );
  expect(operations).toContainEqual(['POST', '/api/processFulltextDocument', true]);
  expect(operations).toContainEqual(['POST', '/v1/projects/1/suggest', true]);
  expect(operations).toContainEqual(['DELETE', '/corpora/1', false]);
  for (const [method, path, isOpen] of operations) {
    const asked = await preflight(api, method, path);
    const answered = await api.send(method, path, undefined, { origin: SITE, ...ADMIN });
    const expected = isOpen ? SITE : null;
    expect([method, path, allowedOrigin(asked), allowedOrigin(answered)]).toEqual([method, path, expected, expected]);
    if (isOpen) expect(asked.headers.get('access-control-allow-methods')).toContain(method);
  }
});

it('lets a page read the answers of a batch, and send no token', async () => {
  const headers = { origin: SITE, 'content-type': 'application/x-ndjson' };
  expect(allowedOrigin(await api.send('POST', '/is-cs', ndjson([PARSING]), headers))).toBe(SITE);
  const allowed = (await preflight(api, 'POST', '/classify')).headers.get('access-control-allow-headers');
  expect(allowed).toContain('Content-Type');
  expect(allowed).not.toMatch(/authorization/i);
});

it('allows no other origin', async () => {
  expect(allowedOrigin(await preflight(api, 'POST', '/classify', 'https://example.com'))).toBeNull();
});

it.each([
  [undefined, null],
  ['*', '*'],
])('with the setting %s, allows %s', async (cors, expected) => {
  const other = await startService({ cors }, { shipped: null });
  onTestFinished(other.stop);
  expect(allowedOrigin(await preflight(other, 'GET', '/models'))).toBe(expected);
  expect(allowedOrigin(await preflight(other, 'GET', '/corpora'))).toBeNull();
});
