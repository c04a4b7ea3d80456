import { expect, it } from 'vitest';
import { backOff } from '../../../../src/core/learn/scoring/back-off.js';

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
