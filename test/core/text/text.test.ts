import fc from 'fast-check';
import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import { expect, it } from 'vitest';
import { identifyLanguage } from '../../../src/core/text/language.js';
import { normalise } from '../../../src/core/text/normalise.js';
import { tokeniseSentences } from '../../../src/core/text/sentences.js';
import { stem } from '../../../src/core/text/stems.js';
import { tagSentence } from '../../../src/core/text/tags.js';
import { splitWords } from '../../../src/core/text/words.js';
import { GERMAN, PARSING } from '../../support/papers.js';

it('spells text one way whatever its Unicode form', () => {
  expect(normalise('\ufeff e\u0301\ufb03\u00adcient\u00a0\r\n\tＡ\u200b ')).toBe('éfficient A');
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.constantFrom('NFC', 'NFD', 'NFKC', 'NFKD'), (text, form) => {
      expect(normalise(text.normalize(form))).toBe(normalise(text));
    }),
  );
});

it('keeps accented words whole, and takes Chinese a character at a time', () => {
  expect(splitWords('Schrödinger’s 2 CATS, 变异')).toEqual(['schrodinger', 's', '2', 'cats', '变', '异']);
});

it("stems as Porter's paper does", () => {
  expect(['caresses', 'ponies', 'relational', 'hopping', 'constructor'].map(stem)).toEqual([
    'caress',
    'poni',
    'relat',
    'hop',
    'constructor',
  ]);
});

it('ends sentences at full stops and blank lines, but not at abbreviations or decimals', () => {
  const sentences = tokeniseSentences('Doe et al. use C++ on 3.5 GB. It works\n\nWell-known results');
  expect(sentences.map((tokens) => tokens.map(({ text }) => text).join(' '))).toEqual([
    'Doe et al . use C++ on 3.5 GB .',
    'It works',
    'Well-known results',
  ]);
});

it('tags the noun phrases of academic prose', () => {
  expect(tagSentence('We study an anomaly in two distributed systems'.split(' '))).toEqual([
    'PRP',
    'VB',
    'DT',
    'NN',
    'IN',
    'CD',
    'JJ',
    'NNS',
  ]);
});

it('names a language only when the text settles it', () => {
  expect([PARSING.abstract, GERMAN.abstract, 'Parsing', '1 2 3 4'].map(identifyLanguage)).toEqual([
    'en',
    'de',
    null,
    null,
  ]);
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
