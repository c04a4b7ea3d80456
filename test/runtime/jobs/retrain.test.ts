import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { afterAll, expect, it } from 'vitest';
import { fuzzyCorpus, GERMAN, topicCorpus } from '../../support/papers.js';
import { expectProblem, startService } from '../../support/service.js';

const children = [];
const noteChild = ({ process }) => children.push(process);
subscribe('child_process', noteChild);
afterAll(() => unsubscribe('child_process', noteChild));
const api = await startService();
afterAll(api.stop);
const BIRD = { title: 'A finch in its nest' };
const ask = async (model, paper = BIRD) => (await api.post(`/categorize?model=${model}`, paper)).body;
const outcome = async (request) => (await api.retrain(request)).result.models[0];

it('says how to import a corpus when there is none', async () => {
  expectProblem(await api.admin('POST', '/retrain'), 409, 'no_corpus', /Import labelled papers/);
  expectProblem(await api.admin('POST', '/retrain', { model: 'ghost' }), 409, 'no_corpus', /"ghost".*option: corpus/);
  expectProblem(
    await api.admin('POST', '/retrain', { model: 'ghost', recipe: 'magic' }),
    422,
    'invalid_recipe',
    /magic/,
  );
  expectProblem(await api.admin('POST', '/retrain', { modle: 'ghost' }), 400, 'invalid_request', /modle/);
});

it('trains a new model, which then answers with its display names', async () => {
  await api.admin('PUT', '/corpora/topics/labels', {
    labels: [{ label: 'birds', name: 'Birds' }, { label: 'rocks' }, { label: 'ships' }],
  });
  await api.import('topics', topicCorpus(['birds', 'rocks'], 15));
  const queued = await api.admin('POST', '/retrain', { model: 'topics', from: 'scratch' });
  expect(queued.headers.get('location')).toBe(`/jobs/${queued.body.id}`);
  expect(await api.finished(queued.body.id)).toMatchObject({
    kind: 'retrain',
    state: 'succeeded',
    progress: 1,
    result: {
      models: [
        { model: 'topics', version: 1, previousVersion: null, activated: true, metrics: { papers: 30, microF1: 1 } },
      ],
    },
  });
  expect(await ask('topics')).toMatchObject({ model: 'topics@1', labels: [{ label: 'birds', name: 'Birds' }] });
  expectProblem(await api.admin('DELETE', `/jobs/${queued.body.id}`), 409, 'conflict', /succeeded/);
});

it('swaps in a better version while requests go on, with none failing', async () => {
  await api.import('swap', topicCorpus(['birds', 'rocks'], 15));
  await api.retrain({ model: 'swap' });
  await api.import('swap', topicCorpus(['ships'], 25));
  const seen = new Set();
  let training = true;
  const clients = Array.from({ length: 3 }, async () => {
    for (let last = false; !last; ) {
      last = !training;
      const { model, ranking } = await ask('swap');
      seen.add(`${model} has ${ranking.length} labels`);
    }
  });
  const result = await outcome({ model: 'swap' }).finally(() => (training = false));
  await Promise.all(clients);
  expect(result).toMatchObject({
    version: 2,
    previousVersion: 1,
    activated: true,
    reason: expect.stringContaining('55 papers'),
  });
  expect([...seen]).toEqual(['swap@1 has 2 labels', 'swap@2 has 3 labels']);
});

it('keeps the active version when the new one is worse or is not wanted, and rolls back', async () => {
  await api.import('keep', topicCorpus(['birds', 'rocks'], 20));
  await api.retrain({ model: 'keep' });
  const noisy = topicCorpus(['birds', 'rocks'], 20).map((record, i) => ({
    ...record,
    labels: [i % 7 < 3 ? 'birds' : 'rocks'],
  }));
  await api.import('keep', noisy);
  expect(await outcome({ model: 'keep' })).toMatchObject({
    version: 2,
    activated: false,
    reason: expect.stringContaining('worse'),
  });
  expect(await outcome({ model: 'keep', activate: 'never' })).toMatchObject({ version: 3, activated: false });
  expect([(await ask('keep')).model, (await ask('keep@3')).model]).toEqual(['keep@1', 'keep@3']);
  expect(await outcome({ model: 'keep', activate: 'always' })).toMatchObject({ version: 4, activated: true });
  await api.admin('POST', '/models/keep/activate', { version: 1 });
  expect((await ask('keep')).model).toBe('keep@1');
  expectProblem(await api.admin('POST', '/models/keep/activate', { version: 9 }), 404, 'not_found', /1, 2, 3, 4/);
});

