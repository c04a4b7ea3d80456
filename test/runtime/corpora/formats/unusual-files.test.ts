import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { expect, it } from 'vitest';
import { papersift } from '../../../support/command.js';
import { packZip, warcRecord, writeJats, writeLandingPage } from '../../../support/exports.js';
import { startImporting } from '../../../support/importing.js';
import { GALAXIES, PARSING } from '../../../support/papers.js';
import { drawPaper } from '../../../support/pdfs.js';
import { scratchFile } from '../../../support/service.js';

const { api, load } = await startImporting({}, {});
const storedTitles = ({ records }) => records.map(({ title }) => title).sort();
const problemReasons = ({ body }) => body.problems.map(({ file, reason }) => `${file ?? ''} ${reason}`);
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

it("finds a workbook's parts by their relationships, and names a sheet that has no header", async () => {
  const inline = (text) => `<c t="inlineStr"><is>${text}</is></c>`;
  const sheet = (...rows) =>
    `<worksheet><sheetData>${rows.map((cells) => `<row>${cells}</row>`).join('')}</sheetData></worksheet>`;
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="http://example.org/relationships/${type}" Target="${target}"/>`;
  const reply = await load(
    packZip({
      '_rels/.rels': `<Relationships>${link('a', 'officeDocument', 'book/main.xml')}</Relationships>`,
      'book/main.xml':
        '<workbook><sheets><sheet name="First" r:id="a"/><sheet name="More" r:id="b"/></sheets></workbook>',
      'book/_rels/main.xml.rels': `<Relationships>${link('a', 'worksheet', 'a.xml')}${link('b', 'worksheet', 'b.xml')}${link('c', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
      'book/SharedStrings.xml': '<sst><si><t>title</t></si><si><t>label</t></si></sst>',
      'book/a.xml': sheet(
        '<c t="s"><v>0</v></c><c/><c t="s"><v>1</v></c>',
        inline('<t>東京</t><rPh><t>トウキョウ</t></rPh>') + inline('<t>Ask Jane</t>') + inline('<t>a</t>'),
      ),
      'book/b.xml': sheet(inline('<t>Granite</t>') + inline('<t>b</t>'), inline('<t>Ferns</t>') + inline('<t>c</t>')),
    }),
  );
  expect(reply.records).toMatchObject([{ title: '東京', 'Column 2': 'Ask Jane', labels: ['a'] }]);
  expect(problemReasons(reply)).toEqual(matching(/2 rows of the sheet "More"/));
});

it.each(['word', 'xl', 'ppt'])('reads a zip of papers whose first folder is %s', async (folder) => {
  const { records } = await load(
    packZip({ [`${folder}/a.xml`]: writeJats(PARSING), 'other/b.html': writeLandingPage(GALAXIES) }),
  );
  expect(records.map(({ labels }) => labels[0]).sort()).toEqual([folder, 'other'].sort());
});

const entry = (key, more = '') => `@article{${key},\n  title = {Paper ${key}}${more}\n}\n`;

it.each([
  ',\n  abstract = {We rinse} that x = 3 chains}',
  ',\n  abstract = {We rinse}} the chains}',
  ',\n  abstract = {We rinse}}\n the chains},\n  year = {2020}',
  ',\n  abstract = {We rinse}, the chains}',
])('names a BibTeX entry that has a brace too many: %j', async (more) => {
  const reply = await load(entry('a') + entry('b', more) + entry('c'), 'label=x');
  expect([storedTitles(reply), reply.body.problems.map(({ line }) => line)]).toEqual([['Paper a', 'Paper c'], [4]]);
});

it('reads a BibTeX entry that follows a comment on its line', async () => {
  const file = `@comment{a {b}} ${entry('a')}@preamble{"x"}${entry('b')}@Comment{jabref-meta: @misc{c, title={No}}}\n`;
  expect(storedTitles(await load(file, 'label=x'))).toEqual(['Paper a', 'Paper b']);
});

