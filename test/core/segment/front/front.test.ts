import { describe, expect, it } from 'vitest';
import { GlyphTable } from '../../../../src/core/segment/layout/glyph-table.js';
import { joinIntoLines } from '../../../../src/core/segment/layout/glyphs.js';
import { INTRODUCTION, METHOD, PARSING } from '../../../support/papers.js';
import {
  BODY,
  BOLD,
  FRONT,
  heading,
  ITALIC,
  mark,
  outline,
  prose,
  put,
  read,
  title,
} from '../../../support/typeset.js';

const [, AUTHORS, ...ABSTRACT] = FRONT;
const REST = [...ABSTRACT, ...BODY];

describe('the title', () => {
  it('is not the masthead, the article type or a footnote mark', async () => {
    const paper = await read([
      { text: 'Journal of Made-Up Examples', size: 24, font: BOLD },
      { text: 'Research Article', size: 18, font: BOLD, space: 20 },
      {
        lines: ['Neural Dependency Parsing for', [['Low-Resource Languages'], ['1', { size: 11, rise: 7 }]]],
        size: 18,
        font: BOLD,
        space: 0,
      },
      AUTHORS,
      ...REST,
    ]);
    expect(paper.title).toBe(PARSING.title);
  });

  it("is not on an archive's cover sheet", async () => {
    const cover = [
      { text: 'Example University Research Repository', size: 26, font: BOLD },
      prose('Downloaded from the repository. Please cite the published version. Terms of use apply.'),
    ];
    const frames = [
      { x: 72, y: 100, width: 468, bottom: 150 },
      { page: 1, x: 72, y: 100, width: 468 },
    ];
    expect(await read([...cover, ...FRONT, ...BODY], { frames })).toMatchObject({
      ...PARSING,
      authors: ['Jane Doe', 'John Roe'],
    });
  });

  it('follows the metadata only where the page agrees', async () => {
    const items = [
      { text: 'Studies in Computation and Grammar', size: 19, font: BOLD },
      { ...title(), size: 16, space: 60 },
      prose('2020'),
      ...REST,
    ];
    const titled = async (Title) => (await read(items, { options: { info: { Title } } })).title;
    expect(await titled(PARSING.title)).toBe(PARSING.title);
    expect([items[0].text, PARSING.title]).toContain(await titled('Microsoft Word - draft7.doc'));
  });

  it('takes in a subtitle', async () => {
    expect(
      (
        await read([
          title('Borrowed Trees'),
          { text: 'Parsing with the help of other languages', size: 14, space: 0 },
          AUTHORS,
          ...REST,
        ])
      ).title,
    ).toBe('Borrowed Trees: Parsing with the help of other languages');
  });

  it.each([
    'Email Overload in Parsing Teams',
    'Received Wisdom on 12 Treebanks',
    'Correspondence Analysis of Word Order',
  ])('may be "%s"', async (text) => {
    expect(await read([title(text), AUTHORS, ...REST])).toMatchObject({
      title: text,
      authors: ['Jane Doe', 'John Roe'],
    });
  });

  it('takes in a subtitle in the size of the text, and leaves out a badge', async () => {
    const under = { text: 'A study of parsing with the help of other languages', font: ITALIC, size: 10, space: 0 };
    expect((await read([title('Borrowed Trees'), under, { ...AUTHORS, space: 14 }, ...REST])).title).toBe(
      `Borrowed Trees: ${under.text}`,
    );
    expect((await read([title(`OPEN ${PARSING.title}`), AUTHORS, ...REST])).title).toBe(PARSING.title);
  });

  it('spells out a ligature', () => {
    const style = { font: 'any', size: 10, bold: false, italic: false };
    const glyphs = [...'e\ufb03cient'].map((text, i) => ({ text, style, left: 5 * i, right: 5 * i + 5, baseline: 9 }));
    expect(joinIntoLines(GlyphTable.of(glyphs), 1)[0].text).toBe('efficient');
  });
});

