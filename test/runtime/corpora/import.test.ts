// Importing into a corpus: how papers get their ids, how rows merge, and how decisions and stored papers survive.

import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { paperFromRecord } from '../../../src/core/input/paper-record.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';
import { papersift, papersiftProcess, runNode } from '../../support/command.js';
import { FULL_TEXT, GALAXIES, PARSING, topicCorpus } from '../../support/papers.js';
import { drawPaper } from '../../support/pdfs.js';
import {
  expectProblem,
  makeForm,
  ndjson,
  parseLines,
  scratchFile,
  scratchFolder,
  startService,
  warningCodes,
} from '../../support/service.js';

const dataDir = scratchFolder();
const api = await startService({ dataDir });
afterAll(api.stop);
const pdf = await drawPaper();
const run = (...args) => papersift(...args, '--data-dir', dataDir);

let count = 0;
function newCorpus() {
  const name = `c${count++}`;
  const path = `/corpora/${name}`;
  return {
    name,
    path,
    send: async (body, query = '') =>
      (await api.admin('POST', `${path}/documents?${query}`, Array.isArray(body) ? ndjson(body) : body)).body,
    records: async () => (await api.admin('GET', `${path}/documents`)).body,
    decide: (...decisions) => api.admin('POST', `${path}/decisions`, { decisions }),
  };
}

it('gives a paper its stated id, else its DOI or accession number, else a hash', async () => {
  const corpus = newCorpus();
  const { ids } = await corpus.send(
    'id,title,DOI,Accession Number,label\nx,One,10.1234/a,,a\nNA,Two,https://doi.org/10.1234/b,,a\nNA,Three,,555,a\nNA,Four,,,a\nNA,Five,,,a',
  );
  expect(ids).toEqual(['x', '10.1234/b', '555', expect.stringMatching(/^hash-/), expect.stringMatching(/^hash-/)]);
  expect((await corpus.records()).map(({ id }) => id)).toEqual(ids.toSorted());
});

it('leaves what a row lacks or leaves empty, and removes what it sets to null', async () => {
  const corpus = newCorpus();
  await corpus.send([{ id: 'a', ...PARSING, year: 2001, note: 'old', labels: ['x'] }]);
  await corpus.send(`id,title,abstract,note,label\na,${PARSING.title},NA,,y`);
  await corpus.send([{ id: 'a', abstract: '', year: null }]);
  expect(await corpus.records()).toEqual([{ id: 'a', ...PARSING, note: 'old', labels: ['y'] }]);
  expect((await corpus.send([{ id: 'a', title: null, abstract: null }])).detail).toContain('no text');
});

it('takes back the sheet that classify wrote, for records with and without ids and for files', async () => {
  const corpus = newCorpus();
  const formula = { id: '-7', title: '=Sums in spreadsheets', abstract: PARSING.abstract.replace('neural', 'plain') };
  const files = [scratchFile('a.ndjson', ndjson([GALAXIES, formula])), scratchFile('b.pdf', pdf)];
  await run('import', corpus.name, ...files, '--label', 'old');
  const texts = async () =>
    (await corpus.records()).map(({ id, title, abstract, text }) => [id, title, abstract, text]);
  const before = await texts();
  expect(await corpus.send((await run('classify', ...files, '--format', 'csv')).stdout)).toMatchObject({
    added: 0,
    updated: 3,
    relabelled: 3,
  });
  expect(await texts()).toEqual(before);
});

it('adds the labels of rows and folders that repeat a paper, and counts papers', async () => {
  const [rows, folders] = [newCorpus(), newCorpus()];
  expect(await rows.send('id,title,label\n1,Finches,a\n1,Finches,b\n1,Finches,b\n2,Granite,NA')).toMatchObject({
    added: 1,
    skipped: 1,
    labelCounts: { a: 1, b: 1 },
  });
  expect(await rows.records()).toMatchObject([{ labels: ['a', 'b'] }]);
  await folders.send(makeForm(['file', pdf, 'a/one.pdf'], ['file', pdf, 'b/two.pdf']));
  expect(await folders.records()).toMatchObject([{ labels: ['a', 'b'] }]);
});

