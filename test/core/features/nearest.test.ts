import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createNearestSearch, indexesOfLargest, largestEntries } from '../../../src/core/features/nearest.js';
import { stack } from '../../../src/core/features/sparse.js';

const values = fc.array(fc.integer({ min: -2, max: 6 }), { maxLength: 40 });

it('finds the largest values as a stable sort does', () => {
  fc.assert(
    fc.property(values, fc.integer({ min: 1, max: 12 }), (numbers, count) => {
      const sorted = [...numbers.keys()].sort((a, b) => numbers[b] - numbers[a]).slice(0, count);
      expect([...indexesOfLargest(Float32Array.from(numbers), count)]).toEqual(sorted.filter((at) => numbers[at] > 0));
      const entries = largestEntries(
        { terms: Int32Array.from(numbers.keys()), values: Float32Array.from(numbers) },
        count,
      );
      expect([...entries.terms]).toEqual(sorted.sort((a, b) => a - b));
    }),
  );
});

it('sums over an inverted index, and starts afresh each time', () => {
  const postings = [
    [
      [0, 2],
      [1, 2],
    ],
    [
      [1, 2],
      [5, 1],
    ],
  ].map(([terms, weights]) => ({ terms: Int32Array.from(terms), values: Float32Array.from(weights) }));
  const search = createNearestSearch(stack(postings, 3));
  const vector = { terms: Int32Array.of(0, 1), values: Float32Array.of(2, 0.5) };
  for (const _ of [1, 2])
    expect(search(vector, 2)).toEqual({ rows: Int32Array.of(2, 1), products: Float32Array.of(4.5, 2.5) });
});