describe('the authors', () => {
  it('lose their marks, degrees and addresses, and keep their particles, apostrophes and accents', async () => {
    const lines = [
      [
        ['Zoë O’Doe'],
        mark('1,*'),
        [', PhD, Jan van der Roe'],
        mark('a'),
        [', MD, J.-P. Poe Jr., Member, IEEE, and José'],
      ],
      [['de la Moe'], mark('2'), [' (jose@example.org)']],
    ];
    const paper = await read([
      title(),
      { lines, size: 12 },
      { lines: [[mark('1'), ['Example University, Little Rock, Some Country']]], size: 9 },
      ...REST,
    ]);
    expect(paper.authors).toEqual(['Zoë O’Doe', 'Jan van der Roe', 'J.-P. Poe Jr.', 'José de la Moe']);
  });

  it.each([
    ['Jane Doe, Ann Box and Tom Street', ['Jane Doe', 'Ann Box', 'Tom Street']],
    ['Jane DoeiD, John RoeiD', ['Jane Doe', 'John Roe']],
    ['Jane Doe, MM, John Roe, BA, Mary Major, MB', ['Jane Doe', 'John Roe', 'Mary Major']],
    ['Doe, J., Roe, J. K.', ['J. Doe', 'J. K. Roe']],
  ])('may be printed as "%s"', async (text, names) => {
    expect((await read([title(), { text, size: 12 }, ...REST])).authors).toEqual(names);
  });

  it('may sign a letter at its end', async () => {
    const signature = [
      { text: 'Jane Doe and John Roe', font: BOLD, space: 14 },
      { text: 'Department of Botany, Example University, Iceland', font: ITALIC, size: 8, space: 2 },
    ];
    const text = Array(7)
      .fill([prose(INTRODUCTION), prose(METHOD)])
      .flat();
    const frames = [0, 1, 2].map((page) => ({ page, x: 72, y: 100, width: 300, bottom: 600 }));
    expect((await read([title(), ...text, ...signature], { frames })).authors).toEqual(['Jane Doe', 'John Roe']);
  });

  it('may each lead a line that ends in their country', async () => {
    const lines = [
      'Jane Doe, Example University, Iceland',
      'John Roe, Example Institute, France',
      'Mary Major, Example College, Peru',
    ];
    expect((await read([title(), { lines }, ...REST])).authors).toEqual(['Jane Doe', 'John Roe', 'Mary Major']);
  });

  it('are not the last words of a translated title', async () => {
    const translated = {
      lines: ['Borrowing trees from the languages of the National', 'Arctic Circle'],
      size: 13,
      font: ITALIC,
    };
    expect((await read([title(), translated, AUTHORS, ...REST])).authors).toEqual(['Jane Doe', 'John Roe']);
  });

  it('may stand in blocks side by side', async () => {
    const after = (pdf) => {
      for (const [i, name] of ['JANE DOE', 'JOHN ROE', 'MARY MAJOR'].entries()) {
        put(pdf, name, 72 + 170 * i, 135, { size: 12 });
        for (const [row, text] of ['Example Institute of Things', 'Green Valley', 'someone@example.org'].entries())
          put(pdf, text, 72 + 170 * i, 148 + 12 * row, { font: ITALIC });
      }
    };
    const paper = await read([title(), { ...ABSTRACT[0], space: 90 }, ...REST.slice(1)], { after });
    expect(paper.authors).toEqual(['Jane Doe', 'John Roe', 'Mary Major']);
  });
});

