import { afterAll, expect, it } from 'vitest';
import { GALAXIES, PARSING, topicCorpus } from '../support/papers.js';
import { expectProblem, makeForm, ndjson, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);
const ROWS = ['file', ndjson(topicCorpus(['birds'], 3)), 'birds.ndjson'];
const PAPER = ['file', JSON.stringify(PARSING), 'paper.json'];
const send = (corpus, form, query = '') => api.admin('POST', `/corpora/${corpus}/documents?${query}`, form);

it('honours the options of a form, before or after its files', async () => {
  for (const form of [makeForm(['dryRun', 'true'], ROWS), makeForm(ROWS, ['label', ''], ['dryRun', 'true'])])
    expect((await send('dry', form)).body).toMatchObject({ importId: null, added: 3 });
  expect((await api.admin('GET', '/corpora/dry')).status).toBe(404);
  expect((await send('late', makeForm(ROWS, ['label', 'é']))).body.labelCounts).toEqual({ é: 3 });
  expect((await api.post('/is-cs', makeForm(PAPER, ['threshold', '1'], ['id', '7']))).body).toMatchObject({
    id: '7',
    isCs: false,
  });
  const { id } = (await api.admin('POST', '/jobs/classify', makeForm(PAPER, ['models', 'nlp']))).body;
  await api.finished(id);
  expect(Object.keys((await api.admin('GET', `/jobs/${id}/results`)).body[0].categories)).toEqual(['nlp']);
});

it.each([
  [[['dryrun', 'true']], '', /"dryrun" is no file and no option.*dryRun/],
  [[['dryRun', 'perhaps']], '', /"dryRun" in the form/],
  [[['dryRun', 'true']], 'dryRun=false', /twice/],
  [[['file', 'other.csv']], '', /"@"/],
  [[['__proto__', 'x']], '', /cannot be read/],
])('refuses a form with %j, and stores nothing', async (parts, query, detail) => {
  expectProblem(await send('none', makeForm(ROWS, ...parts), query), 400, 'invalid_request', detail);
  expect((await api.admin('GET', '/corpora/none')).status).toBe(404);
});

it('takes a part with no file name as a file', async () => {
  expect((await send('bare', makeForm(ROWS, ['file', 'title,label\nGranite,rocks']))).body.added).toBe(4);
  expect((await api.post('/is-cs', makeForm(['file', JSON.stringify(GALAXIES)]))).body.isCs).toBe(false);
});

it('keeps apart the files of a form that waits on disk', async () => {
  const files = [0, 1, 2].map((i) => ['file', ndjson(topicCorpus(['birds'], 4000, 4000 * i)), `${i}.ndjson`]);
  const { body } = await send('large', makeForm(files[0], ['file', '', 'empty.pdf'], ...files.slice(1)));
  expect(body).toMatchObject({ added: 12_000, problems: [{ file: 'empty.pdf' }] });
});

it('refuses too many parts for one paper, and a form that is cut short', async () => {
  expectProblem(await api.post('/is-cs', makeForm(...Array(100).fill(['id', '1']), PAPER)), 413, 'too_large', /parts/);
  const whole = new Response(makeForm(ROWS));
  const headers = { 'content-type': whole.headers.get('content-type') };
  const cut = Buffer.from(await whole.arrayBuffer()).subarray(0, -80);
  for (const path of ['/is-cs', '/corpora/cut/documents'])
    expectProblem(await api.admin('POST', path, cut, headers), 400, 'invalid_request', /cannot be read/);
});

it('reads each file of a form in the charset of its own part', async () => {
  const form = new FormData();
  for (const [title, encoding, type] of [
    ['Café one', 'latin1', 'text/csv; charset=windows-1252'],
    ['Café two', 'utf8', 'text/csv'],
    ['Café three', 'utf16le', 'text/csv; charset="utf-16le"'],
  ])
    form.append(
      'file',
      new Blob([Buffer.from(`id,title,label\n${encoding},${title},a\n`, encoding)], { type }),
      `${encoding}.csv`,
    );
  await api.admin('POST', '/corpora/charsets/documents', form);
  const { body } = await api.admin('GET', '/corpora/charsets/documents');
  expect(body.map(({ title }) => title).sort()).toEqual(['Café one', 'Café three', 'Café two']);
});
