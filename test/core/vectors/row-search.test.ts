import { expect, it } from 'vitest';
import { dot, scaleTo } from '../../../src/core/features/matrix.js';
import { indexesOfLargest } from '../../../src/core/features/nearest.js';
import { seededRandom } from '../../../src/core/metrics/random.js';
import { pickSearchedRows, withCells } from '../../../src/core/vectors/cells.js';
import { createRowSearch } from '../../../src/core/vectors/row-search.js';
import { dequantiseRow, rowsFrom } from '../../../src/core/vectors/rows.js';

it('finds nearly all of the nearest rows of a large table through its cells', () => {
  const random = seededRandom(1);
  const noise = () => Float32Array.from({ length: 128 }, () => random() - 0.5);
  const centres = Array.from({ length: 300 }, noise);
  const near = (centre) => scaleTo(noise().map((value, at) => value + centres[centre % 300][at]));
  const whole = withCells(rowsFrom(21_000, 128, 0.15, near));
  const table = pickSearchedRows(whole, [...whole.scales.keys()].slice(100));
  const [search, rows] = [createRowSearch(table), Int32Array.from(table.scales.keys())];
  expect(table.cells.centres.scales.length).toBeGreaterThan(100);
  const found = Array.from({ length: 20 }, (_, centre) => {
    const query = near(centre);
    const products = search.dotProducts(query, rows);
    expect(products[20_000]).toBeCloseTo(dot(query, dequantiseRow(table, 20_000)), 2);
    const nearest = search.nearest(query, 10).rows;
    return indexesOfLargest(products, 10).filter((row) => nearest.includes(row)).length;
  });
  expect(found.reduce((sum, count) => sum + count)).toBeGreaterThan(190);
});
