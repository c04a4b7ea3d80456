import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { CITED, drawArticle } from '../support/article.js';
import { papersift } from '../support/command.js';
import { GALAXIES, INTRODUCTION, PARSING } from '../support/papers.js';
import { drawPaper } from '../support/pdfs.js';
import { expectProblem, scratchFolder, startService } from '../support/service.js';
import { BODY, FRONT, heading, mark, prose, put, title, typesetPdf } from '../support/typeset.js';

const api = await startService();
afterAll(api.stop);
const article = await drawArticle();
const listCitations = ({ sections }) =>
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
    expect(listCitations((await api.post('/segment', await drawArticle(style))).body)).toEqual(citations);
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
      expect(listCitations(body)).toEqual([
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
