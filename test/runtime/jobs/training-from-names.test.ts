// Models that are trained from the names of their labels, with few labelled papers or none.
import { afterAll, describe, expect, it } from 'vitest';
import { expectProblem, ndjson, startService, warningCodes } from '../../support/service.js';
import { subjectPapers } from '../../support/subject-papers.js';

const api = await startService({}, { shipped: null });
afterAll(api.stop);

const SUBJECTS = ['Astronomy', 'Botany', 'Economics'];
const NEW_PAPERS = subjectPapers(SUBJECTS, 10, 2);
const labelled = (paper, label = paper.field) => ({ ...paper, labels: [label] });
const fetchCard = async (model) => (await api.admin('GET', `/models/${model}`)).body;
const categorize = async (model, { title, abstract }, query = '') =>
  (await api.post(`/categorize?model=${model}${query}`, { title, abstract })).body;
const bestLabels = (model, papers) =>
  Promise.all(papers.map(async (paper) => (await categorize(model, paper)).ranking[0].label));

async function trainNamed(model, papers, labels, request = {}) {
  await api.admin('POST', `/corpora/${model}/documents?unlabelled=true&labelField=labels`, ndjson(papers));
  await api.admin('PUT', `/corpora/${model}/labels`, {
    labels: labels.map((it) => (typeof it === 'string' ? { label: it } : it)),
  });
  return api.retrain({ model, ...request });
}

describe('a corpus with a scheme and no labels', async () => {
  const papers = [...subjectPapers(SUBJECTS, 40), ...subjectPapers(['Surgery'], 20)];
  const job = await trainNamed('pile', papers, [
    ...SUBJECTS.slice(0, 2),
    { label: 'x7', description: 'Money and trade' },
  ]);

  it('trains a model that says how it learned', async () => {
    expect(job.result.models).toMatchObject([{ activated: true, metrics: null, weakestLabel: null, unlabelled: 0 }]);
    expect(await fetchCard('pile')).toMatchObject({
      evaluation: null,
      taughtBy: { labelled: 0, unlabelled: 140 },
      versions: [{ metrics: null }],
    });
  });

  it('sorts new papers by the names and descriptions, and warns that it is unchecked', async () => {
    expect(await bestLabels('pile', NEW_PAPERS)).toEqual(
      NEW_PAPERS.map(({ field }) => (field === 'Economics' ? 'x7' : field)),
    );
    expect(warningCodes(await categorize('pile', NEW_PAPERS[0]))).toEqual(['unchecked_model']);
  });

  it('knows words that the corpus lacks, and explains itself by them', async () => {
    const paper = { title: 'Photosynthesis in trees' };
    const { ranking, explanation } = (await api.admin('POST', '/categorize?model=pile&explain=true', paper)).body;
    expect(ranking[0].label).toBe('Botany');
    expect(explanation.pile.for.map(({ text }) => text)).toContain('Photosynthesis');
  });

  it('answers in another language', async () => {
    const answer = await categorize('pile', {
      title: 'Las estrellas y los planetas de nuestra galaxia vistos con un telescopio',
    });
    expect([answer.ranking[0].label, warningCodes(answer)[0]]).toEqual(['Astronomy', 'other_language']);
  });

  it('lists its papers under the labels, and those of another subject under none', async () => {
    const sorted = async (query) => (await api.admin('GET', `/corpora/pile/sorted?${query}`)).body;
    const { labels, papers: plants, next } = await sorted('label=botany&limit=30');
    expect(labels.map(({ papers }) => papers >= 36)).toEqual([true, true, true]);
    expect([plants.length, next > 0, plants.filter(({ id }) => !id.startsWith('Botany'))]).toEqual([30, true, []]);
    expect((await sorted('unsorted=true')).papers.filter(({ id }) => id.startsWith('Surgery'))).toHaveLength(20);
    expectProblem(await api.admin('GET', '/corpora/pile/sorted?model=none'), 404, 'not_found', /none/);
  });

  it('offers papers to label with its guesses, and activates the version that learns from them', async () => {
    const { papers: offered } = (await api.admin('GET', '/corpora/pile/next?limit=6')).body;
    const trueLabel = ({ id }) => id.split('-')[0].replace('Economics', 'x7');
    expect(offered).toHaveLength(6);
    expect(offered.map(({ suggested }) => suggested)).toEqual(offered.map((paper) => [trueLabel(paper)]));
    await api.decide('pile', ...offered.map((paper) => ({ id: paper.id, labels: [trueLabel(paper)] })));
    expect((await api.retrain({ model: 'pile' })).result.models).toMatchObject([
      { version: 2, activated: true, metrics: null, taughtBy: { labelled: 6, unlabelled: 134 } },
    ]);
  });

  it('can be corrected from another corpus', async () => {
    await api.retrain({ model: 'mine', corpus: 'pile' });
    await api.import('mine', [labelled(NEW_PAPERS[0], 'Botany')]);
    expect((await api.retrain({ model: 'mine' })).result.models).toMatchObject([{ activated: true, metrics: null }]);
    expect(await bestLabels('mine', NEW_PAPERS.slice(0, 1))).toEqual(['Botany']);
  });
});

