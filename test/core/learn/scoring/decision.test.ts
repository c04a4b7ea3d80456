import { expect, it } from 'vitest';
import { decide } from '../../../../src/core/learn/scoring/decision.js';

it('gives the labels over the threshold, or else the best one if it is likely enough', () => {
  const probabilities = Float64Array.of(0.35, 0.1, 0.6);
  expect(decide(probabilities, 0.3)).toMatchObject({ labels: [2, 0], decidedBy: 'threshold' });
  expect(decide(probabilities, [0.4, 0.05, 0.7])).toMatchObject({ labels: [2, 1], decidedBy: 'best-label' });
  expect(decide(probabilities, 0.7, 0.6).labels).toEqual([2]);
  expect(decide(probabilities, 0.7, 0.65).labels).toEqual([]);
});
