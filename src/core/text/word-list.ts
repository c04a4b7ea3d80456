// A compact set of words, stored as sorted 32-bit hashes. About one other string in 40,000 is a false positive.
import { fnv1aHash } from './hash.js';

export function buildHashedWordList(words: Iterable<string>): Int32Array {
  return Int32Array.from(words, (word) => fnv1aHash(word)).sort();
}

export function hasWord(list: Int32Array, word: string): boolean {
  const hash = fnv1aHash(word);
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle] < hash) low = middle + 1;
    else high = middle;
  }
  return list[low] === hash;
}
