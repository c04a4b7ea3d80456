import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { MAIN, papersift, queryDatabase, serve, serveKillable } from '../../support/command.js';
import { fuzzyCorpus, PARSING, topicCorpus } from '../../support/papers.js';
import { createClient, expectProblem, ndjson, scratchFolder, TOKEN } from '../../support/service.js';

const BIRD = { title: 'A finch in its nest' };

function expectSound(dataDir) {
  const database = new Sqlite(join(dataDir, 'papersift.sqlite'));
  expect([database.pragma('integrity_check', { simple: true }), database.pragma('foreign_key_check')]).toEqual([
    'ok',
    [],
  ]);
  database.close();
}

const COMMIT = ['COMMIT', 1];

/** Has the server kill itself after the SQL in `steps`, and checks that this cut `work` off before it was answered. */
async function crashDuring(server, steps, work) {
  await server.killAfterSql(steps);
  await expect(work()).rejects.toThrow(/fetch failed|terminated/);
  expect(await server.exitSignal()).toBe('SIGKILL');
}

async function restart(dataDir) {
  const server = await serveKillable(dataDir);
  expectSound(dataDir);
  return server;
}

it('keeps all of an import if it is killed after its last commit, and none of it if killed before', async () => {
  const dataDir = scratchFolder();
  let server = await serveKillable(dataDir);
  const importAs = (label) =>
    server.import(
      'topics',
      topicCorpus(['birds'], 2000).map((record) => ({ ...record, labels: [label] })),
    );
  async function expectAllLabelled(label, when) {
    expect((await server.admin('GET', '/corpora/topics')).body.labelCounts, when).toEqual({ [label]: 2000 });
    const { body: records } = await server.admin('GET', '/corpora/topics/documents');
    expect([records.length, [...new Set(records.flatMap(({ labels }) => labels))]], when).toEqual([2000, [label]]);
  }
  const markFinished = ['UPDATE imports SET finished_at', 1];
  await importAs('old');
  for (const [steps, survivor] of [
    [[['INTO edits', 1]], 'old'],
    [[['INTO edits', 1000], COMMIT], 'old'],
    [[markFinished], 'old'],
    [[markFinished, COMMIT], 'new'],
  ]) {
    await crashDuring(server, steps, () => importAs('new'));
    server = await restart(dataDir);
    await expectAllLabelled(survivor, `killed after ${steps}`);
  }

  expect((await importAs('acknowledged')).status).toBe(200);
  await server.stop('SIGKILL');
  server = await restart(dataDir);
  await expectAllLabelled('acknowledged', 'killed after the answer');
});

it('stores one version for each training job, whether it is killed while it trains, stores or commits', async () => {
  const dataDir = scratchFolder();
  let server = await serveKillable(dataDir);
  await server.import('topics', topicCorpus(['birds', 'rocks'], 100));
  const retrain = () => server.retrain({ model: 'topics', recipe: 'logistic' });
  const storeVersion = ['INSERT INTO versions', 1];
  await retrain();
  let versions = 1;
  for (const [steps, jobState, newVersions] of [
    [[['SET progress = @progress', 1]], 'running', 0],
    [[storeVersion], 'running', 0],
    [[storeVersion, COMMIT], 'succeeded', 1],
  ]) {
    await crashDuring(server, steps, retrain);
    expect(
      queryDatabase(dataDir, 'SELECT state, (SELECT count(*) FROM versions) AS versions FROM jobs ORDER BY rowid DESC'),
      `killed after ${steps}`,
    ).toEqual({ state: jobState, versions: versions + newVersions });

    server = await restart(dataDir);
    expect((await server.post('/categorize?model=topics', BIRD)).body.labels[0].label).toBe('birds');
    const { jobs } = (await server.admin('GET', '/jobs')).body;
    expect((await server.finished(jobs[0].id)).state).toBe('succeeded');
    versions++;
    expect((await server.get('/models/topics')).body).toMatchObject({
      activeVersion: versions,
      versions: { length: versions },
    });
  }
  await server.stop();
});

