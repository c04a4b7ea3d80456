import fc from 'fast-check';
import { expect, it } from 'vitest';
import { recogniseGrid } from '../../../src/core/tables/grid.js';
import { printedTable } from '../../../src/core/tables/pieces.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';

const piece = (text, left, baseline, size = 8) => ({
  text,
  left,
  right: left + 0.5 * size * text.length,
  baseline,
  size,
  bold: false,
});
const findRows = (pieces, drawings = []) =>
  recogniseGrid(printedTable(pieces, drawings), LEARNED_PARTS.reader.tables, (lines) => lines.join(' ')).rows;

it('moves a cell that is centred on several rows to the first of them', () => {
  const rule = (y) => ({ kind: 'rule', left: 0, right: 220, top: y, bottom: y });
  const body = ['North', 'South'].flatMap((name, group) => [
    piece(name, 4, 42 + 42 * group),
    ...[0, 1, 2].flatMap((i) => [
      piece(['Lime', 'Plane', 'Oak'][i], 80, 28 + 42 * group + 14 * i),
      piece(`${group}${i}.5`, 160, 28 + 42 * group + 14 * i),
    ]),
  ]);
  const header = [piece('Side', 4, 12), piece('Kind', 80, 12), piece('Height', 160, 12)];
  expect(findRows([...header, ...body], [2, 18, 60, 102].map(rule)).map(([first]) => first)).toEqual([
    'Side',
    'North',
    '',
    '',
    'South',
    '',
    '',
  ]);
});

it('gives a rectangle that has each piece once, however the pieces are scattered', () => {
  const place = fc.tuple(fc.nat(300), fc.nat(200), fc.constantFrom(6, 8, 8, 12));
  fc.assert(
    fc.property(fc.array(place, { minLength: 1, maxLength: 60, size: 'max' }), (places) => {
      const pieces = places.map(([left, baseline, size], i) => piece(`<${i}>`, left, baseline, size));
      const rows = findRows(pieces);
      expect(new Set(rows.map(({ length }) => length)).size).toBe(1);
      expect(rows.join().match(/<\d+>/g).sort()).toEqual(pieces.map(({ text }) => text).sort());
    }),
    { numRuns: 200 },
  );
});

it('finds the grid of 100,000 tiny cells', () => {
  const rows = Array.from({ length: 1000 }, (_, row) =>
    Array.from({ length: 100 }, (_, column) => `${((row * column) % 90) + 10}`),
  );
  const found = findRows(
    rows.flatMap((cells, row) => cells.map((text, column) => piece(text, 3 * column, 1.4 * row, 1))),
  );
  expect([found.length, found[0].length, found[999][99]]).toEqual([1000, 100, rows[999][99]]);
});
