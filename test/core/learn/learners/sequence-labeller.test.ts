import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  bestLabels,
  fitSequenceLabeller,
  sequenceProbabilities,
} from '../../../../src/core/learn/learners/sequence-labeller.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';

const TREES = { trees: 40, depth: 2, step: 0.3, rowsPerTree: 500 };

it.each([
  ['of all', undefined, /./],
  [
    'of those with at most one stretch of 1, and no 2 after it',
    { once: 1, before: [2], isRequired: false },
    /^[02]*(1+0*)?$/,
  ],
  ['of those that must have that stretch', { once: 1, before: [2], isRequired: true }, /^[02]*1+0*$/],
])('decodes the sequence that scores highest %s', (_, constraints, allowed) => {
  const numbers = (length, min, max) => fc.array(fc.integer({ min, max }), { minLength: length, maxLength: length });
  const all = Array.from({ length: 3 ** 5 }, (_, n) => n.toString(3).padStart(5, '0')).filter((it) => allowed.test(it));
  fc.assert(
    fc.property(numbers(18, -30, 10), numbers(15, 1, 99), numbers(5, 0, 1), (tenths, percents, starts) => {
      const [transitions, chances] = [
        Float32Array.from(tenths, (n) => n / 10),
        Float32Array.from(percents, (n) => n / 100),
      ];
      const score = (digits) =>
        [...digits]
          .map(Number)
          .reduce(
            (sum, label, i, labels) =>
              sum +
              Math.log(chances[3 * i + label]) +
              (i > 0 ? transitions[9 * starts[i] + 3 * labels[i - 1] + label] : 0),
            0,
          );
      const best = bestLabels({ transitions, priors: [0, 0, 0] }, chances, Uint8Array.from(starts), constraints).join(
        '',
      );
      expect(best).toMatch(allowed);
      expect(score(best)).toBeCloseTo(Math.max(...all.map(score)), 4);
    }),
  );
});

it('ends the one stretch at a wide boundary', () => {
  const labeller = { transitions: new Float32Array(8), priors: [0, 0] };
  const decode = (boundaries) =>
    bestLabels(labeller, Float32Array.of(0.2, 0.8, 0.1, 0.9), Uint8Array.from(boundaries), {
      once: 1,
      before: [],
      isRequired: true,
    }).join('');
  expect([decode([1, 1]), decode([1, 2])]).toEqual(['11', '01']);
});

it('learns from items whose label is only partly known, and settles an unclear item by its block', () => {
  const random = seededRandom(1);
  // Blocks of five items share a label. The first signal shows it, but is blank in the middle of each block.
  const makeSequence = (labels) => ({
    rows: labels.flatMap((label) => [0, 1, 2, 3, 4].map((i) => Float32Array.of(i === 2 ? -1 : label, random()))),
    boundaries: Uint8Array.from(labels.flatMap(() => [1, 0, 0, 0, 0])),
    kinds: Array(5 * labels.length).fill(0),
  });
  const taught = Array.from({ length: 60 }, (_, n) => {
    const labels = Array.from({ length: 6 }, () => Math.floor(3 * random()));
    const allowed = labels.flatMap((label) => Array(5).fill((1 << label) | ((n % 2) << ((label + 1) % 3))));
    return { ...makeSequence(labels), allowed: Uint32Array.from(allowed), weight: 1, half: Number(n % 4 > 1) };
  });
  const labeller = fitSequenceLabeller(taught, { labels: ['a', 'b', 'c'], features: ['shown', 'noise'] }, [
    TREES,
    TREES,
  ]);
  const sequence = makeSequence([2, 0, 1]);
  expect(bestLabels(labeller, sequenceProbabilities(labeller, sequence), sequence.boundaries).join('')).toBe(
    '222220000011111',
  );
});

it('labels a blank item like the others of its kind, wherever those are', () => {
  const random = seededRandom(1);
  const makeSequence = (labelOfKind, kinds) => ({
    rows: kinds.map((kind, i) => Float32Array.of(i % 4 === 3 ? -1 : labelOfKind[kind])),
    boundaries: new Uint8Array(kinds.length).fill(1),
    kinds,
    allowed: Uint32Array.from(kinds, (kind) => 1 << labelOfKind[kind]),
    weight: 1,
  });
  const coins = (length) => Array.from({ length }, () => Number(random() < 0.5));
  const taught = Array.from({ length: 80 }, (_, n) => ({ ...makeSequence(coins(2), coins(16)), half: n % 2 }));
  const rounds = [{ ...TREES, trees: 8, signalShare: 1 }, TREES];
  const labeller = fitSequenceLabeller(taught, { labels: ['a', 'b'], features: ['shown'] }, rounds);
  const sequence = makeSequence([1, 0], [0, 1, 1, 0, 1, 0, 0, 1]);
  expect(bestLabels(labeller, sequenceProbabilities(labeller, sequence), sequence.boundaries).join('')).toBe(
    '10010110',
  );
});
