import fc from 'fast-check';
import { expect, it } from 'vitest';
import { paperFromFields } from '../../../src/core/input/fields.js';
import { segment } from '../../../src/core/segment/segment.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';
import { FULL_TEXT } from '../../support/papers.js';

const ODD = [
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
  fc.constantFrom(...FULL_TEXT.split('\n').filter(Boolean), ...ODD),
  fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim()),
);

const lettersOf = (text) => text.normalize('NFKD').toLowerCase().match(/[a-z]/g) ?? [];

/** No part may hold a letter more often than the input does. Lines may be reordered, so their order is not checked. */
function expectLettersFrom(input, parts) {
  for (const part of parts) {
    const left = Object.create(null);
    for (const letter of lettersOf(input)) left[letter] = (left[letter] ?? 0) + 1;
    expect(lettersOf(part ?? '').filter((letter) => !(left[letter]-- > 0))).toEqual([]);
  }
}

it('segments any lines into a title, an abstract and headings that are made of their words', () => {
  const line = fc.record({
    text: words,
    left: fc.nat(500),
    width: fc.nat(400),
    baseline: fc.nat(800),
    size: fc.constantFrom(1, 8, 10, 10, 12, 30),
    bold: fc.boolean(),
    raised: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(fc.array(line, { maxLength: 40, size: 'max' }), { minLength: 1, maxLength: 4 }), (pages) => {
      const pageOf = (number) => ({
        number,
        width: 612,
        height: 792,
        lines: pages[number - 1].map(({ width, raised, ...it }, index) => {
          const styled = { ...it, font: `${it.bold}`, italic: false };
          return {
            ...styled,
            index,
            page: number,
            right: it.left + width,
            turned: false,
            runs: [{ ...styled, raised, right: it.left + width }],
          };
        }),
      });
      const laidOut = pages.map((_, at) => pageOf(at + 1));
      const page = (number) => laidOut[number - 1];
      const layout = { typeset: true, pageCount: pages.length, metadata: {}, bookmarks: () => [], page };
      const whole = segment(layout, 'full', LEARNED_PARTS);
      const found = [whole.title, whole.abstract, ...whole.sections.map(({ heading }) => heading)];
      expectLettersFrom(
        pages
          .flat()
          .map(({ text }) => text)
          .join(' '),
        found,
      );
      for (const section of whole.sections) expect(section.level).toBeGreaterThanOrEqual(1);
    }),
    { numRuns: 300 },
  );
});

it('segments any text into headings that are in it', () => {
  let headings = 0;
  fc.assert(
    fc.property(
      fc.array(fc.tuple(words, fc.constantFrom('\n', '\n\n', '\f', ' ')), { maxLength: 40, size: 'max' }),
      (pieces) => {
        const text = `x ${pieces.flat().join('')}`;
        for (const { heading } of paperFromFields({ text }, 'whole', LEARNED_PARTS).sections) {
          expect(lettersOf(text).join('')).toContain(lettersOf(heading).join(''));
          headings++;
        }
      },
    ),
    { numRuns: 300 },
  );
  expect(headings).toBeGreaterThan(100);
});
