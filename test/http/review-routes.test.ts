import { afterAll, describe, expect, it } from 'vitest';
import { papersift } from '../support/command.js';
import { writeExport } from '../support/exports.js';
import { fuzzyCorpus, topicCorpus } from '../support/papers.js';
import { expectProblem, startService } from '../support/service.js';

const api = await startService({}, { shipped: null });
afterAll(api.stop);

const get = async (path) => (await api.admin('GET', `/corpora/${path}`)).body;
const paperIds = ({ papers }) => papers.map(({ id }) => id);
const decide = (corpus, ...decisions) => api.admin('POST', `/corpora/${corpus}/decisions`, { decisions });
const unlabelled = (records) => records.map((record) => ({ ...record, labels: [] }));
const trueTopic = (id) => /t\d/.exec(id)[0];

describe('listing and searching papers', async () => {
  await api.import('look', [
    { id: 'a', title: 'Watering lawns in a café', abstract: 'A sprinkler waters the grass.', labels: ['Gardens'] },
    { id: 'b', title: 'Bicycle chains', abstract: 'Chains wear on a wet lawn.', labels: ['cycling'] },
    { id: 'c', title: 'Sprinklers for grass', abstract: '芝生の水やり', labels: [] },
  ]);

  it.each([
    ['q=lawn', 'ab'],
    ['q=CAFE', 'a'],
    ['q=lawn -chain', 'a'],
    ['q="wet lawn" OR 芝生', 'bc'],
    ['q=bicyc*', 'b'],
    ['q=lawn&label=gardens', 'a'],
    ['unlabelled=true', 'c'],
    ['id=b', 'b'],
  ])('finds by %s', async (query, ids) => {
    expect(
      paperIds(await get(`look/papers?${query}`))
        .sort()
        .join(''),
    ).toBe(ids);
  });

  it('gives the most alike first, pages, and forgets a deleted paper', async () => {
    expect(paperIds(await get('look/papers?like=a'))).toEqual(['c', 'b']);
    const first = await get('look/papers?limit=2');
    expect([first.total, await get(`look/papers?after=${first.next}`)]).toMatchObject([
      3,
      { papers: [{ id: 'c' }], next: null },
    ]);
    expectProblem(await api.admin('GET', '/corpora/look/papers?like=z'), 404, 'not_found', /no paper/);
    await api.admin('DELETE', '/corpora/look/documents?id=b');
    expect(paperIds(await get('look/papers?q=lawn'))).toEqual(['a']);
  });
});