it('serves the old version if activation is killed before its commit, and the new version if killed after', async () => {
  const dataDir = scratchFolder();
  let server = await serveKillable(dataDir);
  for (const labels of [['birds', 'rocks'], ['ships']]) {
    await server.import('topics', topicCorpus(labels, 5));
    await server.retrain({ model: 'topics', activate: 'always' });
  }
  const activate = (version) => server.admin('POST', '/models/topics/activate', { version });
  async function describeActive() {
    const { model, ranking } = (await server.post('/categorize?model=topics', BIRD)).body;
    return `${model} has ${ranking.length} labels`;
  }
  const setActive = ['UPDATE models SET active_version', 1];
  for (const [steps, survivor] of [
    [[setActive], 'topics@2 has 3 labels'],
    [[setActive, COMMIT], 'topics@1 has 2 labels'],
  ]) {
    await crashDuring(server, steps, () => activate(1));
    server = await restart(dataDir);
    expect(await describeActive()).toBe(survivor);
  }

  expect((await activate(2)).body.activeVersion).toBe(2);
  await server.stop('SIGKILL');
  server = await restart(dataDir);
  expect(await describeActive()).toBe('topics@2 has 3 labels');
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

it('goes on serving when its log is a file that can take no more', async () => {
  const [dataDir, log] = [scratchFolder(), join(scratchFolder(), 'log')];
  await papersift('models', 'activate', 'is-cs', '1', '--data-dir', dataDir);
  // The log is 2 KiB short of the limit on a file's size.
  writeFileSync(log, '');
  truncateSync(log, 2 ** 27 - 2048);
  const limited = ['-c', `ulimit -f ${2 ** 17} && exec "$@" >>"$0"`, log];
  const server = spawn('bash', [...limited, process.execPath, MAIN, 'serve', '--port', '0', '--data-dir', dataDir]);
  onTestFinished(() => void server.kill('SIGKILL'));
  const url = () => /listening at (http:[^"]+)"/.exec(readFileSync(log).toString('latin1', 2 ** 27 - 2048))?.[1];
  await expect.poll(url, { interval: 500 }).toBeDefined();
  const api = createClient(url());
  for (let i = 0; i < 30; i++) expect((await api.post('/is-cs', PARSING)).body.isCs).toBe(true);
  server.kill();
  expect([(await once(server, 'exit'))[0], statSync(log).size]).toEqual([0, 2 ** 27]);
});

it('starts on a full disk and serves what is stored', async () => {
  const dataDir = scratchFolder();
  const first = await serve(dataDir);
  await first.import('kept', topicCorpus(['birds', 'rocks'], 5));
  await first.stop();
  const server = await serve(dataDir, undefined, ['bash', '-c', 'ulimit -f 0 && exec "$@"', 'bash']);
  expect((await server.post('/is-cs', PARSING)).body.isCs).toBe(true);
  expect((await server.admin('GET', '/corpora/kept/documents')).body).toHaveLength(10);
  expectProblem(await server.import('more', topicCorpus(['ships'], 5)), 507, 'storage_full', /Free some space/);
  expect(await server.stop()).toBe(0);
  expectSound(dataDir);
});

it('keeps a stopped import out of backups, is busy for that corpus alone, and clears it away once it is killed', async () => {
  const [dataDir, other] = [scratchFolder(), scratchFolder()];
  const server = await serve(dataDir);
  await server.import('topics', topicCorpus(['birds'], 5));
  const file = join(other, 'many.ndjson');
  writeFileSync(file, ndjson(fuzzyCorpus([30_000], 1).map((paper) => ({ ...paper, note: 'zyxkilled' }))));
  const importer = spawn(process.execPath, [MAIN, 'import', 'topics', file, '--data-dir', dataDir]);
  onTestFinished(() => void importer.kill('SIGKILL'));
  const hasRows = (path) => existsSync(path) && readFileSync(path, 'latin1').includes('zyxkilled');
  const folderHasRows = () => ['', '-wal'].some((suffix) => hasRows(join(dataDir, `papersift.sqlite${suffix}`)));
  await expect.poll(folderHasRows).toBe(true);
  importer.kill('SIGSTOP');

  expectProblem(await server.import('topics', topicCorpus(['rocks'], 5)), 503, 'busy', /stalled/);
  expect((await papersift('backup', other, '--data-dir', dataDir)).code).toBe(0);
  expect(hasRows(join(other, 'papersift.sqlite'))).toBe(false);
  expectSound(other);
  importer.kill('SIGKILL');
  await expect.poll(folderHasRows, { interval: 500 }).toBe(false);
  expect((await server.admin('GET', '/corpora/topics')).body.papers).toBe(5);
  await server.stop();
});

it('starts with damaged models, still answers with the shipped one, and names the other until its file is imported again', async () => {
  const [dataDir, file] = [scratchFolder(), join(scratchFolder(), 'topics.sqlite')];
  const first = await serve(dataDir);
  await first.import('topics', topicCorpus(['birds', 'rocks'], 5));
  await first.retrain({ model: 'topics' });
  await first.stop();
  await papersift('models', 'export', 'topics', '1', file, '--data-dir', dataDir);
  new Sqlite(join(dataDir, 'papersift.sqlite'))
    .exec(
      "UPDATE model_files SET file = substr(file, 1, 5000) WHERE digest IN (SELECT digest FROM versions WHERE model IN ('topics', 'is-cs'))",
    )
    .close();

  const server = await serve(dataDir);
  expect((await server.post('/is-cs', PARSING)).body).toMatchObject({ isCs: true, model: 'is-cs@1' });
  expectProblem(await server.post('/categorize?model=topics', BIRD), 422, 'invalid_model', /topics@1 is damaged/);
  await server.admin('POST', '/models/topics/versions', readFileSync(file));
  expect((await server.post('/categorize?model=topics', BIRD)).body.model).toBe('topics@1');
  await server.stop();
});

it('backs up a running server, and restores the copy over a database that a crash left with its log', async () => {
  const [dataDir, backup] = [scratchFolder(), join(scratchFolder(), 'backup.sqlite')];
  const run = (...args) => papersift(...args, '--data-dir', dataDir, '--json');
  const server = await serve(dataDir);
  await server.import('topics', topicCorpus(['birds', 'rocks'], 10));
  await server.retrain({ model: 'topics' });
  expect(
    (await Promise.all([run('backup', backup), server.import('busy', topicCorpus(['ships'], 5000))]))[0].code,
  ).toBe(0);
  expect(await run('backup', backup)).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') });
  const state = async (api) => [
    (await api.post('/categorize?model=topics', BIRD)).body,
    (await api.admin('GET', '/corpora/topics/documents')).body,
  ];
  const before = await state(server);
  expect(before).toMatchObject([{ model: 'topics@1' }, { length: 20 }]);
  await server.admin('POST', '/corpora/topics/decisions', { decisions: [{ id: 'birds-0', labels: ['later'] }] });
  expect(await run('restore', backup)).toMatchObject({ code: 1, stderr: expect.stringContaining('in use') });
  await server.stop('SIGKILL');

  expect(await run('restore', MAIN)).toMatchObject({ code: 1, stderr: expect.stringContaining('not a whole backup') });
  const { replaced } = JSON.parse((await run('restore', backup)).stdout);
  const restored = await serve(dataDir);
  expect(await state(restored)).toEqual(before);
  await restored.stop();
  expectSound(dataDir);
  await run('restore', replaced);
  expect((await run('corpus', 'export', 'topics')).stdout).toContain('later');
});
