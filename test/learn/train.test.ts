import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fitCalibration } from '../../src/learn/calibration.js';
import { decide } from '../../src/learn/decision.js';
import { judge } from '../../src/learn/gate.js';
import { sigmoid } from '../../src/learn/learner.js';
import { createPredictor } from '../../src/learn/predictor.js';
import { parseRecipe, RECIPE_NAMES } from '../../src/learn/recipe.js';
import { train } from '../../src/learn/train.js';
import { readTrainingSet } from '../../src/learn/training-set.js';
import { seededRandom } from '../../src/metrics/random.js';
import { decodeModel, encodeModel } from '../../src/store/model-file.js';
import { paperOf, topicCorpus } from '../support/papers.js';

function trainOn(records, name) {
  const recipe = parseRecipe(name);
  const papers = records.map(({ labels, ...fields }) => ({ paper: paperOf(fields), labels }));
  return train(readTrainingSet(papers, recipe.features), { recipe }).model;
}

describe.each(RECIPE_NAMES)('the recipe %s', (name) => {
  const corpus = topicCorpus(['birds', 'rocks', 'ships'], 12);
  const model = trainOn(corpus, name);

  it('learns, and answers the same after it is saved and loaded', () => {
    const loaded = decodeModel(encodeModel(model).bytes);
    for (const { labels, ...fields } of corpus) {
      const { probabilities } = createPredictor(model)(paperOf(fields));
      expect(model.card.labels[decide(probabilities, null).labels[0]].label).toBe(labels[0]);
      expect(createPredictor(loaded)(paperOf(fields)).probabilities).toEqual(probabilities);
    }
  });

  it('gives the same digest each time', () => {
    expect(encodeModel(trainOn(corpus, name)).digest).toBe(encodeModel(model).digest);
  });

  it('gives probabilities that are finite and add up to one, at any length', () => {
    const predict = createPredictor(model);
    fc.assert(
      fc.property(fc.constantFrom(...corpus), fc.constantFrom(1, 30, 1000), ({ abstract }, times) => {
        const { probabilities } = predict(paperOf({ abstract: `${abstract} `.repeat(times) }));
        expect(probabilities.every((p) => p >= 0 && p <= 1)).toBe(true);
        expect(probabilities.reduce((a, b) => a + b)).toBeCloseTo(1);
      }),
      { numRuns: 15 },
    );
  });

  it('learns from one paper a label, whose words mean something to JavaScript', () => {
    const rows = [
      { title: 'constructor prototype valueOf', labels: ['__proto__'] },
      { title: 'toString hasOwnProperty length', labels: ['constructor'] },
    ];
    const predict = createPredictor(trainOn(rows, name));
    expect(rows.map(({ title }) => decide(predict(paperOf({ title })).probabilities, null).labels)).toEqual([[0], [1]]);
  });
});

it('recovers the curve that made the labels', () => {
  const random = seededRandom(3);
  const heldOut = Array.from({ length: 20_000 }, () => {
    const score = 20 * random() - 10;
    return { scores: Float64Array.of(score), labels: random() < sigmoid(0.3 * score - 1) ? [0] : [] };
  });
  expect(fitCalibration(heldOut)).toEqual({ slope: expect.closeTo(0.3, 1), intercept: expect.closeTo(-1, 1) });
});

it('gives the labels over the threshold, or else the best one', () => {
  const probabilities = Float64Array.of(0.35, 0.1, 0.6);
  expect(decide(probabilities, 0.3)).toEqual({ labels: [2, 0], decidedBy: 'threshold' });
  expect(decide(probabilities, 0.7)).toEqual({ labels: [2], decidedBy: 'best-label' });
});

it('gates on papers new to both, or else on recorded figures with room for noise', () => {
  const card = (microF1, papers) => ({ evaluation: { metrics: { microF1, papers } } });
  const contests = (candidate, active) => Array(20).fill({ wanted: ['a'], candidate: [candidate], active: [active] });
  expect(judge(card(0.5, 100), card(0.9, 100), contests('a', 'b')).better).toBe(true);
  expect(judge(card(0.9, 100), card(0.5, 100), contests('b', 'a')).better).toBe(false);
  expect(judge(card(0.88, 100), card(0.9, 100), []).better).toBe(true);
  expect(judge(card(0.88, 10_000), card(0.9, 10_000), []).better).toBe(false);
});

it.each([
  ['nonesuch', /no recipe named "nonesuch".*mnb-bigram/],
  [{ learner: { type: 'forest' } }, /"learner.type".*must be one of/],
  [{ learner: { type: 'logistic', cost: -1 } }, /"cost"/],
  [{ learner: { type: 'logistic' }, features: { stemming: true } }, /Unknown name "stemming"/],
])('names the fault in the recipe %j', (recipe, detail) => {
  expect(() => parseRecipe(recipe)).toThrow(
    expect.objectContaining({ code: 'invalid_recipe', message: expect.stringMatching(detail) }),
  );
});
