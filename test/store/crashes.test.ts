import { copyFileSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { papersift, serve } from '../support/command.js';
import { PARSING, topicCorpus } from '../support/papers.js';
import { expectProblem, scratchFolder, TOKEN } from '../support/service.js';

const BIRD = { title: 'A finch in its nest' };
const SHARES = [0.05, 0.3, 0.6, 0.9, 1.1];

function expectSound(dataDir) {
  const database = new Sqlite(join(dataDir, 'papersift.sqlite'));
  expect([database.pragma('integrity_check', { simple: true }), database.pragma('foreign_key_check')]).toEqual([
    'ok',
    [],
  ]);
  database.close();
}

/** Times `work` once, then kills the server at shares of that time. `check` hears whether the work was acknowledged. */
async function killDuring(prepare, work, check) {
  const dataDir = scratchFolder();
  let server = await serve(dataDir);
  await prepare(server);
  const start = performance.now();
  await work(server, 0);
  const whole = performance.now() - start;
  for (const [i, share] of SHARES.entries()) {
    const acknowledged = work(server, i + 1).then(
      () => true,
      () => false,
    );
    await sleep(share * whole);
    await server.stop('SIGKILL');
    const wasAcknowledged = await acknowledged;
    server = await serve(dataDir);
    expectSound(dataDir);
    await check(server, i + 1, wasAcknowledged);
  }
  await server.stop();
}

it('keeps an import whole or not at all, wherever it is killed', () =>
  killDuring(
    () => {},
    (server, round) =>
      server.import(
        'topics',
        topicCorpus(['birds'], 5000).map((record) => ({ ...record, labels: [`round ${round}`] })),
      ),
    async (server, round, acknowledged) => {
      const { labelCounts } = (await server.admin('GET', '/corpora/topics')).body;
      expect(Object.values(labelCounts)).toEqual([5000]);
      if (acknowledged) expect(labelCounts).toEqual({ [`round ${round}`]: 5000 });
    },
  ));

it(
  'serves the old model or the new, and finishes each job once, wherever training is killed',
  { timeout: 240_000 },
  () =>
    killDuring(
      (server) => server.import('topics', topicCorpus(['birds', 'rocks'], 300)),
      async (server) => {
        const { id } = (await server.admin('POST', '/retrain', { model: 'topics', recipe: 'logistic' })).body;
        while ((await server.admin('GET', `/jobs/${id}`)).body.state !== 'succeeded') await sleep(20);
      },
      async (server) => {
        expect((await server.post('/categorize?model=topics', BIRD)).body.labels[0].label).toBe('birds');
        const { jobs } = (await server.admin('GET', '/jobs')).body;
        expect((await server.finished(jobs[0].id)).state).toBe('succeeded');
        expect((await server.get('/models/topics')).body).toMatchObject({
          activeVersion: jobs.length,
          versions: { length: jobs.length },
        });
      },
    ),
);

it('has one whole version active, and the one that was acknowledged, wherever activation is killed', async () => {
  let [acknowledged, asked] = [0, 0];
  await killDuring(
    async (server) => {
      for (const labels of [['birds', 'rocks'], ['ships']]) {
        await server.import('topics', topicCorpus(labels, 5));
        await server.retrain({ model: 'topics' });
      }
    },
    async (server) => {
      for (let turn = 0; turn < 40; turn++) {
        asked = 1 + (turn % 2);
        acknowledged = (await server.admin('POST', '/models/topics/activate', { version: asked })).body.activeVersion;
      }
    },
    async (server) => {
      const { model, ranking } = (await server.post('/categorize?model=topics', BIRD)).body;
      expect([acknowledged, asked].map((version) => [`topics@${version}`, version + 1])).toContainEqual([
        model,
        ranking.length,
      ]);
    },
  );
});

it('answers storage_full on a full disk, loses nothing and goes on serving', async () => {
  const dataDir = scratchFolder();
  const first = await serve(dataDir);
  await first.import('kept', topicCorpus(['birds', 'rocks'], 5));
  await first.stop();
  // No file may grow past the database's present size, which stands in for a full disk. Bash counts in KiB.
  const limit = statSync(join(dataDir, 'papersift.sqlite')).size / 1024;
  const server = await serve(dataDir, { PAPERSIFT_ADMIN_TOKEN: TOKEN }, [
    'bash',
    '-c',
    `ulimit -f ${limit} && exec "$@"`,
    'bash',
  ]);
  const bulky = topicCorpus(['birds'], 500).map((record) => ({ ...record, note: 'x'.repeat(100_000) }));
  expectProblem(await server.import('bulky', bulky), 507, 'storage_full', /Free some space/);
  expect((await server.post('/is-cs', PARSING)).body.isCs).toBe(true);
  expect((await server.admin('GET', '/corpora')).body.corpora).toMatchObject([{ name: 'kept', papers: 10 }]);
  await server.stop();
  expectSound(dataDir);
});

it('backs up a running server, and serves the same from the copy', async () => {
  const [dataDir, other] = [scratchFolder(), scratchFolder()];
  const server = await serve(dataDir);
  await server.import('topics', topicCorpus(['birds', 'rocks'], 10));
  await server.retrain({ model: 'topics' });
  const backup = () => papersift('backup', join(other, 'backup.sqlite'), '--data-dir', dataDir);
  expect((await Promise.all([backup(), server.import('busy', topicCorpus(['ships'], 5000))]))[0].code).toBe(0);
  expect(await backup()).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') });

  mkdirSync(join(other, 'data'));
  copyFileSync(join(other, 'backup.sqlite'), join(other, 'data', 'papersift.sqlite'));
  const restored = await serve(join(other, 'data'));
  const state = async (api) => [
    (await api.post('/categorize?model=topics', BIRD)).body,
    (await api.admin('GET', '/corpora/topics/documents')).body,
  ];
  expect(await state(restored)).toEqual(await state(server));
  await Promise.all([server.stop(), restored.stop()]);
});
