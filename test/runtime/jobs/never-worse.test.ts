import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { afterAll, expect, it } from 'vitest';
import { usableMemory } from '../../../src/runtime/processes/policies.js';
import { fuzzyCorpus, GERMAN, topicCorpus } from '../../support/papers.js';
import { ndjson, startService } from '../../support/service.js';

const children = [];
const noteChild = ({ process }) => children.push(process);
subscribe('child_process', noteChild);
afterAll(() => unsubscribe('child_process', noteChild));
const api = await startService();
afterAll(api.stop);

const sixOf = (count, seed) => fuzzyCorpus(Array(6).fill(count), seed);
const [TOPICS, POOL, UNSEEN] = [sixOf(100, 1), sixOf(150, 2), sixOf(200, 3)];
await api.import('topics', TOPICS);
const outcome = async (request) => (await api.retrain(request)).result.models[0];

async function mistakesOf(model, papers) {
  const { body } = await api.post(`/categorize?model=${model}`, ndjson(papers), 'application/x-ndjson');
  return papers.filter(({ labels }, i) => body[i].labels[0]?.label !== labels[0]);
}
const accuracyOf = async (model) => 1 - (await mistakesOf(model, UNSEEN)).length / UNSEEN.length;

it("builds corrections on a user's own model, and keeps them when its corpus is learned again", async () => {
  const first = await outcome({ model: 'mine', corpus: 'topics' });
  const [before, mistakes] = [await accuracyOf('mine'), await mistakesOf('mine', POOL)];
  const corrections = mistakes.filter(({ labels }) => labels[0] < 't2').slice(0, 18);
  expect(corrections).toHaveLength(18);
  // One is of a paper that the model learned from.
  corrections.push({ ...TOPICS[0], labels: ['t1'] });
  await api.import('mine', corrections);
  for (const request of [{}, {}, { model: 'mine', corpus: 'topics' }]) {
    const { activated, metrics } = await outcome(request);
    expect([activated, metrics.papers, await mistakesOf('mine', corrections)]).toEqual([true, 600, []]);
    expect(metrics.microF1).toBeCloseTo(first.metrics.microF1, 1.5);
    expect(await accuracyOf('mine')).toBeGreaterThan(before - 0.01);
    expect((await api.get('/models/mine')).body).toMatchObject({ corrections: 19, papers: 619 });
  }
  expect(await outcome({ model: 'mine', from: 'scratch' })).toMatchObject({
    activated: false,
    reason: expect.stringContaining('lost the labels "t2", "t3", "t4", "t5"'),
  });
});

it('shows successive versions on the same papers while mistakes are added to their corpus', async () => {
  await api.import('growing', TOPICS);
  const first = await outcome({ model: 'growing', recipe: 'logistic' });
  for (const _ of [1, 2]) {
    await api.import(
      'growing',
      (await mistakesOf('growing', POOL)).filter((_paper, i) => i % 4 === 0),
    );
    const { activated, metrics, reason } = await outcome({ model: 'growing' });
    expect([activated, metrics.papers], reason).toEqual([true, 600]);
    expect(metrics.microF1).toBeGreaterThan(first.metrics.microF1 - 0.02);
  }
});

it('keeps the active version against an unrelated corpus, a weaker recipe and wrong labels', async () => {
  await api.import('kept', TOPICS);
  await outcome({ model: 'kept', recipe: 'logistic' });
  await api.import(
    'titles',
    sixOf(1, 9).map(({ labels }, i) => ({ id: i, title: `Cooking ${'with pasta '.repeat(i)}`, labels })),
  );
  const outcomes = [
    await outcome({ model: 'kept', corpus: 'titles' }),
    await outcome({ model: 'kept', recipe: 'ml-knn' }),
  ];
  await api.import(
    'kept',
    TOPICS.filter((_, i) => i % 20 === 0).map(({ id }, i) => ({ id, labels: [`t${i % 6}`] })),
  );
  outcomes.push(await outcome({ model: 'kept' }));
  expect(outcomes).toMatchObject(Array(3).fill({ activated: false, reason: expect.stringContaining('worse') }));
});

