import fc from 'fast-check';
import { expect, it } from 'vitest';
import { computeHiddenLayer, createHiddenLayer, network } from '../../../../src/core/learn/learners/network.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';

it("gives a network's score as the plain sums do", () => {
  const numbers = (length) => fc.array(fc.integer({ min: -9, max: 9 }), { minLength: length, maxLength: length });
  fc.assert(
    fc.property(
      numbers(6 * 4),
      numbers(4),
      numbers(4),
      fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7]),
      (inner, innerBias, outer, terms) => {
        const hidden = innerBias.map((bias, unit) =>
          terms.reduce((sum, term) => sum + (term + 1) * 0.5 * (inner[4 * term + unit] ?? 0), bias),
        );
        const plain = hidden.reduce((sum, value, unit) => sum + Math.max(0, value) * outer[unit], 1);
        const score = network.scorer({
          inner: Int8Array.from(inner),
          step: 0.5,
          innerBias,
          outer,
          outerBias: [1],
          mirrored: false,
        });
        expect(score({ terms, values: terms.map((term) => term + 1) })[0]).toBeCloseTo(plain);
      },
    ),
  );
});

const seeds = fc.integer({ min: 1, max: 1e9 });
const randomWeights = (length, random) => Int8Array.from({ length }, () => Math.floor(256 * random()) - 128);

it('gives the hidden layer of the plain loop, at any width and for any number of terms', () => {
  const counts = fc.constantFrom(0, 1, 7, 200, 4096, 9000);
  fc.assert(
    fc.property(seeds, fc.integer({ min: 1, max: 40 }), counts, (seed, quarter, count) => {
      const [random, units, known] = [seededRandom(seed), 4 * quarter, 50];
      const model = {
        inner: randomWeights(known * units, random),
        innerBias: Float32Array.from({ length: units }, random),
        step: 0.001,
      };
      // Some terms are past those that the network reads.
      const vector = {
        terms: Int32Array.from({ length: count }, () => Math.floor(1.2 * known * random())),
        values: Float32Array.from({ length: count }, () => random() / Math.sqrt(count)),
      };
      const wanted = [...computeHiddenLayer(model, vector)];
      expect([...createHiddenLayer(model)(vector)]).toEqual(wanted.map((sum) => expect.closeTo(sum, 4)));
    }),
  );
});
