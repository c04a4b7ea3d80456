// Counts the unigrams and bigrams of a vocabulary in a text's words. Each vocabulary has an instance of its own.
// The tables are seldom in the cache, so the loops avoid branching on them, which lets the processor wait for many
// look-ups at once.

const NONE = -1;
/** A bit for each hash of a pair of words takes 128 kB, which stays in the cache where the table of bigrams does not. */
const PAIR_BITS = 20;
/** A slot of that table is two words and one more than their term, so that an empty slot is zero. */
const SLOT: u32 = 12;

/** For each word (i32), one more than its term. */
let unigrams: usize = 0;
let pairs: usize = 0;
let slots: usize = 0;
let slotCount: u32 = 0;
/** For each term (i32), how often the text has it. */
let counts: usize = 0;

/** Takes the addresses of tables that are all zero. */
export function placeTables(unigramsAt: usize, pairsAt: usize, slotsAt: usize, size: u32, countsAt: usize): void {
  unigrams = unigramsAt;
  pairs = pairsAt;
  slots = slotsAt;
  slotCount = size;
  counts = countsAt;
}

function hashOf(first: i32, second: i32): u32 {
  return <u32>((first * 0x27d4eb2f) ^ second) * 0x9e3779b1;
}

function homeOf(hash: u32): usize {
  return slots + SLOT * <u32>((<u64>hash * slotCount) >> 32);
}

function slotOf(first: i32, second: i32): usize {
  let slot = homeOf(hashOf(first, second));
  while (load<i32>(slot, 8) !== 0 && ((load<i32>(slot) ^ first) | (load<i32>(slot, 4) ^ second)) !== 0)
    slot = slot + SLOT < slots + SLOT * slotCount ? slot + SLOT : slots;
  return slot;
}

/** Enters `count` terms, numbered from `term`, by their `firsts` and `seconds` words (i32). */
export function addTerms(firsts: usize, seconds: usize, count: u32, term: u32): void {
  for (let i: u32 = 0; i < count; i++) {
    const first = load<i32>(firsts + 4 * i);
    const second = load<i32>(seconds + 4 * i);
    if (second === NONE) store<i32>(unigrams + 4 * first, term + i + 1);
    else {
      const slot = slotOf(first, second);
      store<i32>(slot, first);
      store<i32>(slot, second, 4);
      store<i32>(slot, term + i + 1, 8);
      const bit = hashOf(first, second) >> (32 - PAIR_BITS);
      store<u8>(pairs + (bit >> 3), <u32>load<u8>(pairs + (bit >> 3)) | (1 << (bit & 7)));
    }
  }
}

/**
 * Counts the terms of `length` words (i32), which follow the word at `words - 4`. Each term that is new is added to
 * the `size` terms (i32) at `found`, and the result is their number then. `work` has room for four numbers a word.
 */
export function countTerms(words: usize, length: u32, work: usize, found: usize, size: u32): u32 {
  const pending = work + 8 * length;
  let listed = work;
  let nextPending = pending;
  for (let at = words; at < words + 4 * length; at += 4) {
    const word = load<i32>(at);
    if (word < 0) continue;
    const previous = load<i32>(at - 4);
    const unigram = load<i32>(unigrams + 4 * word);
    store<i32>(listed, unigram);
    listed += 4 * u32(unigram !== 0);
    // Most pairs are no term, and the bits say so of nearly all of those.
    const bit = hashOf(previous, word) >> (32 - PAIR_BITS);
    const mayBeTerm = (<u32>load<u8>(pairs + (bit >> 3)) >> (bit & 7)) & u32(previous >= 0);
    store<u32>(nextPending, at);
    store<u32>(nextPending, listed, 4);
    nextPending += 8 * mayBeTerm;
    listed += 4 * mayBeTerm;
  }
  for (let at = pending; at < nextPending; at += 8) {
    const pair = load<u32>(at) - 4;
    // This only fetches the slot.
    store<i32>(load<u32>(at, 4), load<i32>(homeOf(hashOf(load<i32>(pair), load<i32>(pair, 4))), 8));
  }
  for (let at = pending; at < nextPending; at += 8) {
    const pair = load<u32>(at) - 4;
    store<i32>(load<u32>(at, 4), load<i32>(slotOf(load<i32>(pair), load<i32>(pair, 4)), 8));
  }
  let next = found + 4 * size;
  for (let at = work; at < listed; at += 4) {
    const term = load<i32>(at) - 1;
    if (term === NONE) continue;
    const count = load<i32>(counts + 4 * term);
    store<i32>(counts + 4 * term, count + 1);
    store<i32>(next, term);
    next += 4 * u32(count === 0);
  }
  return <u32>(next - found) / 4;
}

/** Writes the counts (f32) of the `size` terms at `found` right after those, and clears them for the next text. */
export function takeCounts(found: usize, size: u32): void {
  for (let at = found; at < found + 4 * size; at += 4) {
    const count = counts + 4 * load<u32>(at);
    store<f32>(at + 4 * size, <f32>load<i32>(count));
    store<i32>(count, 0);
  }
}
