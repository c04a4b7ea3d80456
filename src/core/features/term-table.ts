/** Stands for the missing second word of a unigram, for an unknown word, and for a term that a table lacks. */
export const NONE = -1;

/**
 * Maps a pair of word numbers to a term number. It is a hash table with linear probing in one typed array, because a
 * `Map` of strings would take ten times the memory and need a new string for each look-up.
 */
export class TermTable {
  size = 0;
  /** Each slot holds three numbers: the two words, and the term plus one. An empty slot therefore has zero there. */
  readonly #slots: Int32Array;
  readonly #capacity: number;

  /** The table can hold up to `most` terms. Half of the slots stay empty, to keep probes short. */
  constructor(most: number) {
    this.#capacity = 2 * most + 1;
    this.#slots = new Int32Array(3 * this.#capacity);
  }

  get(first: number, second: number): number {
    return this.#slots[this.#findSlot(first, second) + 2] - 1;
  }

  set(first: number, second: number, term: number): void {
    const slot = this.#findSlot(first, second);
    if (this.#slots[slot + 2] === 0) this.size++;
    this.#slots[slot] = first;
    this.#slots[slot + 1] = second;
    this.#slots[slot + 2] = term + 1;
  }

  #hashToSlot(first: number, second: number): number {
    const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) >>> 0;
    return 3 * ((mixed * this.#capacity * 2 ** -32) | 0);
  }

  #findSlot(first: number, second: number): number {
    const slots = this.#slots;
    let slot = this.#hashToSlot(first, second);
    while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second)) {
      slot = slot + 3 === slots.length ? 0 : slot + 3;
    }
    return slot;
  }
}
