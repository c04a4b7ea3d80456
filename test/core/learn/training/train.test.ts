import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sigmoid } from '../../../../src/core/learn/learners/learner.js';
import { fitCalibration } from '../../../../src/core/learn/scoring/calibration.js';
import { decide } from '../../../../src/core/learn/scoring/decision.js';
import { createPredictor } from '../../../../src/core/learn/scoring/predictor.js';
import { isIndexRecipe, parseRecipe, RECIPE_NAMES } from '../../../../src/core/learn/scoring/recipe.js';
import { train } from '../../../../src/core/learn/training/train.js';
import { readTrainingSet } from '../../../../src/core/learn/training/training-set.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';
import { WORD_VECTORS } from '../../../../src/runtime/readers/learned-parts.js';
import { decodeModel, encodeModel } from '../../../../src/runtime/store/model-file.js';
import { paperOf, topicCorpus } from '../../../support/papers.js';

function trainOn(records, name) {
  const recipe = parseRecipe(name);
  const papers = records.map(({ labels, ...fields }) => ({ paper: paperOf(fields), labels }));
  const table = isIndexRecipe(recipe) ? { table: WORD_VECTORS, paperAt: (index) => papers[index].paper } : undefined;
  return train(readTrainingSet(papers, recipe), { recipe, table }).model;
}

const NETWORK = { learner: { type: 'network', units: 8, averagedWith: { type: 'svm' } } };

const ADVERSARIAL = { features: { weighting: 'root-idf' }, learner: { type: 'network', units: 16, adversarial: 0.05 } };

describe.each([...RECIPE_NAMES, NETWORK, ADVERSARIAL])('the recipe %j', (name) => {
  const corpus = topicCorpus(['birds', 'rocks', 'ships'], 12);
  const model = trainOn(corpus, name);

  it('learns, and answers the same after it is saved and loaded', () => {
    const loaded = decodeModel(encodeModel(model).bytes);
    for (const { labels, ...fields } of corpus) {
      const { decision } = createPredictor(model, WORD_VECTORS)(paperOf(fields));
      expect(model.card.labels[decision.labels[0]].label).toBe(labels[0]);
      expect(createPredictor(loaded, WORD_VECTORS)(paperOf(fields)).decision).toEqual(decision);
    }
  });

  it('gives the same digest each time', () => {
    expect(encodeModel(trainOn(corpus, name)).digest).toBe(encodeModel(model).digest);
  });

  it('gives probabilities that are finite and add up to one, at any length', () => {
    const predict = createPredictor(model, WORD_VECTORS);
    fc.assert(
      fc.property(fc.constantFrom(...corpus), fc.constantFrom(1, 30, 1000), ({ abstract }, times) => {
        const { probabilities } = predict(paperOf({ abstract: `${abstract} `.repeat(times) })).decision;
        expect(probabilities.every((p) => p >= 0 && p <= 1)).toBe(true);
        const total = probabilities.reduce((a, b) => a + b);
        // A subject index keeps back the chance that none of its candidates is right.
        if (model.index) expect(total).toSatisfy((sum) => sum > 0.8 && sum < 1.000001);
        else expect(total).toBeCloseTo(1);
      }),
      { numRuns: 15 },
    );
  });

  it('learns from a few papers whose words mean something to JavaScript', () => {
    const rows = [
      { title: 'constructor prototype valueOf', labels: ['__proto__'] },
      { title: 'toString hasOwnProperty length', labels: ['constructor'] },
    ];
    const predict = createPredictor(trainOn(Array(12).fill(rows).flat(), name), WORD_VECTORS);
    expect(rows.map(({ title }) => predict(paperOf({ title })).decision.labels)).toEqual([[0], [1]]);
  });
});

it('lets auto learn from one paper a label, and from three hundred labels', () => {
  const word = (i) => `w${i}x`;
  for (const [labels, copies] of [
    [2, 1],
    [300, 2],
  ]) {
    const rows = Array.from({ length: labels * copies }, (_, i) => ({
      title: `shared ${word(i % labels)}`,
      labels: [word(i % labels)],
    }));
    const model = trainOn(rows, 'auto');
    const predict = createPredictor(model, WORD_VECTORS);
    expect(rows.map(({ title }) => [model.card.labels[predict(paperOf({ title })).decision.labels[0]].label])).toEqual(
      rows.map((row) => row.labels),
    );
  }
});

it('lets auto choose bigrams where only the order of words tells labels apart', () => {
  const rows = Array.from({ length: 80 }, (_, i) => ({
    abstract: i % 2 ? 'dog bites man' : 'man bites dog',
    labels: [i % 2 ? 'usual' : 'news'],
  }));
  expect(trainOn(rows, 'auto').card).toMatchObject({
    recipe: { auto: true, features: { ngrams: 'both' } },
    evaluation: { metrics: { microF1: 1 } },
  });
});

it('recovers the curve that made the labels', () => {
  const random = seededRandom(3);
  const heldOut = Array.from({ length: 20_000 }, () => {
    const score = 20 * random() - 10;
    return { scores: Float64Array.of(score), labels: random() < sigmoid(0.3 * score - 1) ? [0] : [] };
  });
  expect(fitCalibration(heldOut)).toEqual([{ slope: expect.closeTo(0.3, 1), intercept: expect.closeTo(-1, 1) }]);
});

it('gives the labels over the threshold, or else the best one if it is likely enough', () => {
  const probabilities = Float64Array.of(0.35, 0.1, 0.6);
  expect(decide(probabilities, 0.3)).toMatchObject({ labels: [2, 0], decidedBy: 'threshold' });
  expect(decide(probabilities, [0.4, 0.05, 0.7])).toMatchObject({ labels: [2, 1], decidedBy: 'best-label' });
  expect(decide(probabilities, 0.7, 0.6).labels).toEqual([2]);
  expect(decide(probabilities, 0.7, 0.65).labels).toEqual([]);
});

it.each([
  ['nonesuch', /no recipe named "nonesuch".*mnb-bigram/],
  [
    { learner: { type: 'multinomial-nb' }, features: { ngrams: 'unigrams', sentence2vec: {} } },
    /"features.sentence2vec.nonNegative"/,
  ],
  [{ learner: { type: 'svm' }, backOff: [0.8, 0.8, 0.5, 0.5] }, /"backOff" needs "features.parts"/],
  [{ learner: { type: 'svm' }, features: { parts: ['abstract'], titleRepeats: 1 } }, /titleRepeats/],
  [{ learner: { type: 'forest' } }, /"learner.type".*must be one of/],
  [{ learner: { type: 'logistic', cost: -1 } }, /"cost"/],
  [{ learner: { type: 'logistic' }, features: { stemming: true } }, /Unknown name "stemming"/],
])('names the fault in the recipe %j', (recipe, detail) => {
  expect(() => parseRecipe(recipe)).toThrow(
    expect.objectContaining({ code: 'invalid_recipe', message: expect.stringMatching(detail) }),
  );
});
