// Remembers some numbers for each word. It looks a word up where it stands in its text, in flat arrays, so that no
// substring is made for a word that it has seen.

export class WordCache {
  /** Each entry is a word's length, its character codes, how many numbers it has, and those. None starts at 0. */
  readonly entries: Int32Array;
  /** By a word's hash, where its entry starts. */
  readonly #slots: Int32Array;
  readonly #slotBits: number;
  readonly #numbersOf: (word: string) => readonly number[];
  #filled = 1;
  #words = 0;

  /** `numbersOf` must always give a word the same whole numbers. It has room for half as many words as it has slots. */
  constructor(numbersOf: (word: string) => readonly number[], slotBits = 18) {
    this.entries = new Int32Array(8 * 2 ** slotBits);
    this.#slots = new Int32Array(2 ** slotBits);
    this.#slotBits = slotBits;
    this.#numbersOf = numbersOf;
  }

  /** The place in `entries` of how many numbers a word has. They follow it, until the next call. */
  find(text: string, start: number, end: number): number {
    const [entries, slots, length] = [this.entries, this.#slots, end - start];
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
    let slot = hash >>> (32 - this.#slotBits);
    for (; slots[slot] !== 0; slot = (slot + 1) % slots.length) {
      const entry = slots[slot];
      let same = entries[entry] === length ? 0 : -1;
      while (same >= 0 && same < length && entries[entry + 1 + same] === text.charCodeAt(start + same)) same++;
      if (same === length) return entry + 1 + length;
    }
    return this.#add(text.slice(start, end), slot);
  }

  #add(word: string, slot: number): number {
    const numbers = this.#numbersOf(word);
    const size = 2 + word.length + numbers.length;
    if (this.#filled + size > this.entries.length || 2 * this.#words > this.#slots.length) {
      // A crawl never runs out of new words. The common ones are soon back.
      this.#slots.fill(0);
      [this.#filled, this.#words] = [1, 0];
      return this.find(word, 0, word.length);
    }
    const [entries, entry] = [this.entries, this.#filled];
    entries[entry] = word.length;
    for (let at = 0; at < word.length; at++) entries[entry + 1 + at] = word.charCodeAt(at);
    const place = entry + 1 + word.length;
    entries[place] = numbers.length;
    for (let at = 0; at < numbers.length; at++) entries[place + 1 + at] = numbers[at];
    this.#slots[slot] = entry;
    this.#filled += size;
    this.#words++;
    return place;
  }
}
