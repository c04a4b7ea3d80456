import { expect, it } from 'vitest';
import { readHocr } from '../../../src/runtime/readers/hocr.js';

/** Writes hOCR for lines of `[words, Tesseract's confidence in them]`. */
const writeHocr = (lines) =>
  lines
    .map(([text, sure], i) => {
      const words = text.split(' ').map((word) => `<span class="ocrx_word" title="x_wconf ${sure}">${word}</span>`);
      return `<span class="ocr_line" title="bbox 0 ${30 * i} 400 ${30 * i + 12}; x_size 12">${words.join(' ')}</span>`;
    })
    .join('');
const GUESSED = ['12 Ba Weak ETE', 31];
const READ = ['Counting trees in town', 95];

it('ends a run at a narrow gap between cells and a line at a wide one, each in its true place', () => {
  const word = (text, left, right) =>
    `<span class="ocrx_word" title="bbox ${left} 0 ${right} 24; x_wconf 95">${text}</span>`;
  const words = [word('Oak', 20, 60), word('trees', 68, 130), word('7', 146, 160), word('12', 400, 430)];
  const { lines } = readHocr(
    `<span class="ocr_line" title="bbox 20 0 430 24; x_size 24">${words.join(' ')}</span>`,
    1,
    2,
  );
  expect(lines).toMatchObject([
    {
      text: 'Oak trees 7',
      baseline: 12,
      runs: [
        { text: 'Oak trees ', left: 10, right: 65 },
        { text: '7', left: 73, right: 80 },
      ],
    },
    { text: '12', baseline: 12, runs: [{ left: 200, right: 215 }] },
  ]);
});

it('leaves out the spaces between Chinese words, and keeps those of English and Korean', () => {
  const { lines } = readHocr(writeHocr([['机器 翻译 ， 方法 BLEU score 기계 번역', 95]]), 1, 1);
  expect(lines[0].text).toBe('机器翻译，方法 BLEU score 기계 번역');
});

it.each([
  ['nothing of a page in another script', [GUESSED, GUESSED, GUESSED, ['2019', 90]], [], true],
  ['the English of a page that is half in another script', [GUESSED, READ, GUESSED, READ], [READ[0], READ[0]], true],
  [
    'all of a clear page with one blurred line',
    [GUESSED, ...Array(8).fill(READ)],
    [GUESSED[0], ...Array(8).fill(READ[0])],
    false,
  ],
])('keeps %s', (_, lines, kept, hasGuesses) => {
  const read = readHocr(writeHocr(lines), 1, 1);
  expect([read.lines.map(({ text }) => text), read.hasGuesses]).toEqual([kept, hasGuesses]);
});
