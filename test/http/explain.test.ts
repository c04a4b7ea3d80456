import { afterAll, expect, it } from 'vitest';
import { GALAXIES, GERMAN, PARSING, topicCorpus } from '../support/papers.js';
import { startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);
await api.import('topics', topicCorpus(['birds', 'rocks'], 15));
const reasonTexts = (reasons) => reasons.map(({ text }) => text);

async function ask(recipe, paper) {
  const { version } = (await api.retrain({ model: 'topics', recipe })).result.models[0];
  return (await api.admin('POST', `/categorize?model=topics@${version}&explain=true`, paper)).body;
}

it("explains the shipped models in the paper's own spelling, strongest first", async () => {
  const { explanation } = (await api.post('/classify?explain=true', PARSING)).body;
  expect(Object.keys(explanation)).toEqual(['is-cs', 'fields', 'arxiv', 'nlp']);
  for (const { for: reasons, against } of Object.values(explanation)) {
    expect(reasons.length).toBeGreaterThan(1);
    for (const text of reasonTexts([...reasons, ...against]))
      expect(`${PARSING.title} ${PARSING.abstract}`).toContain(text);
    expect(reasons).toEqual(reasons.toSorted((a, b) => b.weight - a.weight));
  }
  expect(reasonTexts((await api.post('/is-cs?explain=true', GALAXIES)).body.explanation['is-cs'].against)).toContain(
    'galaxies',
  );
  expect((await api.post('/is-cs?explain=true', GERMAN)).body.explanation).toEqual({
    'is-cs': { for: [], against: [] },
  });
});

it.each(['auto', 'logistic', 'mnb-unigram', 'bernoulli', 'back-off'])(
  'explains a model of the recipe %s',
  async (recipe) => {
    const { explanation, labels } = await ask(recipe, { title: 'Finch, Nest, Egg or Beak on Granite' });
    expect(labels[0].label).toBe('birds');
    expect(reasonTexts(explanation.topics.for)).toContain('Finch');
    expect(reasonTexts(explanation.topics.against)).toContain('Granite');
  },
);

it('says that a model with no weights cannot explain itself', async () => {
  expect((await ask('ml-knn', { title: 'A finch in its nest' })).warnings).toMatchObject([{ code: 'no_explanation' }]);
});

it('names the back-off stage that decided, and skips a part that the paper lacks', async () => {
  const words = 'The finch and the sparrow sing a song in the nest.';
  expect((await ask('back-off', { title: words })).decidedBy).toBe('title');
  expect((await ask('back-off', { abstract: words })).decidedBy).toBe('abstract');
});

it("reveals no word of a user's corpus in an explanation without the token", async () => {
  await api.retrain({ model: 'topics' });
  const paper = { title: 'A finch in its nest' };
  for (const path of ['/categorize?model=topics&explain=true', '/classify?models=topics&explain=true']) {
    for (const headers of [{}, { authorization: 'Bearer wrong' }]) {
      const { body } = await api.send('POST', path, paper, headers);
      expect(body.explanation.topics).toEqual({ for: [], against: [] });
      expect(body.warnings).toContainEqual({ code: 'no_explanation', message: expect.stringContaining('token') });
    }
  }
});