describe('the abstract', () => {
  const copyright = {
    text: '© 2020 The Authors. This is an open access article, which anybody may copy and pass on as long as they name the authors and say where it was first published.',
    size: 9,
  };

  it('needs no heading, and leaves out the notice before it and the keywords after it', async () => {
    const paper = await read([
      title(),
      AUTHORS,
      copyright,
      { text: PARSING.abstract, size: 9 },
      { text: 'Keywords: parsing; transfer learning; treebanks.', size: 9, space: 0 },
      ...BODY,
    ]);
    expect(paper).toMatchObject({
      abstract: PARSING.abstract,
      keywords: ['parsing', 'transfer learning', 'treebanks'],
    });
  });

  it('may be followed by keywords that are separated by a sign from another font', async () => {
    const dot = ['Á', { font: 'Helvetica' }];
    const keywords = {
      lines: [[['Keywords ', { font: BOLD }], ['Parsing '], dot, [' Transfer learning '], dot, [' Treebanks']]],
    };
    expect((await read([...FRONT, keywords, ...BODY])).keywords).toEqual(['Parsing', 'Transfer learning', 'Treebanks']);
  });

  it('may follow its label on the line, and end in a notice', async () => {
    const paper = await read([
      title(),
      AUTHORS,
      { text: `Abstract—${PARSING.abstract} © 2020 Example Press.`, font: BOLD, size: 9 },
      ...BODY,
    ]);
    expect(paper.abstract).toBe(PARSING.abstract);
  });

  it('may be structured, and its parts are no sections', async () => {
    const parts = {
      Background: 'Most languages have no treebank to learn from.',
      Methods: 'We share word embeddings across twelve of them.',
      Results: 'The accuracy of the parser improves on all of them.',
      Conclusions: 'A parser can borrow from other languages.',
    };
    const items = Object.entries(parts).flatMap(([name, text]) => [heading(name, { size: 10, space: 6 }), prose(text)]);
    const paper = await read([title(), AUTHORS, heading('Abstract'), ...items, ...BODY]);
    expect(paper.abstract).toBe(Object.entries(parts).flat().join(' '));
    expect(outline(paper)).toHaveLength(3);
  });

  it.each([
    ['column', { x: 320, y: 190, width: 230 }],
    ['page', { page: 1, x: 72, y: 100, width: 230 }],
  ])('runs across a %s break, past a footnote', async (_, next) => {
    const before = (pdf, page) =>
      page === 0 && put(pdf, '* The first author wrote the parser and ran it.', 72, 700, { size: 8 });
    const paper = await read([...FRONT, ...BODY], {
      frames: [{ x: 72, y: 100, width: 230, bottom: 240 }, next],
      before,
    });
    expect(paper.abstract).toBe(PARSING.abstract);
  });

  it('ends before an introduction that has no heading', async () => {
    const paper = await read([
      ...FRONT,
      { text: INTRODUCTION, space: 14 },
      heading('Methods'),
      prose(INTRODUCTION),
      heading('Results'),
      prose(INTRODUCTION),
    ]);
    expect([paper.abstract, paper.sections[0].text]).toEqual([PARSING.abstract, INTRODUCTION]);
  });

  it('is null where the text just begins', async () => {
    const paper = await read([title(), AUTHORS, ...Array(14).fill(prose(INTRODUCTION))]);
    expect(paper).toMatchObject({ title: PARSING.title, abstract: null, sections: [{ heading: '', role: 'other' }] });
  });
});

describe('identifiers', () => {
  const cites = prose(
    `${INTRODUCTION} An earlier parser (doi:10.9999/cited.1) is described in arXiv:1801.00001 and we build on it in all of what follows here.`,
  );

  it("are the paper's own", async () => {
    const after = (pdf) => put(pdf, 'https://doi.org/10.1234/own(20)5.', 72, 760, { size: 8 });
    expect((await read([...FRONT, BODY[0], cites], { after })).identifiers).toEqual({
      doi: '10.1234/own(20)5',
      arxiv: null,
    });
  });

  it.each([
    [['Examples 12, 34-41 (doi:10.1234/S01(20)3-5)'], '10.1234/S01(20)3-5'],
    [
      ['DOI 10.1234/(SICI)12-34(199803)12:3<201::AID-EX4>3.0.CO;2-K'],
      '10.1234/(SICI)12-34(199803)12:3<201::AID-EX4>3.0.CO;2-K',
    ],
    [['www.example.org/articles/10.1234/ex.2021.4/full'], '10.1234/ex.2021.4'],
    [['Examples 2022;7. https://doi.org/10.1234/ex.insight', '.15905'], '10.1234/ex.insight.15905'],
    [
      ['Data set: Major M (2021) Trees. Dryad. doi:10.5061/dryad.ab12', 'Examples 14, 201-206; doi:10.1234/ex.14'],
      '10.1234/ex.14',
    ],
    [['Data availability: the trees are at', 'https://doi.org/10.1234/trees.7'], null],
  ])('reads the footer %j', async (lines, doi) => {
    const after = (pdf) => lines.map((line, i) => put(pdf, line, 72, 740 + 10 * i, { size: 8 }));
    expect((await read([...FRONT, ...BODY], { after })).identifiers.doi).toBe(doi);
  });

  it('are not those in the numbered notes of a letter', async () => {
    const lines = [
      '1. Author A. A paper. Sample Lett. 2021;4:11-15. https://doi.org/10.9999/cited.3',
      '2. Writer B. Another. 2018.',
    ];
    expect((await read([...FRONT, ...BODY, { lines, size: 7.5, space: 20 }])).identifiers.doi).toBeNull();
  });

  it('are never cited ones', async () => {
    const list = [
      heading('References'),
      {
        lines: [
          '[1] A. Author. A paper. 2001.',
          'doi:10.9999/cited.2',
          '[2] B. Writer. Another. 2018.',
          'arXiv:1801.00002',
        ],
        size: 9,
      },
    ];
    expect((await read([...FRONT, BODY[0], cites, ...list])).identifiers).toEqual({ doi: null, arxiv: null });
  });
});