it('gives a rare label often enough to be of use, and reports it', async () => {
  await api.import('rare', fuzzyCorpus([189, 11], 4));
  expect((await outcome({ model: 'rare' })).weakestLabel).toMatchObject({ label: 't1', support: 11 });
  const { body } = await api.post('/categorize?model=rare', ndjson(fuzzyCorpus([0, 100], 5)), 'application/x-ndjson');
  const [given, likeliest] = ['labels', 'ranking'].map(
    (list) => body.filter((answer) => answer[list][0]?.label === 't1').length,
  );
  expect(given).toBeGreaterThan(likeliest + 10);
  expect((await mistakesOf('rare', fuzzyCorpus([200], 6))).length).toBeLessThan(20);
});

it('learns no language from one correction, and tells languages by more than their Latin words', async () => {
  await api.import('is-cs', [{ ...GERMAN, labels: ['cs'] }]);
  await outcome({ model: 'is-cs', activate: 'always' });
  const judged = async (title) => {
    const { isCs, warnings } = (await api.post('/is-cs', { title })).body;
    return isCs === null || warnings.length > 0 ? warnings.map(({ code }) => code).join() : 'verdict';
  };
  for (const title of [
    'Wir messen die Temperatur der Sterne und vergleichen sie mit einem Modell für junge Galaxien im System',
    'Utafiti huu unachunguza jinsi kompyuta inavyoweza kutumika kuchambua sarufi ya Kiswahili kwa data mpya',
    'Analisi della struttura dei dati nelle reti neurali',
  ])
    expect(await judged(title)).toMatch(title.startsWith('Utafiti') ? /^unsupported_language/ : /^other_language$/);
  for (const title of [
    'Culicidae fauna of Serra da Cantareira: larvae of Anopheles cruzii',
    'Cavitary Pneumocystis carinii pneumonia in patients receiving aerosol pentamidine prophylaxis',
    'Mercury in San Francisco Bay forage fish',
  ])
    expect(await judged(title)).toBe('verdict');
});

it('starts a killed trainer again', async () => {
  await api.import('revived', sixOf(500, 7));
  const training = outcome({ model: 'revived' });
  await expect
    .poll(async () => (await api.admin('GET', '/jobs')).body.jobs[0].progress, { interval: 5 })
    .toSatisfy((done) => done > 0 && done < 1);
  const before = children.length;
  for (const child of children) child.kill('SIGKILL');
  expect([(await training).activated, children.length]).toEqual([true, before + 1]);
});

it("keeps the trainer's heap within a container's limit", () => {
  const limits = [2 ** 30, 0, undefined, 2 ** 64].map((limit) => usableMemory(2 ** 33, limit) / 2 ** 20);
  expect(limits).toEqual([1024, 8192, 8192, 8192]);
});

it('finishes a bulk job whose model is deleted', async () => {
  await outcome({ model: 'brief', corpus: 'topics', recipe: 'mnb-unigram' });
  const { digest } = api.service.models.find('brief');
  const papers = ndjson(topicCorpus(['birds'], 3000));
  const submit = (query) =>
    api.admin('POST', `/jobs/classify${query}`, papers, { 'content-type': 'application/x-ndjson' });
  await submit('');
  const { id } = (await submit('?models=brief')).body;
  expect((await api.admin('DELETE', '/models/brief')).status).toBe(204);
  expect(await api.finished(id)).toMatchObject({ state: 'succeeded', result: { papers: 3000, errors: 0 } });
  await expect
    .poll(() =>
      Promise.resolve()
        .then(() => api.service.models.file(digest))
        .catch(({ code }) => code),
    )
    .toBe('not_found');
});
