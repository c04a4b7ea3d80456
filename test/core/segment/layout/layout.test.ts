import { describe, expect, it } from 'vitest';
import { GlyphTable } from '../../../../src/core/segment/layout/glyph-table.js';
import { joinIntoLines } from '../../../../src/core/segment/layout/glyphs.js';
import { createJoiner } from '../../../../src/core/segment/layout/joiner.js';
import { CONCLUSION, INTRODUCTION, METHOD, PARSING } from '../../../support/papers.js';
import { BODY, FRONT, flow, heading, mark, prose, put, read, texts } from '../../../support/typeset.js';

const TEXTS = [INTRODUCTION, METHOD, CONCLUSION];
const columns = (count, bottom) =>
  Array.from({ length: count }, (_, i) => ({ x: 54 + (i * 522) / count, y: 260, width: 522 / count - 20, bottom }));
const aboveColumns = (pdf) => {
  for (const { runs, x, y, style } of flow(pdf, FRONT, [{ x: 54, y: 90, width: 500 }])) put(pdf, runs, x, y, style);
};
const pages = (bottom) => [0, 1, 2, 3, 4].map((page) => ({ page, x: 72, y: 100, width: 468, bottom }));

describe('reading order', () => {
  it.each([
    [2, 380],
    [3, 370],
  ])('reads %i columns under a full-width block', async (count, bottom) => {
    const paper = await read(BODY, { frames: columns(count, bottom), before: aboveColumns });
    expect(paper).toMatchObject(PARSING);
    expect(texts(paper)).toEqual(TEXTS);
  });

  it('reads columns that are drawn row by row, before the title', async () => {
    const paper = await read(BODY, {
      frames: columns(2, 380),
      after: aboveColumns,
      arrange: (lines) => lines.sort((a, b) => a.y - b.y),
    });
    expect(paper).toMatchObject(PARSING);
    expect(texts(paper)).toEqual(TEXTS);
  });

  it.each([90, 180, 270])('reads a page turned by %i degrees', async (degrees) => {
    const paper = await read([...FRONT, ...BODY], {
      options: { size: [700, 700] },
      before: (pdf) => pdf.rotate(degrees, { origin: [350, 350] }),
    });
    expect(paper.title).toBe(PARSING.title);
    expect(texts(paper)).toEqual(TEXTS);
  });
});

describe('page furniture and floats', () => {
  it('drops running heads, page numbers, a watermark and a margin stamp', async () => {
    const paper = await read([...FRONT, ...BODY], {
      frames: pages(160),
      after(pdf, page) {
        put(pdf, 'Doe and Roe write about the parsing of many languages', 72, 50);
        put(pdf, `${page + 11}`, 300, 750);
        pdf.save().rotate(-45, { origin: [150, 500] });
        put(pdf, 'Not for distribution', 150, 500, { size: 50 });
        pdf.restore().rotate(-90, { origin: [30, 600] });
        put(pdf, 'arXiv:2101.01234v2 [cs.CL] 5 Jan 2021', 30, 600, { size: 20 });
      },
    });
    expect(paper).toMatchObject({ ...PARSING, identifiers: { arxiv: '2101.01234', doi: null } });
    expect(texts(paper)).toEqual(TEXTS);
  });

  it('drops line numbers', async () => {
    const after = (pdf, _page, lines) => lines.map(({ y }, i) => put(pdf, `${i + 1}`, 52, y, { size: 8 }));
    const paper = await read([...FRONT, ...BODY], { after });
    expect(paper).toMatchObject(PARSING);
    expect(texts(paper)).toEqual(TEXTS);
  });

  it('keeps a footnote, a caption and table cells out of a sentence that they break', async () => {
    const row = (...cells) => cells.map((cell) => [cell, { gap: 60 }]);
    const paper = await read([
      ...FRONT,
      heading('1 Introduction'),
      {
        lines: [
          'A parser finds the grammatical relations between the words of a sentence, and most',
          [['languages have no treebank'], mark('1'), [' that is large enough for anybody to train one with the']],
        ],
      },
      { text: '1 A treebank is a collection of sentences whose trees were drawn by linguists.', size: 8, space: 14 },
      { text: 'Table 1: The accuracy of each parser on the test part of each treebank.', space: 14 },
      {
        lines: [
          row('the first parser', 'on the news', 'is fairly good'),
          row('the other parser', 'on the news', 'is much worse'),
        ],
      },
      { text: 'methods that are in use today.', space: 14 },
      ...BODY.slice(2),
    ]);
    expect(texts(paper)[0]).toBe(
      'A parser finds the grammatical relations between the words of a sentence, and most languages have no treebank that is large enough for anybody to train one with the methods that are in use today.',
    );
  });
});

