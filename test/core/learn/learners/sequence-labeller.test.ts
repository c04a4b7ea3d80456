import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bestLabels, chancesOf, fitSequenceLabeller } from '../../../../src/core/learn/learners/sequence-labeller.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';

it('decodes the sequence that scores highest of all', () => {
  const numbers = (length, min, max) => fc.array(fc.integer({ min, max }), { minLength: length, maxLength: length });
  fc.assert(
    fc.property(numbers(18, -30, 10), numbers(15, 1, 99), numbers(5, 0, 1), (tenths, percents, starts) => {
      const [transitions, chances] = [
        Float32Array.from(tenths, (n) => n / 10),
        Float32Array.from(percents, (n) => n / 100),
      ];
      const score = (labels) =>
        [...labels].reduce(
          (sum, label, i) =>
            sum +
            Math.log(chances[3 * i + label]) +
            (i > 0 ? transitions[9 * starts[i] + 3 * labels[i - 1] + label] : 0),
          0,
        );
      const all = Array.from({ length: 3 ** 5 }, (_, n) => [...n.toString(3).padStart(5, '0')].map(Number));
      const best = bestLabels({ transitions, priors: [0, 0, 0] }, chances, Uint8Array.from(starts));
      expect(score(best)).toBeCloseTo(Math.max(...all.map(score)), 4);
    }),
  );
});

it('learns from items whose label is only partly known, and settles an unclear item by its block', () => {
  const random = seededRandom(1);
  // Blocks of five items share a label. The first signal shows it, but is blank in the middle of each block.
  const sequenceOf = (labels) => ({
    rows: labels.flatMap((label) => [0, 1, 2, 3, 4].map((i) => Float32Array.of(i === 2 ? -1 : label, random()))),
    boundaries: Uint8Array.from(labels.flatMap(() => [1, 0, 0, 0, 0])),
  });
  const taught = Array.from({ length: 60 }, (_, n) => {
    const labels = Array.from({ length: 6 }, () => Math.floor(3 * random()));
    const allowed = labels.flatMap((label) => Array(5).fill(n % 2 === 0 ? [label] : [label, (label + 1) % 3]));
    return { ...sequenceOf(labels), allowed, weight: 1 };
  });
  const labeller = fitSequenceLabeller(taught, 3, { trees: 40, depth: 2, step: 0.3, rowsPerTree: 500 });
  const { rows, boundaries } = sequenceOf([2, 0, 1]);
  expect(bestLabels(labeller, chancesOf(labeller, rows), boundaries).join('')).toBe('222220000011111');
});
