// Converts ASCII text into word numbers, with a hash table that caches the words seen before.

/** Imported from the caller: the number of the word between two addresses. */
declare function numberOf(start: usize, end: usize): i32;

/** The number of a word that is left out. */
const SKIPPED = i32.MIN_VALUE;
/** A longer run of letters is cut into words of this length. */
const LONGEST: u32 = 40;
/**
 * The table is a header with its count of words, and then the slots. A slot holds a word of up to 15 letters and its
 * number.
 */
const HEAD: u32 = 16;
const SLOT: u32 = 20;
const SLOT_BITS: u32 = 18;
const SLOTS: u32 = 1 << SLOT_BITS;

/**
 * Lower-cases 16 characters in place, and zeroes all but letters and digits. Returns a bit mask of the letters and
 * digits.
 */
function foldSixteen(at: usize): u64 {
  const characters = v128.load(at);
  const lower = v128.or(characters, i8x16.splat(0x20));
  const isLetter = i8x16.lt_u(i8x16.sub(lower, i8x16.splat(0x61)), i8x16.splat(26));
  const isDigit = i8x16.lt_u(i8x16.sub(characters, i8x16.splat(0x30)), i8x16.splat(10));
  const isKept = v128.or(isLetter, isDigit);
  v128.store(at, v128.and(lower, isKept));
  return <u64>i8x16.bitmask(isKept);
}

/** Folds the text, and writes the address of each word to `starts`. Returns the address after the last entry. */
function findStarts(text: usize, length: u32, starts: usize): usize {
  memory.fill(text + length, 0, 80);
  let next = starts;
  let carried: u64 = 0;
  for (let at = text; at < text + length; at += 64) {
    const kept =
      foldSixteen(at) | (foldSixteen(at + 16) << 16) | (foldSixteen(at + 32) << 32) | (foldSixteen(at + 48) << 48);
    for (let firsts = kept & ~((kept << 1) | carried); firsts !== 0; firsts &= firsts - 1, next += 4)
      store<u32>(next, at + <u32>ctz(firsts));
    carried = kept >> 63;
  }
  return next;
}

/** The length of the word at `start`, capped at 16. */
function lengthAt(start: usize): u32 {
  return ctz(i8x16.bitmask(i8x16.eq(v128.load(start), i8x16.splat(0))) | 0x10000);
}

function keyAt(start: usize): v128 {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.and(v128.load(start), i8x16.lt_s(places, i8x16.splat(<i8>lengthAt(start))));
}

function homeSlot(key: v128): u32 {
  const products = i32x4.mul(key, i32x4(0x27d4eb2f, 0x165667b1, 0x61c88647, 0x7feb352d));
  const halves = <u64>(i64x2.extract_lane(products, 0) + i64x2.extract_lane(products, 1));
  const mixed = <u32>halves + <u32>(halves >> 32);
  return ((mixed ^ (mixed >> 16)) * 0x2c1b3c6d) >> (32 - SLOT_BITS);
}

function remember(table: usize, slot: usize, start: usize): i32 {
  const number = numberOf(start, start + lengthAt(start));
  if (load<u32>(table) === SLOTS / 2) {
    // The table is half full, so clear it. A crawl never runs out of new words, and the common words soon return.
    memory.fill(table, 0, HEAD + SLOT * SLOTS);
    return number;
  }
  store<u32>(table, load<u32>(table) + 1);
  v128.store(slot, keyAt(start));
  store<i32>(slot, number, 16);
  return number;
}

function lookUp(table: usize, start: usize): i32 {
  const key = keyAt(start);
  let slot = table + HEAD + SLOT * homeSlot(key);
  while (v128.any_true(v128.xor(v128.load(slot), key))) {
    if (load<u8>(slot) === 0) return remember(table, slot, start);
    slot = slot + SLOT < table + HEAD + SLOT * SLOTS ? slot + SLOT : table + HEAD;
  }
  return load<i32>(slot, 16);
}

function append(next: usize, number: i32): usize {
  store<i32>(next, number);
  return next + 4 * <u32>(number !== SKIPPED);
}

/**
 * Writes the words' numbers (i32) to `numbers`, and returns their count. Overwrites the text, and uses three times its
 * length after it as scratch space.
 */
export function scanWords(table: usize, text: usize, length: u32, numbers: usize): u32 {
  const starts = text + length + 80;
  const end = findStarts(text, length, starts);
  // The slots are seldom in the CPU cache. Touching them all first lets the processor fetch many at once.
  let touched: u32 = 0;
  for (let at = starts; at < end; at += 4)
    touched += load<u8>(table + SLOT * homeSlot(keyAt(load<u32>(at))), HEAD + 10);
  store<u32>(table, touched, 4);
  let next = numbers;
  for (let at = starts; at < end; at += 4) {
    let start = load<u32>(at);
    if (lengthAt(start) < 16) next = append(next, lookUp(table, start));
    else {
      for (let stop = start; load<u8>(start) !== 0; start = stop) {
        while (stop - start < LONGEST && load<u8>(stop) !== 0) stop++;
        next = append(next, numberOf(start, stop));
      }
    }
  }
  return <u32>(next - numbers) / 4;
}
