// A library's whole path: a vocabulary, records, a subject index, and Annif's routes.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { packagePath, packageVersion } from '../../../src/runtime/package-files.js';
import { catalogueRecords, subjectName, turtle, uri } from '../../support/catalogue.js';
import { lacksPython, PYTHON, papersift } from '../../support/command.js';
import { topicCorpus } from '../../support/papers.js';
import { expectProblem, ndjson, scratchFolder, spyOnChildTasks, startService, TOKEN } from '../../support/service.js';

const api = await startService({}, { shipped: null });
afterAll(api.stop);

const [RECORDS, UNSEEN] = [catalogueRecords(360), catalogueRecords(60, 2)];
const BEES = { title: 'A year of apiculture', abstract: 'The hives, the honey and the swarms that we have kept.' };

async function library(corpus, records = RECORDS, model = corpus) {
  await api.admin('PUT', `/corpora/${corpus}/labels`, turtle());
  if (records.length > 0) await api.import(corpus, records);
  return (await api.retrain({ model, corpus })).result.models[0];
}

const ask = async (model, paper, query = '') =>
  (await api.admin('POST', `/categorize?model=${model}${query}`, paper)).body;
const listLabels = (scored) => scored.map(({ label }) => label);
const trained = await library('library');

describe('a subject index', () => {
  it('is chosen by the recipe auto for many labels, and finds the subjects of records that it never saw', async () => {
    expect((await api.get('/models/library')).body.recipe).toMatchObject({
      learner: { type: 'subject-index' },
      auto: true,
    });
    expect(trained.metrics).toMatchObject({ papers: 360, ndcgAt5: expect.toSatisfy((ndcg) => ndcg > 0.9) });
    const answers = await Promise.all(UNSEEN.map((record) => ask('library', record)));
    const right = answers.filter(({ labels }, at) => listLabels(labels).sort().join() === UNSEEN[at].labels.join());
    expect(right.length).toBeGreaterThan(48);
  });

  it('gives probabilities that add up to about as many subjects as a record has', async () => {
    const answers = await Promise.all(UNSEEN.map((record) => ask('library', record, '&limit=100')));
    const total = answers.flatMap(({ ranking }) => ranking).reduce((sum, { probability }) => sum + probability, 0);
    expect(total / UNSEEN.length).toBeCloseTo(2, 0);
  });

  it('suggests a subject that has no records, by a synonym and in a language that it never learned', async () => {
    expect((await ask('library', BEES)).ranking[0]).toMatchObject({ label: uri('bees'), name: 'Beekeeping' });
    const french = await ask('library', {
      title: 'Les éruptions des volcans',
      abstract: 'Nous décrivons dans cette étude la lave et les cendres pour les volcans du monde.',
    });
    expect(french.warnings.map(({ code }) => code)).toContain('other_language');
    expect(listLabels(french.ranking)).toContain(uri('volcanoes'));
  });

  it('names its labels in the language that is asked for, with their notations', async () => {
    expect((await ask('library', BEES, '&language=de-AT')).ranking[0].name).toBe('Imkerei');
    const [first] = (await ask('library', UNSEEN[0])).ranking;
    expect(first.notation).toBe(`N${first.label.split('/').at(-1)}`);
    expectProblem(
      await api.post('/categorize?model=library&language=fi', BEES),
      400,
      'invalid_request',
      /de, en.*option: language/,
    );
  });

  it('takes a threshold, and abstains on words that it cannot use', async () => {
    const { labels, ranking } = await ask('library', UNSEEN[0], '&threshold=0.001&limit=100');
    expect(labels.length).toSatisfy((count) => count >= 2 && count < ranking.length);
    expect(labels).toEqual(ranking.filter(({ probability }) => probability >= 0.001));
    expect(await ask('library', { title: 'the and of' })).toMatchObject({
      ranking: [],
      warnings: [{ code: 'no_usable_words' }],
    });
  });

  it('explains a subject by words and by records that have it, but only to an admin', async () => {
    const { ranking, explanation } = await ask('library', UNSEEN[0], '&explain=true');
    const { for: words, neighbours } = explanation.library;
    expect(`${UNSEEN[0].title} ${UNSEEN[0].abstract}`).toContain(words[0].text.split(' ')[0]);
    expect(neighbours.length).toBeGreaterThan(1);
    expect(neighbours[0].similarity).toBeGreaterThan(0.5);
    for (const { id, title } of neighbours)
      expect(RECORDS.find((it) => it.id === id)).toMatchObject({
        title,
        labels: expect.arrayContaining([ranking[0].label]),
      });
    const { body } = await api.post('/categorize?model=library&explain=true', UNSEEN[0]);
    expect(body.ranking).toEqual(ranking);
    expect(JSON.stringify(body)).not.toContain('record-1');
  });

  it('gives the same answers from a worker, and from its exported file', async () => {
    const alone = await Promise.all(UNSEEN.map((record) => ask('library', record)));
    const many = Array.from({ length: 20 }, () => UNSEEN).flat();
    const childTasks = spyOnChildTasks();
    const batch = await api.post('/categorize?model=library', ndjson(many), 'application/x-ndjson');
    expect(childTasks).toHaveBeenCalled();
    expect(alone[0].ranking).toHaveLength(10);
    expect(batch.body.slice(-60).map(({ ranking }) => ranking)).toEqual(alone.map(({ ranking }) => ranking));
    const file = api.service.models.file(alone[0].modelDigest);
    expect((await api.admin('POST', '/models/copy/versions', file)).status).toBe(201);
    expect((await ask('copy', UNSEEN[0])).ranking).toEqual(alone[0].ranking);
  });

  it('lists 500 labels on a card and in a corpus, and searches all of them', async () => {
    const [card, corpus] = [(await api.get('/models/library')).body, (await api.admin('GET', '/corpora/library')).body];
    expect([card.labels.length, card.labelCount, corpus.scheme.labels.length, corpus.labelCount]).toEqual([
      500, 600, 500, 600,
    ]);
    expect(listLabels(card.labels)).toEqual(expect.arrayContaining(RECORDS.flatMap(({ labels }) => labels)));
    expect((await api.get('/models/library/labels?q=fire%20MOUNT')).body).toMatchObject({
      labels: [{ name: 'Volcanoes' }],
      total: 1,
    });
    expect((await api.get(`/models/library/labels?q=${subjectName(3)}`)).body.labels[0]).toMatchObject({
      label: uri(3),
      f1: expect.any(Number),
    });
    const papers = RECORDS.filter(({ labels }) => labels.includes(uri(3))).length;
    expect((await api.admin('GET', `/corpora/library/labels?q=${subjectName(3)}`)).body.labels).toMatchObject([
      { label: uri(3), papers },
    ]);
    const first = (await api.get('/models/library/labels?limit=400')).body;
    const second = (await api.get(`/models/library/labels?limit=400&after=${first.next}`)).body;
    expect([new Set(listLabels([...first.labels, ...second.labels])).size, second.next]).toEqual([600, null]);
  });

  it('trains from a vocabulary alone, and says that it is unchecked', async () => {
    expect((await library('names', [])).metrics).toBeNull();
    const { ranking, warnings } = await ask('names', BEES);
    expect([ranking[0].label, warnings[0].code]).toEqual([uri('bees'), 'unchecked_model']);
  });
});

