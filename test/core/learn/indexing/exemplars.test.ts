import { expect, it } from 'vitest';
import { blendWithExemplar } from '../../../../src/core/learn/indexing/exemplars.js';

it("moves probabilities part of the way to a corrected paper's subjects", () => {
  const moved = blendWithExemplar(
    { subjects: Int32Array.of(7, 8), probabilities: Float64Array.of(0.8, 0.4) },
    Int32Array.of(8, 9),
    0.5,
  );
  expect([...moved.subjects]).toEqual([7, 8, 9]);
  expect([...moved.probabilities]).toEqual([0.42, 0.685, 0.475].map((value) => expect.closeTo(value, 6)));
});
