import { expect, it } from 'vitest';
import { evaluate } from '../../../src/core/evaluate/experiment.js';
import { spearman } from '../../../src/core/evaluate/top-features.js';
import { parseRecipe } from '../../../src/core/learn/scoring/recipe.js';
import { seededRandom } from '../../../src/core/metrics/random.js';
import { measureReliability } from '../../../src/core/metrics/reliability.js';
import { makePaper } from '../../support/papers.js';

it('measures calibration and rank agreement', () => {
  const forecasts = [true, true, true, false].map((happened) => ({ probability: 0.95, happened }));
  expect(measureReliability([...forecasts, { probability: 0.1, happened: false }]).error).toBeCloseTo(0.18);
  expect([spearman([1, 2, 3], [3, 2, 1]), spearman([1, 2, 3], [1, 3, 2])]).toEqual([-1, 0.5]);
});

it('scores random labels at chance, which selecting terms outside the folds would not', () => {
  const random = seededRandom(5);
  const papers = Array.from({ length: 200 }, (_, i) => ({
    paper: makePaper({ abstract: Array.from({ length: 100 }, () => `w${Math.floor(2000 * random())}`).join(' ') }),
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
