/** The second word of a unigram, a word that a vocabulary lacks, and a term that a table lacks. */
export const NONE = -1;

/**
 * From a pair of word numbers to a term's number. It is a hash table with linear probing on one typed array, since a
 * `Map` of strings would take ten times the room, and a string for each look-up.
 */
export class TermTable {
  size = 0;
  /** Each slot is the two words and one more than the term, so that an empty one is zero. */
  readonly #slots: Int32Array;
  readonly #capacity: number;

  /** It takes up to `most` terms. Spare slots keep probes short. */
  constructor(most: number) {
    this.#capacity = 2 * most + 1;
    this.#slots = new Int32Array(3 * this.#capacity);
  }

  get(first: number, second: number): number {
    return this.#slots[this.#slotOf(first, second) + 2] - 1;
  }

  set(first: number, second: number, term: number): void {
    const slot = this.#slotOf(first, second);
    if (this.#slots[slot + 2] === 0) this.size++;
    this.#slots[slot] = first;
    this.#slots[slot + 1] = second;
    this.#slots[slot + 2] = term + 1;
  }

  #homeOf(first: number, second: number): number {
    const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) >>> 0;
    return 3 * ((mixed * this.#capacity * 2 ** -32) | 0);
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    let slot = this.#homeOf(first, second);
    while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second)) {
      slot = slot + 3 === slots.length ? 0 : slot + 3;
    }
    return slot;
  }
}
