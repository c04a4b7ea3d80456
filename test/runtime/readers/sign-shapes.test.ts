import { expect, it } from 'vitest';
import { largeSign, smallSign } from '../../../src/runtime/readers/sign-shapes.js';

/** From a glyph's advance and bounding box in the metrics of Computer Modern, in thousandths of an em. */
const measureInk = ([advance, left, bottom, right, top]) => ({
  width: (right - left) / 1000,
  height: (top - bottom) / 1000,
  lean: (left - (advance - right)) / 1000,
});

it.each([
  ['(', [458, 153, -1159, 413, 40]],
  [')', [736, 35, -2359, 527, 40]],
  ['[', [417, 203, -1159, 394, 40]],
  ['{', [583, 113, -1159, 469, 40]],
  ['∑', [1444, 56, -1400, 1387, 0]],
  ['∏', [944, 56, -1000, 887, 0]],
  ['∫', [556, 56, -2222, 943, 0]],
  ['√', [1000, 111, -1760, 1020, 40]],
  [undefined, [333, 145, -621, 188, 21]],
])('tells the large sign %s by its shape', (sign, metrics) => {
  expect(largeSign(measureInk(metrics), 2)).toBe(sign);
});

it.each([
  ['−', [778, 83, 230, 694, 270]],
  ['′', [275, 29, 45, 262, 559]],
  ['⟨', [389, 110, -250, 333, 750]],
  ['⟩', [389, 56, -250, 278, 750]],
  [undefined, [778, 147, 9, 630, 491]],
])('tells the small sign %s by its shape', (sign, metrics) => {
  expect(smallSign(measureInk(metrics))).toBe(sign);
});
