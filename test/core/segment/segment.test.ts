import fc from 'fast-check';
import { expect, it } from 'vitest';
import { paperFromFields } from '../../../src/core/input/fields.js';
import { segment } from '../../../src/core/segment/segment.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';
import { FULL_TEXT, INTRODUCTION, PARSING } from '../../support/papers.js';

/** Lines that look like part of a paper's structure, or that have tripped parsers. */
const AWKWARD_LINES = [
  '1',
  '2.1',
  'A.',
  'II. Results',
  '[1]',
  'Abstract',
  'Keywords:',
  'References',
  'Appendix A',
  'Summary',
  'P',
  '-',
  '# x',
  '©',
  'doi:10.1234/',
  '摘要',
  'constructor',
];
const words = fc.oneof(
  fc.constantFrom(...FULL_TEXT.split('\n').filter(Boolean), ...AWKWARD_LINES),
  fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim()),
);

const listLetters = (text) => text.normalize('NFKD').toLowerCase().match(/[a-z]/g) ?? [];

/** Checks that no part has a letter more often than the input does. Order is ignored, since lines may be reordered. */
function expectLettersFrom(input, parts) {
  for (const part of parts) {
    const left = Object.create(null);
    for (const letter of listLetters(input)) left[letter] = (left[letter] ?? 0) + 1;
    expect(listLetters(part ?? '').filter((letter) => !(left[letter]-- > 0))).toEqual([]);
  }
}

const randomLine = fc.record({
  text: words,
  left: fc.nat(500),
  width: fc.nat(400),
  baseline: fc.nat(800),
  size: fc.constantFrom(1, 8, 10, 10, 12, 30),
  bold: fc.boolean(),
  raised: fc.boolean(),
});
const randomPage = fc.array(randomLine, { maxLength: 40, size: 'max' });

function segmentLines(pages) {
  const laidOut = pages.map((lines, at) => ({
    number: at + 1,
    width: 612,
    height: 792,
    lines: lines.map(({ width, raised, ...line }, index) => {
      const styled = { ...line, font: `${line.bold}`, italic: false, right: line.left + width };
      return { ...styled, index, page: at + 1, turned: false, runs: [{ ...styled, raised }] };
    }),
  }));
  const page = (number) => laidOut[number - 1];
  const layout = { typeset: true, pageCount: pages.length, metadata: {}, bookmarks: () => [], page };
  return segment(layout, 'full', LEARNED_PARTS);
}

it('makes the title, the abstract and the headings of randomly placed lines only from their letters', () => {
  const found = { titles: 0, abstracts: 0, headings: 0 };
  fc.assert(
    fc.property(fc.array(randomPage, { minLength: 1, maxLength: 4 }), (pages) => {
      const { title, abstract, sections } = segmentLines(pages);
      const headings = sections.map(({ heading }) => heading).filter(Boolean);
      const input = pages.flat().map(({ text }) => text);
      expectLettersFrom(input.join(' '), [title, abstract, ...headings]);
      for (const section of sections) expect(section.level).toBeGreaterThanOrEqual(1);
      found.titles += title ? 1 : 0;
      found.abstracts += abstract ? 1 : 0;
      found.headings += headings.length;
    }),
    { numRuns: 200 },
  );
  // The property holds trivially for a part that is never found.
  for (const [part, count] of Object.entries(found)) expect(count, part).toBeGreaterThan(50);
});

it('usually finds the title and the abstract of a plain first page, with random lines on the next', () => {
  const abstractLines = PARSING.abstract.match(/\S.{0,95}(?= |$)/g);
  const introductionLines = INTRODUCTION.match(/\S.{0,95}(?= |$)/g);
  const firstPage = [
    [PARSING.title, 18, true],
    ['Jane Doe and John Roe', 12, false],
    ['Abstract', 12, true],
    ...abstractLines.map((text) => [text, 10, false]),
    ['1 Introduction', 12, true],
    ...introductionLines.map((text) => [text, 10, false]),
  ];
  let baseline = 80;
  const lines = firstPage.map(([text, size, bold]) => {
    baseline += size > 10 ? 2.2 * size : 1.2 * size;
    return { text, size, bold, baseline, left: 72, width: 0.45 * size * text.length, raised: false };
  });
  const papers = fc.sample(randomPage, 50).map((nextPage) => segmentLines([lines, nextPage]));
  // The labeller is learned, and the random lines now and then make it carry the abstract on too far.
  expect(papers.filter(({ title }) => title === PARSING.title).length).toBeGreaterThanOrEqual(45);
  expect(papers.filter(({ abstract }) => abstract === PARSING.abstract).length).toBeGreaterThanOrEqual(40);
});

it('finds in any text only headings that the text contains', () => {
  let headings = 0;
  fc.assert(
    fc.property(
      fc.array(fc.tuple(words, fc.constantFrom('\n', '\n\n', '\f', ' ')), { maxLength: 40, size: 'max' }),
      (pieces) => {
        const text = `x ${pieces.flat().join('')}`;
        for (const { heading } of paperFromFields({ text }, 'whole', LEARNED_PARTS).sections) {
          expect(listLetters(text).join('')).toContain(listLetters(heading).join(''));
          // The text before the first heading is a section whose heading is empty.
          if (heading) headings++;
        }
      },
    ),
    { numRuns: 300 },
  );
  expect(headings).toBeGreaterThan(100);
});
