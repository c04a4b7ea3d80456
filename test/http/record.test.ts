import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { packagePath } from '../../src/runtime/package-files.js';
import { CITED, drawArticle } from '../support/article.js';
import { lacksPython, PYTHON, papersift } from '../support/command.js';
import { GALAXIES, INTRODUCTION, PARSING } from '../support/papers.js';
import { drawPaper } from '../support/pdfs.js';
import { expectProblem, formOf, scratchFolder, startService } from '../support/service.js';
import { BODY, FRONT, heading, mark, prose, put, title, typesetPdf } from '../support/typeset.js';

const api = await startService();
afterAll(api.stop);
const article = await drawArticle();
const citationsOf = ({ sections }) =>
  sections.flatMap(({ text, citations }) =>
    citations.map(({ start, end, references }) => [text.slice(start, end), references]),
  );

describe('the record', () => {
  it('has the publication, each author by their marks, the captions and the footnotes', async () => {
    const [first, second] = ['Department of Examples, Sample University, Iceland', 'Example Institute, Peru'];
    expect((await api.post('/segment', article)).body).toMatchObject({
      publication: { venue: 'Journal of Made-Up Examples', year: 2020, volume: '12', issue: '3', pages: '45–67' },
      authorDetails: [
        { name: 'Jane Doe', given: 'Jane', family: 'Doe', affiliations: [first], email: null, orcid: null },
        { given: 'John', family: 'van Roe', affiliations: [first, second], email: 'j.vanroe@example.org' },
      ],
      captions: [
        { kind: 'figure', number: '1', text: 'The parser and its layers.', page: 1 },
        { kind: 'table', number: '1', text: 'The accuracy of each parser.', page: 1 },
      ],
      footnotes: [{ text: expect.stringMatching(/^The order of the treebanks/), page: 1 }],
      references: CITED,
      parsedReferences: [
        { venue: 'Journal of Examples' },
        { doi: '10.1234/sl.14.201' },
        { publisher: 'Example Press' },
      ],
      warnings: [],
    });
  });

  it('gives authors with no marks the affiliation under them', async () => {
    expect(
      (await api.post('/segment', await drawPaper())).body.authorDetails.map(({ affiliations }) => affiliations),
    ).toEqual([['Example University'], ['Example University']]);
  });

  it.each([
    [
      'brackets',
      [
        ['[1–3]', [0, 1, 2]],
        ['[2]', [1]],
      ],
    ],
    [
      'superscripts',
      [
        ['¹⁻³', [0, 1, 2]],
        ['²', [1]],
      ],
    ],
    [
      'names',
      [
        ['Author and Writer, 2001', [0]],
        ['Person (2005)', [1]],
      ],
    ],
  ])('links citations by %s', async (style, citations) => {
    expect(citationsOf((await api.post('/segment', await drawArticle(style))).body)).toEqual(citations);
  });

  it.each([0, 6])(
    'takes the references from footnotes where there is no list, and %i more paragraphs',
    async (count) => {
      const notes = [
        'See Jane Doe, The Reading of Old Sentences (Chicago: Example Press, 1998), 12.',
        'John Roe, “Grammar and the Courts,” Journal of Examples 12, no. 3 (2004): 45–67.',
        'Mary Major, A History of Commas (London: Sample Books, 2011), 7.',
      ];
      const after = (pdf, page) =>
        page === 0 &&
        notes.map((note, i) =>
          put(pdf, [[`${i + 1}`, { size: 6, rise: 3 }], [` ${note}`]], 72, 690 + 10 * i, { size: 8 }),
        );
      const cites = {
        lines: [
          [
            ['This has been said of sentences,'],
            mark('1'),
            [' and it has been said of the courts,'],
            mark('2'),
            [' and even of all the commas.'],
            mark('3'),
          ],
        ],
      };
      const frames = [0, 1].map((page) => ({ page, x: 72, y: 100, width: 468, bottom: 660 }));
      const items = [...FRONT, ...BODY, cites, ...Array(count).fill(BODY[1])];
      const { body } = await api.post('/segment', await typesetPdf(items, { frames, after }));
      expect(body.parsedReferences.map(({ authors }) => authors[0].family)).toEqual(['Doe', 'Roe', 'Major']);
      expect(citationsOf(body)).toEqual([
        ['¹', [0]],
        ['²', [1]],
        ['³', [2]],
      ]);
    },
  );

  it('is in /classify, with its long parts only for ?full=true', async () => {
    const [short, full] = await Promise.all(
      ['', '?full=true'].map(async (query) => (await api.post(`/classify${query}`, article)).body),
    );
    expect(Object.keys(full).filter((key) => !(key in short))).toEqual([
      'references',
      'parsedReferences',
      'captions',
      'footnotes',
      'tables',
    ]);
    expect(full).toMatchObject({
      publication: short.publication,
      authorDetails: short.authorDetails,
      keyphrases: short.keyphrases,
    });
  });

  it('is answered as printed, and judged as if it were in NFKC', async () => {
    const [printed, plain] = await Promise.all(
      ['10⁶ ﬁne', '106 fine'].map(
        async (words) => (await api.post('/classify', { ...GALAXIES, title: `${words} galaxies` })).body,
      ),
    );
    expect([printed.title, printed.csProbability]).toEqual(['10⁶ fine galaxies', plain.csProbability]);
  });

  it('has a confidence for each value that a PDF gave, and none for text', async () => {
    const { confidence, warnings } = (await api.post('/segment', article)).body;
    for (const field of ['title', 'authors', 'abstract', 'year', 'venue', 'doi', 'references'])
      expect(confidence[field], field).toBeGreaterThan(0.5);
    expect(warnings).toEqual([]);
    const plain = (await api.post('/segment', await typesetPdf([...FRONT, ...BODY]))).body.confidence;
    expect(plain).toMatchObject({ title: expect.any(Number), year: null, doi: null, references: null });
    expect(Object.values((await api.post('/segment', PARSING)).body.confidence)).toEqual(Array(9).fill(null));
  });

  it('is doubtful where it has no authors', async () => {
    const pdf = await typesetPdf([title(), ...FRONT.slice(2), heading('1 Introduction'), prose(INTRODUCTION)]);
    expect((await api.post('/segment', pdf)).body.warnings).toEqual([
      { code: 'doubtful_record', message: 'Check "authors": none was found.' },
    ]);
  });
});

