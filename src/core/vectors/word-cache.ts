// Caches a list of integers for each word. A word is looked up by its offsets in the text, in flat arrays, so a cache
// hit allocates no substring.

export class WordCache {
  /**
   * Each entry is a word's length, its character codes, the count of its numbers, and the numbers. No entry starts at
   * offset 0, which marks an empty slot.
   */
  readonly entries: Int32Array;
  /** A hash table from a word to the offset of its entry. */
  readonly #slots: Int32Array;
  readonly #slotBits: number;
  readonly #toNumbers: (word: string) => readonly number[];
  #filled = 1;
  #words = 0;

  /** `toNumbers` must always give a word the same integers. The cache holds half as many words as it has slots. */
  constructor(toNumbers: (word: string) => readonly number[], slotBits = 18) {
    this.entries = new Int32Array(8 * 2 ** slotBits);
    this.#slots = new Int32Array(2 ** slotBits);
    this.#slotBits = slotBits;
    this.#toNumbers = toNumbers;
  }

  /** Returns the offset in `entries` of the count of a word's numbers, which follow it. Valid until the next call. */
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
    const numbers = this.#toNumbers(word);
    const size = 2 + word.length + numbers.length;
    if (this.#filled + size > this.entries.length || 2 * this.#words > this.#slots.length) {
      // The cache is full, since a crawl keeps meeting new words. Clear it: the common words are soon cached again.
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
