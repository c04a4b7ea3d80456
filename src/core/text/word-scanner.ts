// The tuned twin of `wordsOf`: characters to numbers, with no string made for a word that was met before.
import { createWorkspace } from '../kernels/workspace.js';
import { isAscii } from '../paper/paper.js';
import { wordsOf } from './words.js';

/** What `numberOf` gives a word that is to be left out. */
export const SKIPPED = -(2 ** 31);

const NOT_ASCII = /[^\0-\x7f]/;
/** How many characters the kernel takes at a time, and the room that it needs. */
const STRETCH = 2 ** 14;
const TABLE_BYTES = 16 + 20 * 2 ** 18;
const WORK_BYTES = 8 * STRETCH;

export class WordScanner {
  readonly #numberOf: (word: string) => number;
  readonly #scanAscii: (text: string) => void;
  #numbers = new Int32Array(1024);
  #length = 0;

  /** `numberOf` must always give a word the same number. */
  constructor(numberOf: (word: string) => number) {
    this.#numberOf = numberOf;
    const { kernels, room, buffer } = createWorkspace(TABLE_BYTES + WORK_BYTES, {
      numberOf: (start, end) => numberOf(bytes.toString('latin1', start, end)),
    });
    const bytes = Buffer.from(buffer);
    const found = new Int32Array(buffer, room + TABLE_BYTES, STRETCH / 2);
    const work = found.byteOffset + found.byteLength;
    this.#scanAscii = (text) => {
      const count = kernels.scanWords(room, work, bytes.write(text, work, 'latin1'), found.byteOffset);
      const numbers = this.#roomFor(count);
      for (let i = 0, start = this.#length; i < count; i++) numbers[start + i] = found[i];
      this.#length += count;
    };
  }

  /** The numbers since the last call. They are overwritten by the next ones. */
  take(): Int32Array {
    const numbers = this.#numbers.subarray(0, this.#length);
    this.#length = 0;
    if (numbers.length > 2 ** 16) this.#numbers = new Int32Array(1024);
    return numbers;
  }

  push(number: number): void {
    if (number !== SKIPPED) this.#roomFor(1)[this.#length++] = number;
  }

  scan(text: string): void {
    for (let from = 0; from < text.length; ) {
      const stretch = text.slice(from, from + STRETCH);
      const unusual = isAscii(stretch) ? -1 : stretch.search(NOT_ASCII);
      if (unusual < 0 && from + STRETCH >= text.length) {
        this.#scanAscii(stretch);
        return;
      }
      // Case and accents may reach across punctuation, but never across a space.
      const plain = stretch.lastIndexOf(' ', unusual < 0 ? STRETCH : unusual) + 1;
      if (plain > 0) this.#scanAscii(stretch.slice(0, plain));
      const space = text.indexOf(' ', from + plain);
      const end = space < 0 ? text.length : space;
      for (const word of wordsOf(text.slice(from + plain, end))) this.push(this.#numberOf(word));
      from = end + 1;
    }
  }

  #roomFor(more: number): Int32Array {
    if (this.#length + more > this.#numbers.length) {
      const larger = new Int32Array(2 * (this.#length + more));
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    return this.#numbers;
  }
}
