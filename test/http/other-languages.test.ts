// Papers in languages that a model did not learn from.
import { afterAll, expect, it } from 'vitest';
import { createPredictor } from '../../src/core/learn/scoring/predictor.js';
import { seededRandom } from '../../src/core/metrics/random.js';
import { OTHER_LANGUAGES, UNTAUGHT_LANGUAGES } from '../support/other-languages.js';
import { GALAXIES, makePaper } from '../support/papers.js';
import { startService, warningCodes } from '../support/service.js';
import { subjectPapers } from '../support/subject-papers.js';

const api = await startService();
afterAll(api.stop);

const ask = async (path, { title, abstract }) => (await api.post(path, { title, abstract })).body;
const find = (language, field) => OTHER_LANGUAGES.find((paper) => paper.language === language && paper.field === field);

it.each(OTHER_LANGUAGES)('judges a paper of $field in $language', async (paper) => {
  const verdict = await ask('/is-cs', paper);
  expect([verdict.isCs, warningCodes(verdict)]).toEqual([paper.field === 'computer-science', ['other_language']]);
  expect((await ask('/categorize?model=fields&limit=2', paper)).ranking.map(({ label }) => label)).toContain(
    paper.field,
  );
});

it.each(Object.entries(UNTAUGHT_LANGUAGES))('gives no field to a paper in %s', async (_, abstract) => {
  const answer = await ask('/categorize?model=fields', { abstract });
  expect(answer.labels).toEqual([]);
  expect(warningCodes(answer)).not.toContain('other_language');
});

it.each([
  ['Latin', 0x61, 26],
  ['Cyrillic', 0x430, 32],
  ['Thai', 0xe01, 45],
  ['hiragana', 0x3042, 80],
])('abstains on random %s letters', async (_, first, letters) => {
  const random = seededRandom(2);
  const abstract = Array.from({ length: 300 }, (_, at) =>
    at % 7 ? String.fromCharCode(first + random() * letters) : ' ',
  ).join('');
  expect((await ask('/is-cs', { abstract })).isCs).toBeNull();
});

it('takes a tenth of the papers in other languages to be computer science, unless it is given a prior', async () => {
  const paper = find('ja', 'linguistics');
  const [plain, same, higher] = await Promise.all(
    ['', '?prior=0.1', '?prior=0.5'].map((query) => ask(`/is-cs${query}`, paper)),
  );
  const odds = ({ csProbability }) => csProbability / (1 - csProbability);
  expect([odds(same) / odds(plain), odds(higher) / odds(plain)]).toEqual([expect.closeTo(1), expect.closeTo(9)]);
});

it("reads the abstract that a paper prints in the model's language", () => {
  const { models } = api.service;
  const predict = createPredictor(models.load(models.find('fields')));
  const paper = { ...makePaper(find('es', 'law')), translations: [{ language: 'en', ...GALAXIES }] };
  expect(predict(paper)).toMatchObject({ foreignLanguage: null, decision: predict(makePaper(GALAXIES)).decision });
});

it("answers through the table for a user's model, within its scope", async () => {
  await api.import(
    'mine',
    subjectPapers(['Economics', 'Surgery'], 40).map((paper) => ({ ...paper, labels: [paper.field] })),
  );
  await api.retrain({ model: 'mine' });
  expect((await api.get('/models/mine')).body).toMatchObject({ languages: ['en'], wordVectors: 1 });
  const answers = await Promise.all(
    [find('nl', 'economics'), find('ja', 'medicine'), find('fr', 'mathematics')].map((it) =>
      ask('/categorize?model=mine', it),
    ),
  );
  expect(answers.slice(0, 2).map(({ ranking }) => ranking[0].label)).toEqual(['Economics', 'Surgery']);
  expect(warningCodes(answers[2])).toEqual(['other_language', 'out_of_scope']);
});

it('abstains with a model whose labels turn on words that the table cannot tell apart', async () => {
  const papers = subjectPapers(['Botany'], 120).map((paper, at) => ({
    ...paper,
    abstract: `${paper.abstract} ${at % 2 ? 'zorblat' : 'quenvix'}`,
    labels: [at % 2 ? 'odd' : 'even'],
  }));
  await api.import('codes', papers);
  expect((await api.retrain({ model: 'codes' })).result.models[0].metrics.top1).toBeGreaterThan(0.9);
  expect(warningCodes(await ask('/categorize?model=codes', find('de', 'biology')))).toContain('unsupported_language');
});

it('learns a correction in another language, and leaves the other papers of that language alone', async () => {
  const [corrected, other] = [find('ja', 'linguistics'), find('ja', 'medicine')];
  await api.import('is-cs', [{ title: corrected.title, abstract: corrected.abstract, labels: ['cs'] }]);
  expect((await api.retrain({ model: 'is-cs' })).result.models[0].activated).toBe(true);
  expect([(await ask('/is-cs', corrected)).isCs, (await ask('/is-cs', other)).isCs]).toEqual([true, false]);
});
