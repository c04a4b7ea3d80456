// Each tuned path against the plain code that defines it.

import fc from 'fast-check';
import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import { expect, it } from 'vitest';
import { BREAK, BREAK_NUMBER, createWordReader, featureWords } from '../../../src/core/features/ngrams.js';
import { createSharedReader } from '../../../src/core/features/shared-words.js';
import { countBigrams, countUnigrams } from '../../../src/core/features/term-counts.js';
import { createVectorizer, wordNumbers } from '../../../src/core/features/vectorizer.js';
import { buildVocabulary, spellTerm } from '../../../src/core/features/vocabulary.js';
import { weigh } from '../../../src/core/features/weighting.js';
import { WordLists } from '../../../src/core/features/word-lists.js';
import { network } from '../../../src/core/learn/learners/network.js';
import { parseRecipe } from '../../../src/core/learn/scoring/recipe.js';
import { plainWords } from '../../../src/core/match/names.js';
import { commonest, letterCount } from '../../../src/core/segment/layout/line.js';
import { bare, isCapitals } from '../../../src/core/segment/wording.js';
import { hashOf } from '../../../src/core/text/hash.js';
import { printedCharacters } from '../../../src/core/text/normalise.js';
import { stem } from '../../../src/core/text/stems.js';
import { WordScanner } from '../../../src/core/text/word-scanner.js';
import { wordsOf } from '../../../src/core/text/words.js';
import { paperOf } from '../../support/papers.js';

const featuresOf = (features) => parseRecipe({ features, learner: { type: 'svm' } }).features;
const pieces = [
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
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60, size: 'max' }),
  fc.string({ unit: 'grapheme' }),
);
const corpus = fc.array(fc.array(fc.constantFrom('ant', 'bee', 'cat', 'dog', 'elk'), { maxLength: 12 }), {
  minLength: 1,
});

function listsOf(papers, features) {
  const lists = new WordLists(features);
  for (const words of papers) lists.add(paperOf({ abstract: words.join(' ') }));
  return lists;
}
const gramsOf = (words) => [...words, ...words.slice(1).map((word, i) => `${words[i]} ${word}`)];
const tally = (items) => items.reduce((counts, item) => counts.set(item, (counts.get(item) ?? 0) + 1), new Map());

it.each([
  { wordForms: 'as-written', removeStopWords: false },
  { wordForms: 'stems', titleRepeats: 1 },
])('scans the words of the plain tokeniser with %j', (given) => {
  const features = featuresOf(given);
  const spellings = [];
  const read = createWordReader(features, (word) => spellings.push(word) - 1);
  fc.assert(
    fc.property(text, text, (title, abstract) => {
      const paper = paperOf({ title, abstract });
      expect([...read(paper)].map((number) => (number === BREAK_NUMBER ? BREAK : spellings[number]))).toEqual(
        featureWords(paper, features),
      );
    }),
    { numRuns: 1000 },
  );
});

it('scans a long text of more words than its table holds, wherever the kernel must stop', () => {
  const words = Array.from({ length: 140_000 }, (_, i) => (i * 7919).toString(36) + (i % 5000 === 0 ? 'é' : ''));
  const text = `${words.join(' ')} ${words.join('-')} ${'a '.repeat(20_000)}${words.join(' ')}`;
  const scanner = new WordScanner(hashOf);
  scanner.scan(text);
  expect(scanner.take().join()).toBe(
    wordsOf(text)
      .map((word) => hashOf(word))
      .join(),
  );
});

it("gives the stems of natural's Porter stemmer", () => {
  const parts =
    `a b c e i l o p s t u w x y z é 7 yy ss ll hop rel gener s ies sses eed ed ing at bl iz ational tional enci anci
    izer abli bli alli entli eli ousli ization ation ator alism iveness fulness ousness aliti iviti biliti logi icate ative
    alize iciti ical ful ness al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize`.split(
      /\s+/,
    );
  const unit = fc.oneof(fc.constantFrom(...parts.slice(0, 30)), fc.constantFrom(...parts));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 5 }), (word) => stem(word) === porter.stem(word)),
    { numRuns: 30_000 },
  );
});

it('counts the papers of each term as a Map would, in however many passes', () => {
  fc.assert(
    fc.property(corpus, fc.integer({ min: 1, max: 50 }), (papers, passBigrams) => {
      const lists = listsOf(papers, featuresOf({}));
      const counts = new Map();
      const visit = (first, second, count) =>
        counts.set(`${lists.spellings[first]} ${lists.spellings[second] ?? ''}`.trim(), count);
      countUnigrams(lists, [...papers.keys()], visit);
      countBigrams(lists, [...papers.keys()], visit, passBigrams);
      expect(counts).toEqual(tally(papers.flatMap((words) => [...new Set(gramsOf(words))])));
    }),
  );
});

