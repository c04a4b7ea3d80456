import { expect, it } from 'vitest';
import { mlKnn } from '../../../../src/core/learn/learners/ml-knn.js';
import { CONTEXT, makeExamples } from '../../../support/examples.js';

it('gives the odds of equation 4.5 under ML-kNN', () => {
  // Each paper's one neighbour has its own label. The prior odds are 3/3, and the likelihoods 3/4 and 1/4.
  const { examples, vectorizeTitle } = makeExamples([
    ['red fox', 'a'],
    ['red hen', 'a'],
    ['blue sea', 'b'],
    ['blue sky', 'b'],
  ]);
  const scores = mlKnn.scorer(mlKnn.fit(examples, { neighbours: 1 }, CONTEXT))(vectorizeTitle('fox'));
  expect([...scores].map(Math.exp)).toEqual([expect.closeTo(3), expect.closeTo(1 / 3)]);
});