describe('repairing hyphens, accents and spaces', () => {
  const introduction = async (lines, settings?) =>
    texts(await read([...FRONT, heading('1 Introduction'), { lines }, ...BODY.slice(2)], settings))[0];

  it('joins words at line ends, and keeps the hyphen of a compound', async () => {
    const lines = [
      'We like the head-final order, and we write a gram-',
      'mar for it because most of the other head-',
      'final languages lack one and so use a rule-',
      'based parser of their own.',
    ];
    expect(await introduction(lines)).toBe(
      'We like the head-final order, and we write a grammar for it because most of the other head-final languages lack one and so use a rule-based parser of their own.',
    );
  });

  it('keeps the hyphen of a compound that the paper has only once, and not that of a word', async () => {
    const lines = [
      'Such a parser is far too data-',
      'hungry for us, and so we under-',
      'stand it by a simple frame-',
      'work of our own.',
    ];
    expect(await introduction(lines)).toBe(
      'Such a parser is far too data-hungry for us, and so we understand it by a simple framework of our own.',
    );
  });

  it('reads a soft hyphen only where one is printed', () => {
    const style = { font: 'any', size: 10, bold: false, italic: false };
    const line = (text, softWidth) => {
      const measure = (letters) => [...letters].reduce((sum, letter) => sum + (letter === '\u00ad' ? softWidth : 5), 0);
      const glyphs = [...text].map((letter, i) => ({
        text: letter,
        style,
        baseline: 9,
        left: measure(text.slice(0, i)),
        right: measure(text.slice(0, i + 1)),
      }));
      return joinIntoLines(GlyphTable.of(glyphs), 1)[0].text;
    };
    expect([line('non-\u00adsmall', 0), line('gram\u00admar', 0), line('non\u00adsmall', 3)]).toEqual([
      'non-small',
      'grammar',
      'non-small',
    ]);
  });

  it.each([
    ['a soft hyphen after a true one at the end of a line', 'n 0 5|o 5 10|n 10 15|- 15 18|- 18 18', 'non-'],
    ['a hyphen at the end of a line that is placed at its start', 'u 20 25|s 25 30|e 30 35|- 2 2', 'use-'],
    ['such a hyphen after a space', 'u 0 5|s 5 10|e 10 15|_- 2 2', 'use'],
    ['two printed hyphens', 'a 0 5|- 5 8|- 8 11|b 11 16', 'a--b'],
    ['a space after a ligature that takes no room', 'f 0 5|i 0 5|_n 5 10|e 10 15', 'fine'],
    ['a space inside a ligature', 'f 0 5|_l 4.5 7|u 7 12', 'flu'],
    ['a true space after a ligature', 'o 0 5|f 5 10|f 5 10|_i 11 13|t 13 16', 'off it'],
    ['a squeezed space', 'a 0 5|s 5 10|i 11.3 14|t 14 17', 'as it'],
  ])('reads %s', (_, drawn, text) => {
    // Each glyph is its letter, after "_" if the file has a space there, and its left and right edges.
    const style = { font: 'any', size: 10, bold: false, italic: false };
    const glyphs = drawn.split('|').map((glyph) => {
      const [letter, left, right] = glyph.split(' ');
      return { text: letter.at(-1), spaced: letter[0] === '_', style, baseline: 9, left: +left, right: +right };
    });
    expect(joinIntoLines(GlyphTable.of(glyphs), 1)[0].text).toBe(text);
  });

  it.each([
    ['a gram\u2010', 'mar', 'a grammar'],
    ['a gram\u2011', 'mar', 'a grammar'],
    ['pure β-', 'pinene', 'pure β-pinene'],
    ['by RT-', 'PCR', 'by RT-PCR'],
    ['GRAM-', 'MAR', 'GRAMMAR'],
    ['face-to-', 'face', 'face-to-face'],
    ['one-', 'way', 'one-way'],
  ])('joins "%s" and "%s"', (line, next, text) => {
    const isWord = (word) => ['face', 'to', 'one', 'way'].includes(word);
    expect(createJoiner([], isWord)([line, next])).toBe(text);
  });

  it('puts accents on their letters, and spaces between words that are only placed apart', async () => {
    const accented = [
      ['We thank Schr'],
      ['¨', { gap: 0.8 }],
      ['odinger for the caf', { gap: -4.1 }],
      ['e'],
      ['´', { gap: -3.9 }],
      [' and the cats.', { gap: 0.6 }],
    ];
    const placed = 'These words have no spaces in the file.'.split(' ').map((word, i) => [word, { gap: i ? 2.5 : 0 }]);
    expect((await introduction([accented, placed])).replace('\n\n', ' ')).toBe(
      'We thank Schrödinger for the café and the cats. These words have no spaces in the file.',
    );
  });

  it('gives a drop capital back to its word', async () => {
    const lines = [
      [['arsing finds the grammatical relations between the words of a', { gap: 17 }]],
      [['sentence, and most languages have no treebank to learn from.', { gap: 17 }]],
    ];
    const before = (pdf, _page, placed) =>
      put(pdf, 'P', 72, placed.find(({ runs }) => runs === lines[1]).y, { size: 28 });
    expect(await introduction(lines, { before })).toMatch(/^Parsing finds .* of a sentence, and/);
  });

  it('reads a letter-spaced heading as a word', async () => {
    const paper = await read([
      ...FRONT.slice(0, 2),
      heading('ABSTRACT', { tracking: 3 }),
      prose(PARSING.abstract),
      heading('INTRODUCTION', { tracking: 3 }),
      prose(INTRODUCTION),
    ]);
    expect([paper.abstract, paper.sections[0].heading]).toEqual([PARSING.abstract, 'INTRODUCTION']);
  });
});