it('keeps unlike papers that share a row number or a key, and finds each again', async () => {
  const corpus = newCorpus();
  const tables = ['1,Finches of the north,a\n2,Granite under pressure,a', '1,Sailing in winter,b\n2,Comets far away,b'];
  const files = [
    ...tables.map((rows) => `id,title,label\n${rows}`),
    ...['Ferns in caves', 'Dances of bees'].map((title) => `@article{doe2020, title={${title}}, keywords={c}}`),
  ];
  const reports = [];
  for (const file of [...files, ...files]) reports.push(await corpus.send(file));
  expect(reports.map(({ added }) => added)).toEqual([2, 2, 1, 1, 0, 0, 0, 0]);
  expect(warningCodes(reports[1])).toEqual(['id_taken', 'id_taken']);
  expect(warningCodes(await corpus.send('id,label\n1,d'))).toEqual(['ambiguous_id']);
  expect(await corpus.records()).toHaveLength(6);
});

it('keeps both of two unlike papers with one id in one import, and lets a later import edit that id', async () => {
  const corpus = newCorpus();
  await corpus.send([PARSING, GALAXIES].map((paper) => ({ id: 'same', ...paper, labels: ['a'] })));
  const report = await corpus.send([{ id: 'same', title: 'Quite another title', labels: ['b'] }]);
  expect([report.updated, warningCodes(report)]).toEqual([1, ['paper_replaced']]);
  expect(await corpus.records()).toMatchObject([
    { ...GALAXIES, statedId: 'same', labels: ['a'] },
    { id: 'same', title: 'Quite another title', abstract: PARSING.abstract, labels: ['b'] },
  ]);
});

it.each([
  'ID,Key,Title,Abstract,Summary,label\n,K1,Finches,,Short,a\n,K2,Granite,Hard,,a',
  'UT,Key,Title,Body,Content,label\n,,Finches,,Words,a',
  ndjson([
    { title: 'Finches', Title: 'Birds', LABELS: 'z', labels: ['a'] },
    { text: 'Granite is hard.', labels: [] },
  ]),
])('exports what imports again unchanged, here or elsewhere: %j', async (file) => {
  const [corpus, other] = [newCorpus(), newCorpus()];
  await corpus.send(file);
  const records = await corpus.records();
  expect(await corpus.send(records)).toMatchObject({ added: 0, relabelled: 0, skipped: 0 });
  await other.send(records);
  expect([await corpus.records(), await other.records()]).toEqual([records, records]);
});

it('lets a decision outrank a later import, which names the paper, until it is undone', async () => {
  const corpus = newCorpus();
  const file = [{ ...GALAXIES, labels: ['Old'] }];
  const [id] = (await corpus.send(file)).ids;
  const { body } = await corpus.decide({ id, labels: ['new', 'old'], note: 'Read it.' });
  expect(await corpus.send(file)).toMatchObject({
    added: 0,
    relabelled: 0,
    warnings: [{ code: 'decision_kept', message: expect.stringContaining(id) }],
  });
  expect(await corpus.records()).toMatchObject([{ labels: ['Old', 'new'] }]);
  await api.admin('DELETE', `${corpus.path}/decisions/${body.decisions[0].decisionId}`);
  expect(await corpus.records()).toMatchObject([{ labels: ['Old'] }]);
});