describe('sifting', () => {
  it('finds a rare label early, from a query, and says when to stop', async () => {
    const papers = fuzzyCorpus([30, 200, 200], 1);
    await api.import('sift', unlabelled(papers));
    const path = `sift/next?label=t0&recall=0.9&q=${papers[0].abstract}`;
    let answer = await get(path);
    expect([answer.papers[0].id, answer.progress.mayStop, await get(path)]).toEqual([papers[0].id, false, answer]);
    expect(papers[0].abstract).toContain(answer.papers[0].explanation.for[0].text);
    while (!answer.progress.mayStop) {
      await decide('sift', ...paperIds(answer).map((id) => ({ id, labels: [trueTopic(id)] })));
      answer = await get(path);
    }
    const { found, labelled } = answer.progress;
    expect(found).toBeGreaterThanOrEqual(27);
    expect(answer.curve.find((point) => point.found >= 20).labelled).toBeLessThan(130);
    expect([answer.curve.at(-1), labelled + answer.progress.unlabelled]).toEqual([{ labelled, found }, 430]);
  });

  it('offers duplicates once, and again when their decision is undone', async () => {
    const paper = { title: 'Watering small lawns by the forecast', labels: [] };
    await api.import('twice', [
      { id: 'a', ...paper },
      { id: 'b', ...paper, abstract: 'It saves water.' },
      { id: 'c', title: 'Editorial', labels: [] },
      { id: 'd', title: 'Editorial', labels: [] },
    ]);
    expect((await get('twice/next?label=x&q=lawn')).papers).toMatchObject([
      { id: 'b', duplicates: ['a'] },
      { id: 'c' },
      { id: 'd' },
    ]);
    const { body } = await decide('twice', { id: 'b', labels: ['x'] });
    expect(await get('twice/next?label=X')).toMatchObject({
      papers: [{ id: 'c' }, { id: 'd' }],
      progress: { found: 1, unlabelled: 2 },
    });
    await api.admin('DELETE', `/corpora/twice/decisions/${body.decisions[0].decisionId}`);
    expect(paperIds(await get('twice/next?label=x'))).toContain('b');
  });

  it('ranks papers with no abstract among the others', async () => {
    const papers = fuzzyCorpus([120, 300], 2).map((paper, i) => ({
      ...paper,
      ...(i % 3 > 0 ? { labels: i % 3 === 1 ? paper.labels : [] } : { abstract: null, labels: [] }),
    }));
    await api.import('titles', papers);
    const titleOnly = (await get('titles/next?label=t0&limit=40')).papers.filter(({ abstract }) => !abstract);
    expect(titleOnly.length).toBeGreaterThanOrEqual(12);
    expect(titleOnly.filter(({ id }) => trueTopic(id) === 't0').length).toBeGreaterThan(0.6 * titleOnly.length);
  });

  it('suggests labels of a whole scheme, starting from nothing', async () => {
    await api.import('scheme', unlabelled(topicCorpus(['birds', 'rocks'], 12)));
    const first = await get('scheme/next?limit=4');
    expect(new Set(paperIds(first).map((id) => id.split('-')[0])).size).toBe(2);
    await decide('scheme', ...paperIds(first).map((id) => ({ id, labels: [id.split('-')[0]] })));
    const { papers } = await get('scheme/next?limit=10');
    expect(papers).toHaveLength(10);
    for (const { id, suggested } of papers) expect(suggested).toEqual([id.split('-')[0]]);
  });

  it('answers for an empty corpus, and refuses a label outside its scheme', async () => {
    await api.admin('PUT', '/corpora/empty/labels', { labels: [{ label: 'a' }, { label: 'b' }] });
    for (const route of ['next', 'next?label=a', 'doubts', 'papers?q=a'])
      expect((await get(`empty/${route}`)).papers).toEqual([]);
    expectProblem(await api.admin('GET', '/corpora/empty/next?label=c'), 400, 'invalid_request', /not in the scheme/);
    expectProblem(await api.admin('GET', '/corpora/none/next'), 404, 'not_found', /no corpus/);
  });
});

describe('finding wrong labels and comparing versions', () => {
  it('doubts swapped labels first, until a person confirms one', async () => {
    const papers = topicCorpus(['birds', 'rocks'], 30);
    await api.import(
      'mend',
      papers.map((paper, i) => (i === 3 || i === 9 ? { ...paper, labels: ['rocks'] } : paper)),
    );
    const { papers: doubts } = await get('mend/doubts');
    expect(doubts.map(({ id, suggested }) => `${id} ${suggested}`).sort()).toEqual(['birds-3 birds', 'birds-9 birds']);
    await decide('mend', { id: 'birds-3', labels: ['rocks'] });
    expect(paperIds(await get('mend/doubts'))).toEqual(['birds-9']);
  });

  it('compares two versions on held-out papers, by route and by command', async () => {
    await api.import('two', fuzzyCorpus([60, 60], 3));
    const jobs = [];
    for (const recipe of ['mnb-unigram', { learner: { type: 'svm' } }])
      jobs.push(await api.retrain({ model: 'two', recipe, activate: 'never' }));
    const { body } = await api.admin('GET', '/models/two/compare?versions=1,2');
    const { versions } = (await api.get('/models/two')).body;
    expect(body.versions.map(({ metrics }) => metrics.microF1)).toEqual(versions.map(({ metrics }) => metrics.microF1));
    expect(body).toMatchObject({ compared: 120, total: body.papers.length, warnings: [] });
    expect(body.total).toBeGreaterThan(0);
    for (const { answers } of body.papers) expect(answers[0]).not.toEqual(answers[1]);
    expectProblem(await api.admin('GET', '/models/two/compare?versions=1,7'), 404, 'not_found', /7/);
    const run = (...args) => papersift(...args, '--data-dir', api.service.settings.dataDir);
    expect(JSON.parse((await run('models', 'compare', 'two', '--json')).stdout)).toEqual(body);
    expect((await run('corpus', 'next', 'twice', '--label', 'x', '-q', 'lawn')).stdout).toMatch(
      /^b .*Watering.*3 to go, 0 found/ms,
    );
    expect((await run('corpus', 'papers', 'look', '--unlabelled')).stdout).toMatch(/Sprinklers for grass\n1 in all/);
    expect((await run('corpus', 'doubts', 'mend')).stdout).toMatch(/birds-9 +rocks +birds/);
  });
});

