// Tokenises a paper only once for all the models that have the same tokenising options.
import type { Paper } from '../paper/paper.js';
import { createWordReader } from './ngrams.js';
import type { FeatureOptions } from './options.js';
import { NONE } from './term-table.js';
import type { Vocabulary } from './vocabulary.js';

/** One numbering of the words of all the vocabularies that have the same tokenising options. */
class Dictionary {
  readonly #features: FeatureOptions;
  readonly #numbers = new Map<string, number>();
  #read: ((paper: Paper) => Int32Array) | undefined;

  constructor(features: FeatureOptions) {
    this.#features = features;
  }

  /** Adds a vocabulary's words. Returns, for each word of the dictionary, its number in that vocabulary or NONE. */
  add(words: readonly string[]): Int32Array {
    const known = this.#numbers.size;
    for (const word of words) if (!this.#numbers.has(word)) this.#numbers.set(word, this.#numbers.size);
    // The reader caches which words are unknown, so it must be rebuilt when words are added.
    if (this.#numbers.size > known) this.#read = undefined;
    const toVocabulary = new Int32Array(this.#numbers.size).fill(NONE);
    for (const [number, word] of words.entries()) toVocabulary[this.#numbers.get(word) as number] = number;
    return toVocabulary;
  }

  read(paper: Paper): Int32Array {
    this.#read ??= createWordReader(this.#features, (word) => this.#numbers.get(word) ?? NONE);
    return this.#read(paper);
  }
}

/** The shared dictionaries, keyed by their tokenising options. Each one lives as long as a model uses it. */
export type Dictionaries = Map<string, WeakRef<Dictionary>>;

function dictionaryFor(features: FeatureOptions, dictionaries: Dictionaries): Dictionary {
  const { parts, removeStopWords, wordForms, titleRepeats, titleFeatures } = features;
  const key = JSON.stringify([parts, removeStopWords, wordForms, titleRepeats, titleFeatures]);
  const dictionary = dictionaries.get(key)?.deref() ?? new Dictionary(features);
  dictionaries.set(key, new WeakRef(dictionary));
  return dictionary;
}

/** One paper's word numbers in each dictionary so far. Scanning another paper overwrites the arrays. */
export type Scans = Map<Dictionary, Int32Array>;

/** Returns a paper's words as numbers in one vocabulary. Each call overwrites the previous result. */
export type SharedReader = (paper: Paper, scans: Scans) => Int32Array;

export function createSharedReader(
  features: FeatureOptions,
  { words }: Pick<Vocabulary, 'words'>,
  dictionaries: Dictionaries,
): SharedReader {
  const dictionary = dictionaryFor(features, dictionaries);
  const toVocabulary = dictionary.add(words);
  const reusedBuffer = new Int32Array(1024);
  return (paper, scans) => {
    const scanned = scans.get(dictionary) ?? dictionary.read(paper);
    scans.set(dictionary, scanned);
    const numbers =
      scanned.length <= reusedBuffer.length ? reusedBuffer.subarray(0, scanned.length) : new Int32Array(scanned.length);
    for (let i = 0; i < scanned.length; i++) {
      const word = scanned[i];
      numbers[i] = word < 0 ? word : word < toVocabulary.length ? toVocabulary[word] : NONE;
    }
    return numbers;
  };
}
