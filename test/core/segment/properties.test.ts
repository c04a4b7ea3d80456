import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { paperFromFields } from '../../../src/core/input/fields.js';
import { segment } from '../../../src/core/segment/segment.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';
import { FULL_TEXT, METHOD } from '../../support/papers.js';
import { drawPaper } from '../../support/pdfs.js';
import { startService } from '../../support/service.js';
import { BODY, FRONT, heading, prose, typesetPdf } from '../../support/typeset.js';

const api = await startService();
afterAll(api.stop);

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

it('segments any lines, and finds the same front matter from the opening as from the whole', () => {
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
      const page = (number) => ({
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
            runs: [{ ...styled, raised }],
          };
        }),
      });
      const layout = { typeset: true, pageCount: pages.length, metadataTitle: '', bookmarks: () => [], page };
      const whole = segment(layout, 'whole', LEARNED_PARTS);
      expect({ ...whole, preamble: '', sections: [], references: [] }).toEqual(
        segment(layout, 'opening', LEARNED_PARTS),
      );
      for (const section of whole.sections) expect(section.level).toBeGreaterThanOrEqual(1);
    }),
    { numRuns: 300 },
  );
});

it('segments any text into headings that are in it', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(words, fc.constantFrom('\n', '\n\n', '\f', ' ')), { maxLength: 40, size: 'max' }),
      (pieces) => {
        const text = `x ${pieces.flat().join('')}`;
        for (const { heading } of paperFromFields({ text }, 'whole').sections)
          expect(text.normalize('NFKC')).toContain(/\p{L}/u.exec(heading)[0]);
      },
    ),
    { numRuns: 300 },
  );
});

it('answers a damaged PDF or names the damage, and refuses every cut-off one', async () => {
  const columns = [54, 315].map((x) => ({ x, y: 90, width: 240, bottom: 400 }));
  const pdfs = [await drawPaper({ compress: false }), await typesetPdf([...FRONT, ...BODY], { frames: columns })];
  await fc.assert(
    fc.asyncProperty(
      fc.nat(1),
      fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 40, size: 'max' }),
      async (which, changes) => {
        const bytes = Buffer.from(pdfs[which]);
        for (const [at, byte] of changes) bytes[9 + (at % (bytes.length - 9))] = byte;
        const { status, body } = await api.post('/classify', bytes);
        expect(status === 200 ? 'answered' : body.code).toMatch(/^(?:answered|pdf_damaged|pdf_no_text)$/);
        const cut = pdfs[which].subarray(0, 9 + (changes[0][0] % (bytes.length - 12)));
        expect((await api.post('/classify', cut)).body.code).toBe('pdf_damaged');
      },
    ),
  );
});

it('reads 500 pages within the default limits', async () => {
  const frames = Array.from({ length: 500 }, (_, page) => ({ page, x: 72, y: 200, width: 468, bottom: 440 }));
  const sections = Array.from({ length: 90 }, (_, i) => [
    heading(`${i + 1} Part of the Work`),
    ...Array(38).fill(prose(METHOD)),
  ]);
  const pdf = await typesetPdf([...FRONT, ...sections.flat()], {
    frames,
    arrange: (lines) => [...lines, { ...lines.at(-1), page: 499 }],
  });
  const { body } = await api.post('/segment', pdf);
  expect([body.pages, body.sections.length]).toEqual([500, 90]);
});
