// The hidden layer of a network on the bag of terms.

function addScaled(sums: usize, numbers: v128, scale: v128): void {
  v128.store(sums, f32x4.add(v128.load(sums), f32x4.mul(f32x4.convert_i32x4_s(numbers), scale)));
}

/** Adds to `sums` (f32) the rows of `weights` (i8) that `terms` (i32) name, each times its one of `values` (f32). */
export function addRows(
  weights: usize,
  rows: u32,
  width: u32,
  terms: usize,
  values: usize,
  count: u32,
  sums: usize,
): u32 {
  // The rows are seldom in the cache. Touching them all first lets the processor fetch many at once.
  let touched: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const row = weights + min(load<u32>(terms + 4 * i), rows) * width;
    for (let at: u32 = 0; at < width; at += 64) touched += load<u8>(row + at);
    touched += load<u8>(row + width - 1);
  }
  for (let i: u32 = 0; i < count; i++) {
    const term = load<u32>(terms + 4 * i);
    if (term >= rows) continue;
    const row = weights + term * width;
    const scale = v128.load32_splat(values + 4 * i);
    let at: u32 = 0;
    for (; at + 8 <= width; at += 8) {
      const eight = v128.load8x8_s(row + at);
      addScaled(sums + 4 * at, i32x4.extend_low_i16x8_s(eight), scale);
      addScaled(sums + 4 * at + 16, i32x4.extend_high_i16x8_s(eight), scale);
    }
    if (at < width) addScaled(sums + 4 * at, i32x4.extend_low_i16x8_s(v128.load8x8_s(row + at)), scale);
  }
  // Returned only so that the compiler keeps those loads.
  return touched;
}
