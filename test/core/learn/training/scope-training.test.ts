import { expect, it } from 'vitest';
import { createPredictor } from '../../../../src/core/learn/scoring/predictor.js';
import { parseRecipe } from '../../../../src/core/learn/scoring/recipe.js';
import { cutAt } from '../../../../src/core/learn/scoring/scope.js';
import { train } from '../../../../src/core/learn/training/train.js';
import { readTrainingSet } from '../../../../src/core/learn/training/training-set.js';
import { loadBackground } from '../../../../src/runtime/readers/learned-parts.js';
import { fuzzyCorpus, GALAXIES, INVOICE, makePaper } from '../../../support/papers.js';

const background = loadBackground();

function trainOn(records, name = 'logistic') {
  const recipe = parseRecipe(name);
  const papers = records.map(({ labels, ...fields }) => ({ paper: makePaper(fields), labels }));
  return train(readTrainingSet(papers, recipe), { recipe, background: () => background }).model;
}

it.each(['logistic', 'mnb-bigram', 'ml-knn'])(
  'keeps new papers and their titles in the scope of %s, and no others',
  (name) => {
    const model = trainOn(fuzzyCorpus([100, 100], 1), name);
    const predict = createPredictor({ ...model, card: { ...model.card, languages: [] } });
    const lost = (papers) => papers.filter((paper) => predict(makePaper(paper)).outOfScope).length / papers.length;
    const unseen = fuzzyCorpus([200, 200], 2);
    expect(lost(unseen)).toBeLessThan(0.06);
    expect(lost(unseen.map(({ title }) => ({ title })))).toBeLessThan(0.06);
    // The title has two words from the training corpus, so that the model does not abstain for want of known words.
    expect(
      lost(
        [GALAXIES, INVOICE].map((paper) => ({
          ...paper,
          title: fuzzyCorpus([1], 1)[0].title.split(' ').slice(1, 3).join(' '),
        })),
      ),
    ).toBe(1);
  },
);

it('gives no scope to back-off, or to a corpus that is too small to set one', () => {
  expect(trainOn(fuzzyCorpus([15, 15], 1)).scope).toBeUndefined();
  expect(trainOn(fuzzyCorpus([25, 25], 1), 'back-off').scope).toBeUndefined();
  expect(trainOn(fuzzyCorpus([25, 25], 1)).scope).toBeDefined();
});

it('interpolates the cut between two lengths by their logarithms, and uses the nearest cut outside them', () => {
  const cuts = [
    { words: 4, score: -1 },
    { words: 64, score: 1 },
  ];
  expect([1, 4, 16, 64, 900].map((words) => cutAt(cuts, words))).toEqual([-1, -1, expect.closeTo(0), 1, 1]);
});
