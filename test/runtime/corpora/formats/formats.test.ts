import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { startImporting } from '../../../support/importing.js';
import { FULL_TEXT, PARSING } from '../../../support/papers.js';
import { drawPaper } from '../../../support/pdfs.js';
import { expectProblem, ndjson } from '../../../support/service.js';

const { api, load } = await startImporting();

const RECORDS = [
  { id: 'a1', title: 'Finches, “old” and new', abstract: 'Schrödinger saw a finch.', labels: ['004.10', 'birds'] },
  { id: 'a2', title: 'Granite', abstract: 'It is hard; we say "very".', labels: ['Rocks, igneous'] },
];
const cells = RECORDS.map(({ id, title, abstract, labels }) => [id, title, abstract, labels.join('; ')]);
const HEADER = ['id', 'title', 'abstract', 'labels'];
const table = (header = HEADER, options = {}, rows = cells) => stringify([header, ...rows], options);
const CSV = table();
const lines = (write) => RECORDS.map(write).join('\n');

it.each([
  ['NDJSON', ndjson(RECORDS)],
  ['a JSON array', JSON.stringify(RECORDS, null, 2)],
  ['CSV', CSV],
  ['gzipped CSV', gzipSync(CSV)],
  ['CSV with semicolons, a BOM and CRLF', table(HEADER, { delimiter: ';', bom: true, record_delimiter: '\r\n' })],
  ['TSV with CR', table(HEADER, { delimiter: '\t', record_delimiter: '\r' })],
  [
    'CSV with a title above usual names',
    `My export,,,\n\n${table([' ID ', 'Article Title', 'SUMMARY', 'Category'])},,,\n`,
  ],
  [
    'CSV in windows-1252',
    Buffer.from(CSV.replace('“', '\x93').replace('”', '\x94'), 'latin1'),
    '',
    'text/csv; charset=windows-1252',
  ],
  ['CSV with columns of its own', table(['n', 'a', 'b', 'c']), 'map=id=n,title=a,abstract=b&labelField=c'],
  ['XLSX', writeWorkbook([['My export'], HEADER, ...cells]).toBuffer()],
  [
    'RIS',
    lines(
      (r) =>
        `TY  - JOUR\nID  - ${r.id}\nTI  - ${r.title}\nAB  - ${r.abstract}\n${r.labels.map((label) => `KW  - ${label}\n`).join('')}ER  - \n`,
    ),
  ],
  [
    'BibTeX',
    lines(
      (r) =>
        `@article{${r.id},\n title = {${r.title}},\n abstract = {${r.abstract.replace('ö', '{\\"o}')}},\n keywords = {${r.labels.join('; ')};}\n}`,
    ),
  ],
  [
    "Web of Science's UTF-16",
    Buffer.from(
      `\ufeffPT\tID\tUT\tTI\tAB\tWC\r\n${cells.map((row) => `J\tKEYWORD\t${row.join('\t')}\t\r\n`).join('')}`,
      'utf16le',
    ),
    'labelField=WC',
  ],
  [
    "Scopus's CSV",
    table(
      ['EID', 'Title', 'Abstract', 'Author Keywords'],
      {},
      cells.map((row) => row.with(2, `${row[2]} © 2020 Example Press.`)),
    ),
    'labelField=Author Keywords',
  ],
  [
    "Zotero's CSV",
    table(['Key', 'Title', 'Abstract Note', 'Manual Tags'], { bom: true, quoted: true }),
    'labelField=Manual Tags',
  ],
  [
    "DSpace's CSV",
    table(['id', 'dc.title[en]', 'dc.description.abstract', 'dc.subject', 'dc.subject[en_US]'], {}, [
      cells[0].toSpliced(3, 1, '004.10', 'birds'),
      cells[1].toSpliced(3, 0, ''),
    ]),
    'labelField=dc.subject',
  ],
])('reads the same corpus from %s', async (_, body, query = '', type = undefined) => {
  expect((await load(await body, query, type)).records).toMatchObject(RECORDS);
});