it('fails a job on a corpus that cannot teach its model, and says why', async () => {
  await api.import('single', topicCorpus(['birds'], 5));
  expect(await api.retrain({ model: 'single' })).toMatchObject({
    state: 'failed',
    error: { code: 'invalid_corpus', detail: expect.stringContaining('only the label "birds"') },
  });
  expect((await api.retrain({ model: 'is-cs', corpus: 'single' })).error.detail).toContain('cs, non-cs');
  expect((await api.post('/is-cs', BIRD)).body.model).toBe('is-cs@1');
});

it('cancels a running job and stores nothing', async () => {
  await api.import('slow', topicCorpus(['birds', 'rocks', 'ships'], 3000));
  const { id } = (await api.admin('POST', '/retrain', { model: 'slow' })).body;
  await expect.poll(async () => (await api.admin('GET', `/jobs/${id}`)).body.state, { interval: 10 }).toBe('running');
  expect((await api.admin('DELETE', `/jobs/${id}`)).body.state).toBe('cancelled');
  // The queue runs one job at a time, so the cancelled one is over when the next is.
  await api.import('next', topicCorpus(['birds', 'rocks'], 3));
  await api.retrain({ model: 'next' });
  expect((await ask('slow')).code).toBe('not_found');
});

it("knows the language of a user's corpus", async () => {
  const rocks = 'Der Granit und der Basalt sind Gesteine, die wir im Gebirge gefunden und genau untersucht haben.';
  await api.import('deutsch', [
    { ...GERMAN, labels: ['sprache'] },
    { abstract: rocks, labels: ['steine'] },
  ]);
  await api.retrain({ model: 'deutsch' });
  expect(
    (await ask('deutsch', { title: 'Wir haben heute einen schönen Granit im Gebirge gesehen' })).labels[0].label,
  ).toBe('steine');
  expect((await ask('deutsch', { title: 'The granite of the hills and the basalt' })).warnings[0].code).toBe(
    'unsupported_language',
  );
});

it('does not activate a version if an admin chose another during its training', async () => {
  await api.import('raced', topicCorpus(['birds', 'rocks'], 5));
  for (const _ of [1, 2]) await api.retrain({ model: 'raced', activate: 'always' });
  await api.import('raced', topicCorpus(['birds', 'rocks', 'ships'], 3000));
  const { id } = (await api.admin('POST', '/retrain', { model: 'raced', activate: 'always' })).body;
  await expect
    .poll(async () => (await api.admin('GET', `/jobs/${id}`)).body.progress, { interval: 10 })
    .toBeGreaterThan(0);
  await api.admin('POST', '/models/raced/activate', { version: 1 });
  expect((await api.finished(id)).result.models).toMatchObject([
    { activated: false, reason: expect.stringContaining('during training') },
  ]);
});

const sixTopics = (count, seed) => fuzzyCorpus(Array(6).fill(count), seed);

it('starts a killed trainer again', async () => {
  await api.import('revived', sixTopics(500, 7));
  const training = outcome({ model: 'revived' });
  await expect
    .poll(async () => (await api.admin('GET', '/jobs')).body.jobs[0].progress, { interval: 5 })
    .toSatisfy((done) => done > 0 && done < 1);
  const before = children.length;
  for (const child of children) child.kill('SIGKILL');
  expect([(await training).activated, children.length]).toEqual([true, before + 1]);
});
