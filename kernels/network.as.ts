// The hidden layer of a network on the bag of terms.

function plusScaled(sum: v128, numbers: v128, scale: v128): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.convert_i32x4_s(numbers), scale));
}

/** `addRows` for 32 columns, whose sums stay in registers. */
function addColumns(weights: usize, rows: u32, width: u32, terms: usize, values: usize, count: u32, sums: usize): void {
  let sum0 = v128.load(sums, 0);
  let sum1 = v128.load(sums, 16);
  let sum2 = v128.load(sums, 32);
  let sum3 = v128.load(sums, 48);
  let sum4 = v128.load(sums, 64);
  let sum5 = v128.load(sums, 80);
  let sum6 = v128.load(sums, 96);
  let sum7 = v128.load(sums, 112);
  for (let i: u32 = 0; i < count; i++) {
    const term = load<u32>(terms + 4 * i);
    if (term >= rows) continue;
    const row = weights + term * width;
    const scale = v128.load32_splat(values + 4 * i);
    let eight = v128.load8x8_s(row, 0);
    sum0 = plusScaled(sum0, i32x4.extend_low_i16x8_s(eight), scale);
    sum1 = plusScaled(sum1, i32x4.extend_high_i16x8_s(eight), scale);
    eight = v128.load8x8_s(row, 8);
    sum2 = plusScaled(sum2, i32x4.extend_low_i16x8_s(eight), scale);
    sum3 = plusScaled(sum3, i32x4.extend_high_i16x8_s(eight), scale);
    eight = v128.load8x8_s(row, 16);
    sum4 = plusScaled(sum4, i32x4.extend_low_i16x8_s(eight), scale);
    sum5 = plusScaled(sum5, i32x4.extend_high_i16x8_s(eight), scale);
    eight = v128.load8x8_s(row, 24);
    sum6 = plusScaled(sum6, i32x4.extend_low_i16x8_s(eight), scale);
    sum7 = plusScaled(sum7, i32x4.extend_high_i16x8_s(eight), scale);
  }
  v128.store(sums, sum0, 0);
  v128.store(sums, sum1, 16);
  v128.store(sums, sum2, 32);
  v128.store(sums, sum3, 48);
  v128.store(sums, sum4, 64);
  v128.store(sums, sum5, 80);
  v128.store(sums, sum6, 96);
  v128.store(sums, sum7, 112);
}

/**
 * For each index in `terms` (i32), adds that row of `weights` (i8), times its entry in `values` (f32), to `sums` (f32).
 */
export function addRows(
  weights: usize,
  rows: u32,
  width: u32,
  terms: usize,
  values: usize,
  count: u32,
  sums: usize,
): u32 {
  // The rows are seldom in the CPU cache. Touching them all first lets the processor fetch many at once.
  let touched: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const row = weights + min(load<u32>(terms + 4 * i), rows) * width;
    for (let at: u32 = 0; at < width; at += 64) touched += load<u8>(row + at);
    touched += load<u8>(row + width - 1);
  }
  let column: u32 = 0;
  for (; column + 32 <= width; column += 32)
    addColumns(weights + column, rows, width, terms, values, count, sums + 4 * column);
  for (; column < width; column += 4) {
    let sum = v128.load(sums + 4 * column);
    for (let i: u32 = 0; i < count; i++) {
      const term = load<u32>(terms + 4 * i);
      if (term >= rows) continue;
      const numbers = i32x4.extend_low_i16x8_s(v128.load8x8_s(weights + term * width + column));
      sum = plusScaled(sum, numbers, v128.load32_splat(values + 4 * i));
    }
    v128.store(sums + 4 * column, sum);
  }
  // Returned only so that the compiler does not remove the prefetching loads.
  return touched;
}
