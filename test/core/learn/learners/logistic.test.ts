import { expect, it } from 'vitest';
import { logistic } from '../../../../src/core/learn/learners/logistic.js';
import { CONTEXT, makeExamples } from '../../../support/examples.js';

const fit = (examples, options) =>
  logistic.fit(examples, { type: 'logistic', cost: 1, maxWeights: 100, ...options }, CONTEXT);

it('finds the optimum that can be worked by hand', () => {
  // By symmetry the bias is 0 and the weights ±w, where w = 1 / (1 + e^w), so w = 0.4011.
  const { examples, vectorizeTitle } = makeExamples([
    ['north', 'a'],
    ['south', 'b'],
  ]);
  const score = logistic.scorer(fit(examples));
  expect([...score(vectorizeTitle('north'))]).toEqual([expect.closeTo(0.4011, 2), expect.closeTo(-0.4011, 2)]);
  expect(score(vectorizeTitle('south'))[0]).toBeCloseTo(-0.4011, 2);
});

it('approaches the odds in the data as the penalty fades', () => {
  const rows = Array.from({ length: 400 }, (_, i) => [
    i % 2 ? 'north' : 'south',
    i % 2 && i % 8 !== 1 ? 'a' : i % 10 === 0 ? 'a' : 'b',
  ]);
  const { examples, vectorizeTitle } = makeExamples(rows);
  const score = logistic.scorer(fit(examples));
  expect(Math.abs(score(vectorizeTitle('north'))[0] - Math.log(3))).toBeLessThan(0.1);
  expect(Math.abs(score(vectorizeTitle('south'))[0] - Math.log(1 / 4))).toBeLessThan(0.1);
});

it('learns each label on its own, so that a paper may have two', () => {
  const { examples, vectorizeTitle } = makeExamples([
    ['red', 'a'],
    ['blue', 'b'],
    ['green', 'c'],
    ['red blue', 'a', 'b'],
  ]);
  const scores = logistic.scorer(fit(examples, { cost: 10 }))(vectorizeTitle('blue red'));
  expect([...scores].map(Math.sign)).toEqual([1, 1, -1]);
  expect(fit(examples, { maxWeights: 3 }).weights.values).toHaveLength(3);
});
