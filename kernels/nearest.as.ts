// Finding the rows of a table that are nearest to a vector.

/** The query's components are multiplied by this and truncated to 16-bit integers. */
const QUERY_SCALE: f32 = 8192;

/**
 * For each of the `count` row indexes in `rows` (i32), writes to `products` (f32) the dot product of that row of
 * `numbers` (i8) with the unit vector `query` (f32), times the row's entry in `scales` (f32). `width` must be a
 * multiple of 16. Overwrites `query`.
 */
export function dotRows(
  numbers: usize,
  scales: usize,
  width: u32,
  rows: usize,
  count: u32,
  query: usize,
  products: usize,
): u32 {
  const scale = f32x4.splat(QUERY_SCALE);
  for (let at: u32 = 0; at < width; at += 8) {
    const low = i32x4.trunc_sat_f32x4_s(f32x4.mul(v128.load(query + 4 * at), scale));
    const high = i32x4.trunc_sat_f32x4_s(f32x4.mul(v128.load(query + 4 * at, 16), scale));
    v128.store(query + 2 * at, i16x8.narrow_i32x4_s(low, high));
  }
  // The rows are seldom in the CPU cache. Touching them all first lets the processor fetch many at once.
  let touched: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const row = load<u32>(rows + 4 * i);
    store<f32>(products + 4 * i, load<f32>(scales + 4 * row) / QUERY_SCALE);
    for (let at: u32 = 0; at < width; at += 64) touched += load<u8>(numbers + row * width + at);
  }
  for (let i: u32 = 0; i < count; i++) {
    const row = numbers + load<u32>(rows + 4 * i) * width;
    let even = i32x4.splat(0);
    let odd = even;
    for (let at: u32 = 0; at < width; at += 16) {
      even = i32x4.add(even, i32x4.dot_i16x8_s(v128.load8x8_s(row + at), v128.load(query + 2 * at)));
      odd = i32x4.add(odd, i32x4.dot_i16x8_s(v128.load8x8_s(row + at, 8), v128.load(query + 2 * at, 16)));
    }
    const sums = i32x4.add(even, odd);
    const halves = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
    const sum = i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
    store<f32>(products + 4 * i, f32(sum) * load<f32>(products + 4 * i));
  }
  // Returned only so that the compiler does not remove the prefetching loads.
  return touched;
}

const BITS: u32 = 128;

function distance(row: usize, low: u64, high: u64): u32 {
  return u32(popcnt(load<u64>(row) ^ low) + popcnt(load<u64>(row, 8) ^ high));
}

/**
 * Finds the `wanted` 128-bit rows of `signs` with the smallest Hamming distance to `query`. Searches only the ranges of
 * rows in `stretches`, each given by its start and end (i32). Writes the rows' indexes to `rows` (i32), and returns
 * their number. A tie goes to the earlier row. `work` needs 1,024 bytes, plus four for each row.
 */
export function nearestSigns(
  signs: usize,
  stretches: usize,
  stretchCount: u32,
  query: usize,
  wanted: u32,
  work: usize,
  rows: usize,
): u32 {
  const low = load<u64>(query);
  const high = load<u64>(query, 8);
  const listed = work + 1024;
  // `work` starts with a histogram of the listed rows' distances. `nearer` counts the rows under `limit`, which only
  // falls.
  memory.fill(work, 0, 4 * (BITS + 1));
  let limit: u32 = BITS + 1;
  let nearer: u32 = 0;
  let length: u32 = 0;
  for (let stretch: u32 = 0; stretch < stretchCount; stretch++) {
    const end = load<u32>(stretches + 8 * stretch, 4);
    for (let row = load<u32>(stretches + 8 * stretch); row < end; row++) {
      const rowDistance = distance(signs + 16 * row, low, high);
      if (rowDistance >= limit) continue;
      store<u32>(listed + 4 * length++, row);
      store<u32>(work + 4 * rowDistance, load<u32>(work + 4 * rowDistance) + 1);
      for (nearer++; nearer >= wanted; nearer -= load<u32>(work + 4 * limit)) limit--;
    }
  }
  let ties = wanted - nearer;
  let found: u32 = 0;
  for (let at: u32 = 0; at < length; at++) {
    const row = load<u32>(listed + 4 * at);
    const rowDistance = distance(signs + 16 * row, low, high);
    if (rowDistance > limit || (rowDistance === limit && ties === 0)) continue;
    if (rowDistance === limit) ties--;
    store<u32>(rows + 4 * found++, row);
  }
  return found;
}
