// No request may take more than its share: of the memory for bodies, or by an answer far longer than itself.

import { readFileSync } from 'node:fs';
import { afterAll, expect, it, vi } from 'vitest';
import { buildApp } from '../../src/http/app.js';
import { Claim } from '../../src/http/byte-budget.js';
import { Intake } from '../../src/http/intake.js';
import { packagePath } from '../../src/runtime/package-files.js';
import { describedApi } from '../support/openapi.js';
import { GALAXIES } from '../support/papers.js';
import { clientOf, expectProblem, startService, TOKEN } from '../support/service.js';

const api = await startService();
afterAll(api.stop);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

it('lets the body of every route in through the one intake', async () => {
  const intake = new Intake(api.service);
  const app = await buildApp(api.service, TOKEN, { intake });
  const client = clientOf(await app.listen({ port: 0, host: '127.0.0.1' }));
  const routes = Object.entries(describedApi().paths).flatMap(([path, methods]) =>
    Object.keys(methods)
      .filter((method) => /post|put|patch/.test(method))
      .map((method) => [method.toUpperCase(), path.replace(/\{\w+\}/g, 'arxiv')]),
  );
  expect(routes.length).toBeGreaterThan(25);
  intake.budget.hold(new Claim(), api.service.settings.maxQueuedBytes);
  for (const [method, path] of routes)
    for (const type of ['application/json', 'application/x-ndjson']) {
      const { body } = await client.admin(method, path, JSON.stringify({ text: 'x'.repeat(600_000) }), {
        'content-type': type,
      });
      expect([method, path, type, body.code]).toEqual([method, path, type, 'busy']);
    }
  app.server.closeAllConnections();
  await app.close();
});

it('gives a JSON body of every route an example that the route takes', async () => {
  await api.import('topics', [
    { id: 'paper-1', ...GALAXIES, labels: ['relevant'] },
    { id: 'paper-2', title: 'Ferns', labels: ['irrelevant'] },
  ]);
  const tried = [];
  for (const [path, methods] of Object.entries(describedApi().paths))
    for (const [method, { requestBody }] of Object.entries(methods)) {
      const json = requestBody?.content['application/json'];
      if (!json) continue;
      const name = /^\/corpora/.test(path) ? 'topics' : 'is-cs';
      const example = json.example ?? json.schema.example ?? json.schema.examples[0];
      tried.push([path, (await api.admin(method.toUpperCase(), path.replace(/\{\w+\}/, name), example)).status < 300]);
    }
  expect(tried.filter(([, works]) => !works)).toEqual([]);
  expect(tried.length).toBeGreaterThan(10);
});

const names = (count) =>
  Array.from(
    { length: count },
    (_, at) => `Doe${String.fromCharCode(97 + (at % 26), 97 + Math.floor(at / 26))} J`,
  ).join(', ');
const work = 'Counting leaves. Sample Lett. 2006;15:1-6.';

it('lets a dash stand for the authors before it, without those that an earlier dash added', async () => {
  const { body } = await api.post(
    '/references',
    [`Doe J. ${work}`, ...Array(2000).fill(`——, Roe K. ${work}`)].join('\n'),
  );
  expect([body.references.at(-1).authors.map(({ family }) => family), body.warnings]).toEqual([['Doe', 'Roe'], []]);
});

it.each([
  ['/references', [`${names(400)}. ${work}`, ...Array(2000).fill('Ibid., p. 3.')].join('\n')],
  ['/references', [`${names(400)}. ${work}`, ...Array(2000).fill(`——. ${work}`)].join('\n')],
  [
    '/segment',
    `Leaves\n\nReferences\n\n[1] ${names(400)}. ${work}\n${Array.from({ length: 2000 }, (_, at) => `[${at + 2}] Ibid., p. 3.`).join('\n')}`,
  ],
  [
    '/segment',
    `<article><front><article-meta><title-group><article-title>Leaves</article-title></title-group><contrib-group>${'<contrib><name><surname>Doe</surname></name></contrib>'.repeat(1000)}<aff>${'Example University '.repeat(3000)}</aff></contrib-group></article-meta></front></article>`,
  ],
])('bounds what an answer of %s repeats by its request, and says so (%#)', async (path, text) => {
  const { body } = await api.post(path, text);
  expect(codesOf(body)).toContain('repeats_left_out');
  expect(JSON.stringify(body).length).toBeLessThan(30 * text.length);
});

it('takes a bare list of references', async () => {
  expect(
    (await api.post('/references', JSON.stringify([`Doe J. ${work}`, `Roe K. ${work}`]), 'text/plain')).body.references,
  ).toHaveLength(2);
});

it("answers Annif's batches off the event loop, within a bound, and with nothing for a text out of scope", async () => {
  const batch = (texts, query = '') =>
    api.post(`/v1/projects/arxiv/suggest-batch?${query}`, { documents: texts.map((text) => ({ text })) });
  const run = vi.spyOn(api.service.dispatcher.workers, 'run');
  expect((await batch(Array(200).fill(GALAXIES.abstract))).body[199].results[0].uri).toMatch(/^astro-ph/);
  expect(run).toHaveBeenCalled();
  expectProblem(await batch(Array(1000).fill('stars'), 'limit=10000'), 413, 'too_large', /option: limit/);

  const notice =
    'This website uses cookies to improve your experience. By continuing to browse the site you agree to our use of cookies and our privacy policy. Accept all cookies or manage your preferences.';
  expect((await api.post('/categorize', notice)).body.decidedBy).toBe('scope');
  expect((await batch([notice, ''])).body.map(({ results }) => results)).toEqual([[], []]);
  expect((await api.post('/v1/projects/arxiv/suggest', new URLSearchParams({ text: notice }))).body.results).toEqual(
    [],
  );
});

it("has every route that the page's client is typed for", () => {
  const typed = readFileSync(packagePath('src/http/schemas.ts'), 'utf8').matchAll(/^ {2}'([A-Z]+) (\/\S*)':/gm);
  const routes = Array.from(typed, ([, method, url]) => ({ method, url }));
  expect([routes.length > 20, routes.filter((route) => !api.app.hasRoute(route))]).toEqual([true, []]);
});

it.each([
  ['/references?format=tei', Array(500).fill(`Doe J. ${work}`).join('\n')],
  ['/api/processCitationList', new URLSearchParams(Array(500).fill(['citations', `Doe J. ${work}`]))],
  ['/segment?format=tei', `Leaves\n\nReferences\n\n${Array(500).fill(`Doe J. ${work}`).join('\n\n')}`],
])('has a long answer of %s written in the worker that made it', async (path, body) => {
  const run = vi.spyOn(api.service.dispatcher.workers, 'run');
  const reply = await api.post(path, body);
  const made = await run.mock.results.at(-1).value;
  expect([reply.body.length > 100_000, String(made.bytes ?? made) === reply.body]).toEqual([true, true]);
});
