import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hypergeometricCdf, stoppingPValue } from '../../../../src/core/learn/review/stopping.js';
import { seededRandom, shuffle } from '../../../../src/core/metrics/random.js';

it('gives the hypergeometric probabilities of aces in a hand of cards', () => {
  // Of 2,598,960 hands, 1,712,304 have no ace and 778,320 have one.
  expect(hypergeometricCdf(0, 52, 4, 5)).toBeCloseTo(1_712_304 / 2_598_960, 10);
  expect(hypergeometricCdf(1, 52, 4, 5)).toBeCloseTo((1_712_304 + 778_320) / 2_598_960, 10);
  expect(hypergeometricCdf(0, 10, 8, 5)).toBe(0);
});

it('takes the least chance over every run of the latest papers', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 60 }), fc.integer({ min: 20, max: 50 }), (hits, unread) => {
      const found = hits.filter(Boolean).length;
      const chances = hits.map((_, start) => {
        const inSample = hits.slice(start).filter(Boolean).length;
        const drawn = hits.length - start;
        return hypergeometricCdf(
          inSample,
          unread + drawn,
          Math.floor(found / 0.8 + 1e-9) + 1 - (found - inSample),
          drawn,
        );
      });
      expect(stoppingPValue(hits, found, unread, 0.8)).toBeCloseTo(Math.min(1, ...chances), 9);
    }),
  );
});

it('lets a reader of papers in random order stop before the end, and seldom short of the wanted recall', () => {
  const stops = Array.from({ length: 60 }, (_, seed) => {
    const hits = shuffle(
      Array.from({ length: 400 }, (_, i) => i < 60),
      seededRandom(seed),
    );
    for (let read = 10; read < 400; read += 10) {
      const found = hits.slice(0, read).filter(Boolean).length;
      if (stoppingPValue(hits.slice(0, read), found, 400 - read, 0.8) < 0.05)
        return found < 48 ? 'too soon' : 'in time';
    }
    return 'never';
  });
  // At a level of 0.05, three of 60 readers may be expected to stop too soon.
  expect(stops.filter((stop) => stop === 'too soon').length).toBeLessThanOrEqual(9);
  expect(stops).not.toContain('never');
});
