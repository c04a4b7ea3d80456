// Boosted trees on many rows at once.

/** The child of `node` that a row goes to. The comparison is used as a number, so there is no branch to mispredict. */
function nextNode(signals: usize, values: usize, row: usize, node: u32): u32 {
  return 2 * node + u32(load<f32>(row + 4 * u32(load<u16>(signals + 2 * node))) > load<f32>(values + 4 * node));
}

/**
 * Runs `count` rows (f32) of `width` signals through `trees` complete binary trees, and adds the values of the leaves
 * that they reach to `logOdds` (f64). The trees are given by their nodes' `signals` (u16) and `values` (f32). Four rows
 * are walked at a time, so `count` is rounded up to a multiple of four.
 */
export function addLeaves(
  signals: usize,
  values: usize,
  trees: u32,
  depth: u32,
  rows: usize,
  width: u32,
  count: u32,
  logOdds: usize,
): void {
  const size: u32 = 2 << depth;
  const rowBytes: u32 = 4 * width;
  for (let tree: u32 = 0; tree < trees; tree++) {
    const treeSignals = signals + 2 * size * tree;
    const treeValues = values + 4 * size * tree;
    for (let first: u32 = 0; first < count; first += 4) {
      const row = rows + first * rowBytes;
      let a: u32 = 1;
      let b: u32 = 1;
      let c: u32 = 1;
      let d: u32 = 1;
      for (let level: u32 = 0; level < depth; level++) {
        a = nextNode(treeSignals, treeValues, row, a);
        b = nextNode(treeSignals, treeValues, row + rowBytes, b);
        c = nextNode(treeSignals, treeValues, row + 2 * rowBytes, c);
        d = nextNode(treeSignals, treeValues, row + 3 * rowBytes, d);
      }
      const to = logOdds + 8 * first;
      store<f64>(to, load<f64>(to) + load<f32>(treeValues + 4 * a));
      store<f64>(to, load<f64>(to, 8) + load<f32>(treeValues + 4 * b), 8);
      store<f64>(to, load<f64>(to, 16) + load<f32>(treeValues + 4 * c), 16);
      store<f64>(to, load<f64>(to, 24) + load<f32>(treeValues + 4 * d), 24);
    }
  }
}

/**
 * Adds the trees' leaf values for one row to the log-odds `start`, and stops early once the sum falls below `floor`.
 */
export function addTrees(
  signals: usize,
  values: usize,
  trees: u32,
  depth: u32,
  row: usize,
  start: f64,
  floor: f64,
): f64 {
  const size: u32 = 2 << depth;
  let score = start;
  // Four trees are walked at a time. Past the end, the last tree is walked again and its result is ignored.
  for (let tree: u32 = 0; tree < trees && score >= floor; tree += 4) {
    const rootA = size * tree;
    const rootB = size * min(tree + 1, trees - 1);
    const rootC = size * min(tree + 2, trees - 1);
    const rootD = size * min(tree + 3, trees - 1);
    let a: u32 = 1;
    let b: u32 = 1;
    let c: u32 = 1;
    let d: u32 = 1;
    for (let level: u32 = 0; level < depth; level++) {
      a = nextNode(signals + 2 * rootA, values + 4 * rootA, row, a);
      b = nextNode(signals + 2 * rootB, values + 4 * rootB, row, b);
      c = nextNode(signals + 2 * rootC, values + 4 * rootC, row, c);
      d = nextNode(signals + 2 * rootD, values + 4 * rootD, row, d);
    }
    score += load<f32>(values + 4 * (rootA + a));
    if (tree + 1 < trees && score >= floor) score += load<f32>(values + 4 * (rootB + b));
    if (tree + 2 < trees && score >= floor) score += load<f32>(values + 4 * (rootC + c));
    if (tree + 3 < trees && score >= floor) score += load<f32>(values + 4 * (rootD + d));
  }
  return score;
}
