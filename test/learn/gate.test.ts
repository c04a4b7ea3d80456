import { expect, it } from 'vitest';
import { judgeFromBase, judgeFromScratch } from '../../src/learn/gate.js';

const card = (microF1, papers) => ({ evaluation: { method: 'five folds', metrics: { microF1, papers } } });
const contests = (count, wanted, candidate, active, more = {}) =>
  Array(count).fill({
    wanted: [wanted],
    candidate: [candidate],
    active: [active],
    probability: 0.3,
    isNew: true,
    ...more,
  });

it('compares versions from scratch on the papers that are new to both', () => {
  expect(judgeFromScratch(card(0.5, 100), card(0.9, 100), contests(20, 'a', 'a', 'b')).better).toBe(true);
  expect(judgeFromScratch(card(0.9, 100), card(0.5, 100), contests(20, 'a', 'b', 'a')).better).toBe(false);
});

it('falls back on the recorded figure, with room for noise', () => {
  const seen = contests(50, 'a', 'b', 'a', { isNew: false });
  expect(judgeFromScratch(card(0.88, 100), card(0.9, 100), seen)).toEqual({
    better: true,
    reason: expect.stringMatching(/five folds.*noise/),
  });
  expect(judgeFromScratch(card(0.88, 10_000), card(0.9, 10_000), seen).better).toBe(false);
});

it('lets a correction lose less than 0.005 on the guard sample, and nothing on the corpus', () => {
  const mended = contests(5, 'a', 'a', 'b');
  expect(judgeFromBase(mended, { candidate: 0.896, base: 0.9 }).better).toBe(true);
  expect(judgeFromBase(mended, { candidate: 0.894, base: 0.9 }).better).toBe(false);
  expect(judgeFromBase(contests(5, 'a', 'b', 'a'), { candidate: 0.9, base: 0.9 }).better).toBe(false);
});

it('tells swapped labels from corrections of papers that the base was unsure of', () => {
  const crossed = (probability) => [
    ...contests(20, 'a', 'a', 'b', { probability }),
    ...contests(20, 'b', 'b', 'a', { probability }),
  ];
  expect(judgeFromBase(crossed(0.3), null).better).toBe(true);
  expect(judgeFromBase(crossed(0.01), null)).toEqual({ better: false, reason: expect.stringContaining('swapped') });
});
