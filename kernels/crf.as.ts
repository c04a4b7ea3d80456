// Viterbi decoding for a linear-chain conditional random field.

/** A row of scores is padded to this many labels. As f32 values they take `ROW` bytes. */
const LANES: u32 = 32;
const ROW: u32 = 4 * LANES;

function storeSums(scores: usize, eight: v128): void {
  v128.store(scores, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(eight)));
  v128.store(scores, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(eight)), 16);
}

function scoreItem(weights: usize, labels: u32, features: usize, width: u32, scores: usize): void {
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let i: u32 = 0; i < width; i++) {
    const row = weights + load<u32>(features + 4 * i) * labels;
    a = i16x8.add(a, v128.load8x8_s(row));
    b = i16x8.add(b, v128.load8x8_s(row, 8));
    c = i16x8.add(c, v128.load8x8_s(row, 16));
    d = i16x8.add(d, v128.load8x8_s(row, 24));
  }
  storeSums(scores, a);
  storeSums(scores + 32, b);
  storeSums(scores + 64, c);
  storeSums(scores + 96, d);
}

/**
 * The label whose total plus its transition to the next label is highest. `next` is the address of that label's column
 * of the transitions. A tie goes to the lower label.
 */
function bestBefore(totals: usize, labels: u32, next: usize, stride: u32): u32 {
  let best: u32 = 0;
  let highest = -f32.MAX_VALUE;
  for (let label: u32 = 0; label < labels; label++) {
    const total = load<f32>(totals + 4 * label) + load<f32>(next + stride * label);
    if (total > highest) {
      highest = total;
      best = label;
    }
  }
  return best;
}

/**
 * Scores each of `length` items by its `width` features (i32), and writes the best labels (u8) to `path` by the Viterbi
 * algorithm. `transitions` has a row for each label. `totals` needs space for a row for each item.
 */
export function labelItems(
  weights: usize,
  labels: u32,
  transitions: usize,
  features: usize,
  width: u32,
  length: u32,
  totals: usize,
  path: usize,
): void {
  for (let item: u32 = 0; item < length; item++) {
    const itemTotals = totals + item * ROW;
    scoreItem(weights, labels, features + 4 * item * width, width, itemTotals);
    for (let at: u32 = 0; item > 0 && at < 4 * labels; at += 32) {
      let low = f32x4.splat(-f32.MAX_VALUE);
      let high = low;
      for (let before: u32 = 0; before < labels; before++) {
        const total = v128.load32_splat(itemTotals - ROW + 4 * before);
        low = f32x4.pmax(low, f32x4.add(total, v128.load(transitions + before * ROW + at)));
        high = f32x4.pmax(high, f32x4.add(total, v128.load(transitions + before * ROW + at, 16)));
      }
      v128.store(itemTotals + at, f32x4.add(low, v128.load(itemTotals + at)));
      v128.store(itemTotals + at, f32x4.add(high, v128.load(itemTotals + at, 16)), 16);
    }
  }
  // No transition follows the last item. A stride of 0 adds the same value to every label, which leaves the best
  // unchanged.
  let next = transitions;
  for (let item = <i32>length - 1, stride: u32 = 0; item >= 0; item--, stride = ROW) {
    const label = bestBefore(totals + item * ROW, labels, next, stride);
    store<u8>(path + item, label);
    next = transitions + 4 * label;
  }
}
