import { expect, it } from 'vitest';
import { parseRecipe, recipeForLabels } from '../../../../src/core/learn/scoring/recipe.js';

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

it('lets auto choose a subject index by the number of labels, each time anew, and refuses features that an index ignores', () => {
  const index = recipeForLabels(parseRecipe('auto'), 501);
  expect(
    [index, recipeForLabels(index, 500), recipeForLabels(parseRecipe('logistic'), 501)].map(
      ({ learner }) => learner.type,
    ),
  ).toEqual(['subject-index', 'svm', 'logistic']);
  expect(() => parseRecipe({ features: { wordForms: 'lemmas' }, learner: { type: 'subject-index' } })).toThrow(
    /subject index takes/,
  );
});
