// Counts a vocabulary's unigrams and bigrams in a text's words. Each vocabulary has a separate instance of the module.
// The tables are seldom in the CPU cache, so the loops avoid branching on their contents, which lets the processor
// overlap many look-ups.

const NONE = -1;
/**
 * A filter with one bit for each hash of a pair of words. Its 128 kB stay in the CPU cache, unlike the table of
 * bigrams.
 */
const PAIR_BITS = 20;
/**
 * The bytes in a slot of the table of bigrams: two words, and their term's index plus one, so that an empty slot is
 * zero.
 */
const SLOT: u32 = 12;

/** For each word, its term's index plus one (i32), or 0 if the word is not a term. */
let unigrams: usize = 0;
let pairs: usize = 0;
let slots: usize = 0;
let slotCount: u32 = 0;
/** For each term, its count in the text (i32). */
let counts: usize = 0;

/** Sets the addresses of the tables, which must be filled with zeros. */
export function placeTables(unigramsAt: usize, pairsAt: usize, slotsAt: usize, size: u32, countsAt: usize): void {
  unigrams = unigramsAt;
  pairs = pairsAt;
  slots = slotsAt;
  slotCount = size;
  counts = countsAt;
}

function hashPair(first: i32, second: i32): u32 {
  return <u32>((first * 0x27d4eb2f) ^ second) * 0x9e3779b1;
}

function homeSlot(hash: u32): usize {
  return slots + SLOT * <u32>((<u64>hash * slotCount) >> 32);
}

function findSlot(first: i32, second: i32): usize {
  let slot = homeSlot(hashPair(first, second));
  while (load<i32>(slot, 8) !== 0 && ((load<i32>(slot) ^ first) | (load<i32>(slot, 4) ^ second)) !== 0)
    slot = slot + SLOT < slots + SLOT * slotCount ? slot + SLOT : slots;
  return slot;
}

/**
 * Adds `count` terms, numbered from `term`. `firsts` and `seconds` (i32) hold their words. A unigram's second word is
 * -1.
 */
export function addTerms(firsts: usize, seconds: usize, count: u32, term: u32): void {
  for (let i: u32 = 0; i < count; i++) {
    const first = load<i32>(firsts + 4 * i);
    const second = load<i32>(seconds + 4 * i);
    if (second === NONE) store<i32>(unigrams + 4 * first, term + i + 1);
    else {
      const slot = findSlot(first, second);
      store<i32>(slot, first);
      store<i32>(slot, second, 4);
      store<i32>(slot, term + i + 1, 8);
      const bit = hashPair(first, second) >> (32 - PAIR_BITS);
      store<u8>(pairs + (bit >> 3), <u32>load<u8>(pairs + (bit >> 3)) | (1 << (bit & 7)));
    }
  }
}

/**
 * Counts the terms in `length` words (i32). The word before the first is read at `words - 4`. `found` lists the `size`
 * terms (i32) that have been seen so far. New terms are appended, and the list's new size is returned. `work` needs
 * space for four numbers per word.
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
    // Most pairs are not terms, and the filter rules out nearly all of those.
    const bit = hashPair(previous, word) >> (32 - PAIR_BITS);
    const mayBeTerm = (<u32>load<u8>(pairs + (bit >> 3)) >> (bit & 7)) & u32(previous >= 0);
    store<u32>(nextPending, at);
    store<u32>(nextPending, listed, 4);
    nextPending += 8 * mayBeTerm;
    listed += 4 * mayBeTerm;
  }
  for (let at = pending; at < nextPending; at += 8) {
    const pair = load<u32>(at) - 4;
    // This pass only prefetches the slots. The next pass does the look-ups.
    store<i32>(load<u32>(at, 4), load<i32>(homeSlot(hashPair(load<i32>(pair), load<i32>(pair, 4))), 8));
  }
  for (let at = pending; at < nextPending; at += 8) {
    const pair = load<u32>(at) - 4;
    store<i32>(load<u32>(at, 4), load<i32>(findSlot(load<i32>(pair), load<i32>(pair, 4)), 8));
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

/**
 * Writes the counts (f32) of the `size` terms at `found` directly after that list, and resets them for the next text.
 */
export function takeCounts(found: usize, size: u32): void {
  for (let at = found; at < found + 4 * size; at += 4) {
    const count = counts + 4 * load<u32>(at);
    store<f32>(at + 4 * size, <f32>load<i32>(count));
    store<i32>(count, 0);
  }
}
