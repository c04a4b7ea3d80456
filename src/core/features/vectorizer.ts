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

/** The share of a paper's words that the vocabulary has, or has among its `first` words. */
export function knownShare(words: Int32Array, first = Number.POSITIVE_INFINITY): number {
  let unknown = 0;
  for (let i = 0; i < words.length; i++) if (words[i] === NONE || words[i] >= first) unknown++;
  return 1 - unknown / Math.max(1, words.length);
}

/** A bit for each hash of a pair of words takes 128 kB, which stays in the processor's cache where their table does not. */
const PAIR_BITS = 20;

function pairHash(first: number, second: number): number {
  return Math.imul(Math.imul(first, 0x27d4eb2f) ^ second, 0x9e3779b1) >>> (32 - PAIR_BITS);
}

const WORDS_AT_ONCE = 4096;
const listed = new Int32Array(2 * WORDS_AT_ONCE);
/** For each pair that may be a term, the place of its second word and its own place in `listed`. */
const pending = new Int32Array(2 * WORDS_AT_ONCE);

const SLAB_BYTES = 65_536;
let [slab, slabFilled] = [new ArrayBuffer(0), 0];

/** An allocation takes longer than all the counting, so vectors are cut from a slab, as Node's small buffers are. */
function emptyVector(size: number): SparseVector {
  if (slabFilled + 8 * size > slab.byteLength)
    [slab, slabFilled] = [new ArrayBuffer(Math.max(SLAB_BYTES, 8 * size)), 0];
  const start = slabFilled;
  slabFilled += 8 * size;
  return { terms: new Int32Array(slab, start, size), values: new Float32Array(slab, start + 4 * size, size) };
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
  const seen = new Int32Array(Math.ceil(first.length / 32));
  // One longer than it can fill, since each term is written before it is known to be new.
  const found = new Int32Array(first.length + 1);

  /**
   * Lists the terms of some words in order, with NONE for some pairs that are no term. The tables are seldom in the
   * cache, so the loops avoid branching on them, which lets the processor wait for many look-ups at once.
   */
  const list = (words: Int32Array, from: number, to: number): number => {
    let length = 0;
    let candidates = 0;
    for (let i = from, previous = from > 0 ? words[from - 1] : NONE; i < to; previous = words[i++]) {
      const word = words[i];
      if (word < 0) continue;
      const unigram = unigrams[word];
      listed[length] = unigram;
      length += ~unigram >>> 31;
      const hash = pairHash(previous, word);
      const isCandidate = (pairs[hash >>> 5] >>> hash) & (~previous >>> 31);
      pending[2 * candidates] = i;
      pending[2 * candidates + 1] = length;
      candidates += isCandidate;
      length += isCandidate;
    }
    for (let at = 0; at < 2 * candidates; at += 2)
      listed[pending[at + 1]] = bigrams.guess(words[pending[at] - 1], words[pending[at]]);
    for (let at = 0; at < 2 * candidates; at += 2)
      if (listed[pending[at + 1]] === NONE)
        listed[pending[at + 1]] = bigrams.get(words[pending[at] - 1], words[pending[at]]);
    return length;
  };

  return (words) => {
    let size = 0;
    for (let from = 0; from < words.length; from += WORDS_AT_ONCE) {
      const length = list(words, from, Math.min(words.length, from + WORDS_AT_ONCE));
      for (let i = 0; i < length; i++) {
        const term = listed[i];
        if (term === NONE) continue;
        const isNew = (~seen[term >>> 5] >>> term) & 1;
        seen[term >>> 5] |= 1 << term;
        found[size] = term;
        size += isNew;
        counts[term]++;
      }
    }
    const vector = emptyVector(size);
    const { terms, values } = vector;
    for (let i = 0; i < size; i++) {
      terms[i] = found[i];
      values[i] = counts[found[i]];
      counts[found[i]] = 0;
      seen[found[i] >>> 5] = 0;
    }
    weigh(vector, weighting, idf);
    return vector;
  };
}
