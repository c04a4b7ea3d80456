// Decisions that deny a label, how decisions count in the rule for when to stop reading, and corrections to a model.
import { afterAll, describe, expect, it } from 'vitest';
import { RECIPE_NAMES } from '../../src/core/learn/scoring/recipe.js';
import { fuzzyCorpus, GALAXIES, PARSING, topicCorpus } from '../support/papers.js';
import { expectProblem, makeForm, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);
const get = async (path) => (await api.admin('GET', `/corpora/${path}`)).body;
const unlabelled = (records) => records.map((record) => ({ ...record, labels: [] }));

describe('a decision that says no', () => {
  it('takes one label away, says nothing of the others, and is no class', async () => {
    await api.import('no', [
      { id: 'a', ...PARSING, labels: ['x', 'y'] },
      { id: 'b', ...GALAXIES, labels: [] },
    ]);
    await api.decide('no', { id: 'a', not: ['x'] }, { id: 'b', not: ['X'] });
    expect(await get('no')).toMatchObject({ unlabelled: 1, labelCounts: { y: 1 }, notCounts: { x: 2 } });
    expect((await get('no/next?label=x')).progress).toMatchObject({ labelled: 2, unlabelled: 0 });
    expect((await get('no/next?label=y')).papers).toMatchObject([{ id: 'b', labels: [], not: ['x'] }]);
    const { body } = await api.decide('no', { id: 'b', labels: ['x'] });
    expect(body.decisions[0].follows).toMatchObject({ not: ['x'] });
    expect((await get('no/decisions?id=b')).decisions).toMatchObject([
      { labels: ['x'], title: GALAXIES.title },
      { not: ['x'] },
    ]);
    expectProblem(await api.decide('no', { id: 'a' }), 400, 'invalid_request', /needs "labels"/);
    expectProblem(
      await api.decide('no', { id: 'a', labels: ['x'], not: ['x'] }),
      400,
      'invalid_request',
      /both gives and denies/,
    );
  });

  it('trains a yes-or-no model with each recipe that can answer "no label", and the model can be exported and corrected', async () => {
    const papers = topicCorpus(['birds', 'rocks', 'ships'], 22);
    const [tried, taught] = [papers.filter((_, at) => at % 11 === 0), papers.filter((_, at) => at % 11 > 0)];
    await api.import('sifted', unlabelled(papers));
    await api.decide(
      'sifted',
      ...taught.map(({ id, labels }) => (labels[0] === 'birds' ? { id, labels } : { id, not: ['birds'] })),
    );
    const answers = (model) =>
      Promise.all(
        tried.map(async (paper) =>
          (await api.post(`/categorize?model=${model}`, paper)).body.labels.map(({ label }) => label),
        ),
      );
    const wanted = tried.map(({ labels }) => labels.filter((label) => label === 'birds'));
    const refused = [];
    for (const recipe of RECIPE_NAMES) {
      const model = `yes-${recipe}`;
      const job = await api.retrain({ model, corpus: 'sifted', recipe });
      if (job.error) refused.push(`${recipe}: ${job.error.code}`);
      else {
        const [{ unlabelled, taughtBy }] = job.result.models;
        expect([recipe, unlabelled + taughtBy.unlabelled, await answers(model)]).toEqual([
          recipe,
          tried.length,
          wanted,
        ]);
      }
    }
    expect(refused).toEqual(['back-off: invalid_recipe']);

    const file = await (
      await fetch(`${api.url}/models/yes-auto/versions/1/file`, { headers: { authorization: 'Bearer test-token' } })
    ).arrayBuffer();
    await api.admin('POST', '/models/moved/versions', Buffer.from(file));
    const bird = tried.find(({ labels }) => labels[0] === 'birds');
    await api.admin('POST', '/models/moved/corrections', {
      title: bird.title,
      abstract: bird.abstract,
      not: ['birds'],
    });
    expect((await api.retrain({ model: 'moved', activate: 'always' })).state).toBe('succeeded');
    expect((await api.post('/categorize?model=moved', bird)).body.labels).toEqual([]);
  }, 300_000);
});

