import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { detectFormat } from '../../../../src/runtime/corpora/formats/detect.js';
import { packZip, writeXlsx } from '../../../support/exports.js';
import { startImporting } from '../../../support/importing.js';
import { makeForm } from '../../../support/service.js';

const { api, load } = await startImporting();
const titled = ({ records }) => records.map(({ title, labels }) => `${title}: ${labels}`).sort();
const LONG = 'We rinsed the chains of twelve bicycles every week and they lasted twice as long as the others.';

it.each([
  ['costs $5 or $10, 20% more\n% in all', 'costs $5 or $10, 20% more % in all'],
  ['for $0<i<n$ and $t>5$ we get $10^{4.5}$', 'for $0<i<n$ and $t>5$ we get $10^{4.5}$'],
  ['see http://example.org/~doe/a--b and Fig.~2--3', 'see http://example.org/~doe/a--b and Fig. 2–3'],
  [
    "Stra\\ss e, \\c{c}a, \\v Simek, \\'{\\i}, $\\mu$m, \\emph{a} \\& {\\it b} \\foo",
    'Straße, ça, Šimek, í, μm, a & b \\foo',
  ],
  ['$\\less$i$\\greater$Poa$\\less$/i$\\greater$ 10\\textsuperscript{4}', 'Poa 10⁴'],
  [
    '<jats:title>Abstract</jats:title><jats:p>10<sup>4</sup> &amp; CO<sub>2</sub></jats:p><p>a<b and b>c</p>',
    '10⁴ & CO₂ a<b and b>c',
  ],
  ['We used GreenScale© charts. They helped.', 'We used GreenScale© charts. They helped.'],
  ['We used Stats © 2019 and it helped.', 'We used Stats © 2019 and it helped.'],
  ['Laws change. Copyright 2019 reforms were slow.', 'Laws change. Copyright 2019 reforms were slow.'],
  ['It helped. Copyright © 2019 John Doe & Sons, Ltd. All rights reserved.', 'It helped.'],
  ['It helped. (PsycINFO Database Record (c) 2019 APA, all rights reserved)', 'It helped.'],
])('reads the abstract %j', async (tex, abstract) => {
  expect((await load(`@article{a, title = {A}, abstract = {${tex}}}`, 'label=a')).records).toMatchObject([
    { abstract },
  ]);
});

it('follows @string and crossref, and names a volume as no paper', async () => {
  const { body, records } = await load(
    `@string{ex = "Example"}
@inproceedings{a, title = "The "best" lawn", author = {{Parks and Gardens} AND Doe, Jane and others},
  keywords = {{Wear, Abrasive}, lawns}, keywords = "water", crossref = {Conf}}@misc{b, title = ex # { two}, keywords = {x}}
@proceedings{conf, title = ex # " Conference", year = 2020}`,
  );
  expect(records).toMatchObject([
    {
      title: 'The "best" lawn',
      authors: ['Parks and Gardens', 'Doe, Jane'],
      booktitle: 'Example Conference',
      year: '2020',
      labels: ['Wear, Abrasive', 'lawns', 'water'],
    },
    { title: 'Example two' },
  ]);
  expect(body.problems).toMatchObject([{ line: 4, reason: expect.stringContaining('no paper') }]);
});

it.each([
  ['RIS files joined with no line break', 'TY  - JOUR\nTI  - A\nKW  - a\nER  - \ufeffTY  - JOUR\nTI  - B\nKW  - b\nER'],
  ['two tables joined', 'title,label\nA,a\n\ufeff"Label","Year","Title"\nb,2020,B'],
  ['a header cell of two lines', '"Article\nTitle",label\nA,a\nB,b'],
  ['spaces before quotes', 'title, note, label\nA, "x, y", a\nB, "z", b'],
  ["R's row names", '"title"\t"label"\n"1"\t"A"\t"a"\n"2"\t"B"\t"b"'],
  ['lists of Python', 'title,labels\nA,"(\'a\',)"\nB,"{\'b\', nan}"'],
  ["Embase's fields by row", '"TITLE","A"\n"AUTHOR NAMES","Doe J.","Roe J."\n"LABEL","a"\n\n"TITLE","B"\n"LABEL","b"'],
])('reads %s', async (_, file) => {
  expect(titled(await load(file))).toEqual(['A: a', 'B: b']);
});

it('takes numbers for labels, and a column of 0 and 1', async () => {
  expect(titled(await load('title,included\nA,1.0\nB,0\nC,-1', 'unlabelled=true'))).toEqual(['A: 1', 'B: 0', 'C: ']);
  expect(titled(await load('{"title": "A", "labels": [1, 2]}\n{"title": "B", "label": "[3 4]"}'))).toEqual([
    'A: 1,2',
    'B: 3,4',
  ]);
});

it('lets no stray quote swallow rows', async () => {
  expect(titled(await load('label,title\na,"Birds\nOf 1,000 and a,b"'))).toEqual(['Birds\nOf 1,000 and a,b: a']);
  expect(titled(await load('title\tlabel\n"Green\ta\nB\tb\nOf 40"\tc\n'))).toEqual(['"Green: a', 'B: b', 'Of 40": c']);
  const reply = await load('title,label\n"Bore, 5"",a\nB,b\nOf 40",c\n"Two, long\nlines, here",d');
  expect([titled(reply), reply.body.problems]).toMatchObject([
    ['B: b', 'Of 40": c', 'Two, long\nlines, here: d'],
    [{ line: 2 }],
  ]);
});

