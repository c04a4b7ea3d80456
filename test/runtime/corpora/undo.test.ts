// Undoing, importing again and removing duplicates must not lose labels, decisions or fields.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { StagedImport } from '../../../src/runtime/store/imports.js';
import { papersift } from '../../support/command.js';
import { packZip } from '../../support/exports.js';
import { GALAXIES, PARSING } from '../../support/papers.js';
import { expectProblem, makeForm, ndjson, scratchFile, scratchFolder, startService } from '../../support/service.js';

const dataDir = scratchFolder();
const api = await startService({ dataDir }, { shipped: null });
afterAll(api.stop);
const run = (...args) => papersift(...args, '--data-dir', dataDir);
const get = async (path) => (await api.admin('GET', `/corpora/${path}`)).body;
const send = async (corpus, body, query = '', headers = {}) =>
  (await api.admin('POST', `/corpora/${corpus}/documents?${query}`, body, headers)).body;
const undo = (corpus, { importId }) => api.admin('DELETE', `/corpora/${corpus}/imports/${importId}`);

it('keeps later labels and decisions for a paper whose text was undone, and none of its text', async () => {
  const texts = ndjson([
    { id: 'a', title: 'Zyxfinches of the far north', abstract: 'Zyxbirds sing.' },
    { id: 'b', title: 'Zyxgranite under high pressure' },
  ]);
  const first = await send('waiting', texts, 'unlabelled=true');
  await send('waiting', 'id,labels,reason\na,birds,by hand\n');
  await send('waiting', 'id,title,abstract\na,Zyxfinches of the far north,Zyxbirds sing.\n');
  await api.decide('waiting', { id: 'b', labels: ['rocks'], note: 'Sure.' });
  await undo('waiting', first);
  expect(await get('waiting')).toMatchObject({ papers: 0 });
  expect((await get('waiting/decisions')).decisions).toMatchObject([{ id: 'b', title: null }]);
  await send('waiting', texts, 'unlabelled=true&dryRun=true');

  const backup = scratchFolder();
  await run('backup', backup);
  expect(readdirSync(backup)).toContain('papersift.sqlite');
  // `cat` reads the files, since closing a database file in this process would drop the service's locks on it.
  for (const folder of [dataDir, backup])
    for (const name of readdirSync(folder).filter((it) => it.startsWith('papersift.sqlite')))
      expect(execFileSync('cat', [join(folder, name)], { encoding: 'latin1', maxBuffer: 2 ** 28 })).not.toContain(
        'Zyx',
      );
  await send('waiting', texts, 'unlabelled=true');
  expect(await get('waiting/documents')).toMatchObject([
    { labels: ['birds'], reason: 'by hand' },
    { labels: ['rocks'], note: 'Sure.' },
  ]);
});

it.each([
  ['no ids', 'name,words,place'],
  ['row numbers', 'name,words,place,id'],
])('keeps a decision when a table with %s is imported again with the right columns', async (kind, header) => {
  const table = `${header}\n${[PARSING, GALAXIES].map(({ title, abstract }, at) => [title, `"${abstract}"`, `Shelf ${at}`, at].slice(0, header.split(',').length)).join('\n')}`;
  for (const isUndone of [true, false]) {
    const corpus = `remap-${kind[0]}-${isUndone}`;
    const wrong = await send(corpus, table, 'unlabelled=true&map=title=place');
    await api.decide(corpus, { id: wrong.ids[0], labels: ['keep'] });
    if (isUndone) await undo(corpus, wrong);
    expect((await send(corpus, table, 'unlabelled=true&map=title=name,abstract=words')).warnings).toEqual([]);
    const { papers } = await get(`${corpus}/papers`);
    expect(papers.map(({ title, labels }) => [title, labels]).sort()).toEqual(
      [
        [PARSING.title, ['keep']],
        [GALAXIES.title, []],
      ].sort(),
    );
  }
});

it('undoes the latest change, whether that is a decision or an import', async () => {
  await send('latest', ndjson([{ id: 'a', ...PARSING, labels: ['x'] }]));
  await run('corpus', 'decide', 'latest', 'a', '--not', 'x');
  await send('latest', ndjson([{ id: 'b', ...GALAXIES, labels: ['y'] }]));
  await run('corpus', 'decide', 'latest', 'b', 'z');
  const states = [];
  for (let step = 0; step < 4; step++) {
    states.push((await get('latest')).labelCounts);
    await run('corpus', 'undo', 'latest');
  }
  expect([...states, (await get('latest')).papers]).toEqual([{ z: 1 }, { y: 1 }, {}, { x: 1 }, 0]);
});

