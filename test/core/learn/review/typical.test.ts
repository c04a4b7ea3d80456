import { expect, it } from 'vitest';
import { matrixFrom, scaleTo } from '../../../../src/core/features/matrix.js';
import { typicalDoubts } from '../../../../src/core/learn/review/typical.js';

it('offers the central paper of each cluster before a lone paper that is more uncertain, and a stray paper last', () => {
  const papers = [
    { place: [0, 0, 1, 0], chances: [0.5, 0.5] },
    { place: [0, 0, 1, 0], chances: [0.5, 0.5], isStray: 1 },
    ...[-0.4, 0, 0.4].map((offset) => ({ place: [1, 0, 0, offset], chances: [0.6, 0.4] })),
    ...[-0.6, 0, 0.6].map((offset) => ({ place: [0, 1, 0, offset], chances: [0.3, 0.7] })),
  ];
  const places = matrixFrom(papers, 4, ({ place }) => scaleTo(Float32Array.from(place)));
  const sorted = {
    probabilities: matrixFrom(papers, 2, ({ chances }) => chances),
    isStray: Uint8Array.from(papers, ({ isStray = 0 }) => isStray),
  };
  const offered = typicalDoubts(places, sorted, [...papers.keys()], 8);
  expect([offered.slice(0, 2), offered.at(-1), new Set(offered).size]).toEqual([[3, 6], 1, 8]);
});