it.each([
  `A Tool\n\nIt gives the title, authors, abstract, and labels.\nOne, two, three, four.\n`,
  `# A Tool\n\n| title | abstract |\n| --- | --- |\n| a | b |\n`,
  '# A Tool\n\nCite it:\n\n```\n@misc{tool,\n  title = {A Tool},\n}\n```\n',
])('takes %j for a paper', (text) => {
  expect(detectFormat(text, true, {})).toBeUndefined();
});

it('warns of each guess once, with the option to use', async () => {
  const warned = async (...given) =>
    (await load(...given)).body.warnings.map(({ code, message, option }) => `${code} ${message} ${option}`);
  expect(await warned(`name,abstract,label\nA,${LONG},a\nB,b,b`)).toEqual([
    expect.stringMatching(/^no_title_column.*column of titles\. map$/),
  ]);
  expect(await warned(`title,resume,label\nA,${LONG},a\nB,${LONG},b`)).toEqual([
    expect.stringMatching(/^unused_text_column.*"resume".*map$/),
  ]);
  expect(await warned('title,topic\nA,a\nB,b', 'label=x')).toEqual([
    expect.stringMatching(/^labels_overridden.*"topic"/),
  ]);
  expect(await warned(`title,abstract,label\nA,${LONG},a`)).toEqual([]);
});

it("honours a form part's own charset, and names the encoding without one", async () => {
  const form = new FormData();
  form.append('file', new Blob(['title,label\nCafé,a']), 'a.csv');
  form.append('label', '');
  form.append(
    'file',
    new Blob([Buffer.from('title,label\n\x93Caf\xe9\x94,b', 'latin1')], { type: 'text/csv; charset=windows-1252' }),
    'b.csv',
  );
  form.append('file', new Blob([Buffer.from('title,label\nTh\xe9,c', 'latin1')]), 'c.csv');
  const reply = await load(form);
  expect(titled(reply)).toEqual(['Café: a', '“Café”: b']);
  expect(reply.body.problems).toMatchObject([{ file: 'c.csv', option: 'encoding' }]);
});

it('keeps nothing of a file that breaks off, and all of the files beside it', async () => {
  const broken = JSON.stringify(Array.from({ length: 9000 }, (_, i) => ({ title: `Paper ${i}`, labels: ['x'] }))).slice(
    0,
    -9,
  );
  const reply = await load(
    makeForm(
      ['file', 'title,label\nA,a', 'a.csv'],
      ['file', broken, 'b.json'],
      ['file', 'About', 'x/README.md'],
      ['file', 'title,label\nB,b', 'c.csv'],
    ),
  );
  expect([titled(reply), reply.body.problems.map(({ file }) => file)]).toEqual([
    ['A: a', 'B: b'],
    ['b.json', 'x/README.md'],
  ]);
});

it("reads Annif's vocabulary, and its folders in any order", async () => {
  const { records, path, body } = await load(
    packZip({
      'docs/a.txt': LONG,
      'docs/b.key': '<http://example.org/2>\n',
      'subjects.tsv': '<http://example.org/1>\tcycling\n<http://example.org/2>\tgardens\t635\n',
      'docs/b.txt': 'A small controller delays the sprinkler.',
      'docs/a.tsv': '<http://example.org/1>\tcycling\n',
    }),
  );
  expect(body).toMatchObject({ added: 2, skipped: 0, warnings: [{ code: 'scheme_set' }] });
  expect(records.map(({ file, labels }) => `${file} ${labels}`).sort()).toEqual([
    'docs/a.txt http://example.org/1',
    'docs/b.txt http://example.org/2',
  ]);
  expect((await api.admin('GET', path.replace('/documents', ''))).body.scheme.labels).toEqual([
    { label: 'http://example.org/1', name: 'cycling' },
    { label: 'http://example.org/2', name: 'gardens', notation: '635' },
  ]);
});

it('reads a workbook with a hidden sheet, error cells, bad dates and a far cell', async () => {
  const parts = unzipSync(await writeXlsx([]));
  const text = (value) => `t="inlineStr"><is><t>${value}</t></is>`;
  const sheet = (...rows) =>
    `<worksheet><sheetData>${rows.map((cells, i) => `<row r="${i + 1}">${cells.map((cell) => `<c ${cell}</c>`).join('')}</row>`).join('')}<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData></worksheet>`;
  const header = ['title', 'abstract', 'day', 'label'].map(text);
  const { records, body } = await load(
    packZip({
      '[Content_Types].xml': strFromU8(parts['[Content_Types].xml']),
      'xl/workbook.xml': '<workbook><sheets><sheet state="hidden" r:id="a"/><sheet r:id="b"/></sheets></workbook>',
      'xl/_rels/workbook.xml.rels':
        '<Relationships><Relationship Id="a" Target="a.xml"/><Relationship Id="b" Target="/xl/b.xml"/></Relationships>',
      'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
      'xl/a.xml': sheet(header, ['Hidden', '', '', 'x'].map(text)),
      'xl/b.xml': sheet(
        header,
        [text('A'), 't="e"><f>- We rinsed chains</f><v>#NAME?</v>', 's="1"><v>43831</v>', text('a')],
        [text('B'), 't="e"><v>#REF!</v>', 's="1"><v>1e20</v>', text('b'), `r="XFD3" ${text('a note')}`],
      ),
    }),
  );
  expect(body.problems).toMatchObject([{ line: 1_048_576, reason: expect.stringContaining('no heading') }]);
  expect(records.map(({ title, abstract, day }) => [title, abstract, day]).sort()).toEqual([
    ['A', '- We rinsed chains', '2020-01-01'],
    ['B', undefined, '100000000000000000000'],
  ]);
});
