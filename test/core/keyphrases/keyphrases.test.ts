import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withPhrases } from '../../../src/core/analyze/phrases.js';
import { findDefinitions } from '../../../src/core/keyphrases/acronyms.js';
import { readDocument } from '../../../src/core/keyphrases/document.js';
import { extractKeyphrases, KEYPHRASE_METHODS } from '../../../src/core/keyphrases/extract.js';
import { buildGraph, scoreWords } from '../../../src/core/keyphrases/graph.js';
import { chooseSubtopics } from '../../../src/core/keyphrases/subtopics.js';
import { unheadedSection } from '../../../src/core/paper/paper.js';
import { tokeniseSentences } from '../../../src/core/text/sentences.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';
import { makePaper, PARSING } from '../../support/papers.js';

const extractPhrases = (abstract, method = 'singlerank') =>
  extractKeyphrases(makePaper({ abstract }), method, 10, LEARNED_PARTS.ranker).keyphrases;

it('solves equation 5.1 for a hub with two leaves', () => {
  // hub = 0.15 + 0.85 (a + b), a = 0.15 + 0.85 × 2/3 hub, b = 0.15 + 0.85 × 1/3 hub
  const graph = buildGraph(readDocument(makePaper({ abstract: 'tree forest. tree forest. tree garden. river' })));
  expect(Object.fromEntries(scoreWords(graph))).toEqual({
    tree: expect.closeTo(1.4595, 3),
    forest: expect.closeTo(0.977, 3),
    garden: expect.closeTo(0.5635, 3),
    river: expect.closeTo(0.15),
  });
});

it("scores the longest run of nouns and adjectives by the sum of its words, as in the thesis's example", () => {
  // The scores of a connected graph add up to its number of words.
  expect(extractPhrases('We focus on statistical machine translation method.')).toEqual([
    { phrase: 'statistical machine translation method', score: expect.closeTo(4, 4) },
  ]);
});

it('joins only the best words under TextRank', () => {
  const nouns =
    'river garden forest island valley desert ocean mountain village harbor meadow canyon prairie lagoon glacier jungle tundra swamp plateau volcano cavern'.split(
      ' ',
    );
  const text = `${nouns.map((noun, i) => `${noun} ${nouns[(i + 1) % nouns.length]} ${noun}.`).join(' ')} river river pebble.`;
  const all = (method) =>
    extractKeyphrases(makePaper({ abstract: text }), method, 100)
      .keyphrases.map(({ phrase }) => phrase)
      .join();
  expect(all('singlerank')).toContain('pebble');
  expect(all('textrank')).not.toContain('pebble');
});

it.each([
  ['We use Statistical Machine Translation (SMT) here', [{ acronym: 'SMT', start: 2, end: 5 }]],
  ['a part-of-speech (POS) tagger', [{ acronym: 'POS', start: 1, end: 2 }]],
  ['the Association for Computational Linguistics (ACL)', [{ acronym: 'ACL', start: 1, end: 5 }]],
  ['hidden Markov models (HMMs)', [{ acronym: 'HMM', start: 0, end: 3 }]],
  ['a fast method (SMT)', []],
])('finds the acronyms of "%s"', (text, definitions) => {
  expect(findDefinitions(tokeniseSentences(text)[0])).toEqual(definitions);
});

it('counts an acronym as its definition', () => {
  expect(extractPhrases('We like machine translation (MT). MT is hard.').map(({ phrase }) => phrase)).toEqual([
    'machine translation',
  ]);
});

const row = (phrase, title, abstract, introduction, conclusion) => ({
  phrase,
  keys: phrase.split(' '),
  occurrences: Object.entries({ title, abstract, introduction, conclusion }).flatMap(([part, count]) =>
    Array(count).fill(part),
  ),
});

it("leaves one subtopic of Nguyen's Table 5.1", () => {
  const table = [
    row('statistical machine translation', 1, 1, 7, 0),
    row('language model', 0, 1, 0, 0),
    row('machine translation', 1, 1, 11, 0),
    row('statistical machine translation system', 0, 0, 4, 0),
    row('translation model', 0, 0, 3, 0),
  ];
  expect(chooseSubtopics(table)).toEqual(['statistical machine translation system']);
});

it('chooses as subtopics the phrases that are in the title, frequent or dominant, and not those only in the conclusion', () => {
  const table = [
    row('late', 0, 0, 0, 9),
    row('titled', 1, 0, 0, 0),
    row('frequent', 0, 0, 5, 0),
    row('rare', 0, 0, 4, 0),
  ];
  expect(chooseSubtopics(table)).toEqual(['titled', 'frequent']);
  expect(chooseSubtopics([row('dominant', 0, 2, 0, 0), row('single', 0, 1, 0, 0)])).toEqual(['dominant']);
});

