import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished } from 'vitest';
import { lacks, MAIN, queryDatabase, serve, start } from '../../support/command.js';
import { PARSING, topicCorpus } from '../../support/papers.js';
import { drawPaper, hangingPdf } from '../../support/pdfs.js';
import { expectProblem, ndjson, scratchFolder, startService, TOKEN } from '../../support/service.js';

const PAPERS = topicCorpus(['birds', 'rocks'], 900).map((paper) => ({ ...paper, abstract: paper.abstract.repeat(3) }));
const submit = (api, body, query = '') =>
  api.admin(
    'POST',
    `/jobs/classify${query}`,
    body,
    typeof body === 'string' ? { 'content-type': 'application/x-ndjson' } : {},
  );
const fetchResults = async (api, id, after = 0) => (await api.admin('GET', `/jobs/${id}/results?after=${after}`)).body;
const waitForResults = (api, id, count = 0) =>
  expect.poll(async () => (await fetchResults(api, id, count)).length).toBeGreaterThan(0);

async function expectEachOnce(api, id) {
  expect(await api.finished(id)).toMatchObject({
    state: 'succeeded',
    progress: 1,
    result: { papers: PAPERS.length, errors: 0 },
  });
  expect((await fetchResults(api, id)).map(({ line, id }) => [line, id])).toEqual(
    PAPERS.map(({ id }, i) => [i + 1, id]),
  );
}

async function expectFilesAnswered(api) {
  const files = {
    'good.pdf': await drawPaper(),
    'hangs.pdf': await hangingPdf(),
    'empty.pdf': '',
    'two $&.csv': 'id,title\n7,A finch\n8,',
  };
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) form.append('file', new Blob([content]), name);
  const queued = await submit(api, form);
  expect([queued.status, queued.headers.get('location')]).toEqual([202, `/jobs/${queued.body.id}`]);
  expect((await api.finished(queued.body.id)).result).toEqual({ papers: 5, errors: 3 });
  const results = await fetchResults(api, queued.body.id);
  expect(results).toMatchObject([
    { file: 'good.pdf', ...(await api.post('/classify', files['good.pdf'])).body },
    { file: 'hangs.pdf', error: { code: 'pdf_timeout' } },
    { file: 'empty.pdf', error: { code: 'empty_document' } },
    { file: 'two $&.csv', line: 2, id: '7', title: 'A finch' },
    { file: 'two $&.csv', line: 3, error: { code: 'empty_document' } },
  ]);
  for (const after of [1, 4, 5, 9])
    expect(await fetchResults(api, queued.body.id, after)).toEqual(results.slice(after));
}

describe('on the embedded queue', () => {
  it('answers each file of a form in order, a bad one with its error', async () => {
    const api = await startService({ pdfTimeout: 6 });
    onTestFinished(api.stop);
    await expectFilesAnswered(api);
    expectProblem(await submit(api, '\n'), 400, 'empty_document', /no papers/);
    expectProblem(await submit(api, ndjson([PARSING]), '?models=ghost'), 404, 'not_found', /ghost/);
    expect((await api.admin('GET', '/jobs')).body.jobs).toHaveLength(1);
  });

  it('resumes a job after a crash, and answers each paper once', async () => {
    const dataDir = scratchFolder();
    const first = await serve(dataDir);
    const { id } = (await submit(first, ndjson(PAPERS))).body;
    await waitForResults(first, id);
    await first.stop('SIGKILL');
    expect(queryDatabase(dataDir, 'SELECT state FROM jobs')).toEqual({ state: 'running' });
    await expectEachOnce(await serve(dataDir), id);
  });

  it('can be cancelled, and lets results expire', async () => {
    const api = await startService({ resultsHours: 0.0001 });
    onTestFinished(api.stop);
    const { id } = (await submit(api, ndjson(PAPERS))).body;
    await waitForResults(api, id);
    expect((await api.admin('DELETE', `/jobs/${id}`)).body.state).toBe('cancelled');
    await expect.poll(async () => (await fetchResults(api, id)).detail).toContain('expired');
  });
});