describe('/references', () => {
  it('takes JSON or lines, and answers in order', async () => {
    const { body } = await api.post('/references', { references: [CITED[0], '', 'x'.repeat(2 ** 20)] });
    expect(body).toMatchObject({
      references: [{ year: 2001 }, { title: null }, { title: null }],
      warnings: [{ code: 'not_a_reference', message: expect.stringContaining('2, 3') }],
    });
    expect(
      (
        await api.post('/references', CITED.map((text, i) => `[${i + 1}] ${text}\r\n`).join('\n'), 'text/plain')
      ).body.references.map(({ year }) => year),
    ).toEqual([2001, 2005, 2010]);
  });

  it('names what is wrong with a request', async () => {
    expectProblem(await api.post('/references', { references: [] }), 400, 'empty_document', /no reference/);
    expectProblem(await api.post('/references', { references: [3] }), 400, 'invalid_request', /string/);
    expectProblem(await api.post('/references', { references: Array(10_001).fill('x') }), 413, 'too_large', /10000/);
    expectProblem(await api.post('/references', article), 415, 'unsupported_type', /\/segment/);
  });
});

describe('formats', () => {
  const TITLES = [
    'Sets } with { odd braces & 5% of $x_1$',
    'When a <b> is < c -- or not',
    '=SUM(A1) in a café\nER  - twice',
  ];

  it.each(TITLES.flatMap((text) => ['bibtex', 'ris', 'csl-json'].map((format) => [format, text])))(
    'imports the %s that it wrote of %j',
    async (format, text) => {
      const { body } = await api.post(`/classify?format=${format}&models=fields`, {
        title: text,
        abstract: GALAXIES.abstract,
      });
      const corpus = `${format}-${TITLES.indexOf(text)}`;
      await api.admin(
        'POST',
        `/corpora/${corpus}/documents?unlabelled=true`,
        typeof body === 'string' ? body : JSON.stringify(body),
      );
      const [paper] = (await api.admin('GET', `/corpora/${corpus}/documents`)).body;
      expect([paper.title.replace(/\s+/g, ' '), paper.abstract]).toEqual([
        text.replace(/\s+/g, ' '),
        GALAXIES.abstract,
      ]);
    },
  );

  it.each(['bibtex', 'ris'])('writes references in %s that Citation.js reads', async (format) => {
    const { Cite } = await import('@citation-js/core');
    await Promise.all([import('@citation-js/plugin-bibtex'), import('@citation-js/plugin-ris')]);
    const { data } = new Cite((await api.post(`/references?format=${format}`, { references: CITED })).body);
    expect(data).toMatchObject([
      {
        type: 'article-journal',
        title: 'A first made-up paper on parsing',
        author: [{ family: 'Author' }, { family: 'Writer' }],
        volume: '3',
      },
      { DOI: '10.1234/sl.14.201' },
      { type: 'book', publisher: 'Example Press' },
    ]);
  });

  it('writes them on the command line, and labels into a table that is otherwise unchanged', async () => {
    const [pdf, table] = ['a.pdf', 'items.csv'].map((name) => join(scratchFolder(), name));
    writeFileSync(pdf, article);
    expect((await papersift('classify', pdf, '--format', 'ris', '--models', 'fields')).stdout).toMatch(
      /^TY {2}- JOUR\r\nAU {2}- Doe, Jane\r\n.*T2 {2}- Journal of Made-Up Examples/s,
    );
    const rows = (label) =>
      `id;dc.title;dc.description.abstract;dc.subject\r\n7;"Stars; ""old"" ones";${GALAXIES.abstract};=stars${label}\r\n`;
    writeFileSync(table, rows(''));
    expect(await papersift('classify', table, '--models', 'is-cs', '--into', 'dc.subject')).toEqual({
      code: 0,
      stdout: rows('||non-cs'),
      stderr: '',
    });
  });
});

