import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  createCrfLabeller,
  crfProbabilities,
  fitCrf,
  forwardBackward,
  labelByCrf,
} from '../../../../src/core/learn/learners/crf.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';

const seeds = fc.integer({ min: 1, max: 1e9 });
const randomWeights = (length, random) => Int8Array.from({ length }, () => Math.floor(256 * random()) - 128);

it('gives the labels of the plain CRF, also for more labels, features or items than the kernel holds', () => {
  const shapes = fc.record({
    labels: fc.integer({ min: 1, max: 34 }),
    width: fc.integer({ min: 1, max: 66 }),
    length: fc.oneof({ arbitrary: fc.integer({ min: 1, max: 60 }), weight: 20 }, fc.constant(8200)),
  });
  fc.assert(
    fc.property(seeds, shapes, (seed, { labels, width, length }) => {
      const random = seededRandom(seed);
      const crf = {
        labels,
        weights: randomWeights(100 * labels, random),
        transitions: Float32Array.from({ length: labels ** 2 }, () => 20 * random() - 10),
      };
      const features = { numbers: Int32Array.from({ length: length * width }, () => 100 * random()), width };
      const wanted = labelByCrf(crf, features);
      expect(createCrfLabeller(crf)(features)).toEqual(wanted);
    }),
  );
});

it('gives the same marginals as a sum over every path', () => {
  const [scores, links] = [Float32Array.of(1, 0, -1, 2, 0.5, 0), Float64Array.of(2, 1, 0.5, 3)];
  const paths = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [n >> 2, (n >> 1) & 1, n & 1]);
  const weight = ([a, b, c]) =>
    Math.exp(scores[a] + scores[2 + b] + scores[4 + c]) * links[2 * a + b] * links[2 * b + c];
  const share = (count) =>
    paths.reduce((sum, path) => sum + count(path) * weight(path), 0) /
    paths.reduce((sum, path) => sum + weight(path), 0);
  const pairs = new Float64Array(4);
  const marginals = forwardBackward(scores, 2, links, pairs);
  for (const item of [0, 1, 2])
    expect(marginals[2 * item + 1]).toBeCloseTo(
      share((path) => path[item]),
      9,
    );
  expect(pairs[1]).toBeCloseTo(
    share(([a, b, c]) => Number(a < b) + Number(b < c)),
    9,
  );
});

it('teaches a CRF the one label that all partial labels of a word allow', () => {
  const example = (allowed) => ({ numbers: Int32Array.of(0), width: 1, allowed: Uint32Array.of(allowed) });
  const crf = fitCrf(
    Array(200)
      .fill([example(0b011), example(0b110)])
      .flat(),
    { features: 1, labels: 3, passes: 5 },
  );
  expect(crfProbabilities(crf, example(0))[1]).toBeGreaterThan(0.8);
});
