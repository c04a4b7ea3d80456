import fc from 'fast-check';
import { expect, it } from 'vitest';
import { plainWords } from '../../../src/core/match/names.js';
import { comparisonKey, isCapitals } from '../../../src/core/segment/wording.js';
import { printedCharacters } from '../../../src/core/text/normalise.js';
import { splitWords } from '../../../src/core/text/words.js';
import { mixedText } from '../../support/texts.js';

it('gives the same results on its fast paths for plain text as on its general paths', () => {
  // A zero-width space or a pilcrow is dropped from the result, but forces the general path.
  const characters = Array.from({ length: 0x3100 }, (_, code) => `é${String.fromCharCode(code).repeat(32)}`);
  expect(characters.filter((input) => printedCharacters(input) !== printedCharacters(`${input}\u200b`))).toEqual([]);
  const isAlike = (input) => {
    const count = (pattern) => input.match(pattern)?.join('').length ?? 0;
    expect(isCapitals(input)).toBe(count(/\p{Lu}/gu) >= 2 && count(/\p{Lu}/gu) > 4 * count(/\p{Ll}/gu));
    expect([splitWords(input), plainWords(input), comparisonKey(input)]).toEqual(
      [splitWords, plainWords, comparisonKey].map((read) => read(`${input} ¶`)),
    );
  };
  fc.assert(fc.property(fc.oneof(mixedText, fc.string(), fc.stringMatching(/^[A-Z ]*[a-c–’]{0,4}[A-Z]*$/)), isAlike), {
    numRuns: 1000,
  });
});
