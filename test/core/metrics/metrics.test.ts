import { expect, it } from 'vitest';
import { metricsOf } from '../../../src/core/metrics/figures.js';
import { stratifiedFolds } from '../../../src/core/metrics/folds.js';

it('gives the figures that a count by hand does', () => {
  const metrics = metricsOf([
    { given: ['a'], wanted: ['a'] },
    { given: ['b', 'a'], wanted: ['a'] },
    { given: [], wanted: ['b', 'c'] },
    { given: ['c'], wanted: ['c', 'b'] },
  ]);
  // 3 hits of 4 given and 6 wanted. By label: a 1, b 0, c 2/3.
  expect(metrics).toEqual({ papers: 4, top1: 0.5, exactMatch: 0.25, microF1: 0.6, macroF1: expect.closeTo(5 / 9) });
});

it('spreads a rare label over all folds, the same way for the same seed', () => {
  const labelSets = Array.from({ length: 50 }, (_, i) => (i < 5 ? [0, 1] : [0]));
  const folds = stratifiedFolds(labelSets, 5, 7);
  expect([...folds.slice(0, 5)].sort()).toEqual([0, 1, 2, 3, 4]);
  expect(stratifiedFolds(labelSets, 5, 7)).toEqual(folds);
  expect(stratifiedFolds(labelSets, 5, 8)).not.toEqual(folds);
});
