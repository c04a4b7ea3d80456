import fc from 'fast-check';
import { expect, it } from 'vitest';
import { commonest, letterCount } from '../../../../src/core/segment/layout/line.js';
import { mixedText } from '../../../support/texts.js';

const tally = (items) => items.reduce((counts, item) => counts.set(item, (counts.get(item) ?? 0) + 1), new Map());

it('counts letters and finds the commonest value as the plain code does', () => {
  fc.assert(fc.property(mixedText, (input) => letterCount(input) === input.replace(/\P{L}/gu, '').length));
  fc.assert(
    fc.property(fc.array(fc.nat(4), { minLength: 1 }), (values) => {
      const counts = tally(values);
      expect(
        counts.get(
          commonest(
            values,
            (value) => value,
            () => 1,
          ),
        ),
      ).toBe(Math.max(...counts.values()));
    }),
  );
});
