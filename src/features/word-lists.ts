import { BREAK } from './ngrams.js';
import { GrowingArray } from './sparse.js';
import { NONE } from './term-table.js';

/** The words of many papers, held as numbers: a corpus is tokenised once and read many times. */
export class WordLists {
  /** The spelling of each word number. */
  readonly spellings: string[] = [];
  readonly #numbers = new Map<string, number>([[BREAK, NONE]]);
  readonly #words = new GrowingArray(Int32Array);
  readonly #starts: number[] = [0];

  add(words: readonly string[]): void {
    for (const word of words) {
      let number = this.#numbers.get(word);
      if (number === undefined) {
        number = this.spellings.push(word) - 1;
        this.#numbers.set(word, number);
      }
      this.#words.push(number);
    }
    this.#starts.push(this.#words.length);
  }

  numbersOf(paper: number): Int32Array {
    return this.#words.view().subarray(this.#starts[paper], this.#starts[paper + 1]);
  }

  wordsOf(paper: number): string[] {
    const words: string[] = [];
    for (const number of this.numbersOf(paper)) words.push(number === NONE ? BREAK : this.spellings[number]);
    return words;
  }
}
