// How the shipped models and a user's model classify papers from several fields, and text that is not a paper.
import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { packagePath } from '../../src/runtime/package-files.js';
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

// The words of these texts are in the lists that is-cs was trained to refuse. This test shows that the refusal reaches
// the answer, and the next two show how far it carries over to other words.
it.each([
  '14 Example Road, Springfield, Ohio 45501',
  'Department of Physics, Example University',
  'The results of this study',
  'Hello world',
])('gives no verdict on words that it was trained to refuse: %s', async (text) => {
  expect((await api.post('/is-cs', { text })).body).toMatchObject({
    isCs: null,
    csProbability: null,
    warnings: [{ code: 'no_usable_words' }],
  });
});

// The script keeps its word lists in template literals.
const WORD_LISTS = readFileSync(packagePath('scripts/subjects/non-papers.ts'), 'utf8').match(/`[a-z\s]{100,}`/g);
const TRAINING_WORDS = new Set(WORD_LISTS.join(' ').match(/[a-z]{5,}/g));
const findTrainingWords = (texts) =>
  texts
    .join(' ')
    .toLowerCase()
    .split(/\W+/)
    .filter((word) => TRAINING_WORDS.has(word));

it('seldom calls a short text with no subject CS, and abstains on some, though it was trained on none of their words', async () => {
  const texts = [
    '27 Maple Crescent, Fairview, Oregon 97024',
    'Flat 3, 9 Willow Terrace, Leeds',
    'Faculty of Arts, Riverside College',
    'Jane Doe, John Roe and Mary Major',
    'Goodbye everyone',
    'Some further remarks',
    'Concluding thoughts',
    'Yours faithfully',
    'Left intentionally blank',
    'Frequently asked queries',
    'Miscellaneous items',
    'Acknowledgements',
    'Preface and foreword',
    'See you soon',
  ];
  expect(findTrainingWords(['Hello world', ...texts])).toEqual(['hello', 'world']);
  const verdicts = await Promise.all(texts.map(async (text) => (await api.post('/is-cs', { text })).body.isCs));
  // The model answers "not CS" for most of these, where abstaining would be better.
  expect(verdicts.filter((isCs) => isCs === false || isCs === null).length).toBeGreaterThanOrEqual(12);
  expect(verdicts).toContain(null);
});

it.each([
  'Unplug the kettle before cleaning it. Wipe the outside with a damp cloth, and never put the base under the tap. If the lid sticks, press the button firmly and lift it by the handle.',
  'Bins on our side are emptied every fortnight. Put yours by the kerb before seven with the lid shut, and bring it back in by dusk. Broken ones will be swapped if you ring the council.',
  'Lost: a ginger cat with a torn ear who answers to Biscuit. He slipped out through the garden fence and may be hiding in a shed or garage. There is a reward for whoever finds him.',
  'Cast on forty stitches and knit six rows. Purl the following row, then keep going until the scarf reaches your knees. Cast off loosely and weave in the ends with a darning needle.',
])(
  'calls everyday text %# not CS and gives it no likely field, though it was trained on none of its kind',
  async (abstract) => {
    expect(findTrainingWords([abstract])).toEqual([]);
    expect((await api.post('/is-cs', { abstract })).body.isCs).toBe(false);
    expect((await categorize('fields', { abstract })).ranking[0].probability).toBeLessThan(0.5);
  },
);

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

it("gives a user's model a scope without being asked", async () => {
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
