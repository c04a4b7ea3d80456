import { expect, it } from 'vitest';
import { asFraction, asScript } from '../../../src/core/text/scripts.js';

it.each([
  ['9', 'sup', '⁹'],
  ['−1', 'sup', '⁻¹'],
  ['max', 'sub', 'ₘₐₓ'],
  ['0.5', 'sup', '^{0.5}'],
  ['B', 'sub', '_{B}'],
  ['a,b', 'sup', 'ᵃ,ᵇ'],
  ['**', 'sup', '**'],
  ['th', 'sup', 'th'],
])('writes %s as a %s script', (text, position, written) => expect(asScript(text, position)).toBe(written));

it.each([
  ['1', '10', '1/10'],
  ['−a', 'b²', '−a/b²'],
  ['a + b', 'c', '(a + b)/c'],
  ['a', '2c', 'a/(2c)'],
  ['(a + b)', '(c − d)', '(a + b)/(c − d)'],
  ['1', '(a)(b)', '1/((a)(b))'],
])('writes %s over %s', (above, below, written) => expect(asFraction(above, below)).toBe(written));
