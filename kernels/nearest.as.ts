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

function distance(row: usize, low: u64, high: u64): u32 {
  return u32(popcnt(load<u64>(row) ^ low) + popcnt(load<u64>(row, 8) ^ high));
}

/**
 * Writes to `rows` (i32) the `wanted` of `count` rows of 128 bits that differ from `query` in the fewest bits, in their order,
 * and returns how many it wrote. Of equally near rows the earlier stay. `work` needs 1,024 bytes and four for each row.
 */
export function nearestSigns(signs: usize, count: u32, query: usize, wanted: u32, work: usize, rows: usize): u32 {
  const low = load<u64>(query);
  const high = load<u64>(query, 8);
  const listed = work + 1024;
  // At `work` is how many rows have been listed at each distance. `nearer` of them are under the limit, which only falls.
  memory.fill(work, 0, 4 * (BITS + 1));
  let limit: u32 = BITS + 1;
  let nearer: u32 = 0;
  let length: u32 = 0;
  for (let row: u32 = 0; row < count; row++) {
    const own = distance(signs + 16 * row, low, high);
    if (own >= limit) continue;
    store<u32>(listed + 4 * length++, row);
    store<u32>(work + 4 * own, load<u32>(work + 4 * own) + 1);
    for (nearer++; nearer >= wanted; nearer -= load<u32>(work + 4 * limit)) limit--;
  }
  let ties = wanted - nearer;
  let found: u32 = 0;
  for (let at: u32 = 0; at < length; at++) {
    const row = load<u32>(listed + 4 * at);
    const own = distance(signs + 16 * row, low, high);
    if (own > limit || (own === limit && ties === 0)) continue;
    if (own === limit) ties--;
    store<u32>(rows + 4 * found++, row);
  }
  return found;
}
