// Limits on what one request may use: memory for its body, the length of its answer, and time on the event loop.

import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { buildApp } from '../../src/http/app.js';
import { Claim } from '../../src/http/byte-budget.js';
import { Intake } from '../../src/http/intake.js';
import { packagePath } from '../../src/runtime/package-files.js';
import { describedApi } from '../support/openapi.js';
import { GALAXIES } from '../support/papers.js';
import { createClient, spyOnChildTasks, startService, TOKEN, warningCodes } from '../support/service.js';

const api = await startService();
afterAll(api.stop);

it('answers busy on every route with a body once the memory budget for bodies is used up', async () => {
  const intake = new Intake(api.service);
  const app = await buildApp(api.service, TOKEN, { intake });
  const client = createClient(await app.listen({ port: 0, host: '127.0.0.1' }));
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

it('accepts the example that openapi.yaml gives for each JSON body', async () => {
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
])('keeps an answer of %s in proportion to its request by leaving out repeats, and warns (%#)', async (path, text) => {
  const { body } = await api.post(path, text);
  expect(warningCodes(body)).toContain('repeats_left_out');
  expect(JSON.stringify(body).length).toBeLessThan(30 * text.length);
});

it('takes a plain JSON array of references', async () => {
  expect(
    (await api.post('/references', JSON.stringify([`Doe J. ${work}`, `Roe K. ${work}`]), 'text/plain')).body.references,
  ).toHaveLength(2);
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
  const childTasks = spyOnChildTasks();
  const reply = await api.post(path, body);
  expect(childTasks).toHaveBeenCalled();
  const output = await childTasks.mock.results.at(-1).value;
  expect([reply.body.length > 100_000, String(output.bytes ?? output) === reply.body]).toEqual([true, true]);
});
