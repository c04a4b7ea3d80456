import { expect, it } from 'vitest';
import { bernoulliLogLikelihoods, bernoulliNb } from '../../../../src/core/learn/learners/bernoulli-nb.js';
import { makeExamples, TABLE_12 } from '../../../support/examples.js';

it("calls the paper of Zhou's Table 12 non-CS under Bernoulli Naive Bayes", () => {
  const { examples, vectorizeTitle } = makeExamples(TABLE_12);
  const likelihoods = bernoulliLogLikelihoods(
    bernoulliNb.fit(examples),
    vectorizeTitle('Climate Business Data Data Data'),
  );
  expect([...likelihoods].map(Math.exp)).toEqual([expect.closeTo(0.0052, 4), expect.closeTo(0.0219, 4)]);
});
