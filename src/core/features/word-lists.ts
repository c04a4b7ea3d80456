import type { Paper } from '../paper/paper.js';
import { detached } from '../text/detached.js';
import { createWordReader } from './ngrams.js';
import type { FeatureOptions } from './options.js';
import { GrowingArray } from './sparse.js';

/** Pages are never copied to grow, which would double the room that a large corpus takes. */
const PAGE_WORDS = 2 ** 18;

/** What another thread needs of some lists. The pages are shared with it, and not copied. */
export interface StoredWords {
  spellings: string[];
  pages: Int32Array[];
  spans: Int32Array;
}

/** The words of many papers, held as numbers: a corpus is tokenised once and read many times. */
export class WordLists {
  /** The spelling of each word number. */
  readonly spellings: string[];
  readonly #features: FeatureOptions;
  #read: ((paper: Paper) => Int32Array) | undefined;
  readonly #pages: Int32Array[];
  #filled = 0;
  /** The page, the start and the end of each paper in turn. */
  readonly #spans = new GrowingArray(Int32Array);

  constructor(features: FeatureOptions, stored?: StoredWords) {
    this.#features = features;
    this.spellings = stored?.spellings ?? [];
    this.#pages = [...(stored?.pages ?? []), new Int32Array()];
    this.#spans.append(stored?.spans ?? []);
  }

  stored(): StoredWords {
    return { spellings: this.spellings, pages: this.#pages, spans: this.#spans.view() };
  }

  /** Returns the paper's index. */
  add(paper: Paper): number {
    this.#read ??= createWordReader(this.#features, this.numbering());
    return this.addNumbers(this.#read(paper));
  }

  /** Adds words that were read elsewhere, by the numbers that `numbering` gave them. */
  addNumbers(words: Int32Array): number {
    if (this.#filled + words.length > this.#pages[this.#pages.length - 1].length) {
      this.#pages.push(new Int32Array(new SharedArrayBuffer(4 * Math.max(PAGE_WORDS, words.length))));
      this.#filled = 0;
    }
    this.#pages[this.#pages.length - 1].set(words, this.#filled);
    this.#spans.append([this.#pages.length - 1, this.#filled, this.#filled + words.length]);
    this.#filled += words.length;
    return this.#spans.length / 3 - 1;
  }

  numbersOf(paper: number): Int32Array {
    const spans = this.#spans;
    return this.#pages[spans.at(3 * paper)].subarray(spans.at(3 * paper + 1), spans.at(3 * paper + 2));
  }

  /** Gives a paper's words in another numbering. Each call overwrites the last one's result. */
  renumbered(numberOf: (word: string) => number): (paper: number) => Int32Array {
    const numbers = Int32Array.from(this.spellings, numberOf);
    let room = new Int32Array(1024);
    return (paper) => {
      const words = this.numbersOf(paper);
      if (words.length > room.length) room = new Int32Array(2 * words.length);
      for (let i = 0; i < words.length; i++) room[i] = words[i] < 0 ? words[i] : numbers[words[i]];
      return room.subarray(0, words.length);
    };
  }

  /** Gives a word its number, and a new word the next one. Only one such function may be in use. */
  numbering(): (word: string) => number {
    const numbers = new Map(this.spellings.map((spelling, number) => [spelling, number]));
    return (word) => {
      const known = numbers.get(word);
      if (known !== undefined) return known;
      const spelling = detached(word);
      numbers.set(spelling, this.spellings.length);
      return this.spellings.push(spelling) - 1;
    };
  }
}
