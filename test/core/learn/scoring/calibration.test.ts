import { expect, it } from 'vitest';
import { sigmoid } from '../../../../src/core/learn/learners/learner.js';
import { fitCalibration } from '../../../../src/core/learn/scoring/calibration.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';

it('recovers the slope and intercept of the sigmoid from which the labels were drawn', () => {
  const random = seededRandom(3);
  const heldOut = Array.from({ length: 20_000 }, () => {
    const score = 20 * random() - 10;
    return { scores: Float64Array.of(score), labels: random() < sigmoid(0.3 * score - 1) ? [0] : [] };
  });
  expect(fitCalibration(heldOut)).toEqual([{ slope: expect.closeTo(0.3, 1), intercept: expect.closeTo(-1, 1) }]);
});
