import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { papersift, queryDatabase, serve } from '../support/command.js';
import { PARSING, topicCorpus } from '../support/papers.js';
import { drawPaper } from '../support/pdfs.js';
import { ndjson, scratchFolder } from '../support/service.js';

const BIRD = { title: 'A finch in its nest' };

it('makes a private token, and logs request ids but neither the token nor a paper', async () => {
  const dataDir = join(scratchFolder(), 'new');
  const server = await serve(dataDir, {});
  const file = join(dataDir, 'admin-token');
  const token = readFileSync(file, 'utf8').trim();
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await server.send('GET', '/jobs', undefined, { authorization: `Bearer ${token}` })).status).toBe(200);
  await server.get(`/jobs?token=${token}`);
  const answered = await server.post('/classify', { title: 'Unmistakable words' });
  await server.post('/classify', '{"title": Unmistakable}', 'application/json');
  expect(await server.stop()).toBe(0);
  expect(server.log()).toContain(`"reqId":"${answered.headers.get('x-request-id')}"`);
  expect(server.log()).toContain(file);
  expect(server.log()).not.toContain(token);
  expect(server.log()).not.toContain('Unmistak');
});

it('finishes a request that is under way at SIGTERM, and leaves no child behind', async () => {
  const server = await serve(scratchFolder());
  const pdf = await drawPaper();
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const reply = server.post('/classify', readable);
  await writer.write(pdf.subarray(0, 100));
  await server.post('/is-cs', { abstract: PARSING.abstract.repeat(100) });
  const stopped = server.stop();
  await expect.poll(server.log).toContain('draining');
  await writer.write(pdf.subarray(100));
  await writer.close();
  expect((await reply).body.title).toBe(PARSING.title);
  expect(await stopped).toBe(0);
  expect(server.groupLives()).toBe(false);
});

it.each(['SIGTERM', 'SIGKILL'])('keeps a trained version, and takes up a job again, after %s', async (signal) => {
  const dataDir = scratchFolder();
  const first = await serve(dataDir);
  await first.import('topics', topicCorpus(['birds', 'rocks'], 10));
  await first.retrain({ model: 'topics' });
  const before = (await first.post('/categorize?model=topics', BIRD)).body;
  expect(before).toMatchObject({ model: 'topics@1', labels: [{ label: 'birds' }] });
  await first.import('slow', topicCorpus(['birds', 'rocks'], 3000));
  const { id } = (await first.admin('POST', '/retrain', { model: 'slow' })).body;
  await expect.poll(async () => (await first.admin('GET', `/jobs/${id}`)).body.state, { interval: 10 }).toBe('running');
  await first.stop(signal);
  expect(queryDatabase(dataDir, `SELECT state FROM jobs WHERE id = '${id}'`)).toEqual({
    state: signal === 'SIGTERM' ? 'queued' : 'running',
  });

  const second = await serve(dataDir);
  expect((await second.post('/categorize?model=topics', BIRD)).body).toEqual(before);
  expect((await second.finished(id)).result.models).toMatchObject([{ model: 'slow', version: 1 }]);
  await second.stop();
});

it('serves what the commands trained in its data folder, and names a port that is taken', async () => {
  const dataDir = scratchFolder();
  const server = await serve(dataDir);
  const file = join(dataDir, 'topics.ndjson');
  writeFileSync(file, ndjson(topicCorpus(['birds', 'rocks'], 10)));
  await papersift('import', 'topics', file, '--data-dir', dataDir);
  await papersift('train', 'topics', '--data-dir', dataDir);
  expect((await server.post('/categorize?model=topics', BIRD)).body.labels[0].label).toBe('birds');
  const clash = await papersift('serve', '--port', new URL(server.url).port, '--data-dir', dataDir);
  expect(clash).toMatchObject({ code: 1, stderr: expect.stringContaining('is in use') });
  await server.stop();
});
