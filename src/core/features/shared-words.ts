// Scans a paper's words once for all the models that read them alike, however many are asked.
import type { Paper } from '../paper/paper.js';
import { createWordReader } from './ngrams.js';
import type { FeatureOptions } from './options.js';
import { NONE } from './term-table.js';
import type { Vocabulary } from './vocabulary.js';

/** Numbers the words of every vocabulary that has the same options for reading words. */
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
    // The reader remembers which words were unknown.
    if (this.#numbers.size > known) this.#read = undefined;
    const own = new Int32Array(this.#numbers.size).fill(NONE);
    for (const [number, word] of words.entries()) own[this.#numbers.get(word) as number] = number;
    return own;
  }

  read(paper: Paper): Int32Array {
    this.#read ??= createWordReader(this.#features, (word) => this.#numbers.get(word) ?? NONE);
    return this.#read(paper);
  }
}

/** The dictionaries of the models that share their scans, by the options for reading words. Each lasts while a model uses it. */
export type Dictionaries = Map<string, WeakRef<Dictionary>>;

function dictionaryFor(features: FeatureOptions, dictionaries: Dictionaries): Dictionary {
  const { parts, removeStopWords, wordForms, titleRepeats, titleFeatures } = features;
  const key = JSON.stringify([parts, removeStopWords, wordForms, titleRepeats, titleFeatures]);
  const dictionary = dictionaries.get(key)?.deref() ?? new Dictionary(features);
  dictionaries.set(key, new WeakRef(dictionary));
  return dictionary;
}

/** The words that have been scanned of one paper. Scanning another paper overwrites them. */
export type Scans = Map<Dictionary, Int32Array>;

/** Gives a paper's words by their numbers in one vocabulary. Each call overwrites the last one's result. */
export type SharedReader = (paper: Paper, scans: Scans) => Int32Array;

export function createSharedReader(
  features: FeatureOptions,
  { words }: Pick<Vocabulary, 'words'>,
  dictionaries: Dictionaries,
): SharedReader {
  const dictionary = dictionaryFor(features, dictionaries);
  const own = dictionary.add(words);
  const usual = new Int32Array(1024);
  return (paper, scans) => {
    const scanned = scans.get(dictionary) ?? dictionary.read(paper);
    scans.set(dictionary, scanned);
    const numbers = scanned.length <= usual.length ? usual.subarray(0, scanned.length) : new Int32Array(scanned.length);
    for (let i = 0; i < scanned.length; i++) {
      const word = scanned[i];
      numbers[i] = word < 0 ? word : word < own.length ? own[word] : NONE;
    }
    return numbers;
  };
}
