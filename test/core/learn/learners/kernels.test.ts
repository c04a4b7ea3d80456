import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createCrfLabeller, labelByCrf } from '../../../../src/core/learn/learners/crf.js';
import { createHiddenLayer, hiddenLayerOf } from '../../../../src/core/learn/learners/network.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';

const seeds = fc.integer({ min: 1, max: 1e9 });
const weightsOf = (length, random) => Int8Array.from({ length }, () => Math.floor(256 * random()) - 128);

it('gives the hidden layer of the plain loop, at any width and for any number of terms', () => {
  const counts = fc.constantFrom(0, 1, 7, 200, 4096, 9000);
  fc.assert(
    fc.property(seeds, fc.integer({ min: 1, max: 40 }), counts, (seed, quarter, count) => {
      const [random, units, known] = [seededRandom(seed), 4 * quarter, 50];
      const model = {
        inner: weightsOf(known * units, random),
        innerBias: Float32Array.from({ length: units }, random),
        step: 0.001,
      };
      // Some terms are past those that the network reads.
      const vector = {
        terms: Int32Array.from({ length: count }, () => Math.floor(1.2 * known * random())),
        values: Float32Array.from({ length: count }, () => random() / Math.sqrt(count)),
      };
      const wanted = [...hiddenLayerOf(model, vector)];
      expect([...createHiddenLayer(model)(vector)]).toEqual(wanted.map((sum) => expect.closeTo(sum, 4)));
    }),
  );
});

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
        weights: weightsOf(100 * labels, random),
        transitions: Float32Array.from({ length: labels ** 2 }, () => 20 * random() - 10),
      };
      const features = { numbers: Int32Array.from({ length: length * width }, () => 100 * random()), width };
      const wanted = labelByCrf(crf, features);
      expect(createCrfLabeller(crf)(features)).toEqual(wanted);
    }),
  );
});