it('stores decisions all or none, and lists them newest first in pages', async () => {
  const corpus = newCorpus();
  await corpus.send([1, 2, 3].map((id) => ({ id, title: `Paper ${id}`, labels: ['a'] })));
  const list = async (query) => (await api.admin('GET', `${corpus.path}/decisions?${query}`)).body;
  expectProblem(
    await corpus.decide({ id: 1, labels: ['b'] }, { id: 'ghost', labels: ['b'] }),
    404,
    'not_found',
    /ghost/,
  );
  await api.admin('PUT', `${corpus.path}/labels`, { labels: [{ label: 'a' }, { label: 'b' }] });
  expectProblem(await corpus.decide({ id: 1, labels: ['c'] }), 400, 'invalid_request', /not in the scheme/);
  expect(await list('')).toEqual({ decisions: [], next: null });

  await corpus.decide({ id: 1, labels: ['b'] }, { id: 2, labels: [] });
  expect((await run('corpus', 'decide', corpus.name, '3', 'B', '--note', 'Sure.')).stdout).toContain('3 is b');
  const first = await list('limit=2');
  expect(first.decisions).toMatchObject([
    { id: '3', labels: ['b'], note: 'Sure.' },
    { id: '2', note: null },
  ]);
  expect(await list(`after=${first.next}`)).toMatchObject({ decisions: [{ id: '1' }], next: null });
  expect((await api.admin('GET', corpus.path)).body).toMatchObject({ unlabelled: 1, labelCounts: { b: 2 } });
  await run('corpus', 'undo', corpus.name, '--decision', `${first.decisions[0].decisionId}`);
  expect(JSON.parse((await run('corpus', 'decisions', corpus.name, '--json')).stdout).decisions).toHaveLength(2);
  expectProblem(await api.admin('DELETE', `${corpus.path}/decisions/999`), 404, 'not_found', /999/);
  expect((await api.get(`${corpus.path}/decisions`)).status).toBe(401);
});

it("gives an undone paper's decision back to it, and not to another paper with its id", async () => {
  const corpus = newCorpus();
  const labelsAfter = async (paper) => {
    await api.service.corpora.undo(corpus.name);
    await corpus.send([{ id: 1, ...paper, labels: ['a'] }]);
    return (await corpus.records())[0].labels;
  };
  await corpus.send([{ id: 1, ...PARSING, labels: ['a'] }]);
  await corpus.decide({ id: 1, labels: ['b'] });
  expect([await labelsAfter(GALAXIES), await labelsAfter(PARSING)]).toEqual([['a'], ['b']]);
});

it('lists imports, and undoes any of them', async () => {
  const corpus = newCorpus();
  const [birds, rocks] = [topicCorpus(['birds'], 2), topicCorpus(['rocks'], 2)];
  const { importId } = await corpus.send(makeForm(['file', ndjson(birds), 'birds.ndjson']));
  await corpus.send([birds[0], ...rocks]);
  expect((await api.admin('GET', `${corpus.path}/imports`)).body.imports).toMatchObject([
    { added: 2, updated: 1 },
    { importId, files: ['birds.ndjson'], papers: 2 },
  ]);
  await run('corpus', 'undo', corpus.name, `${importId}`);
  expect(await corpus.records()).toEqual([birds[0], ...rocks]);
});

it('lets the import that ends last win, across processes too', async () => {
  const corpus = newCorpus();
  const labelled = (label) => ndjson(topicCorpus(['birds'], 3000).map((paper) => ({ ...paper, labels: [label] })));
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const slow = corpus.send(readable);
  await writer.write(Buffer.from(labelled('slow')));
  const quick = await Promise.all([
    papersiftProcess('import', corpus.name, scratchFile('a.ndjson', labelled('a')), '--data-dir', dataDir),
    corpus.send(labelled('b')),
  ]);
  await writer.close();
  expect([quick[0].code, quick[1].skipped, (await slow).relabelled]).toEqual([0, 0, 3000]);
  expect((await api.admin('GET', corpus.path)).body.labelCounts).toEqual({ slow: 3000 });
});

it.each([
  ['pdf', pdf],
  ['text', Buffer.from(FULL_TEXT.replace('Example University', 'Example University\ndoi:10.1234/parsing'))],
  [
    'html',
    Buffer.from('<html><meta name="citation_title" content="Finches"><meta name="citation_doi" content="10.1234/f">'),
  ],
])('gives training the paper of a %s file just as it was read', async (kind, bytes) => {
  const corpus = newCorpus();
  await corpus.send(bytes, 'label=a');
  // A corpus does not store the language, the confidence or the translations, since no model reads them.
  const { language, confidence, translations, ...read } = await api.service.dispatcher.read({ kind, bytes });
  const [{ labels, ...fields }] = await corpus.records();
  expect(paperFromRecord(fields, 'whole', LEARNED_PARTS)).toEqual(read);
  expect(
    paperFromRecord({ ...fields, text: 'Other words.' }, 'whole', LEARNED_PARTS).sections.map(({ role }) => role),
  ).not.toContain('method');
});

