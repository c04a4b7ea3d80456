/** The second word of a unigram, a word that a vocabulary lacks, and a term that a table lacks. */
export const NONE = -1;

/**
 * Numbers the terms, each a pair of word numbers, in the order in which they are added. It is a hash table with linear
 * probing on typed arrays, since a corpus has millions of bigrams and a `Map` of strings would take ten times the room.
 */
export class TermTable {
  size = 0;
  /** The two words of each term, side by side. */
  #pairs: Int32Array;
  #slots: Int32Array;

  constructor(expected = 1024) {
    this.#pairs = new Int32Array(0);
    this.#slots = new Int32Array(0);
    this.#resize(2 ** Math.ceil(Math.log2(Math.max(expected, 8))));
  }

  first(term: number): number {
    return this.#pairs[2 * term];
  }

  second(term: number): number {
    return this.#pairs[2 * term + 1];
  }

  find(first: number, second: number): number {
    return this.#slots[this.#slotOf(first, second)];
  }

  /** The term's number, which is new if the term is. */
  add(first: number, second: number): number {
    if (2 * this.size === this.#pairs.length) this.#resize(2 * this.size);
    const slot = this.#slotOf(first, second);
    if (this.#slots[slot] === NONE) {
      this.#pairs[2 * this.size] = first;
      this.#pairs[2 * this.size + 1] = second;
      this.#slots[slot] = this.size++;
    }
    return this.#slots[slot];
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    const pairs = this.#pairs;
    const mask = slots.length - 1;
    const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    let slot = (mixed ^ (mixed >>> 15)) & mask;
    for (let term = slots[slot]; term !== NONE; term = slots[slot]) {
      if (pairs[2 * term] === first && pairs[2 * term + 1] === second) break;
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** Two slots for each term keep probes short. */
  #resize(capacity: number): void {
    const pairs = new Int32Array(2 * capacity);
    pairs.set(this.#pairs);
    this.#pairs = pairs;
    this.#slots = new Int32Array(2 * capacity).fill(NONE);
    for (let term = 0; term < this.size; term++) this.#slots[this.#slotOf(this.first(term), this.second(term))] = term;
  }
}
