import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BREAK, BREAK_NUMBER, createWordReader, featureWords } from '../../../src/core/features/ngrams.js';
import { createSharedReader } from '../../../src/core/features/shared-words.js';
import { countBigrams, countUnigrams } from '../../../src/core/features/term-counts.js';
import { createVectorizer, createWordLookup } from '../../../src/core/features/vectorizer.js';
import { buildVocabulary, spellTerm } from '../../../src/core/features/vocabulary.js';
import { TokenisedPapers } from '../../../src/core/features/word-lists.js';
import { parseRecipe } from '../../../src/core/learn/scoring/recipe.js';
import { makePaper } from '../../support/papers.js';
import { mixedText } from '../../support/texts.js';

const parseFeatures = (features) => parseRecipe({ features, learner: { type: 'svm' } }).features;
const corpus = fc.array(fc.array(fc.constantFrom('ant', 'bee', 'cat', 'dog', 'elk'), { maxLength: 12 }), {
  minLength: 1,
});

function makeWordLists(papers, features) {
  const lists = new TokenisedPapers(features);
  for (const words of papers) lists.add(makePaper({ abstract: words.join(' ') }));
  return lists;
}
const listNgrams = (words) => [...words, ...words.slice(1).map((word, i) => `${words[i]} ${word}`)];
const tally = (items) => items.reduce((counts, item) => counts.set(item, (counts.get(item) ?? 0) + 1), new Map());

it.each([
  { wordForms: 'as-written', removeStopWords: false },
  { wordForms: 'stems', titleRepeats: 1 },
])('scans the words of the plain tokeniser with %j', (options) => {
  const features = parseFeatures(options);
  const spellings = [];
  const read = createWordReader(features, (word) => spellings.push(word) - 1);
  fc.assert(
    fc.property(mixedText, mixedText, (title, abstract) => {
      const paper = makePaper({ title, abstract });
      expect([...read(paper)].map((number) => (number === BREAK_NUMBER ? BREAK : spellings[number]))).toEqual(
        featureWords(paper, features),
      );
    }),
    { numRuns: 1000 },
  );
});

it('counts the papers of each term as a Map would, in however many passes', () => {
  fc.assert(
    fc.property(corpus, fc.integer({ min: 1, max: 50 }), (papers, passBigrams) => {
      const lists = makeWordLists(papers, parseFeatures({}));
      const counts = new Map();
      const visit = (first, second, count) =>
        counts.set(`${lists.spellings[first]} ${lists.spellings[second] ?? ''}`.trim(), count);
      countUnigrams(lists, [...papers.keys()], visit);
      countBigrams(lists, [...papers.keys()], visit, passBigrams);
      expect(counts).toEqual(tally(papers.flatMap((words) => [...new Set(listNgrams(words))])));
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
      const features = parseFeatures({ ngrams: 'both', weighting: 'term-frequency', minPapers: 1, maxTerms });
      const vocabulary = buildVocabulary(makeWordLists(papers, features), [...papers.keys()], features);
      const kept = [...vocabulary.first.keys()].map((term) => spellTerm(vocabulary, term));
      const frequency = tally(papers.flatMap((words) => [...new Set(listNgrams(words))]));
      expect(kept.map((term) => frequency.get(term))).toEqual(
        [...frequency.values()].sort((a, b) => b - a).slice(0, maxTerms),
      );

      const read = createWordReader(features, createWordLookup(vocabulary));
      const { terms, values } = createVectorizer(
        vocabulary,
        features.weighting,
      )(read(makePaper({ abstract: papers[0].join(' ') })));
      expect(new Map([...terms].map((term, i) => [kept[term], values[i]]))).toEqual(
        tally(listNgrams(papers[0]).filter((term) => kept.includes(term))),
      );
    }),
  );
});

it('gives each vocabulary its own numbers from one shared scan, whichever was loaded first', () => {
  const word = fc.constantFrom('graph', 'tree', 'root', 'leaf', 'the', 'Trees');
  const words = fc.uniqueArray(fc.constantFrom('graph', 'tree', 'root', 'leaf'));
  fc.assert(
    fc.property(fc.array(words, { maxLength: 3 }), fc.array(word), fc.nat(9), (vocabularies, text, titleRepeats) => {
      const [features, paper, scans] = [
        parseFeatures({ titleRepeats }),
        makePaper({ title: text.join(' ') }),
        new Map(),
      ];
      const dictionaries = new Map();
      const readers = vocabularies.map((vocabulary) => {
        const read = createSharedReader(features, { words: vocabulary }, dictionaries);
        read(paper, new Map());
        return read;
      });
      expect(readers.map((read) => [...read(paper, scans)])).toEqual(
        vocabularies.map((vocabulary) => [
          ...createWordReader(features, createWordLookup({ words: vocabulary }))(paper),
        ]),
      );
      expect(scans.size).toBe(Math.min(1, readers.length));
    }),
  );
});
