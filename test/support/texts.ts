import fc from 'fast-check';

const PIECES = [
  'a',
  'B',
  'the',
  'Graphs',
  '7',
  ' ',
  ' ',
  '-',
  "'",
  '.',
  'é',
  'e\u0301',
  'İ',
  'Σ',
  '漢',
  '𝐀',
  '\\"o',
  '$',
  '_',
  '\n',
  '\0',
  'Characterisation',
  'a1b2c3d4e5f6g7h',
];

/** Generates texts that mix ASCII words with accents, other scripts, TeX and control characters. */
export const mixedText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 60, size: 'max' }),
  fc.string({ unit: 'grapheme' }),
);