describe('correcting a subject index', () => {
  it('takes single corrections, and a new label, without learning its corpus anew', async () => {
    await library('mended');
    const correct = (paper, labels) => api.admin('POST', '/models/mended/corrections', { ...paper, labels });
    expect((await api.retrain({ model: 'mended', from: 'base' })).error.detail).toMatch(/learned every paper/);
    await correct(RECORDS[0], ['Bridges']);
    await correct(UNSEEN[0], [uri('bees')]);
    expect((await api.retrain({ model: 'mended', from: 'base' })).result.models[0].activated).toBe(true);
    expect((await api.get('/models/mended')).body.corrections).toBe(2);
    expect(listLabels((await ask('mended', RECORDS[0])).labels)).toEqual([uri('bridges')]);
    expect(listLabels((await ask('mended', UNSEEN[0])).labels)).toEqual([uri('bees')]);
    expect(listLabels((await ask('mended', RECORDS[30])).labels).sort()).toEqual(RECORDS[30].labels);

    expect((await api.retrain({ model: 'mended', activate: 'always' })).result.models[0].taughtBy.labelled).toBe(361);
    expect(listLabels((await ask('mended', RECORDS[0])).labels)).toEqual([uri('bridges')]);

    await api.retrain({ model: 'other', corpus: 'library' });
    await api.admin('POST', '/models/other/corrections', { ...BEES, labels: ['honey'] });
    await api.retrain({ model: 'other' });
    expect(listLabels((await ask('other', BEES)).labels)).toEqual(['honey']);
  });

  it('moves the records of a deprecated subject to its replacement, and passes the gate though a label is gone', async () => {
    await library('moved');
    await api.admin(
      'PUT',
      '/corpora/moved/labels',
      turtle(`<${uri(0)}> owl:deprecated true ; dct:isReplacedBy <${uri('bridges')}> .`),
    );
    expect((await api.retrain({ model: 'moved' })).result.models[0]).toMatchObject({ activated: true });
    const given = listLabels((await ask('moved', UNSEEN[0], '&limit=100')).ranking);
    expect(given.slice(0, 2)).toContain(uri('bridges'));
    expect(given).not.toContain(uri(0));
  });

  it('holds the copies of a record out together, though they are all that their subject has', async () => {
    const editions = UNSEEN.flatMap((record, at) =>
      [1, 2].map((edition) => ({ ...record, id: `${record.id}-${edition}`, labels: [uri(100 + at)] })),
    );
    // No other record has the subject, and its name is not in the text, so only a copy could give it away.
    expect((await library('editions', editions)).metrics.top1).toBeLessThan(0.1);
  });

  it('is not replaced by a version whose labels were shifted against their records', async () => {
    await library('shifted');
    const unrelated = catalogueRecords(360, 9);
    await api.import(
      'shifted',
      RECORDS.map((record, at) => ({ ...record, labels: unrelated[(at * at) % 360].labels })),
    );
    expect((await api.retrain({ model: 'shifted' })).result.models[0]).toMatchObject({
      activated: false,
      reason: expect.stringContaining('worse'),
    });
  });

  it('doubts a subject that does not fit its record, and offers unread records with guesses', async () => {
    const subjects = { birds: uri(1), rocks: uri(2), ships: uri(3) };
    const [stray, unread, ...others] = topicCorpus(Object.keys(subjects), 20).map((it) => ({
      ...it,
      labels: [subjects[it.labels[0]]],
    }));
    await library('doubted', [{ ...stray, labels: [uri(1), uri(2)] }, { ...unread, labels: [] }, ...others]);
    expect((await api.admin('GET', '/corpora/doubted/doubts')).body.papers).toMatchObject([
      { id: stray.id, suggested: [uri(1)], labelNames: { [uri(2)]: subjectName(2) } },
    ]);
    const [next] = (await api.admin('GET', '/corpora/doubted/next')).body.papers;
    expect([next.id, next.suggested.toSorted()]).toEqual([unread.id, [uri(1)]]);
  });
});

