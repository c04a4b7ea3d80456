import { expect, it } from 'vitest';
import { computeAllMetrics, computeMetrics, labelFigures } from '../../../src/core/metrics/figures.js';
import { stratifiedFolds } from '../../../src/core/metrics/folds.js';
import { figuresWhenRare } from '../../../src/core/metrics/reliability.js';

it('gives the figures that a count by hand does', () => {
  const metrics = computeMetrics([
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

it('works out nDCG, precision and F1 at 5 as by hand', () => {
  const outcome = { given: [], wanted: ['a', 'b', 'c'], ranking: ['x', 'a', 'y', 'b', 'z'] };
  // (1/log2(3) + 1/log2(5)) / (1 + 1/log2(3) + 1/2), and an abstention beside it.
  expect(computeMetrics([outcome, { ...outcome, ranking: [] }])).toMatchObject({
    ndcgAt5: expect.closeTo(0.4982 / 2, 4),
    precisionAt5: 0.2,
    f1At5: 0.25,
  });
});

it("gives Nguyen's ten measures, and each label's figures, as a count by hand does", () => {
  const outcomes = [
    { given: ['a', 'b'], wanted: ['a'] },
    { given: ['b'], wanted: ['a', 'b', 'c'] },
  ];
  const close = (figures) =>
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value)]));
  expect(computeAllMetrics(outcomes)).toMatchObject(
    close({
      exactMatch: 0,
      accuracy: 5 / 12,
      precision: 3 / 4,
      recall: 2 / 3,
      microPrecision: 2 / 3,
      microRecall: 1 / 2,
      microF1: 4 / 7,
      macroPrecision: 1 / 2,
      macroRecall: 1 / 2,
      macroF1: 4 / 9,
    }),
  );
  expect(labelFigures(outcomes).get('b')).toEqual(
    close({ precision: 0.5, recall: 1, f1: 2 / 3, support: 1, accuracy: 0.5, specificity: 0 }),
  );
});

it('works out precision for a crawl in which a tenth of the papers are wanted', () => {
  const forecasts = [
    [0.9, true],
    [0.6, true],
    [0.6, false],
    [0.1, false],
  ].map(([probability, happened]) => ({ probability, happened }));
  expect(figuresWhenRare(forecasts).slice(1, 3)).toEqual([
    { threshold: 0.5, precision: expect.closeTo(0.1 / 0.55), recall: 1 },
    { threshold: 0.7, precision: 1, recall: 0.5 },
  ]);
});
