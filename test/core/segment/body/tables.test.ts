import { expect, it } from 'vitest';
import { BODY, BOLD, FRONT, put, segmentPdf, typesetPdf } from '../../../support/typeset.js';

const HEADER = ['Lawn', 'May', 'June', 'July'];
const rowsFrom = (first, count) =>
  Array.from({ length: count }, (_, i) => [
    `Plot ${'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[first + i]}`,
    ...[3, 7, 11].map((step) => `${100 + step * (first + i)}.5`),
  ]);
const CAPTION = 'Table 1. Water used on each lawn, in litres.';

function drawTable(pdf, rows, top, { left = 72, rules = 'three', caption = CAPTION } = {}) {
  const [pitch, width] = [14, 80];
  if (caption) put(pdf, caption, left, top - 10, { size: 9 });
  for (const [row, cells] of rows.entries())
    for (const [column, text] of cells.entries())
      put(pdf, text, left + 4 + width * column, top + 10 + pitch * row, {
        size: 8.5,
        ...(row === 0 && { font: BOLD }),
      });
  const levels = { none: [], three: [0, 1, rows.length], grid: [...rows.keys(), rows.length] }[rules];
  for (const row of levels)
    pdf
      .moveTo(left, top + pitch * row)
      .lineTo(left + 4 * width, top + pitch * row)
      .lineWidth(0.5)
      .stroke();
  for (let column = 0; rules === 'grid' && column <= 4; column++)
    pdf
      .moveTo(left + width * column, top)
      .lineTo(left + width * column, top + pitch * rows.length)
      .stroke();
}

const readWith = async (after) => segmentPdf(await typesetPdf([...FRONT, ...BODY], { after }), 'full').full;

it.each(['none', 'three', 'grid'])('finds the cells of a table whose rules are: %s', async (rules) => {
  const rows = [HEADER, ...rowsFrom(0, 5)];
  const { tables, sections } = await readWith((pdf) => drawTable(pdf, rows, 560, { rules }));
  expect(tables).toEqual([
    { number: '1', caption: 'Water used on each lawn, in litres.', rows, headerRows: 1, notes: [], page: 1 },
  ]);
  expect(sections.map(({ text }) => text).join()).not.toMatch(/Plot|Lawn/);
});

it('gives the note under a table to the table', async () => {
  const note = 'Note: the meters of two lawns were read a day late in June.';
  const { tables, footnotes } = await readWith((pdf) => {
    drawTable(pdf, [HEADER, ...rowsFrom(0, 4)], 540);
    put(pdf, note, 72, 622, { size: 8 });
  });
  expect([tables[0].notes, footnotes]).toEqual([[note], []]);
});

it('joins a table that goes on over the page, and gives its header once', async () => {
  const { tables, blocks, captions } = await readWith((pdf) => {
    drawTable(pdf, [HEADER, ...rowsFrom(0, 8)], 560);
    drawTable(pdf.addPage(), [HEADER, ...rowsFrom(8, 6)], 100, { caption: 'Table 1. (continued)' });
  });
  expect(tables.map(({ rows }) => rows)).toEqual([[HEADER, ...rowsFrom(0, 14)]]);
  expect(blocks.find(({ type }) => type === 'table').boxes.map(({ page }) => page)).toEqual([1, 2]);
  expect(captions).toHaveLength(1);
});

it('reads a table that lies sideways beside upright text, and places it on the upright page', async () => {
  const rows = [HEADER, ...rowsFrom(0, 5)];
  const frames = [{ x: 72, y: 100, width: 270 }];
  const after = (pdf) => drawTable(pdf.save().translate(0, 700).rotate(-90), rows, 440, { left: 0 });
  const { tables, blocks, sections } = segmentPdf(
    await typesetPdf([...FRONT, ...BODY], { frames, after }),
    'full',
  ).full;
  expect([tables.map((table) => table.rows), sections.length]).toEqual([[rows], 3]);
  const [{ x, y, width, height }] = blocks.find(({ type }) => type === 'table').boxes;
  expect([x > 430, x + width < 530, y > 370, y + height < 705, height > 2 * width]).toEqual(Array(5).fill(true));
});