it('has figures from the labelled papers alone, once there are twenty', async () => {
  const papers = subjectPapers(SUBJECTS, 30).map((paper, at) => (at < 21 ? labelled(paper) : paper));
  await trainNamed('some', papers, SUBJECTS);
  expect(await fetchCard('some')).toMatchObject({
    evaluation: { metrics: { papers: 21, top1: 1 } },
    taughtBy: { labelled: 21, unlabelled: 69 },
  });
  expect(warningCodes(await categorize('some', NEW_PAPERS[0]))).toEqual([]);
});

it('follows the examples where the names mislead', async () => {
  const swapped = { Astronomy: 'Botany', Botany: 'Economics', Economics: 'Astronomy' };
  const papers = subjectPapers(SUBJECTS, 30).map((paper, at) =>
    at < 12 ? labelled(paper, swapped[paper.field]) : paper,
  );
  await trainNamed('swapped', papers, SUBJECTS);
  expect(await bestLabels('swapped', NEW_PAPERS)).toEqual(NEW_PAPERS.map(({ field }) => swapped[field]));
});

it('learns from the labelled papers alone where that does better on them', async () => {
  const papers = subjectPapers([...SUBJECTS, 'Surgery'], 100).map((paper, at) => {
    const design = at % 8 < 4 ? 'randomised' : 'observational';
    return at < 88
      ? {
          ...labelled(paper, design === 'randomised' ? 'keep' : 'drop'),
          abstract: `${paper.abstract} It is ${design}.`,
        }
      : paper;
  });
  const { result } = await trainNamed('design', papers, ['keep', 'drop']);
  expect(result.models).toMatchObject([{ taughtBy: { labelled: 88, unlabelled: 0 }, unlabelled: 312 }]);
});

it('sorts German papers by German names', async () => {
  const words = {
    Sterne: 'Galaxie Planet Teleskop Komet Sonne Mond',
    Recht: 'Gesetz Gericht Vertrag Urteil Richter Klage',
  };
  const papers = Object.entries(words).flatMap(([field, list]) =>
    list.split(' ').flatMap((one, _, all) =>
      all.map((other) => ({
        field,
        title: `Über ${one} und ${other}`,
        abstract: `Wir zeigen, dass sich die ${one} nicht ohne das ${other} verstehen lässt.`,
      })),
    ),
  );
  await trainNamed('deutsch', papers, ['Astronomie', 'Rechtswissenschaft']);
  const unseen = [
    { title: 'Der Mond und die Sonne', abstract: 'Mit dem Teleskop sehen wir, wie sich ein Komet bewegt.' },
    { title: 'Der Richter und das Gesetz', abstract: 'Das Gericht hat über die Klage noch nicht entschieden.' },
  ];
  expect(await bestLabels('deutsch', unseen)).toEqual(['Astronomie', 'Rechtswissenschaft']);
});

it.each([
  ['a name that says nothing', 'unknown', ['Botany', 'qzxv'], {}, /No paper has the label "qzxv"/],
  ['names that no paper is near', 'far', ['Phonology', 'Compilers'], {}, /of the 15 papers seem to belong/],
  ['a recipe that needs labels', 'plain', SUBJECTS, { recipe: 'logistic' }, /no labelled papers.*recipe auto/],
])('refuses %s', async (_, model, labels, request, cause) => {
  const { error } = await trainNamed(model, subjectPapers(SUBJECTS, 5), labels, request);
  expect(error).toMatchObject({ code: 'invalid_corpus', detail: expect.stringMatching(cause) });
});

it('learns from papers that are known to belong to no label, and offers them no more', async () => {
  const papers = subjectPapers([...SUBJECTS, 'Surgery'], 30).map((paper, at) => (at === 0 ? labelled(paper) : paper));
  const labels = [
    ...SUBJECTS.filter((label) => label !== 'Botany'),
    { label: 'Biology', description: 'Flowers, and patients in hospitals' },
  ];
  const unsorted = async () =>
    (await api.admin('GET', '/corpora/others/sorted?unsorted=true')).body.papers.filter(({ id }) =>
      id.startsWith('Surgery'),
    ).length;
  await trainNamed('others', papers, labels);
  expect(await unsorted()).toBeLessThan(20);
  const refused = ['Surgery-1-0', 'Surgery-1-1', 'Surgery-1-2'];
  await api.decide('others', ...refused.map((id) => ({ id, not: ['Astronomy', 'Economics', 'Biology'] })));
  const { papers: offered } = (await api.admin('GET', '/corpora/others/next?limit=200')).body;
  expect(offered.length).toBeGreaterThan(100);
  expect(offered.filter(({ id }) => refused.includes(id))).toEqual([]);
  await api.retrain({ model: 'others' });
  expect([await unsorted(), (await fetchCard('others')).labels.length]).toEqual([30, 3]);
});

it('goes by the names where the corpus is a single paper', async () => {
  await trainNamed('single', subjectPapers(['Botany'], 1), SUBJECTS);
  expect(await bestLabels('single', NEW_PAPERS)).toEqual(NEW_PAPERS.map(({ field }) => field));
});
