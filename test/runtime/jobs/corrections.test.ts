import { afterAll, expect, it } from 'vitest';
import { GALAXIES, PARSING, topicCorpus } from '../../support/papers.js';
import { expectProblem, startService } from '../../support/service.js';

const api = await startService();
afterAll(api.stop);
const isCs = async (paper) => (await api.post('/is-cs', paper)).body.isCs;
const outcome = async (request) => (await api.retrain(request)).result.models[0];

it('corrects a shipped model on a paper and ones like it, and forgets a deleted row', async () => {
  const alike = { abstract: GALAXIES.abstract.replace('a space telescope', 'two radio dishes') };
  const [rock] = topicCorpus(['rocks'], 1);
  expect(await Promise.all([GALAXIES, alike].map(isCs))).toEqual([false, false]);
  await api.import('is-cs', [
    { id: 1, ...GALAXIES, labels: ['cs'] },
    { id: 2, ...PARSING, labels: ['cs'] },
  ]);
  expect(await outcome({})).toMatchObject({
    version: 2,
    activated: true,
    reason: expect.stringContaining('guard sample'),
  });
  expect(await Promise.all([GALAXIES, alike, PARSING, rock].map(isCs))).toEqual([true, true, true, false]);

  await api.admin('DELETE', '/corpora/is-cs/documents?id=1');
  expect(await outcome({ model: 'is-cs' })).toMatchObject({ version: 3, activated: true });
  expect(await isCs(GALAXIES)).toBe(false);
});

it('does not activate swapped labels', async () => {
  const copies = (paper, label) =>
    Array.from({ length: 10 }, (_, i) => ({ ...paper, title: `${paper.title} ${i}`, labels: [label] }));
  await api.import('swapped', [...copies(GALAXIES, 'cs'), ...copies(PARSING, 'non-cs')]);
  expect(await outcome({ model: 'is-cs', corpus: 'swapped' })).toMatchObject({
    activated: false,
    reason: expect.stringContaining('swapped'),
  });

  const topics = topicCorpus(['birds', 'rocks'], 20);
  await api.import('topics', topics);
  await outcome({ model: 'topics' });
  await api.import(
    'topics',
    topics.map(({ id }) => ({ id, labels: [id.startsWith('birds') ? 'rocks' : 'birds'] })),
  );
  expect(await outcome({ model: 'topics' })).toMatchObject({
    activated: false,
    reason: expect.stringContaining('swapped'),
  });
});

it.each(['nlp', 'arxiv', 'fields'])('teaches %s a new label, and leaves other answers alone', async (model) => {
  const predictLabels = async (paper) =>
    (await api.post(`/categorize?model=${model}`, paper)).body.labels.map(({ label }) => label);
  const before = await predictLabels(PARSING);
  expect(before).not.toEqual([]);
  await api.import(model, [...topicCorpus(['birds'], 8), { title: 'No labels' }]);
  expect(await outcome({ model })).toMatchObject({ activated: true });
  expect(await predictLabels({ title: 'The song and plumage of a finch flock at its nest' })).toContain('birds');
  expect(await predictLabels(PARSING)).toEqual(before);
});

it('names the field in which a recipe cannot continue from its base', async () => {
  expectProblem(
    await api.admin('POST', '/retrain', { model: 'is-cs', recipe: 'ml-knn' }),
    422,
    'invalid_recipe',
    /learner\.type.*scratch/,
  );
});