it('reads files of several formats that were joined, in any order, and names what is none of them', async () => {
  const ris = 'TY  - JOUR\nTI  - Paper r\nER  - \n';
  const pubmed = 'PMID- 1\nTI  - Paper p\n\n';
  for (const parts of [
    [ris, entry('a'), pubmed],
    [entry('a'), pubmed, ris],
    [pubmed, entry('a').trim(), ris],
    [ris.slice(0, -1), entry('a'), pubmed],
  ]) {
    const reply = await load(parts.join(''), 'label=x');
    expect([storedTitles(reply), reply.body.skipped]).toEqual([['Paper a', 'Paper p', 'Paper r'], 0]);
  }
  const table = `title,abstract\n${[PARSING, GALAXIES].map(({ title, abstract }) => `${title},"${abstract}"`).join('\n')}`;
  for (const records of [ris, entry('a')])
    expect(problemReasons(await load(records + table, 'label=x'))).toEqual(matching(/in no record/));
});

it.each([
  'Title, full;Abstract;Label',
  'Title, full;Label;Abstract',
  'Label;Title, full;Abstract',
  'Title, full;Label',
  'Title, Abstract and more;Title;Label',
])('reads a table with semicolons and the header %s', async (header) => {
  const cells = { 'Title, full': 'Finches', Title: 'Finches', Label: 'a' };
  const { records } = await load(
    `${header}\n${header
      .split(';')
      .map((name) => cells[name] ?? 'Birds sing.')
      .join(';')}\n`,
  );
  expect(records).toMatchObject([{ title: 'Finches', labels: ['a'] }]);
});

it('names each record of a WARC that is not whole', async () => {
  const page = writeLandingPage(GALAXIES);
  const response = (name, http = 'HTTP/1.1 200 OK', body = page) =>
    String(warcRecord('response', `https://example.org/${name}`, http, body));
  const withHeader = (record, header) => record.replace('\r\n', `\r\n${header}\r\n`);
  const reply = await load(
    [
      withHeader(response('truncated'), 'WARC-Truncated: length'),
      withHeader(response('segmented'), 'WARC-Segment-Number: 1'),
      response('part', 'HTTP/1.1 206 Partial Content\r\nContent-Range: bytes 0-99/5000'),
      response('short', 'HTTP/1.1 200 OK\r\nContent-Length: 9999'),
      response('chunks', 'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked', `${page.length.toString(16)}\r\n${page}\r\n`),
      String(warcRecord('revisit', 'https://example.org/again', 'HTTP/1.1 200 OK')),
      response('damaged').replace('WARC/', 'WXRC/'),
      response('whole', undefined, writeLandingPage(PARSING)),
    ].join(''),
    'label=x',
  );
  expect(storedTitles(reply)).toEqual([PARSING.title]);
  expect(problemReasons(reply)).toEqual(
    matching(
      /truncated .*only the start/,
      /segmented .*segments/,
      /part .*206/,
      /short .*cut short/,
      /chunks .*last chunk/,
      /again .*already/,
      /byte \d+ .*damaged/,
    ),
  );
});

it('gives a paper the labels of the links to it in a tar, and names a link to nothing', async () => {
  const tar = pack();
  tar.entry({ name: 'c/p.html', type: 'symlink', linkname: '../a/p.html' });
  tar.entry({ name: 'a/p.html' }, writeLandingPage(PARSING));
  tar.entry({ name: 'b/p.html', type: 'link', linkname: 'a/p.html' });
  tar.entry({ name: 'd/q.html', type: 'symlink', linkname: 'gone.html' });
  tar.finalize();
  const reply = await load(await buffer(tar));
  expect([reply.records.map(({ labels }) => labels), problemReasons(reply)]).toEqual([
    [['a', 'b', 'c']],
    matching(/d\/q.html.*d\/gone.html/),
  ]);
});

