import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dot, matrixFrom } from '../../../src/core/features/matrix.js';
import { seededRandom } from '../../../src/core/metrics/random.js';
import { createRowSum, quantiseRows } from '../../../src/core/vectors/rows.js';
import { createSplitter } from '../../../src/core/vectors/subwords.js';
import { WordCache } from '../../../src/core/vectors/word-cache.js';
import { WordVectors } from '../../../src/core/vectors/word-vectors.js';
import { packagePath } from '../../../src/runtime/package-files.js';
import { WORD_VECTORS } from '../../../src/runtime/readers/learned-parts.js';
import { statedDigest } from '../../../src/runtime/store/model-file.js';
import { makePaper } from '../../support/papers.js';

describe('splitting into subwords', () => {
  const scores = { '▁': -2, '▁a': -3, a: -2.5, b: -2.25, ab: -4, '▁ab': -7.5, ba: -6, bab: -5.125, 酶: -9 };
  const spellings = Object.keys(scores);
  const split = createSplitter({
    spellings: new TextEncoder().encode(spellings.join('\n')),
    logProbabilities: Float32Array.from(Object.values(scores)),
  });
  const bestScore = (text) =>
    text
      ? Math.max(
          ...spellings.flatMap((it) => (text.startsWith(it) ? scores[it] + bestScore(text.slice(it.length)) : [])),
        )
      : 0;

  it('finds a split that is as likely as any', () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[ab]{1,6}( [ab]{1,4})?$/), (text) => {
        const { subwords, logProbability } = split(text);
        const marked = `▁${text.replace(' ', '▁')}`;
        expect(Array.from(subwords, (it) => spellings[it]).join('')).toBe(marked);
        expect(logProbability).toBe(bestScore(marked));
      }),
    );
  });

  it('reads letters alone, in lower case, and passes over those that it lacks', () => {
    expect(Array.from(split('A, 12 酶ж').subwords, (it) => spellings[it])).toEqual(['▁a', '▁', '酶']);
  });
});

it('caches the numbers of a word, and still gives the right ones when the cache is full', () => {
  let asked = 0;
  const cache = new WordCache((word) => {
    asked++;
    return [Number.parseInt(word, 36)];
  });
  const lookUp = (word) => cache.entries[cache.find(`-${word}-`, 1, word.length + 1) + 1];
  expect([lookUp('z'), lookUp('zz'), lookUp('z'), asked]).toEqual([35, 1295, 35, 2]);
  const numbers = Array.from({ length: 300_000 }, (_, at) => at);
  expect(numbers.filter((number) => lookUp(number.toString(36)) !== number)).toEqual([]);
});

it('adds up quantised rows nearly as it would the exact ones', () => {
  const rows = [
    [1, -2, 3, 0.5],
    [0, 0, 0, 0],
    [100, 200, -50, 25],
  ];
  const sum = createRowSum(
    quantiseRows(
      matrixFrom(rows, 4, (row) => row),
      0.02,
    ),
    2,
  );
  const found = sum({ terms: Int32Array.of(2, 1, 0), values: Float32Array.of(0.01, 5, 2) });
  expect([...found]).toEqual([3, -2, 5.5, 1.25].map((value) => expect.closeTo(value, 1)));
});

describe('the shipped table', () => {
  const embed = (title, language = 'en') => WORD_VECTORS.embedPaper(makePaper({ title }), language);

  it('is the one that stored models name', () => {
    expect(
      ['terms', 'subwords'].map((half) => statedDigest(packagePath(`models/parts/vectors-1-${half}.sqlite`))),
    ).toEqual([
      'sha256:c2eb08dd22055fb8d10818c30986eb7a6b6c8f7fd641779c4de42e0cfc4d5e0b',
      'sha256:570f83eb4ffbe489cbfb9102493128a26f0f1abb1389a7afb91c258bd570c25f',
    ]);
  });

  it.each([
    ['en', 'Tumours and their chemotherapy'],
    ['de', 'Behandlung von Krebs'],
    ['ru', 'Лечение рака'],
    ['zh', '癌症的治疗'],
  ])('puts a title in %s nearer to its subject than to others', (language, title) => {
    const cosines = ['Oncology', 'Astronomy', 'Contract law', 'Databases'].map((name) =>
      dot(embed(title, language), embed(name)),
    );
    expect(cosines[0]).toBeGreaterThan(Math.max(...cosines.slice(1)) + 0.1);
  });

  it.each([
    ['de', 0x61, 26],
    ['ru', 0x430, 32],
    ['zh', 0x4e00, 20_000],
  ])('gives random letters no vector, though they are taken for %s', (language, first, letters) => {
    const random = seededRandom(1);
    const text = Array.from({ length: 300 }, (_, at) =>
      at % 7 ? String.fromCharCode(first + random() * letters) : ' ',
    );
    expect(embed(text.join(''), language)).toBeUndefined();
  });

  it('loads only the half that a text needs', () => {
    const table = new WordVectors({ terms: () => WORD_VECTORS.terms, subwords: () => expect.unreachable() });
    expect(table.embedPaper(makePaper({ title: 'Galaxies' }), 'en')).toHaveLength(256);
    expect(table.embedPaper(makePaper({ title: 'Galaksi nyingi' }), 'sw')).toBeUndefined();
  });
});
