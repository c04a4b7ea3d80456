import { createFloatArrays } from '../kernels/workspace.js';
import type { FeatureOptions } from './options.js';
import type { SparseVector } from './sparse.js';
import { NONE } from './term-table.js';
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

const WORDS_AT_ONCE = 4096;
/** The kernel's filter of pairs of words, in numbers of 32 bits. */
const FILTER_LENGTH = 2 ** 15;
const SLAB_LENGTH = 16_384;

/** Words to weighted n-grams, in the order in which they first occur. An unknown word is part of no term. */
export function createVectorizer(vocabulary: Vocabulary, weighting: FeatureOptions['weighting']): Vectorizer {
  const { first, second, idf } = vocabulary;
  let slotCount = 1;
  for (let term = 0; term < second.length; term++) if (second[term] !== NONE) slotCount += 2;
  const tables = [vocabulary.words.length, FILTER_LENGTH, 3 * slotCount, first.length];
  const { kernels, arrays } = createFloatArrays([
    ...tables,
    WORDS_AT_ONCE + 1,
    4 * WORDS_AT_ONCE,
    2 * first.length + 1,
  ]);
  const [unigrams, pairs, slots, counts, given, work, found] = arrays.map(({ byteOffset }) => byteOffset);
  const memory = new Int32Array(arrays[0].buffer);
  kernels.placeTables(unigrams, pairs, slots, slotCount, counts);
  for (let term = 0; term < first.length; term += WORDS_AT_ONCE) {
    memory.set(first.subarray(term, term + WORDS_AT_ONCE), given / 4);
    memory.set(second.subarray(term, term + WORDS_AT_ONCE), work / 4);
    kernels.addTerms(given, work, Math.min(WORDS_AT_ONCE, first.length - term), term);
  }
  // An allocation takes longer than all the counting, so vectors are cut from a slab, as Node's small buffers are.
  let [slab, filled] = [new Int32Array(), 0];

  return (words) => {
    let size = 0;
    for (let from = 0; from < words.length; from += WORDS_AT_ONCE) {
      const some = words.length <= WORDS_AT_ONCE ? words : words.subarray(from, from + WORDS_AT_ONCE);
      memory[given / 4] = from > 0 ? words[from - 1] : NONE;
      memory.set(some, given / 4 + 1);
      size = kernels.countTerms(given + 4, some.length, work, found, size);
    }
    kernels.takeCounts(found, size);
    if (filled + 2 * size > slab.length) [slab, filled] = [new Int32Array(Math.max(SLAB_LENGTH, 2 * size)), 0];
    slab.set(memory.subarray(found / 4, found / 4 + 2 * size), filled);
    const vector = {
      terms: slab.subarray(filled, filled + size),
      values: new Float32Array(slab.buffer, 4 * (filled + size), size),
    };
    filled += 2 * size;
    weigh(vector, weighting, idf);
    return vector;
  };
}