it('takes a PDF whose type says charset=binary, as a body, in a form and in a WARC', async () => {
  const [pdf, type] = [await drawPaper(), 'application/pdf; charset=binary'];
  const form = new FormData();
  form.append('file', new Blob([pdf], { type }), 'a.pdf');
  const warc = warcRecord('response', 'https://example.org/a', `HTTP/1.1 200 OK\r\nContent-Type: ${type}`, pdf);
  const answers = [(await api.post('/segment', pdf, type)).body, (await api.post('/segment', form)).body];
  for (const [body, declared] of [[pdf, type], [form], [warc]])
    answers.push((await load(body, 'label=x', declared)).records[0]);
  expect(answers.map(({ title }) => title)).toEqual(Array(5).fill(PARSING.title));
});

it("reads PubMed's XML as it reads PubMed's text", async () => {
  const article = (id, more) => `<PubmedArticle><MedlineCitation><PMID Version="1">${id}</PMID><Article>${more}`;
  const reply = await load(`<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "https://example.org/pubmed.dtd">
<PubmedArticleSet>${article(11, '<Journal><JournalIssue><Volume>15</Volume><PubDate><Year>2006</Year></PubDate></JournalIssue><Title>Sample Letters</Title></Journal>')}
<ArticleTitle>Watering <i>Poa annua</i> &amp; 10<sup>6</sup> seeds</ArticleTitle><Pagination><MedlinePgn>1-6</MedlinePgn></Pagination>
<Abstract><AbstractText Label="AIMS">To save water.</AbstractText><AbstractText Label="RESULTS">We did.</AbstractText><CopyrightInformation>Ours.</CopyrightInformation></Abstract>
<AuthorList><Author><LastName>Doe</LastName><ForeName>Jane</ForeName><Initials>J</Initials></Author><Author><CollectiveName>Lawn Group</CollectiveName></Author></AuthorList></Article>
<CommentsCorrectionsList><CommentsCorrections><PMID>99</PMID></CommentsCorrections></CommentsCorrectionsList>
<MeshHeadingList><MeshHeading><DescriptorName>Poa</DescriptorName><QualifierName>growth</QualifierName></MeshHeading></MeshHeadingList></MedlineCitation>
<PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1234/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
<ArticleIdList><ArticleId IdType="doi">10.1234/lawn</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
${article(12, '<ArticleTitle>Cut sho')}`);
  expect(reply.records).toMatchObject([
    {
      id: '11',
      title: 'Watering Poa annua & 10⁶ seeds',
      abstract: 'AIMS: To save water. RESULTS: We did.',
      authors: ['Doe, Jane', 'Lawn Group'],
      doi: '10.1234/lawn',
      VI: '15',
      labels: ['Poa'],
    },
  ]);
  expect(problemReasons(reply)).toEqual(matching(/not closed/));
});

it("keeps PubMed's other abstract, and the groups among Web of Science's authors", async () => {
  const [pubmed, wos] = [
    'PMID- 1\nTI  - Lawns\nOAB - Water is saved.\n',
    'PT J\nAU Doe, J\nCA Lawn Study Grp\nTI Lawns\nER\n',
  ];
  expect((await load(pubmed, 'label=x')).records).toMatchObject([{ abstract: 'Water is saved.' }]);
  expect((await load(wos, 'label=x')).records).toMatchObject([{ authors: ['Doe, J', 'Lawn Study Grp'] }]);
});

it('classifies a bibliography without losing its journal, year and pages', async () => {
  const ris = `TY  - JOUR\nTI  - ${PARSING.title}\nJO  - Sample Letters\nPY  - 2006/01//\nVL  - 15\nSP  - 1\nEP  - 6\nER  - \n`;
  const { stdout } = await papersift('classify', scratchFile('a.ris', ris), '--format', 'ris');
  expect(stdout).toContain('T2  - Sample Letters\r\nPY  - 2006\r\nVL  - 15\r\nSP  - 1\r\nEP  - 6\r\n');
});

it('writes no table back whose stray cell would stand under the labels', async () => {
  const { code, stdout, stderr } = await papersift(
    'classify',
    scratchFile('a.csv', 'id,title\n1,Finches\n2,Granite, hard\n'),
    '--into',
    'labels',
  );
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringContaining('Line 3: It has 3 cells')]);
});