it('classifies a bibliography with the authors and the DOI that it gives', async () => {
  const file = scratchFile(
    'refs.bib',
    '@article{k, title={Finches}, author={Doe, Jane and Roe, John}, doi={10.1234/f}}',
  );
  expect(parseLines((await run('classify', file)).stdout)).toMatchObject([
    { id: 'k', authors: ['Doe, Jane', 'Roe, John'], identifiers: { doi: '10.1234/f' } },
  ]);
});

it('removes as duplicates only papers that nothing tells apart, and shows their titles', async () => {
  const corpus = newCorpus();
  const authors = ['Jane Doe'];
  await corpus.send(
    [
      { id: 'kept', ...PARSING, text: PARSING.abstract },
      { id: 'copy', title: PARSING.title.toUpperCase(), abstract: PARSING.abstract, text: PARSING.abstract.slice(3) },
      { id: 'wrong abstract', title: 'Testing compilers at random', abstract: GALAXIES.abstract },
      { id: 'same wrong abstract', title: 'A survey of code review', abstract: GALAXIES.abstract },
      ...[1, 2].map((part) => ({
        id: `part ${part}`,
        title: `Dwarf galaxies, Part ${part}`,
        abstract: GALAXIES.abstract,
        authors,
      })),
      ...[1, 2].map((page) => ({ id: `page ${page}`, title: 'The Journal of Examples and Other Matters' })),
      ...[1, 2].map((page) => ({
        id: `doi ${page}`,
        title: 'Home',
        abstract: FULL_TEXT.slice(-300),
        doi: `10.1234/${page}`,
      })),
    ],
    'unlabelled=true',
  );
  expect((await run('corpus', 'dedupe', corpus.name)).stdout).toContain(`copy: ${PARSING.title.toUpperCase()}`);
  expect(JSON.parse((await run('corpus', 'dedupe', corpus.name, '--apply', '--json')).stdout)).toMatchObject({
    groups: [['kept', 'copy']],
    titles: [[PARSING.title, PARSING.title.toUpperCase()]],
  });
  expect(await corpus.records()).toHaveLength(9);
});

it('brings a duplicate back if the import of the paper that was kept is undone', async () => {
  const corpus = newCorpus();
  const { importId } = await corpus.send([{ id: 'kept', ...PARSING, labels: ['a'] }]);
  await corpus.send([{ id: 'copy', ...PARSING, labels: [] }]);
  await run('corpus', 'dedupe', corpus.name, '--apply');
  await run('corpus', 'undo', corpus.name, `${importId}`);
  expect(await corpus.records()).toMatchObject([{ id: 'copy' }]);
});

it('leaves no trace of a deleted paper, an undone import or a deleted corpus in the data folder or a backup', async () => {
  const [corpus, other] = [newCorpus(), newCorpus()];
  const secret = (word) => ({
    id: word.length,
    title: `On ${word}`,
    abstract: `The ${word} is private.`,
    labels: ['a'],
  });
  await corpus.send([...topicCorpus(['birds'], 200), secret('zyxgone'), secret('zyxstays')]);
  await corpus.decide({ id: 7, labels: ['b'], note: 'zyxgone' });
  const { importId } = await corpus.send([secret('zyxundone')]);
  await corpus.send([secret('zyxdry')], 'dryRun=true');
  await other.send([secret('zyxcorpus')]);
  for (const path of [`${corpus.path}/documents?id=7`, `${corpus.path}/imports/${importId}`, other.path])
    await api.admin('DELETE', path);
  mkdirSync(join(dataDir, 'backup'));
  expect((await run('backup', join(dataDir, 'backup'))).code).toBe(0);
  const files = readdirSync(dataDir, { recursive: true }).filter((name) => name.includes('.sqlite'));
  // A child process reads the files, since closing a file in this process would drop the service's locks on it.
  const script =
    "console.log([...new Set(process.argv.slice(1).flatMap((file) => fs.readFileSync(file, 'latin1').match(/zyx(gone|stays|undone|dry|corpus)/g) ?? []))].join())";
  expect((await runNode(['-e', script, ...files.map((name) => join(dataDir, name))])).stdout.trim()).toBe('zyxstays');
});
