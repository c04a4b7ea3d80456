// What the shipped models and a user's own say of papers from all fields, and of text that is no paper.
import { afterAll, expect, it } from 'vitest';
import { CANCER, GALAXIES, INVOICE, PARSING, topicCorpus } from '../support/papers.js';
import { expectProblem, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);
const categorize = async (model, paper) => (await api.post(`/categorize?model=${model}`, paper)).body;
const OUT_OF_SCOPE = { labels: [], decidedBy: 'scope', warnings: [{ code: 'out_of_scope' }] };

const READING = {
  title: 'Peer feedback and the reading motivation of secondary school students',
  abstract:
    'Twelve teachers had their classes discuss books in an online forum for one term. Questionnaires and interviews show that students who received feedback from classmates read more, and that teachers need training to support such learning.',
};
const CONTRACTS = {
  title: 'Good faith in English contract law',
  abstract:
    'This article argues that the courts have begun to recognise a duty of good faith in commercial contracts, and examines the remedies for its breach in recent case law.',
};

it.each([
  ['computer-science', PARSING],
  ['physics', GALAXIES],
  ['medicine', CANCER],
  ['education', READING],
  ['law', CONTRACTS],
])('gives %s first in /classify, and agrees with is-cs', async (field, paper) => {
  const { categories, isCs } = (await api.post('/classify', paper)).body;
  expect([Object.keys(categories)[0], categories.fields[0].label]).toEqual(['fields', field]);
  expect(isCs).toBe(field === 'computer-science');
});

it.each([
  ['arxiv', CANCER],
  ['arxiv', CONTRACTS],
  ['nlp', GALAXIES],
  ['nlp', READING],
  ['fields', INVOICE],
])('gives a ranking and no label where a paper is out of the scope of %s', async (model, paper) => {
  expect(await categorize(model, paper)).toMatchObject({ ...OUT_OF_SCOPE, ranking: { length: 10 } });
  expect((await api.post(`/classify?models=${model}`, paper)).body.categories).toEqual({ [model]: [] });
});

it('says so when no label is likely enough', async () => {
  const { body } = await api.post('/categorize?model=arxiv&threshold=1', GALAXIES);
  expect(body).toMatchObject({ labels: [], warnings: [{ code: 'no_label_fits' }] });
});

it.each([
  '14 Example Road, Springfield, Ohio 45501',
  'Department of Physics, Example University',
  'The results of this study',
  'Hello world',
])('has no verdict on: %s', async (text) => {
  expect((await api.post('/is-cs', { text })).body).toMatchObject({
    isCs: null,
    csProbability: null,
    warnings: [{ code: 'no_usable_words' }],
  });
});

it('judges a short title that names its subject, and calls an invoice not CS', async () => {
  const verdicts = [{ title: 'Compiler optimization' }, { title: 'Breast cancer' }, INVOICE].map((it) =>
    api.post('/is-cs', it),
  );
  expect((await Promise.all(verdicts)).map(({ body }) => body.isCs)).toEqual([true, false, false]);
});

it("moves the odds by Bayes' rule for a prior, and the verdict with them", async () => {
  const paper = { title: 'Optimal control of networks with delays' };
  const answerAt = async (prior) => (await api.post(`/is-cs?prior=${prior}`, paper)).body;
  const odds = ({ csProbability }) => csProbability / (1 - csProbability);
  expect(odds(await answerAt(0.5)) / odds(await answerAt(0.1))).toBeCloseTo(9);
  expect([(await answerAt(0.001)).isCs, (await answerAt(0.999)).isCs]).toEqual([false, true]);

  const { labels, metrics } = (await api.get('/models/is-cs')).body.evaluation;
  const { csProbability } = (await api.post('/is-cs', paper)).body;
  expect((await answerAt(labels[0].support / metrics.papers)).csProbability).toBeCloseTo(csProbability, 3);
  for (const prior of [0, 1])
    expectProblem(await api.post(`/is-cs?prior=${prior}`, paper), 400, 'invalid_request', /prior/);
});

it("sets the scope of a user's model by itself", async () => {
  await api.import('topics', topicCorpus(['birds', 'rocks'], 30));
  await api.retrain({ model: 'topics' });
  expect((await categorize('topics', { title: 'A finch in its nest' })).labels[0].label).toBe('birds');
  expect(await categorize('topics', { ...CANCER, title: 'A study and a report' })).toMatchObject(OUT_OF_SCOPE);
});

it('widens a scope to the papers that it is corrected with', async () => {
  await api.import('nlp', [{ ...READING, labels: ['machine-translation'] }]);
  expect((await api.retrain({ model: 'nlp' })).result.models[0].activated).toBe(true);
  expect((await categorize('nlp', READING)).labels).toMatchObject([{ label: 'machine-translation' }]);
  expect(await categorize('nlp', GALAXIES)).toMatchObject(OUT_OF_SCOPE);
});