describe.skipIf(lacks('redis-server'))('on Redis', () => {
  /** `user` is the ACL rules of the user that the server connects as. */
  async function setUp(env, user = undefined) {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    const url = `redis://127.0.0.1:${port}`;
    const startRedis = (folder) =>
      start(
        ['redis-server', '--bind', '127.0.0.1', '--port', `${port}`, '--dir', folder, '--appendonly', 'yes'],
        'Ready to accept',
      );
    const folder = scratchFolder();
    const redis = await startRedis(folder);
    async function command(...args) {
      const client = new Redis(url);
      return client.call(...args).finally(() => client.disconnect());
    }
    if (user) await command('acl', 'setuser', 'limited', 'on', '>secret', '~*', '&*', ...user);
    const api = await serve(scratchFolder(), {
      PAPERSIFT_ADMIN_TOKEN: TOKEN,
      PAPERSIFT_REDIS: user ? url.replace('//', '//limited:secret@') : url,
      PAPERSIFT_REDIS_WINDOW: '4',
      ...env,
    });
    const startWorker = () =>
      start([process.execPath, MAIN, 'worker', '--redis', url, '--workers', '1'], 'connected to Redis');
    const leftovers = async () => (await command('keys', '*')).filter((key) => /[\da-f]{8}-/.test(key));
    return { api, redis, folder, startRedis, startWorker, leftovers, command };
  }

  it('gives the same results, and an error line for a paper that keeps killing its reader', async () => {
    const { api, leftovers } = await setUp({ PAPERSIFT_PDF_TIMEOUT: '6' });
    await expectFilesAnswered(api);
    expect(await leftovers()).toEqual([]);
    expect(await api.stop()).toBe(0);
  });

  it('gives each paper one result though a worker is killed and Redis restarts, with and without its data', {
    timeout: 240_000,
  }, async () => {
    const { api, redis, folder, startRedis, startWorker, leftovers } = await setUp({ PAPERSIFT_BULK_WORKERS: '0' });
    await api.import('topics', topicCorpus(['birds', 'rocks'], 5));
    await api.retrain({ model: 'topics' });
    const { id } = (await submit(api, ndjson(PAPERS), '?models=topics')).body;
    // Redis holds one hash for the job, and one key for each task in the window.
    await expect.poll(leftovers).toHaveLength(1 + 4);
    const doomed = await startWorker();
    await waitForResults(api, id);
    await doomed.stop('SIGKILL');

    await redis.stop('SIGKILL');
    await expect.poll(api.log).toContain('Redis cannot be reached');
    const refused = await submit(api, ndjson([PARSING]));
    expectProblem(refused, 503, 'busy', /Redis/);
    expect([refused.headers.has('retry-after'), (await api.post('/is-cs', PARSING)).status]).toEqual([true, 200]);
    const restarted = await startRedis(folder);
    const worker = await startWorker();
    await waitForResults(api, id, (await fetchResults(api, id)).length);
    await restarted.stop('SIGKILL');
    await startRedis(scratchFolder());

    await expectEachOnce(api, id);
    expect((await fetchResults(api, id))[0].categories.topics[0].label).toBe('birds');
    await expect.poll(leftovers).toEqual([]);
    expect(await worker.stop()).toBe(0);
  });

  it('works as a user that may not send INFO', async () => {
    const { api, leftovers } = await setUp({}, ['+@all', '-@dangerous']);
    const { id } = (await submit(api, ndjson(PAPERS.slice(0, 200)))).body;
    expect((await api.finished(id)).result).toEqual({ papers: 200, errors: 0 });
    await expect.poll(leftovers).toEqual([]);
    expect(await api.stop()).toBe(0);
  });

  it('pauses a worker that Redis refuses, and goes on when it stops refusing', async () => {
    const { api, command } = await setUp({}, ['+@all', '-@scripting']);
    await expect.poll(api.log).toContain('Redis refused the worker');
    // A worker that retried with no pause would cause thousands of errors in this time.
    await sleep(2000);
    expect(Number(/total_error_replies:(\d+)/.exec(await command('info', 'stats'))[1])).toBeLessThan(100);
    await command('acl', 'setuser', 'limited', '+@all');
    const { id } = (await submit(api, ndjson(PAPERS.slice(0, 200)))).body;
    expect((await api.finished(id)).result).toEqual({ papers: 200, errors: 0 });
    expect(await api.stop()).toBe(0);
  });

  it('fails a job whose models do not fit, and sends none of them twice', async () => {
    const { api, command, leftovers } = await setUp({});
    await command('config', 'set', 'maxmemory', '4mb');
    const { id } = (await submit(api, ndjson(PAPERS))).body;
    expect((await api.finished(id)).error).toMatchObject({
      code: 'storage_full',
      detail: expect.stringContaining('OOM'),
    });
    expect(Number(/total_net_input_bytes:(\d+)/.exec(await command('info', 'stats'))[1])).toBeLessThan(40e6);
    await expect.poll(leftovers).toEqual([]);
  });

  it('fails a job when Redis stops taking writes, cancels another meanwhile, and clears both away later', async () => {
    const { api, command, leftovers } = await setUp({ PAPERSIFT_BULK_WORKERS: '0' });
    const { id } = (await submit(api, ndjson(PAPERS))).body;
    await expect.poll(leftovers).toHaveLength(5);
    // Redis has no replica, so this setting makes it refuse every write, as a read-only replica does.
    await command('config', 'set', 'min-replicas-to-write', '1');
    expect((await api.finished(id)).error.detail).toMatch(/takes no writes.*NOREPLICAS/);
    const second = (await submit(api, ndjson(PAPERS))).body.id;
    await expect.poll(async () => (await api.admin('GET', `/jobs/${second}`)).body.state).toBe('running');
    expect((await api.admin('DELETE', `/jobs/${second}`)).body.state).toBe('cancelled');
    await command('config', 'set', 'min-replicas-to-write', '0');
    await expect.poll(leftovers).toEqual([]);
    expect(await api.stop()).toBe(0);
  });

  it('clears a cancelled job out of Redis, and stops while Redis is down', async () => {
    const { api, redis, startWorker, leftovers } = await setUp({ PAPERSIFT_BULK_WORKERS: '0' });
    const { id } = (await submit(api, ndjson(PAPERS))).body;
    await expect.poll(leftovers).toHaveLength(5);
    await api.admin('DELETE', `/jobs/${id}`);
    await expect.poll(leftovers).toEqual([]);
    const worker = await startWorker();
    await redis.stop('SIGKILL');
    await expect.poll(worker.log).toContain('cannot be reached');
    expect(await Promise.all([api.stop(), worker.stop()])).toEqual([0, 0]);
  });
});
