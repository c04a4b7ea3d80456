import { describe, expect, it } from 'vitest';
import { createPredictor } from '../../../../src/core/learn/scoring/predictor.js';
import { isIndexRecipe, parseRecipe, RECIPE_NAMES } from '../../../../src/core/learn/scoring/recipe.js';
import { train } from '../../../../src/core/learn/training/train.js';
import { readTrainingSet } from '../../../../src/core/learn/training/training-set.js';
import { WORD_VECTORS } from '../../../../src/runtime/readers/learned-parts.js';
import { decodeModel, encodeModel } from '../../../../src/runtime/store/model-file.js';
import { makePaper, topicCorpus } from '../../../support/papers.js';

function trainOn(records, name) {
  const recipe = parseRecipe(name);
  const papers = records.map(({ labels, ...fields }) => ({ paper: makePaper(fields), labels }));
  const table = isIndexRecipe(recipe) ? { table: WORD_VECTORS, paperAt: (index) => papers[index].paper } : undefined;
  return train(readTrainingSet(papers, recipe), { recipe, table }).model;
}

const NETWORK = { learner: { type: 'network', units: 8, averagedWith: { type: 'svm' } } };

const ADVERSARIAL = { features: { weighting: 'root-idf' }, learner: { type: 'network', units: 16, adversarial: 0.05 } };

const TOPICS = ['birds', 'rocks', 'ships'];
const CORPUS = topicCorpus(TOPICS, 12);
const UNSEEN = topicCorpus(TOPICS, 12, 6);

it('tests the recipes on papers that share no title or abstract with a training paper', () => {
  const seen = new Set(CORPUS.flatMap(({ title, abstract }) => [title, abstract]));
  expect(UNSEEN.filter(({ title, abstract }) => seen.has(title) || seen.has(abstract))).toEqual([]);
});

describe.each([...RECIPE_NAMES, NETWORK, ADVERSARIAL])('the recipe %j', (name) => {
  const model = trainOn(CORPUS, name);

  it('labels papers that it was not trained on, and answers the same after it is saved and loaded', () => {
    const [decisions, loadedDecisions] = [model, decodeModel(encodeModel(model).bytes)].map((version) => {
      const predict = createPredictor(version, WORD_VECTORS);
      return UNSEEN.map(({ title, abstract }) => predict(makePaper({ title, abstract })).decision);
    });
    const right = UNSEEN.filter(({ labels }, i) => model.card.labels[decisions[i].labels[0]]?.label === labels[0]);
    // Chance is a third. The sentence2vec recipes may miss a few, since they learn word vectors from only 36 papers.
    expect(right.length / UNSEEN.length).toBeGreaterThan(0.9);
    expect(loadedDecisions).toEqual(decisions);
  });

  it('gives the same digest each time', () => {
    expect(encodeModel(trainOn(CORPUS, name)).digest).toBe(encodeModel(model).digest);
  });

  it('gives probabilities that are finite and add up to one, at any length', () => {
    const predict = createPredictor(model, WORD_VECTORS);
    for (const times of [1, 30, 1000])
      for (const { abstract } of topicCorpus(TOPICS, 1)) {
        const { probabilities } = predict(makePaper({ abstract: `${abstract} `.repeat(times) })).decision;
        expect([...probabilities].map((p) => p >= 0 && p <= 1)).toEqual([true, true, true]);
        const total = probabilities.reduce((a, b) => a + b);
        // A subject index reserves some probability for the case that none of its candidates is right.
        if (model.index) expect(total).toSatisfy((sum) => sum > 0.8 && sum < 1.000001);
        else expect(total).toBeCloseTo(1);
      }
  });

  it('learns from a few papers whose words mean something to JavaScript', () => {
    const rows = [
      { title: 'constructor prototype valueOf', labels: ['__proto__'] },
      { title: 'toString hasOwnProperty length', labels: ['constructor'] },
    ];
    const predict = createPredictor(trainOn(Array(12).fill(rows).flat(), name), WORD_VECTORS);
    const unseenTitles = ['valueOf constructor prototype', 'length toString hasOwnProperty'];
    expect(unseenTitles.map((title) => predict(makePaper({ title })).decision.labels)).toEqual([[0], [1]]);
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
    const keywords = Array.from({ length: labels }, (_, i) => word(i));
    const answers = keywords.map((keyword) => predict(makePaper({ title: `${keyword} revisited` })).decision.labels[0]);
    expect(answers.map((label) => model.card.labels[label]?.label)).toEqual(keywords);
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