describe.each(['ndjson', 'csv', 'ris', 'bibtex'])('a ranked export as %s', (format) => {
  const corpus = `away-${format}`;
  const path = `/corpora/${corpus}/documents`;
  const PAPER = {
    title: 'Wear of chains',
    abstract: 'Rinsed chains last.',
    authors: ['Doe, Jane'],
    labels: ['cycling', 'Wear, Abrasive'],
  };

  it('changes nothing when it is imported again, and then only what was edited', async () => {
    await api.import(corpus, [
      {
        id: 7,
        title: '=1+1 in <i>Poa</i> & {others}',
        abstract: 'Two\nlines of 10⁶ $x^2$. © 2020 Example Press',
        authors: ['Parks and Gardens'],
        year: 2020,
        Subject: 'kept',
        tags2: ['a', 'b'],
        deep: { a: 1 },
        labels: [],
      },
      { id: 'a b,c', title: 'Watering lawns', 'My Column': 'first', doi: '10.5555/a_b', labels: ['x; y'] },
      { text: 'A paper that is only a text.', labels: ['NA'] },
    ]);
    await api.admin('POST', `${path}?unlabelled=true`, writeExport('RIS of EndNote', [PAPER]));
    await api.admin(
      'POST',
      `${path}?unlabelled=true`,
      writeExport('PubMed', [{ ...PAPER, title: 'Noise of kettles', abstract: 'They hiss.' }]),
    );
    const { body: made } = await decide(corpus, { id: 7, labels: ['relevant'], note: 'Read, "twice"' });
    const before = await get(`${corpus}/documents`);
    const ranked = await fetch(`${api.url}${path}?format=${format}&rank=relevant`, {
      headers: { authorization: 'Bearer test-token' },
    });
    const sheet = await ranked.text();
    for (const part of ['twice', 'first', 'kept', 'Abrasive']) expect(sheet).toContain(part);
    expect(sheet.indexOf('Poa')).toBeLessThan(sheet.indexOf('Watering'));
    if (format === 'csv') expect(sheet).toMatch(/^id,title,abstract,authors,labels,note,rank,score,.*\r\n7,'=1\+1/);

    expect((await api.admin('POST', path, sheet)).body).toMatchObject({
      added: 0,
      updated: 5,
      relabelled: 0,
      skipped: 0,
      warnings: [],
    });
    expect(await get(`${corpus}/documents`)).toEqual(before);
    await api.admin('POST', path, sheet.replace('Watering lawns', 'Mowing lawns').replace('x; y', 'z'));
    expect(await get(`${corpus}/documents`)).toEqual(
      before.map((paper) => (paper.id === 'a b,c' ? { ...paper, title: 'Mowing lawns', labels: ['z'] } : paper)),
    );
    if (format === 'ndjson') return;
    await api.admin('DELETE', `/corpora/${corpus}/decisions/${made.decisions[0].decisionId}`);
    expect((await get(`${corpus}/papers?id=7`)).papers[0].labels).toEqual([]);
  });
});