it('gives the paper that dedupe keeps what only its copies had', async () => {
  await send(
    'dois',
    ndjson([
      { id: 'a', ...PARSING, labels: ['x'] },
      { id: 'b', ...PARSING, DOI: '10.1234/parsing', PMID: '7', JT: 'Sample Letters', labels: [] },
      { id: 'c', ...GALAXIES, doi: '10.48550/arXiv.1', labels: [] },
      { id: 'd', ...GALAXIES, doi: '10.1234/galaxies', labels: [] },
    ]),
  );
  const { papers } = await get('dois/next?label=y');
  expect(papers.find(({ id }) => id === 'c').duplicates).toEqual(['d']);
  await run('corpus', 'dedupe', 'dois', '--apply');
  expect(await get('dois/documents')).toMatchObject([
    { id: 'a', doi: '10.1234/parsing', PMID: '7', venue: 'Sample Letters' },
    { id: 'd', doi: '10.1234/galaxies', otherDois: ['10.48550/arXiv.1'] },
  ]);
});

it('lets only a file that is named as the vocabulary set the scheme, until its import is undone', async () => {
  const links = 'https://example.org/1.pdf\tFirst\nhttps://example.org/2.pdf\tSecond\n';
  const paper = `${PARSING.title}\n\n${PARSING.abstract}`;
  const report = await send('scheme', packZip({ 'downloads.tsv': links, 'x/paper.txt': paper }));
  expect([report.problems[0].file, (await get('scheme')).scheme]).toEqual(['downloads.tsv', null]);
  const decide = () => api.decide('scheme', { id: report.ids[0], labels: ['y'] });
  const setters = [
    () => send('scheme', makeForm(['file', links, 'subjects.tsv'])),
    () => run('import', 'scheme', '--vocabulary', scratchFile('any.tsv', links)),
    () => api.admin('PUT', '/corpora/scheme/labels', { labels: [{ label: 'a' }, { label: 'b' }] }),
  ];
  for (const set of setters) {
    await set();
    expectProblem(await decide(), 400, 'invalid_request', /not in the scheme/);
    await run('corpus', 'undo', 'scheme');
    expect((await decide()).status).toBe(200);
  }
  await setters[0]();
  await api.admin('DELETE', '/corpora/scheme/labels');
  expect((await get('scheme')).scheme).toBeNull();
  expect((await run('import', 'scheme', '--vocabulary', scratchFile('a.csv', 'title\nFerns'))).stderr).toMatch(
    /Line 1 is no subject.*--vocabulary/,
  );
});

it('stores an import or a decision once, however often it is sent with one key', async () => {
  const [key, body] = [{ 'idempotency-key': 'one' }, ndjson([{ id: 'a', ...PARSING, labels: ['x'] }])];
  const [first, again] = await Promise.all([send('once', body, '', key), send('once', body, '', key)]);
  expect([again, (await get('once/imports')).imports.length]).toEqual([first, 1]);
  expect(await send('once', body, 'label=y', key)).toMatchObject({ code: 'conflict' });

  const decide = async () =>
    (
      await api.admin(
        'POST',
        '/corpora/once/decisions',
        { decisions: [{ id: 'a', labels: ['y'], note: 'Sure.' }] },
        { 'idempotency-key': 'two' },
      )
    ).body;
  const decided = await decide();
  expect(decided.decisions).toMatchObject([{ id: 'a', labels: ['y'] }]);
  await api.decide('once', { id: 'a', labels: ['z'] });
  expect([await decide(), (await get('once')).labelCounts]).toEqual([decided, { z: 1 }]);
});

it('gives a paper all the labels of rows that repeat it, and writes it no more often for that', async () => {
  const rows = Array.from({ length: 1500 }, (_, at) => `a,Finches,l${at}`);
  const edit = vi.spyOn(StagedImport.prototype, 'edit');
  const report = await send('repeats', ['id,title,label', ...rows].join('\n'));
  expect([report.added, report.updated, edit.mock.calls.length]).toEqual([1, 1499, 2]);
  edit.mockRestore();
  expect((await get('repeats/documents'))[0].labels).toHaveLength(1500);
});