it('reads back any cells that a CSV writer quotes', async () => {
  const cell = fc
    .string({ unit: fc.constantFrom('a', ' ', ',', ';', '"', '\n', '\t'), maxLength: 12 })
    .map((text) => `x${text}x`);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 }),
      fc.constantFrom(',', ';', '\t'),
      async (rows, delimiter) => {
        // A quoted cell whose lines are whole rows of a TSV file is taken for a stray quote.
        fc.pre(delimiter !== '\t' || !rows.flat().some((text) => text.includes('\t') && text.includes('\n')));
        const { records } = await load(
          table(
            HEADER,
            { delimiter },
            rows.map((row, id) => [id, ...row, 'a']),
          ),
        );
        expect(records.map(({ title, abstract }) => [title, abstract])).toEqual(rows);
      },
    ),
  );
});

it.each([
  ['fastText', '__label__a __label__b some text\n', '', { text: 'some text', labels: ['a', 'b'] }],
  [
    'Annif',
    'some text\t<http://example.org/a> <http://example.org/b>\n',
    '',
    { text: 'some text', labels: ['http://example.org/a', 'http://example.org/b'] },
  ],
  [
    "arXiv's snapshot",
    '{"title": "A\\n title", "categories": "cs.CL hep-th"}',
    'labelField=categories',
    { labels: ['cs.CL', 'hep-th'] },
  ],
  ['a separator of its own', 'title,labels\nA,"a,b"', 'labelSeparator=,', { labels: ['a', 'b'] }],
  ['unlabelled rows', 'title,abstract\nA,[No abstract available]', 'unlabelled=true', { title: 'A', labels: [] }],
  ["a paper's text", FULL_TEXT, 'label=a', { title: PARSING.title, labels: ['a'] }],
])('reads %s', async (_, body, query, record) => {
  expect((await load(body, query)).records).toMatchObject([record]);
});

it('labels uploaded files by their folders, and reports one that cannot be read', async () => {
  const form = new FormData();
  form.append('file', new Blob([await drawPaper()]), 'parsing/paper.pdf');
  form.append('file', new Blob(['%PDF-1.4 broken']), 'parsing/broken.pdf');
  const { body, records } = await load(form);
  expect(body).toMatchObject({ added: 1, problems: [{ file: 'parsing/broken.pdf' }] });
  expect(records).toMatchObject([{ title: PARSING.title, labels: ['parsing'], structure: expect.any(Object) }]);
});

it('makes one label of spellings that differ in case or spaces, the commonest', async () => {
  expect(
    (await load('title,label\nA,machine  learning\nB,Machine Learning\nC,Machine Learning ')).body.labelCounts,
  ).toEqual({ 'Machine Learning': 3 });
});

it.each([
  ['title,label\nA,a\n"B,b\nC,c,surplus\nD,d', [3, 4]],
  [
    '@article{a, title={A}, keywords={a}}\n@article{b, title={B, keywords={b}}\n@article{d, title={D}, keywords={d}}',
    [2],
  ],
])('reports the bad rows of %j by line, and takes the rest', async (file, bad) => {
  const { body, records } = await load(file);
  expect([body.problems.map(({ line }) => line), records.map(({ title }) => title).sort()]).toEqual([bad, ['A', 'D']]);
});

it.each([
  ['title,category,topic\nA,a,b', 422, 'invalid_corpus', /category, topic.*labelField/],
  ['x,y\n1,2', 422, 'invalid_corpus', /option: map/],
  [Buffer.from('title,label\nCaf\xe9,a', 'latin1'), 400, 'invalid_request', /charset.*option: encoding/],
  [JSON.stringify(RECORDS).slice(0, -20), 400, 'invalid_request', /JSON is broken/],
])('names the cause and the cure for file %#, and stores nothing', async (file, status, code, detail) => {
  const reply = await load(file);
  expectProblem(reply, status, code, detail);
  expect(reply.records.code).toBe('not_found');
});

it('exports what imports unchanged, undoes an import, and deletes a paper', async () => {
  const { path, records } = await load(ndjson([...RECORDS, { title: 'No id', extra: { kept: 1 }, labels: ['x'] }]));
  const undo = (id) => api.admin('DELETE', path.replace('documents', `imports/${id}`));
  expect((await load(ndjson(records))).records).toEqual(records);
  const { body: second } = await api.admin('POST', path, 'id,label\na1,other');
  expect(second).toMatchObject({ relabelled: 1 });
  expect((await undo(second.importId)).status).toBe(204);
  expect((await api.admin('GET', path)).body).toEqual(records);
  await api.admin('DELETE', `${path}?id=a1`);
  expect((await api.admin('GET', path)).body).toEqual(records.slice(1));
});
