// A fast equivalent of `splitWords` that turns text into word numbers. It allocates no string for a word that it has
// seen before.
import { createWorkspace } from '../kernels/workspace.js';
import { isAscii } from '../paper/paper.js';
import { splitWords } from './words.js';

/** The number that `toNumber` returns for a word that should be left out. */
export const SKIPPED = -(2 ** 31);

const NOT_ASCII = /[^\0-\x7f]/;
/** How many characters the kernel scans in one call. The next two constants are the memory that it needs. */
const CHUNK_LENGTH = 2 ** 14;
const TABLE_BYTES = 16 + 20 * 2 ** 18;
const WORK_BYTES = 8 * CHUNK_LENGTH;

export class WordScanner {
  readonly #toNumber: (word: string) => number;
  readonly #scanAscii: (text: string) => void;
  #numbers = new Int32Array(1024);
  #length = 0;

  /** `toNumber` must always give a word the same number, because its results are cached. */
  constructor(toNumber: (word: string) => number) {
    this.#toNumber = toNumber;
    const { kernels, room, buffer } = createWorkspace(TABLE_BYTES + WORK_BYTES, {
      numberOf: (start, end) => toNumber(bytes.toString('latin1', start, end)),
    });
    const bytes = Buffer.from(buffer);
    const found = new Int32Array(buffer, room + TABLE_BYTES, CHUNK_LENGTH / 2);
    const work = found.byteOffset + found.byteLength;
    this.#scanAscii = (text) => {
      const count = kernels.scanWords(room, work, bytes.write(text, work, 'latin1'), found.byteOffset);
      const numbers = this.#reserve(count);
      for (let i = 0, start = this.#length; i < count; i++) numbers[start + i] = found[i];
      this.#length += count;
    };
  }

  /** Returns the numbers collected since the last call, as a view that the next scan or push overwrites. */
  take(): Int32Array {
    const numbers = this.#numbers.subarray(0, this.#length);
    this.#length = 0;
    if (numbers.length > 2 ** 16) this.#numbers = new Int32Array(1024);
    return numbers;
  }

  push(number: number): void {
    if (number !== SKIPPED) this.#reserve(1)[this.#length++] = number;
  }

  scan(text: string): void {
    for (let from = 0; from < text.length; ) {
      const chunk = text.slice(from, from + CHUNK_LENGTH);
      const firstNonAscii = isAscii(chunk) ? -1 : chunk.search(NOT_ASCII);
      if (firstNonAscii < 0 && from + CHUNK_LENGTH >= text.length) {
        this.#scanAscii(chunk);
        return;
      }
      // The kernel takes the ASCII text up to a space, and `splitWords` takes the next word. The cut is at a space
      // because case folding and accents can have effects across punctuation, but never across a space.
      const asciiLength = chunk.lastIndexOf(' ', firstNonAscii < 0 ? CHUNK_LENGTH : firstNonAscii) + 1;
      if (asciiLength > 0) this.#scanAscii(chunk.slice(0, asciiLength));
      const space = text.indexOf(' ', from + asciiLength);
      const end = space < 0 ? text.length : space;
      for (const word of splitWords(text.slice(from + asciiLength, end))) this.push(this.#toNumber(word));
      from = end + 1;
    }
  }

  #reserve(more: number): Int32Array {
    if (this.#length + more > this.#numbers.length) {
      const larger = new Int32Array(2 * (this.#length + more));
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    return this.#numbers;
  }
}
