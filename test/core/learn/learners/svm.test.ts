import { expect, it } from 'vitest';
import { svm } from '../../../../src/core/learn/learners/svm.js';
import { CONTEXT, makeExamples } from '../../../support/examples.js';

it('finds the SVM optimum that can be worked by hand', () => {
  // By symmetry the bias is 0 and the weights ±w, where w² + 2C (1 − w)² is least: w = 2C / (1 + 2C).
  const { examples, vectorizeTitle } = makeExamples([
    ['north', 'a'],
    ['south', 'b'],
  ]);
  const score = svm.scorer(svm.fit(examples, { cost: 1, balance: 0, ratioPower: 0, maxWeights: 9 }, CONTEXT));
  expect([score(vectorizeTitle('north'))[0], score(vectorizeTitle('south'))[0]]).toEqual([
    expect.closeTo(2 / 3, 1),
    expect.closeTo(-2 / 3, 1),
  ]);
});

it('lets a rare label outweigh a common one when the labels are balanced', () => {
  const { examples, vectorizeTitle } = makeExamples([
    ['north', 'a'],
    ...Array(3).fill(['north', 'b']),
    ...Array(16).fill(['south', 'b']),
  ]);
  const sign = (balance) =>
    Math.sign(
      svm.scorer(svm.fit(examples, { cost: 1, balance, ratioPower: 0, maxWeights: 9 }, CONTEXT))(
        vectorizeTitle('north'),
      )[0],
    );
  expect([sign(0), sign(1)]).toEqual([-1, 1]);
});