describe("GROBID's routes", () => {
  const ask = (name, fields = [], pdf = article, headers = {}) =>
    api.send('POST', `/api/${name}`, formOf(['input', pdf, 'a.pdf'], ...fields), headers);

  it.skipIf(lacksPython('bs4', 'lxml'))('give TEI that its clients can read', async () => {
    const pdf = await drawArticle('brackets', 'Parsing <b> & Other Tags');
    const { body } = await ask(
      'processFulltextDocument',
      [
        ['consolidateHeader', '1'],
        ['teiCoordinates', 'ref'],
        ['teiCoordinates', 's'],
      ],
      pdf,
    );
    expect(
      JSON.parse(
        execFileSync(PYTHON, ['-W', 'ignore', packagePath('test/support/read_tei.py')], {
          input: body,
          encoding: 'utf8',
        }),
      ),
    ).toEqual({
      title: ['Parsing <b> & Other Tags'],
      date: ['2020'],
      forenames: ['Jane', 'John'],
      surnames: ['Doe', 'van Roe'],
      emails: ['j.vanroe@example.org'],
      affiliations: ['Iceland', 'Iceland', 'Peru'].map((country) => expect.stringContaining(country)),
      doi: ['10.1234/ex.2020.45'],
      abstract: [PARSING.abstract],
      keywords: ['parsing', 'treebanks'],
      numbers: ['1', '2', '3'],
      firstChildren: ['Introduction', 'Method', 'Conclusion'],
      targets: ['#b0', '#b1', '#b2', '#b1'],
      figures: ['The parser and its layers.', 'The accuracy of each parser.'],
      footnotes: [expect.stringContaining('by lot')],
      cited: ['A first made-up paper on parsing', 'Journal of Examples', '3', '2001'],
    });
  });

  it('honour their options, and answer 204 for nothing and 4xx for a bad PDF', async () => {
    expect((await api.get('/api/isalive')).body).toBe('true');
    expect((await ask('processHeaderDocument', [], article, { accept: 'application/x-bibtex' })).body).toMatch(
      /^@article\{doe2020,/,
    );
    expect((await ask('processHeaderDocument', [['includeRawAffiliations', '1']])).body).toContain('raw_affiliation');
    const raw = await Promise.all(
      ['0', '1'].map(async (flag) =>
        (await ask('processReferences', [['includeRawCitations', flag]])).body.includes(CITED[0]),
      ),
    );
    expect(raw).toEqual([false, true]);
    const threePages = await drawPaper();
    expect(
      (
        await ask(
          'processReferences',
          [
            ['start', '-1'],
            ['end', '2'],
          ],
          threePages,
        )
      ).status,
    ).toBe(204);
    expect((await ask('processFulltextDocument', [['start', '2']], threePages)).body).not.toContain('>Introduction<');
    expectProblem(await ask('processReferences', [], article.subarray(0, 900)), 422, 'pdf_damaged', /cut off/);
  });

  it('say how many PDFs are read at once', async () => {
    expect((await api.get('/api/health')).body).toMatchObject({ ready: true, pool: { maxActive: 2 } });
  });

  it('give sentences, and the places of the elements that are named', async () => {
    const { body } = await ask('processFulltextDocument', [
      ['segmentSentences', '1'],
      ...['head', 'biblStruct'].map((name) => ['teiCoordinates', name]),
    ]);
    expect(body).toContain('<facsimile><surface n="1" ulx="0" uly="0" lrx="612" lry="792"/></facsimile>');
    expect(new Set(body.match(/(?<=<)\w+(?=[^<>]* coords="1,7[12]\.)/g))).toEqual(new Set(['head', 'biblStruct']));
    expect(body).toContain('<p><s>');
  });

  it('parse names and affiliations', async () => {
    const parse = (name, fields) => api.post(`/api/${name}`, new URLSearchParams(fields));
    expect(
      (await parse('processHeaderNames', { names: 'Jane A. Doe and John van Roe' })).body.replace(/ xmlns=".*?"/g, ''),
    ).toBe(
      '<persName><forename type="first">Jane</forename><forename type="middle">A.</forename><surname>Doe</surname></persName>\n' +
        '<persName><forename type="first">John</forename><surname>van Roe</surname></persName>\n',
    );
    const affiliations = 'Department of Botany, Example University, Lima, Peru; Sample Institute';
    expect((await parse('processAffiliations', { affiliations })).body).toBe(
      '<affiliation><orgName type="department">Department of Botany</orgName><orgName type="institution">Example University</orgName>' +
        '<address><settlement>Lima</settlement><country key="PE">Peru</country></address></affiliation>\n' +
        '<affiliation><orgName type="institution">Sample Institute</orgName></affiliation>\n',
    );
    const many = await parse('processHeaderNames', { names: Array(200).fill('Jane Doe, John Roe').join(', ') });
    expect(many.body.match(/<surname>Roe</g)).toHaveLength(200);
    expect((await parse('processAffiliations', { affiliations: '' })).status).toBe(204);
    expectProblem(await parse('processHeaderNames', { name: 'Jane Doe' }), 400, 'invalid_request', /no field "names"/);
    expectProblem(await parse('processHeaderNames', { names: 'x'.repeat(9000) }), 413, 'too_large', /8000/);
  });

  it('parse citations in the order sent, empty ones too', async () => {
    const form = (...texts) =>
      new URLSearchParams([...texts.map((text) => ['citations', text]), ['consolidateCitations', '0']]);
    expect((await api.send('PUT', '/api/processCitation', form(CITED[0]))).body).toMatch(/^<biblStruct><analytic>/);
    expect((await api.post('/api/processCitation', form(''))).status).toBe(204);
    expect((await api.post('/api/processCitationList', form(CITED[0], '', CITED[2]))).body).toMatch(
      /"b0".*2001.*\n.*"b1"[^\d]*\n.*"b2".*2010/,
    );
  });
});

it("answers Annif's routes, with a model for a project", async () => {
  expect((await api.get('/v1/projects')).body.projects).toContainEqual((await api.get('/v1/projects/fields')).body);
  expectProblem(await api.get('/v1/projects/none'), 404, 'not_found', /none/);
  const suggest = async (options) =>
    (await api.post('/v1/projects/arxiv/suggest', new URLSearchParams({ text: PARSING.abstract, ...options }))).body
      .results;
  const results = await suggest({ limit: '3' });
  expect([results.length, results[0]]).toEqual([
    3,
    { uri: 'cs.CL', label: 'Computation and Language', notation: null, score: expect.any(Number) },
  ]);
  expect(await suggest({ threshold: `${results[1].score}` })).toEqual(results.slice(0, 2));
  const documents = [{ text: PARSING.abstract, document_id: 'a' }, { text: '' }];
  expect((await api.post('/v1/projects/arxiv/suggest-batch?limit=3', { documents })).body).toEqual([
    { results, document_id: 'a' },
    { results: [], document_id: null },
  ]);
});
