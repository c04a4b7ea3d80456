import type { FeatureOptions } from './options.js';
import type { SparseVector } from './sparse.js';
import { NONE, TermTable } from './term-table.js';
import type { Vocabulary } from './vocabulary.js';
import { weigh } from './weighting.js';

/** Takes a paper's words by their numbers in a vocabulary. */
export type Vectorizer = (words: Int32Array) => SparseVector;

/** Gives a word its number in a vocabulary, or NONE. */
export function wordNumbers({ words }: Pick<Vocabulary, 'words'>): (word: string) => number {
  const numbers = new Map<string, number>();
  for (let number = 0; number < words.length; number++) numbers.set(words[number], number);
  return (word) => numbers.get(word) ?? NONE;
}

/** The share of a paper's words that the vocabulary has. */
export function knownShare(words: Int32Array): number {
  let unknown = 0;
  for (let i = 0; i < words.length; i++) if (words[i] === NONE) unknown++;
  return 1 - unknown / Math.max(1, words.length);
}

/** A bit for each hash of a pair of words takes 128 kB, which stays in the processor's cache where their table does not. */
const PAIR_BITS = 20;

function pairHash(first: number, second: number): number {
  return Math.imul(Math.imul(first, 0x27d4eb2f) ^ second, 0x9e3779b1) >>> (32 - PAIR_BITS);
}

/** Words to weighted n-grams. Unknown terms are left out, and an unknown word is part of no bigram. */
export function createVectorizer(vocabulary: Vocabulary, weighting: FeatureOptions['weighting']): Vectorizer {
  const { first, second, idf } = vocabulary;
  const unigrams = new Int32Array(vocabulary.words.length).fill(NONE);
  const bigrams = new TermTable(second.length);
  // Most pairs are no term, and this filter says so of nearly all of those.
  const pairs = new Int32Array(2 ** (PAIR_BITS - 5));
  for (let term = 0; term < first.length; term++) {
    if (second[term] === NONE) unigrams[first[term]] = term;
    else {
      bigrams.set(first[term], second[term], term);
      const hash = pairHash(first[term], second[term]);
      pairs[hash >>> 5] |= 1 << hash;
    }
  }
  // All zero between calls.
  const counts = new Int32Array(first.length);
  const found = new Int32Array(first.length);

  return (words) => {
    let size = 0;
    let previous = NONE;
    for (let i = 0; i < words.length; i++) {
      const word = words[i];
      if (word >= 0) {
        const unigram = unigrams[word];
        if (unigram !== NONE && counts[unigram]++ === 0) found[size++] = unigram;
        const hash = pairHash(previous, word);
        const bigram = previous >= 0 && pairs[hash >>> 5] & (1 << hash) ? bigrams.get(previous, word) : NONE;
        if (bigram !== NONE && counts[bigram]++ === 0) found[size++] = bigram;
      }
      previous = word;
    }
    // One allocation takes longer than all the counting, so the two arrays share it.
    const room = new ArrayBuffer(8 * size);
    const vector = { terms: new Int32Array(room, 0, size), values: new Float32Array(room, 4 * size, size) };
    for (let i = 0; i < size; i++) {
      vector.terms[i] = found[i];
      vector.values[i] = counts[found[i]];
      counts[found[i]] = 0;
    }
    weigh(vector, weighting, idf);
    return vector;
  };
}