it.each(KEYPHRASE_METHODS)('%s gives finite scores and phrases of the text, whatever the words', (method) => {
  const word = fc.constantFrom(
    'constructor',
    'prototype',
    '__proto__',
    'valueOf',
    'graph',
    'fast',
    'the',
    'of',
    '.',
    '(',
    'FG',
    ')',
    '7',
  );
  let phrases = 0;
  fc.assert(
    fc.property(fc.array(word, { maxLength: 40 }), (words) => {
      for (const { phrase, score } of extractPhrases(words.join(' '), method)) {
        expect(words.join(' ')).toContain(phrase);
        expect(Number.isFinite(score)).toBe(true);
        phrases++;
      }
    }),
  );
  expect(phrases).toBeGreaterThan(20);
  expect(extractPhrases('of the and', method)).toEqual([]);
  expect(extractPhrases('constructor', method).map(({ phrase }) => phrase)).toEqual(['constructor']);
});

it('takes no phrase from a formula, a citation, an address or filler, and one for the variants of a term', () => {
  const abstract = `We propose a novel approach that learns dependency parsers with $O(\\alpha n^2)$ time (Doeson and Roeson, 2011).
    A dependency-parser needs a neural network (NN). Neural networks beat implicit ones, and the NN is at https://example.org/parser.
    Experimental results at Example University show that the dependency parser wins.`;
  const phrases = extractPhrases(abstract, 'auto').map(({ phrase }) => phrase);
  expect(phrases.filter((phrase) => /^dependency.parsers?$/i.test(phrase))).toHaveLength(1);
  expect(phrases.filter((phrase) => /^(?:neural networks?|NN)$/i.test(phrase))).toHaveLength(1);
  expect(phrases.filter((phrase) => /alpha|oeson|example|novel|results|learns|ones|\. /i.test(phrase))).toEqual([]);
});

it.each([
  ['We use a siamese network to train sentence embeddings.', 'sentence embeddings', /^train/],
  ['We also design search engines for libraries.', 'search engines', /^design/],
  ['The United States incarcerates many defendants.', 'United States', /incarcerates/],
  ['The tariff harms our export markets.', 'export markets', /harms/],
  ['We saw RNA shedding in a patient.', 'RNA shedding', /saw/],
  ['The rule is applied to design patterns.', 'design patterns', /applied/],
])('tells verbs from nouns in: %s', (abstract, wanted, unwanted) => {
  for (const method of ['auto', 'singlerank']) {
    const phrases = extractPhrases(abstract, method).map(({ phrase }) => phrase);
    expect(phrases).toContain(wanted);
    expect(phrases.join('\n')).not.toMatch(RegExp(unwanted, 'm'));
  }
});

it("ranks a paper's own keywords higher where its text uses them, and never gives its authors", () => {
  const abstract = `${PARSING.abstract} Jane Doe built the treebanks, and Jane Doe checked them.`;
  const ranking = (fields) =>
    extractKeyphrases(makePaper({ ...PARSING, abstract, ...fields }), 'auto', 50, LEARNED_PARTS.ranker).keyphrases.map(
      ({ phrase }) => phrase,
    );
  const [plain, keyed] = [
    ranking({}),
    ranking({ keywords: ['Annotated text (AT)', 'zoology'], authors: ['Jane Doe'] }),
  ];
  expect(plain.indexOf('annotated text')).toBeGreaterThan(9);
  expect(keyed.slice(0, 10)).toContain('annotated text');
  expect([plain.includes('Jane Doe'), keyed.includes('Jane Doe'), keyed.includes('zoology')]).toEqual([
    true,
    false,
    false,
  ]);
});

it('reads a million characters of a part, and says so where there are more', () => {
  const phrasesAfter = (spaces) => {
    const text = `${PARSING.abstract} ${' '.repeat(spaces)} ${'We study volcanic glass. '.repeat(20)}`;
    const paper = makePaper({ title: PARSING.title, sections: [unheadedSection(text)] });
    const { keyphrases, warnings } = withPhrases(paper, { method: 'auto', limit: 50 }, LEARNED_PARTS).phrases;
    return [keyphrases.some(({ phrase }) => phrase === 'volcanic glass'), warnings.map(({ code }) => code)];
  };
  expect(phrasesAfter(990_000)).toEqual([true, []]);
  expect(phrasesAfter(1_000_000)).toEqual([false, ['text_too_long']]);
});
