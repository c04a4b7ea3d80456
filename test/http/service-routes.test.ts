import { afterAll, expect, it } from 'vitest';
import { writeOpenApi } from '../../scripts/openapi.js';
import { describedApi } from '../support/openapi.js';
import { UNTAUGHT_LANGUAGES } from '../support/other-languages.js';
import { GERMAN, PARSING } from '../support/papers.js';
import { hangingPdf } from '../support/pdfs.js';
import { expectProblem, ndjson, startService } from '../support/service.js';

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
  expect(body.labels.length).toBeGreaterThan(140);
  expect(body.labels).toContainEqual(expect.objectContaining({ label: 'cs.CL', name: 'Computation and Language' }));
});

it('serves the openapi.yaml that is committed (run "npm run openapi" if this fails)', async () => {
  expect((await api.get('/openapi.yaml')).body).toBe(await writeOpenApi(api.service));
});

it('serves /docs', async () => {
  expect((await api.get('/docs')).body).toContain('swagger-ui');
  expect((await api.get('/docs/json')).body.paths).toHaveProperty('/classify');
});

it('closes every route but the known open ones to a missing or wrong token', async () => {
  const open =
    /^(?:post \/(?:classify|is-cs|categorize|segment|keyphrases|references|render)|\w+ \/(?:api|v1)\/.*(?<!learn)|get \/(?:health|ready|metrics|openapi.yaml|models|models\/\{name\}(?:\/labels)?))$/;
  const routes = Object.entries(describedApi().paths).flatMap(([path, methods]) =>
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

it('counts requests, abstentions and lost readers, and names the active versions', async () => {
  const fresh = await startService({ pdfTimeout: 0.5 });
  await fresh.post('/is-cs', { abstract: UNTAUGHT_LANGUAGES.Basque });
  await fresh.post(
    '/is-cs',
    ndjson([
      GERMAN,
      { abstract: UNTAUGHT_LANGUAGES.Basque },
      { title: 'qqqzzz' },
      { ...PARSING, id: '"code":"no_usable_words"' },
    ]),
    'application/x-ndjson',
  );
  await fresh.post('/is-cs', await hangingPdf());
  await fresh.get('/no/such/path');
  const lines = (await fresh.get('/metrics')).body.split('\n');
  await fresh.stop();
  expect(lines).toEqual(
    expect.arrayContaining([
      'papersift_requests_total{route="POST /is-cs",status="200"} 2',
      'papersift_requests_total{route="unknown",status="404"} 1',
      'papersift_request_duration_seconds_count{route="POST /is-cs"} 3',
      'papersift_abstentions_total{reason="unsupported_language"} 2',
      'papersift_abstentions_total{reason="no_usable_words"} 1',
      'papersift_reader_restarts_total 1',
      'papersift_queue_depth{queue="pdfs"} 0',
      expect.stringMatching(/^papersift_active_version\{model="is-cs",digest="sha256:\w+"\} 1$/),
    ]),
  );
});
