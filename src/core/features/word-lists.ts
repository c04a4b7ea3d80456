import type { Paper } from '../paper/paper.js';
import { copyString } from '../text/detached.js';
import { createWordReader } from './ngrams.js';
import type { FeatureOptions } from './options.js';
import { GrowingArray } from './sparse.js';

/** Words are stored in fixed-size pages. Growing one array by copying would double the memory of a large corpus. */
const PAGE_WORDS = 2 ** 18;

/** The contents of a `TokenisedPapers`, for another thread. The pages are shared memory and are not copied. */
export interface SharedTokenisedPapers {
  spellings: string[];
  pages: Int32Array[];
  spans: Int32Array;
}

/** The words of many papers, held as numbers: a corpus is tokenised once and read many times. */
export class TokenisedPapers {
  /** The spelling of each word number. */
  readonly spellings: string[];
  readonly #features: FeatureOptions;
  #read: ((paper: Paper) => Int32Array) | undefined;
  readonly #pages: Int32Array[];
  #filled = 0;
  /** Three numbers for each paper: its page, and its start and end in that page. */
  readonly #spans = new GrowingArray(Int32Array);

  constructor(features: FeatureOptions, stored?: SharedTokenisedPapers) {
    this.#features = features;
    this.spellings = stored?.spellings ?? [];
    this.#pages = [...(stored?.pages ?? []), new Int32Array()];
    this.#spans.append(stored?.spans ?? []);
  }

  stored(): SharedTokenisedPapers {
    return { spellings: this.spellings, pages: this.#pages, spans: this.#spans.view() };
  }

  /** Tokenises and stores a paper, and returns its index. */
  add(paper: Paper): number {
    this.#read ??= createWordReader(this.#features, this.numbering());
    return this.addNumbers(this.#read(paper));
  }

  /** Stores a paper that is already tokenised, and returns its index. The numbers must come from `numbering`. */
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

  /** A paper's word numbers, without a copy. */
  paperWords(paper: number): Int32Array {
    const spans = this.#spans;
    return this.#pages[spans.at(3 * paper)].subarray(spans.at(3 * paper + 1), spans.at(3 * paper + 2));
  }

  /** Returns a function that gives a paper's words in another numbering. Each call overwrites the previous result. */
  renumbered(toNumber: (word: string) => number): (paper: number) => Int32Array {
    const numbers = Int32Array.from(this.spellings, toNumber);
    let buffer = new Int32Array(1024);
    return (paper) => {
      const words = this.paperWords(paper);
      if (words.length > buffer.length) buffer = new Int32Array(2 * words.length);
      for (let i = 0; i < words.length; i++) buffer[i] = words[i] < 0 ? words[i] : numbers[words[i]];
      return buffer.subarray(0, words.length);
    };
  }

  /**
   * Returns a function that gives a word's number, and assigns the next number to a new word. Only one such function
   * may be in use at a time.
   */
  numbering(): (word: string) => number {
    const numbers = new Map(this.spellings.map((spelling, number) => [spelling, number]));
    return (word) => {
      const known = numbers.get(word);
      if (known !== undefined) return known;
      const spelling = copyString(word);
      numbers.set(spelling, this.spellings.length);
      return this.spellings.push(spelling) - 1;
    };
  }
}
