// Finding the rows of a table that are nearest to a vector.

/** Writes to `products` (i32) the dot product of `query` (i16) with each row of `numbers` (i8) that `rows` (i32) names. */
export function dotRows(numbers: usize, width: u32, rows: usize, count: u32, query: usize, products: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const row = numbers + load<u32>(rows + 4 * i) * width;
    let sums = i32x4.splat(0);
    for (let at: u32 = 0; at < width; at += 8)
      sums = i32x4.add(sums, i32x4.dot_i16x8_s(v128.load8x8_s(row + at), v128.load(query + 2 * at)));
    const halves = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
    store<i32>(products + 4 * i, i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1));
  }
}

const BITS: u32 = 128;

/**
 * Writes to `rows` (i32) those of `count` rows of 128 bits that differ from `query` in the fewest bits, and returns how many
 * it wrote: at least `wanted` if there are so many, and at most twice that. `work` needs 1,024 bytes and one for each row.
 */
export function nearestSigns(signs: usize, count: u32, query: usize, wanted: u32, work: usize, rows: usize): u32 {
  const low = load<u64>(query);
  const high = load<u64>(query, 8);
  const distances = work + 1024;
  memory.fill(work, 0, 4 * (BITS + 1));
  for (let row: u32 = 0; row < count; row++) {
    const distance = u32(popcnt(load<u64>(signs + 16 * row) ^ low) + popcnt(load<u64>(signs + 16 * row, 8) ^ high));
    store<u8>(distances + row, distance);
    store<u32>(work + 4 * distance, load<u32>(work + 4 * distance) + 1);
  }
  let furthest: u32 = 0;
  let nearer: u32 = 0;
  for (; furthest < BITS && nearer + load<u32>(work + 4 * furthest) < wanted; furthest++)
    nearer += load<u32>(work + 4 * furthest);
  let ties = 2 * wanted - nearer;
  let found: u32 = 0;
  const limit = i8x16.splat(i8(furthest));
  for (let start: u32 = 0; start < count; start += 16) {
    for (let near = i8x16.bitmask(i8x16.le_u(v128.load(distances + start), limit)); near !== 0; near &= near - 1) {
      const row = start + ctz(near);
      if (row >= count) break;
      if (u32(load<u8>(distances + row)) === furthest) {
        if (ties === 0) continue;
        ties--;
      }
      store<u32>(rows + 4 * found++, row);
    }
  }
  return found;
}
