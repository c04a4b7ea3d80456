import { expect, it } from 'vitest';
import { rawPdf } from '../../support/pdfs.js';
import { labelledLines } from '../../support/typeset.js';

/** The text of a line in which one code is set in another font. */
function lineWith(font, code, after, glyph = 'space') {
  const widths = `/FirstChar 0 /LastChar 255 /Widths [${'600 '.repeat(256)}]`;
  const pdf = rawPdf(`BT /F 10 Tf 72 700 Td (The count is 12) Tj /S 10 Tf (${code}) Tj /F 10 Tf (${after}) Tj ET`, {
    resources: '/Font << /F 6 0 R /S 5 0 R >>',
    objects: [
      `<< /Type /Font /Subtype /Type1 /BaseFont /${font} /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /${glyph}] >> ${widths} >>`,
      '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ],
  });
  return labelledLines(pdf)[0].text;
}

it.each([
  ['AdvP4C4E74', '\\376', '3', '12+3'],
  ['MathematicalPi-One', '6', '3', '12±3'],
  ['AdvGreekM', 'm', 'm', '12μm'],
  ['Helvetica-Bold', 'm', 'm', '12mm'],
])('reads a code of the font %s as the sign that it draws', (font, code, after, wanted) => {
  expect(lineWith(font, code, after)).toBe(`The count is ${wanted}`);
});

it.each([
  ['MinionPro', 'uniF733', '123'],
  ['MinionPro', 'uniF76B', '12k'],
  ['SymbolMT', 'uniF0B0', '12°'],
])('reads the private code that the font %s gives for %s', (font, glyph, wanted) => {
  expect(lineWith(font, '\\001', '', glyph)).toBe(`The count is ${wanted}`);
});

it('does not join two numbers across a sign that it cannot tell', () => {
  expect(lineWith('AdvP4C4E74', '\\003', '10')).toMatch(/^The count is 12[−\ufffd]10$/);
});
