// Loops over arrays of f32, for training.

/** Adds `factor` times each of the `length` numbers at `from` to the corresponding number at `to`. */
export function addScaled(to: usize, from: usize, length: u32, factor: f32): void {
  const scale = f32x4.splat(factor);
  const end: u32 = 4 * length;
  let at: u32 = 0;
  for (; at + 32 <= end; at += 32) {
    v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(v128.load(from + at), scale)));
    v128.store(to + at, f32x4.add(v128.load(to + at, 16), f32x4.mul(v128.load(from + at, 16), scale)), 16);
  }
  for (; at < end; at += 4) store<f32>(to + at, load<f32>(to + at) + load<f32>(from + at) * factor);
}

/**
 * The address of the row of `matrix` that entry `i` multiplies. If `terms` is 0, the entries refer to rows 0, 1, 2 and
 * so on.
 */
function rowAt(matrix: usize, rowBytes: u32, terms: usize, i: u32, start: u32): usize {
  return matrix + rowBytes * (terms === 0 ? i - start : load<u32>(terms + 4 * i));
}

/**
 * Multiplies a sparse matrix (`rows` rows, given by `starts`, `terms` and `values`) by a dense `matrix`, into
 * `product`. A row is summed in strips of 32 columns, which stay in registers. The last strip may run past the end of
 * its row, so `matrix` and `product` both need 32 numbers of padding after them.
 */
export function multiply(
  starts: usize,
  terms: usize,
  values: usize,
  rows: u32,
  matrix: usize,
  width: u32,
  product: usize,
): void {
  const rowBytes: u32 = 4 * width;
  for (let row: u32 = 0; row < rows; row++) {
    const start = load<u32>(starts + 4 * row);
    const end = load<u32>(starts + 4 * row, 4);
    for (let strip: u32 = 0; strip < rowBytes; strip += 128) {
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      let e = a;
      let f = a;
      let g = a;
      let h = a;
      for (let i = start; i < end; i++) {
        const from = rowAt(matrix + strip, rowBytes, terms, i, start);
        const scale = v128.load32_splat(values + 4 * i);
        a = f32x4.add(a, f32x4.mul(v128.load(from), scale));
        b = f32x4.add(b, f32x4.mul(v128.load(from, 16), scale));
        c = f32x4.add(c, f32x4.mul(v128.load(from, 32), scale));
        d = f32x4.add(d, f32x4.mul(v128.load(from, 48), scale));
        e = f32x4.add(e, f32x4.mul(v128.load(from, 64), scale));
        f = f32x4.add(f, f32x4.mul(v128.load(from, 80), scale));
        g = f32x4.add(g, f32x4.mul(v128.load(from, 96), scale));
        h = f32x4.add(h, f32x4.mul(v128.load(from, 112), scale));
      }
      const to = product + row * rowBytes + strip;
      v128.store(to, a);
      v128.store(to, b, 16);
      v128.store(to, c, 32);
      v128.store(to, d, 48);
      v128.store(to, e, 64);
      v128.store(to, f, 80);
      v128.store(to, g, 96);
      v128.store(to, h, 112);
    }
  }
}
