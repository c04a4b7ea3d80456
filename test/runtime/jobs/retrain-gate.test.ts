// Retraining must not make the active model worse.
import { afterAll, expect, it } from 'vitest';
import { fuzzyCorpus, GERMAN, topicCorpus } from '../../support/papers.js';
import { ndjson, startService } from '../../support/service.js';

const api = await startService();
afterAll(api.stop);

const sixTopics = (count, seed) => fuzzyCorpus(Array(6).fill(count), seed);
const [TOPICS, POOL, UNSEEN] = [sixTopics(100, 1), sixTopics(150, 2), sixTopics(200, 3)];
await api.import('topics', TOPICS);
const outcome = async (request) => (await api.retrain(request)).result.models[0];

async function findMistakes(model, papers) {
  const { body } = await api.post(`/categorize?model=${model}`, ndjson(papers), 'application/x-ndjson');
  return papers.filter(({ labels }, i) => body[i].labels[0]?.label !== labels[0]);
}
const measureAccuracy = async (model) => 1 - (await findMistakes(model, UNSEEN)).length / UNSEEN.length;

it("builds corrections on a user's own model, and keeps them when its corpus is learned again", async () => {
  const first = await outcome({ model: 'mine', corpus: 'topics' });
  const [before, mistakes] = [await measureAccuracy('mine'), await findMistakes('mine', POOL)];
  const corrections = mistakes.filter(({ labels }) => labels[0] < 't2').slice(0, 18);
  expect(corrections).toHaveLength(18);
  // One more correction is of a paper that the model was trained on.
  corrections.push({ ...TOPICS[0], labels: ['t1'] });
  await api.import('mine', corrections);
  for (const request of [{}, {}, { model: 'mine', corpus: 'topics' }]) {
    const { activated, metrics } = await outcome(request);
    expect([activated, metrics.papers, await findMistakes('mine', corrections)]).toEqual([true, 600, []]);
    expect(metrics.microF1).toBeCloseTo(first.metrics.microF1, 1.5);
    expect(await measureAccuracy('mine')).toBeGreaterThan(before - 0.01);
    expect((await api.get('/models/mine')).body).toMatchObject({ corrections: 19, papers: 619 });
  }
  expect(await outcome({ model: 'mine', from: 'scratch' })).toMatchObject({
    activated: false,
    reason: expect.stringContaining('lost the labels "t2", "t3", "t4", "t5"'),
  });
});

it('scores successive versions on the same papers while misclassified papers are added to their corpus', async () => {
  await api.import('growing', TOPICS);
  const first = await outcome({ model: 'growing', recipe: 'logistic' });
  for (const _ of [1, 2]) {
    await api.import(
      'growing',
      (await findMistakes('growing', POOL)).filter((_paper, i) => i % 4 === 0),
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
    sixTopics(1, 9).map(({ labels }, i) => ({ id: i, title: `Cooking ${'with pasta '.repeat(i)}`, labels })),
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
  expect((await findMistakes('rare', fuzzyCorpus([200], 6))).length).toBeLessThan(20);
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

it('finishes a bulk job whose model is deleted', async () => {
  await outcome({ model: 'brief', corpus: 'topics', recipe: 'mnb-unigram' });
  const { digest } = api.service.models.find('brief');
  const papers = ndjson(topicCorpus(['birds'], 3000));
  const submit = (query) =>
    api.admin('POST', `/jobs/classify${query}`, papers, { 'content-type': 'application/x-ndjson' });
  // This job keeps the next one waiting while its model is deleted.
  await submit('');
  const { id } = (await submit('?models=brief')).body;
  expect((await api.admin('DELETE', '/models/brief')).status).toBe(204);
  expect((await api.admin('GET', `/jobs/${id}`)).body.state).toMatch(/queued|running/);
  expect(await api.finished(id)).toMatchObject({ state: 'succeeded', result: { papers: 3000, errors: 0 } });
  await expect
    .poll(() =>
      Promise.resolve()
        .then(() => api.service.models.file(digest))
        .catch(({ code }) => code),
    )
    .toBe('not_found');
});