it('counts the bigrams that cross from one stretch of a long text into the next', () => {
  const [first, second] = [Int32Array.of(0, 1, 0), Int32Array.of(1, 0, -1)];
  const count = createVectorizer({ words: ['a', 'b'], first, second, idf: new Float32Array(3) }, 'term-frequency');
  const words = Int32Array.from({ length: 10_000 }, (_, at) => at % 2);
  for (const _ of [1, 2])
    expect(count(words)).toEqual({ terms: Int32Array.of(2, 0, 1), values: Float32Array.of(5000, 5000, 4999) });
});

it('keeps the commonest terms, and counts them in a paper as a Map would', () => {
  fc.assert(
    fc.property(corpus, fc.integer({ min: 1, max: 12 }), (papers, maxTerms) => {
      const features = featuresOf({ ngrams: 'both', weighting: 'term-frequency', minPapers: 1, maxTerms });
      const vocabulary = buildVocabulary(listsOf(papers, features), [...papers.keys()], features);
      const kept = [...vocabulary.first.keys()].map((term) => spellTerm(vocabulary, term));
      const frequency = tally(papers.flatMap((words) => [...new Set(gramsOf(words))]));
      expect(kept.map((term) => frequency.get(term))).toEqual(
        [...frequency.values()].sort((a, b) => b - a).slice(0, maxTerms),
      );

      const read = createWordReader(features, wordNumbers(vocabulary));
      const { terms, values } = createVectorizer(
        vocabulary,
        features.weighting,
      )(read(paperOf({ abstract: papers[0].join(' ') })));
      expect(new Map([...terms].map((term, i) => [kept[term], values[i]]))).toEqual(
        tally(gramsOf(papers[0]).filter((term) => kept.includes(term))),
      );
    }),
  );
});

it('takes its short cuts through text only where they change nothing', () => {
  // A zero-width space is dropped, and sends a text the long way.
  const characters = Array.from({ length: 0x3100 }, (_, code) => `é${String.fromCharCode(code).repeat(32)}`);
  expect(characters.filter((given) => printedCharacters(given) !== printedCharacters(`${given}\u200b`))).toEqual([]);
  const isAlike = (given) => {
    const count = (pattern) => given.match(pattern)?.join('').length ?? 0;
    expect(isCapitals(given)).toBe(count(/\p{Lu}/gu) >= 2 && count(/\p{Lu}/gu) > 4 * count(/\p{Ll}/gu));
    expect([wordsOf(given), plainWords(given), bare(given)]).toEqual(
      [wordsOf, plainWords, bare].map((read) => read(`${given} ¶`)),
    );
  };
  fc.assert(fc.property(fc.oneof(text, fc.string(), fc.stringMatching(/^[A-Z ]*[a-c–’]{0,4}[A-Z]*$/)), isAlike), {
    numRuns: 1000,
  });
});

it('counts letters and finds the commonest value as the plain code does', () => {
  fc.assert(fc.property(text, (given) => letterCount(given) === given.replace(/\P{L}/gu, '').length));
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

it('gives each vocabulary its own numbers from one shared scan, whichever was loaded first', () => {
  const word = fc.constantFrom('graph', 'tree', 'root', 'leaf', 'the', 'Trees');
  const words = fc.uniqueArray(fc.constantFrom('graph', 'tree', 'root', 'leaf'));
  fc.assert(
    fc.property(fc.array(words, { maxLength: 3 }), fc.array(word), fc.nat(9), (vocabularies, text, titleRepeats) => {
      const [features, paper, scans] = [featuresOf({ titleRepeats }), paperOf({ title: text.join(' ') }), new Map()];
      const dictionaries = new Map();
      const readers = vocabularies.map((own) => {
        const read = createSharedReader(features, { words: own }, dictionaries);
        read(paper, new Map());
        return read;
      });
      expect(readers.map((read) => [...read(paper, scans)])).toEqual(
        vocabularies.map((own) => [...createWordReader(features, wordNumbers({ words: own }))(paper)]),
      );
      expect(scans.size).toBe(Math.min(1, readers.length));
    }),
  );
});

it('weighs by the square root of the IDF as worked by hand', () => {
  const vector = { terms: Int32Array.of(0, 1), values: Float32Array.of(1, 1) };
  weigh(vector, 'root-idf', Float32Array.of(9, 16));
  expect([...vector.values]).toEqual([expect.closeTo(0.6), expect.closeTo(0.8)]);
});
