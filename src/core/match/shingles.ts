// Shingles are the runs of three consecutive words in a text. Texts are compared by their shingles.
import { fnv1aHash } from '../text/hash.js';
import { printedCharacters } from '../text/normalise.js';
import { WordScanner } from '../text/word-scanner.js';

const SHINGLE_WORDS = 3;
const READ_CHARACTERS = 200_000;

let scanner: WordScanner | undefined;

export function mix(hash: number, more: number): number {
  const mixed = Math.imul(hash ^ more, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

/** A hash of each shingle. The result is a shared buffer, which the next call overwrites. */
export function hashShingles(text: string): Int32Array {
  scanner ??= new WordScanner((word) => fnv1aHash(word) >>> 1);
  scanner.scan(printedCharacters(text.slice(0, READ_CHARACTERS)).normalize('NFKC'));
  const words = scanner.take();
  if (words.length < SHINGLE_WORDS) return words.length === 0 ? words : Int32Array.of(words.reduce(mix, 0));
  for (let i = 0; i + SHINGLE_WORDS <= words.length; i++)
    words[i] = mix(mix(mix(1, words[i]), words[i + 1]), words[i + 2]);
  return words.subarray(0, 1 - SHINGLE_WORDS);
}

export function sharedCount(one: ReadonlySet<number>, other: ReadonlySet<number>): number {
  let shared = 0;
  for (const shingle of one) if (other.has(shingle)) shared++;
  return shared;
}