it('is evaluated with a vocabulary, by its ranking too', async () => {
  const files = Object.entries({
    'train.ndjson': ndjson(RECORDS),
    'test.ndjson': ndjson(UNSEEN),
    'subjects.ttl': turtle(),
  });
  const [train, test, vocabulary] = files.map(([name, text]) => {
    const path = join(scratchFolder(), name);
    writeFileSync(path, text);
    return path;
  });
  const { stdout } = await papersift('evaluate', train, '--test', test, '--vocabulary', vocabulary, '--json');
  // With two subjects for each record, two of five is the best that precision can be.
  expect(JSON.parse(stdout).metrics).toMatchObject({
    ndcgAt5: expect.closeTo(1, 1),
    precisionAt5: expect.closeTo(0.4, 1),
  });
});

describe("Annif's routes", () => {
  const TEXT = `${UNSEEN[0].title}\n${UNSEEN[0].abstract}`;

  it.skipIf(lacksPython('annif_client'))("serve each call of Annif's own client", async () => {
    await api.retrain({ model: 'project', corpus: 'library' });
    const args = [packagePath('test/support/annif_calls.py'), api.url, TOKEN, 'project', TEXT, uri('bees')];
    const { stdout } = await promisify(execFile)(PYTHON, args, { env: { ...process.env, no_proxy: '127.0.0.1' } });
    const answers = JSON.parse(stdout);
    const vocab = { vocab_id: 'project', languages: ['de', 'en'], size: 600, loaded: true };
    const project = {
      project_id: 'project',
      language: 'en',
      backend: { backend_id: 'subject-index' },
      vocab,
      vocab_language: 'en',
    };
    const ranking = (await ask('project', UNSEEN[0])).ranking;
    const results = ranking.map(({ label, name, notation = null, probability }) => ({
      uri: label,
      label: name,
      notation,
      score: probability,
    }));
    expect(answers).toMatchObject({
      info: { version: packageVersion() },
      projects: expect.arrayContaining([expect.objectContaining(project)]),
      project,
      suggest: results,
      limited: results.slice(0, 2),
      sure: results.filter(({ score }) => score >= 0.5),
      none: [],
      batch: [
        { document_id: 'first', results: results.slice(0, 2) },
        { document_id: null, results: [] },
      ],
      language: {
        results: [
          { language: 'en', score: 1 },
          { language: 'fi', score: 0 },
          { language: null, score: 0 },
        ],
      },
      unknownProject: expect.stringContaining('nonesuch'),
      learnWithoutToken: 401,
      learn: 204,
    });
    await api.retrain({ model: 'project' });
    expect(
      (await ask('project', { text: 'Notes from the allotment\nWhat we grew in a wet summer.' })).labels[0].label,
    ).toBe(uri('bees'));
  });

  it('list vocabularies, and take the language of the names', async () => {
    expect((await api.get('/v1/vocabs')).body.vocabs).toContainEqual({
      vocab_id: 'library',
      languages: ['de', 'en'],
      size: 600,
      loaded: true,
    });
    const { body } = await api.post(
      '/v1/projects/library/suggest',
      new URLSearchParams({ text: `${BEES.title}\n${BEES.abstract}`, language: 'de' }),
    );
    expect(body.results[0].label).toBe('Imkerei');
  });

  it('share a text among its languages, and refuse one that cannot be detected', async () => {
    const english =
      'The bees that we have kept are from the hills, and their honey has been sold at this market for more years than anyone can remember. ';
    const german =
      'Die Bienen sind von den Hügeln, und der Honig wird auch auf dem Markt verkauft, der sich seit vielen Jahren nicht verändert hat.';
    const detect = (languages) => api.post('/v1/detect-language', { text: english + german, languages });
    expect((await detect(['de', 'sv'])).body.results).toEqual([
      { language: null, score: expect.closeTo(0.5, 1) },
      { language: 'de', score: expect.closeTo(0.5, 1) },
      { language: 'sv', score: 0 },
    ]);
    expectProblem(await detect(['xx']), 400, 'invalid_request', /"xx" cannot be detected/);
  });

  it('learn all of a request or none, say which subjects they left out, and take a password nowhere else', async () => {
    await api.retrain({ model: 'taught', corpus: 'library' });
    const password = { authorization: `Basic ${btoa(`anyone:${TOKEN}`)}` };
    const learn = (documents) => api.send('POST', '/v1/projects/taught/learn', documents, password);
    const document = { text: 'Stone arches over the river', subjects: [{ uri: uri('bridges') }, { uri: uri('gone') }] };
    expectProblem(await learn([document, { ...document, text: ' ' }]), 400, 'empty_document', /no text/);
    expectProblem(
      await learn([{ ...document, subjects: [{ uri: uri('gone') }] }]),
      400,
      'invalid_request',
      /No document has a subject/,
    );
    expect((await api.admin('GET', '/corpora/taught')).status).toBe(404);
    expect((await learn([document])).headers.get('papersift-warning')).toMatch(/^unknown_labels: .*subjects\/gone/);
    expect((await api.admin('GET', '/corpora/taught')).body.labelCounts).toEqual({ [uri('bridges')]: 1 });
    expect((await api.send('GET', '/corpora', undefined, password)).status).toBe(401);
  });
});
