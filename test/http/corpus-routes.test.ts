import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { topicCorpus } from '../support/papers.js';
import { expectProblem, ndjson, startService } from '../support/service.js';

const api = await startService({}, { shipped: null });
afterAll(api.stop);
const stored = async (name) => (await api.admin('GET', `/corpora/${name}`)).body;

it('imports the good rows and reports the others by line', async () => {
  const rows = [
    '{"id": 1, "title": "One", "labels": ["__proto__", " 004.10 "]}',
    '',
    '{"title": "No labels"}',
    '{"labels": ["a"]}',
    '{oops',
    '{"title": "Numeric", "labels": [4.10]}',
    '{"abstract": "Two", "labels": "a; b, c"}',
  ];
  const { body } = await api.admin('POST', '/corpora/mixed/documents', rows.join('\r\n'));
  expect(body).toMatchObject({
    added: 2,
    updated: 0,
    skipped: 4,
    problemCount: 4,
    columns: { id: 'id', title: 'title', abstract: 'abstract', labels: 'labels' },
  });
  expect(Object.entries(body.labelCounts)).toEqual([
    ['004.10', 1],
    ['__proto__', 1],
    ['a', 1],
    ['b, c', 1],
  ]);
  expect(body.problems).toEqual([
    { line: 3, reason: expect.stringContaining('no labels'), option: 'labelField' },
    { line: 4, reason: expect.stringContaining('no text') },
    { line: 5, reason: expect.stringContaining('JSON is broken') },
    { line: 6, reason: expect.stringContaining('list of strings') },
  ]);
});

it('replaces a paper with the same id or text, and relabels one by its id alone', async () => {
  await api.import('again', [
    { id: 1, title: 'One', labels: ['a'] },
    { title: 'Two words', labels: ['a'] },
  ]);
  const { body } = await api.import('again', [
    { id: '1', labels: ['b'] },
    { title: ' Two  words', labels: ['a'] },
  ]);
  expect(body).toMatchObject({ added: 0, updated: 2, relabelled: 1 });
  expect(await stored('again')).toMatchObject({ papers: 2, labelCounts: { a: 1, b: 1 } });
  expect((await api.admin('GET', '/corpora/again/documents')).body[0].title).toBe('One');
});

it('creates nothing on a dry run, with no good row, or from a file that breaks off', async () => {
  const rows = ndjson(topicCorpus(['birds', 'rocks'], 2000));
  expect((await api.admin('POST', '/corpora/none/documents?dryRun=true', rows)).body).toMatchObject({
    importId: null,
    added: 4000,
  });
  expectProblem(
    await api.import('none', [{ title: 'A', shelf: 'b' }]),
    422,
    'invalid_corpus',
    /Line 1.*shelf.*labelField/,
  );
  expectProblem(
    await api.admin('POST', '/corpora/none/documents', gzipSync(rows).subarray(0, -100), {
      'content-encoding': 'gzip',
    }),
    400,
    'invalid_request',
    /gzip/,
  );
  expect((await stored('none')).code).toBe('not_found');
  expect((await api.import('none', topicCorpus(['birds'], 1))).body.added).toBe(1);
  expect((await stored('none')).papers).toBe(1);
});

it("holds rows to the corpus's scheme", async () => {
  await api.admin('PUT', '/corpora/strict/labels', { multiLabel: false, labels: [{ label: 'a' }, { label: 'b' }] });
  const { body } = await api.import(
    'strict',
    [['a'], ['c'], ['a', 'b']].map((labels, id) => ({ id, title: 'Words', labels })),
  );
  expect(body.problems.map(({ reason }) => reason)).toEqual([expect.stringContaining('allows one')]);
  expect(body).toMatchObject({ added: 2, labelCounts: { a: 1 }, warnings: [{ code: 'unknown_labels' }] });
  expectProblem(await api.import('is-cs', [{ title: 'Words', labels: ['yes'] }]), 422, 'invalid_corpus', /cs, non-cs/);
});

it('lists and deletes corpora, and refuses a bad name', async () => {
  await api.import('gone', topicCorpus(['birds'], 3));
  expect((await api.admin('GET', '/corpora')).body.corpora).toContainEqual(
    expect.objectContaining({ name: 'gone', papers: 3 }),
  );
  expect((await api.admin('DELETE', '/corpora/gone')).status).toBe(204);
  expectProblem(await api.admin('DELETE', '/corpora/gone'), 404, 'not_found', /gone/);
  expect((await api.import('gone', topicCorpus(['birds'], 3))).body.added).toBe(3);
  expectProblem(await api.import('Bad%20Name', topicCorpus(['birds'], 1)), 400, 'invalid_request', /"name"/);
});