describe('stopping', () => {
  const papers = fuzzyCorpus([60, 540], 1);
  const [relevant, others] = [
    papers.filter(({ labels }) => labels[0] === 't0'),
    papers.filter(({ labels }) => labels[0] !== 't0'),
  ];
  const decisionsOn = (records) => records.map(({ id, labels }) => ({ id, labels }));
  const mayStop = async (corpus) => (await get(`${corpus}/next?label=t0`)).progress.mayStop;

  it('counts the relevant papers of one request after its rejections, and a repeated rejection only once', async () => {
    await api.import('sorted', unlabelled(papers));
    await api.decide('sorted', ...decisionsOn([...relevant.slice(0, 28), ...others.slice(0, 500)]));
    expect(await mayStop('sorted')).toBe(false);
    await api.decide('sorted', ...decisionsOn(others.slice(0, 500)));
    expect(await mayStop('sorted')).toBe(false);

    await api.import('in-turn', unlabelled(papers));
    await api.decide('in-turn', ...decisionsOn(relevant));
    await api.decide('in-turn', ...decisionsOn(others.slice(0, 500)));
    expect(await mayStop('in-turn')).toBe(true);
  });

  it('offers papers whose labels are only their keywords, and takes no imported label for evidence', async () => {
    const ris = papers.map(
      ({ id, title, abstract }) => `TY  - JOUR\nID  - ${id}\nTI  - ${title}\nAB  - ${abstract}\nKW  - lawns\nER  - \n`,
    );
    await api.admin('POST', '/corpora/keywords/documents', ris.join(''));
    expect((await get('keywords/next?label=t0')).progress).toMatchObject({
      labelled: 0,
      unlabelled: 600,
      mayStop: false,
    });

    await api.import('labelled', [...others, ...unlabelled(relevant.slice(0, 2))]);
    await api.decide('labelled', ...relevant.slice(0, 2).map(({ id }) => ({ id, not: ['t0'] })));
    expect(await get('labelled/next?label=t0')).toMatchObject({
      progress: { mayStop: false },
      warnings: [{ code: 'imported_labels' }],
    });

    await api.import('confirmed', [...relevant.slice(0, 20), ...unlabelled(relevant.slice(20)), ...others]);
    await api.decide('confirmed', ...decisionsOn(others));
    expect(await mayStop('confirmed')).toBe(false);
  });
});

it('skips no doubt on a later page once the papers of the first page are relabelled', async () => {
  const papers = topicCorpus(['birds', 'rocks'], 60);
  const swapped = papers.map((paper, at) =>
    at % 10 === 0 ? { ...paper, labels: [paper.labels[0] === 'birds' ? 'rocks' : 'birds'] } : paper,
  );
  await api.import('doubted', swapped);
  const all = (await get('doubted/doubts')).papers.map(({ id }) => id);
  const first = await get('doubted/doubts?limit=4');
  await api.decide('doubted', ...first.papers.map(({ id, suggested }) => ({ id, labels: suggested })));
  const second = await get(`doubted/doubts?limit=4&after=${first.next}`);
  expect([all.length, second.papers.map(({ id }) => id)]).toEqual([12, all.slice(4, 8)]);
});

describe('a correction', async () => {
  await api.import('topics', [...topicCorpus(['birds', 'rocks'], 12), { id: 'stars', ...GALAXIES, labels: ['rocks'] }]);
  await api.retrain({ model: 'mine', corpus: 'topics' });
  const correct = (body, query = '') => api.admin('POST', `/models/mine/corrections?${query}`, body);

  it.each([
    ['fields', { title: GALAXIES.title.toUpperCase(), abstract: GALAXIES.abstract, labels: ['birds'] }],
    ['an id', { id: 'stars', labels: ['birds'] }],
    ['pasted text', `${GALAXIES.title}\n\n${GALAXIES.abstract}`],
    ['a pasted abstract', makeForm(['file', GALAXIES.abstract.replace(/(.{60}\S*) /g, '$1\n'), 'pasted.txt'])],
  ])('finds the paper in the corpus that the model learned from, given %s', async (_, body) => {
    expect((await correct(body, 'label=birds')).body).toMatchObject({
      importId: null,
      decisions: [{ corpus: 'topics', id: 'stars', labels: ['birds'] }],
    });
  });

  it("adds a new paper to the corpus of the model's name, once, and nothing if its labels are refused", async () => {
    expectProblem(
      await api.admin('POST', '/models/is-cs/corrections', { ...PARSING, labels: ['birds'] }),
      400,
      'invalid_request',
      /not in the scheme/,
    );
    expect((await api.admin('GET', '/corpora/is-cs')).status).toBe(404);
    expect((await correct({ ...PARSING, labels: ['Birds'] })).body).toMatchObject({
      importId: expect.any(Number),
      decisions: [{ corpus: 'mine', labels: ['birds'] }],
    });
    await correct(`${PARSING.title}\n\n${PARSING.abstract}`, 'label=rocks');
    expect(await get('mine')).toMatchObject({ papers: 1, labelCounts: { rocks: 1 } });
  });
});
