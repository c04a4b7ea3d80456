import { createFloatArrays } from '../kernels/workspace.js';
import type { FeatureOptions } from './options.js';
import type { SparseVector } from './sparse.js';
import { NONE } from './term-table.js';
import type { Vocabulary } from './vocabulary.js';
import { weigh } from './weighting.js';

/** Turns a paper's words, given as numbers in a vocabulary, into a vector of weighted terms. */
export type Vectorizer = (words: Int32Array) => SparseVector;

/** Returns a function that looks up a word's number in the vocabulary, or NONE for an unknown word. */
export function createWordLookup({ words }: Pick<Vocabulary, 'words'>): (word: string) => number {
  const numbers = new Map<string, number>();
  for (let number = 0; number < words.length; number++) numbers.set(words[number], number);
  return (word) => numbers.get(word) ?? NONE;
}

/** The share of a paper's words that are in the vocabulary, or in its first `first` words if that is given. */
export function knownShare(words: Int32Array, first = Number.POSITIVE_INFINITY): number {
  let unknown = 0;
  for (let i = 0; i < words.length; i++) if (words[i] === NONE || words[i] >= first) unknown++;
  return 1 - unknown / Math.max(1, words.length);
}

const WORDS_AT_ONCE = 4096;
/** The size, in 32-bit numbers, of the bit filter with which the kernel rules out unknown word pairs. */
const FILTER_LENGTH = 2 ** 15;
const SLAB_LENGTH = 16_384;

/** The vectors list their n-grams in order of first occurrence. An unknown word is not part of any term. */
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
  const [unigrams, pairs, slots, counts, input, work, found] = arrays.map(({ byteOffset }) => byteOffset);
  const memory = new Int32Array(arrays[0].buffer);
  kernels.placeTables(unigrams, pairs, slots, slotCount, counts);
  for (let term = 0; term < first.length; term += WORDS_AT_ONCE) {
    memory.set(first.subarray(term, term + WORDS_AT_ONCE), input / 4);
    memory.set(second.subarray(term, term + WORDS_AT_ONCE), work / 4);
    kernels.addTerms(input, work, Math.min(WORDS_AT_ONCE, first.length - term), term);
  }
  // Allocating an array costs more than the counting, so vectors are sliced from a shared slab, like Node's buffers.
  let [slab, filled] = [new Int32Array(), 0];

  return (words) => {
    let size = 0;
    for (let from = 0; from < words.length; from += WORDS_AT_ONCE) {
      const batch = words.length <= WORDS_AT_ONCE ? words : words.subarray(from, from + WORDS_AT_ONCE);
      memory[input / 4] = from > 0 ? words[from - 1] : NONE;
      memory.set(batch, input / 4 + 1);
      size = kernels.countTerms(input + 4, batch.length, work, found, size);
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
