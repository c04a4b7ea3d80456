// The tuned twin of `wordsOf`: characters to numbers in one pass, with no string made for a word that was met before.
import { wordsOf } from './words.js';

/** What `numberOf` gives a word that is to be left out. */
export const SKIPPED = -(2 ** 31);

/** Six bits for each ASCII letter or digit, alike for both cases. Zero for the rest. */
const CODES = Uint8Array.from({ length: 128 }, (_, code) => Number.parseInt(String.fromCharCode(code), 36) + 1 || 0);
/** A word of up to fifteen such characters fits in three integers. With its number they make a slot. */
const PACKED = 15;
const SLOTS = 2 ** 17;
const SPACE = 0x20;

const room = Buffer.alloc(2 ** 17);
const roomCharacters = new Uint16Array(room.buffer);

/** A string has many inner forms, and reading one by `charCodeAt` asks which at every character. */
function charactersOf(text: string): Uint16Array {
  if (text.length > roomCharacters.length) return new Uint16Array(new Uint8Array(Buffer.from(text, 'utf16le')).buffer);
  room.write(text, 'utf16le');
  return roomCharacters;
}

export class WordScanner {
  readonly #numberOf: (word: string) => number;
  readonly #slots = new Int32Array(4 * SLOTS);
  #filled = 0;
  #numbers = new Int32Array(1024);
  #length = 0;

  /** `numberOf` must always give a word the same number. */
  constructor(numberOf: (word: string) => number) {
    this.#numberOf = numberOf;
  }

  /** The numbers since the last call. They are overwritten by the next ones. */
  take(): Int32Array {
    const numbers = this.#numbers.subarray(0, this.#length);
    this.#length = 0;
    if (numbers.length > 2 ** 16) this.#numbers = new Int32Array(1024);
    return numbers;
  }

  push(number: number): void {
    if (number === SKIPPED) return;
    if (this.#length === this.#numbers.length) {
      const larger = new Int32Array(2 * this.#length);
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    this.#numbers[this.#length++] = number;
  }

  scan(text: string): void {
    const end = text.length;
    const characters = charactersOf(text);
    const codes = CODES;
    // Where the text since the last space begins, and how many numbers came before it.
    let piece = 0;
    let before = this.#length;
    for (let at = 0; at < end; at++) {
      const start = at;
      let low = 0;
      let middle = 0;
      let high = 0;
      let character = SPACE;
      for (; at < end; at++) {
        character = characters[at];
        const code = character < 128 ? codes[character] : 0;
        if (code === 0) break;
        high = (high << 6) | (middle >> 24);
        middle = ((middle & 0xffffff) << 6) | (low >> 24);
        low = ((low & 0xffffff) << 6) | code;
      }
      if (character >= 128 || at - start > PACKED) {
        // Case and accents may reach across punctuation, but never across a space.
        const space = text.indexOf(' ', at);
        at = space < 0 ? end : space;
        this.#length = before;
        for (const word of wordsOf(text.slice(piece, at))) this.push(this.#numberOf(word));
        character = SPACE;
      } else if (at > start) this.push(this.#find(low, middle, high, text, start, at));
      if (character === SPACE) {
        piece = at + 1;
        before = this.#length;
      }
    }
  }

  #find(low: number, middle: number, high: number, text: string, start: number, end: number): number {
    const slots = this.#slots;
    const mixed = Math.imul(low ^ Math.imul(middle ^ Math.imul(high, 0x27d4eb2f), 0x85ebca6b), 0x9e3779b1);
    let slot = 4 * (mixed >>> 15);
    for (; slots[slot] !== 0; slot = (slot + 4) & (4 * SLOTS - 1)) {
      if (slots[slot] === low && slots[slot + 1] === middle && slots[slot + 2] === high) return slots[slot + 3];
    }
    const number = this.#numberOf(text.slice(start, end).toLowerCase());
    if (++this.#filled > SLOTS / 2) {
      // A crawl never runs out of new words. The common ones are soon back.
      slots.fill(0);
      this.#filled = 0;
      return number;
    }
    slots[slot] = low;
    slots[slot + 1] = middle;
    slots[slot + 2] = high;
    slots[slot + 3] = number;
    return number;
  }
}
