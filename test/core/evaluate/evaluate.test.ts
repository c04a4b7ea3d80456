import { expect, it } from 'vitest';
import { evaluate } from '../../../src/core/evaluate/experiment.js';
import { spearman } from '../../../src/core/evaluate/top-features.js';
import { parseRecipe } from '../../../src/core/learn/scoring/recipe.js';
import { allMetricsOf, labelFigures } from '../../../src/core/metrics/figures.js';
import { seededRandom } from '../../../src/core/metrics/random.js';
import { figuresWhenRare, reliabilityOf } from '../../../src/core/metrics/reliability.js';
import { paperOf } from '../../support/papers.js';

it("gives Nguyen's ten measures, and each label's figures, as a count by hand does", () => {
  const outcomes = [
    { given: ['a', 'b'], wanted: ['a'] },
    { given: ['b'], wanted: ['a', 'b', 'c'] },
  ];
  const close = (figures) =>
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value)]));
  expect(allMetricsOf(outcomes)).toMatchObject(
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

it('measures calibration and rank agreement', () => {
  const forecasts = [true, true, true, false].map((happened) => ({ probability: 0.95, happened }));
  expect(reliabilityOf([...forecasts, { probability: 0.1, happened: false }]).error).toBeCloseTo(0.18);
  expect([spearman([1, 2, 3], [3, 2, 1]), spearman([1, 2, 3], [1, 3, 2])]).toEqual([-1, 0.5]);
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

it('scores random labels at chance, which selecting terms outside the folds would not', () => {
  const random = seededRandom(5);
  const papers = Array.from({ length: 200 }, (_, i) => ({
    paper: paperOf({ abstract: Array.from({ length: 100 }, () => `w${Math.floor(2000 * random())}`).join(' ') }),
    labels: [i % 2 ? 'a' : 'b'],
  }));
  const recipe = parseRecipe({
    features: { ngrams: 'unigrams', selection: { method: 'chi-squared', terms: 100 } },
    learner: { type: 'multinomial-nb' },
  });
  const { metrics } = evaluate({ papers, test: 4, seed: 1 }, recipe, () => {});
  expect(metrics.papers).toBe(200);
  expect(Math.abs(metrics.microF1 - 0.5)).toBeLessThan(0.12);
});
