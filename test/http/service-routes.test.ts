import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { packagePath } from '../../src/package-files.js';
import { expectProblem, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);

it('is alive and ready', async () => {
  expect([(await api.get('/health')).body, (await api.get('/ready')).body]).toEqual([
    { status: 'ok' },
    { status: 'ready' },
  ]);
  expectProblem(await api.get('/health?verbose=1'), 400, 'invalid_request', /verbose/);
});

it('has the shipped models active, each with its credit', async () => {
  const { models } = (await api.get('/models')).body;
  expect(models.map(({ model }) => model)).toEqual(expect.arrayContaining(['arxiv@1', 'is-cs@1', 'nlp@1']));
  const { body } = await api.get('/models/arxiv');
  expect(body).toMatchObject({
    versions: [{ origin: 'shipped', active: true }],
    languages: ['en'],
    credit: expect.stringContaining('arXiv'),
  });
  expect(body.labels).toHaveLength(149);
});

it('serves the openapi.yaml that is committed (run "npm run openapi" if this fails)', async () => {
  expect((await api.get('/openapi.yaml')).body).toBe(readFileSync(packagePath('openapi.yaml'), 'utf8'));
});

it('serves /docs', async () => {
  expect((await api.get('/docs')).body).toContain('swagger-ui');
  expect((await api.get('/docs/json')).body.paths).toHaveProperty('/classify');
});

it('closes every route but the known open ones to a missing or wrong token', async () => {
  const open =
    /^(?:post \/(?:classify|is-cs|categorize|segment|keyphrases)|get \/(?:health|ready|openapi.yaml|models|models\/\{name\}))$/;
  const routes = Object.entries(api.app.swagger().paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path}`),
  );
  const closed = routes.filter((route) => !open.test(route));
  expect(closed).toContain('post /retrain');
  for (const [method, path] of closed.map((route) => route.replace(/\{\w+\}/g, '1').split(' '))) {
    expectProblem(await api.send(method.toUpperCase(), path), 401, 'unauthorized', /missing/);
    expectProblem(
      await api.send(method.toUpperCase(), path, undefined, { authorization: 'Bearer test-toke' }),
      401,
      'unauthorized',
      /wrong/,
    );
  }
});
