import { expect, it } from 'vitest';
import { bernoulliLogLikelihoods, bernoulliNb } from '../../../../src/core/learn/learners/bernoulli-nb.js';
import { mlKnn } from '../../../../src/core/learn/learners/ml-knn.js';
import { svm } from '../../../../src/core/learn/learners/svm.js';
import { backOff } from '../../../../src/core/learn/scoring/back-off.js';
import { CONTEXT, examplesOf, TABLE_12 } from '../../../support/examples.js';

it("calls the paper of Zhou's Table 12 non-CS under Bernoulli Naive Bayes", () => {
  const { examples, vectorOf } = examplesOf(TABLE_12);
  const likelihoods = bernoulliLogLikelihoods(bernoulliNb.fit(examples), vectorOf('Climate Business Data Data Data'));
  expect([...likelihoods].map(Math.exp)).toEqual([expect.closeTo(0.0052, 4), expect.closeTo(0.0219, 4)]);
});

it('finds the SVM optimum that can be worked by hand', () => {
  // By symmetry the bias is 0 and the weights ±w, where w² + 2C (1 − w)² is least: w = 2C / (1 + 2C).
  const { examples, vectorOf } = examplesOf([
    ['north', 'a'],
    ['south', 'b'],
  ]);
  const score = svm.scorer(svm.fit(examples, { cost: 1, balance: 0, ratioPower: 0, maxWeights: 9 }, CONTEXT));
  expect([score(vectorOf('north'))[0], score(vectorOf('south'))[0]]).toEqual([
    expect.closeTo(2 / 3, 1),
    expect.closeTo(-2 / 3, 1),
  ]);
});

it('gives a rare label its due when it is balanced', () => {
  const { examples, vectorOf } = examplesOf([
    ['north', 'a'],
    ...Array(3).fill(['north', 'b']),
    ...Array(16).fill(['south', 'b']),
  ]);
  const sign = (balance) =>
    Math.sign(
      svm.scorer(svm.fit(examples, { cost: 1, balance, ratioPower: 0, maxWeights: 9 }, CONTEXT))(vectorOf('north'))[0],
    );
  expect([sign(0), sign(1)]).toEqual([-1, 1]);
});

it('gives the odds of equation 4.5 under ML-kNN', () => {
  // Each paper's one neighbour has its own label. The prior odds are 3/3, and the likelihoods 3/4 and 1/4.
  const { examples, vectorOf } = examplesOf([
    ['red fox', 'a'],
    ['red hen', 'a'],
    ['blue sea', 'b'],
    ['blue sky', 'b'],
  ]);
  const scores = mlKnn.scorer(mlKnn.fit(examples, { neighbours: 1 }, CONTEXT))(vectorOf('fox'));
  expect([...scores].map(Math.exp)).toEqual([expect.closeTo(3), expect.closeTo(1 / 3)]);
});

it.each([
  [
    'the first stage that is sure',
    [
      [0.9, 0.85, 0.1],
      [0.1, 0.1, 0.99],
    ],
    [0, 1],
    'title',
  ],
  ['a later stage, past one that is skipped', [[0.7, 0.1, 0.1], null, [0.1, 0.1, 0.65]], [2], 'introduction'],
  [
    'all labels over a half in any stage',
    [
      [0.7, 0.1, 0.1],
      [0.1, 0.75, 0.1],
    ],
    [1, 0],
    'max-probability',
  ],
  [
    'the likeliest label of any stage',
    [
      [0.3, 0.1, 0.1],
      [0.1, 0.1, 0.4],
      [0.2, 0.2, 0.2],
      [0.2, 0.2, 0.2],
    ],
    [2],
    'max-probability',
  ],
])('backs off to %s', (_, stages, labels, decidedBy) => {
  expect(
    backOff((stage) => (stages[stage] ? Float64Array.from(stages[stage]) : null), [0.8, 0.8, 0.6, 0.6]),
  ).toMatchObject({ labels, decidedBy });
});
