import { expect, it } from 'vitest';
import { jointLogLikelihoods, multinomialNb } from '../../../../src/core/learn/learners/multinomial-nb.js';
import { CONTEXT, makeExamples, TABLE_12 } from '../../../support/examples.js';

const { examples, vectorizeTitle } = makeExamples(TABLE_12);
const model = multinomialNb.fit(examples, { type: 'multinomial-nb' }, CONTEXT);
const CS = (3 / 4) * (1 / 14) ** 2 * (3 / 7) ** 3;
const NON_CS = (1 / 4) * (2 / 9) ** 5;

it("gives the likelihoods of Zhou's Table 12, and so calls the test paper CS", () => {
  const vector = vectorizeTitle('Climate Business Data Data Data');
  expect([...jointLogLikelihoods(model, vector)].map(Math.exp)).toEqual([
    expect.closeTo(CS, 8),
    expect.closeTo(NON_CS, 8),
  ]);
  expect([...multinomialNb.scorer(model)(vector)]).toEqual([
    expect.closeTo(Math.log(CS / NON_CS), 5),
    expect.closeTo(Math.log(NON_CS / CS), 5),
  ]);
});

it('keeps finite log-odds for a paper whose likelihoods underflow', () => {
  const [cs] = multinomialNb.scorer(model)(vectorizeTitle('data '.repeat(100_000)));
  expect(cs / (Math.log(3) + 100_000 * Math.log(3 / 7 / (2 / 9)))).toBeCloseTo(1, 5);
});
