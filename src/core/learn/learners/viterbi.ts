/**
 * The label sequence with the highest sum of scores and transitions (Viterbi 1967). `scores` has each item's score for
 * each label. `transitions` has one table of label pairs for each kind of boundary, and `boundaries` gives the kind of
 * boundary before each item.
 */
export function viterbi(
  scores: Float32Array,
  labels: number,
  transitions: Float32Array,
  boundaries?: Uint8Array,
): Uint8Array {
  const length = scores.length / labels;
  const cameFrom = new Uint8Array(scores.length);
  let totals = Float64Array.from(scores.subarray(0, labels));
  let next = new Float64Array(labels);
  let [lowest, highest] = [0, 0];
  for (let at = 0; at < transitions.length; at++) {
    if (transitions[at] < lowest) lowest = transitions[at];
    if (transitions[at] > highest) highest = transitions[at];
  }
  for (let i = 1; i < length; i++) {
    const table = (boundaries?.[i] ?? 0) * labels * labels;
    next.fill(Number.NEGATIVE_INFINITY);
    let leading = totals[0];
    for (let before = 1; before < labels; before++) if (totals[before] > leading) leading = totals[before];
    for (let before = 0; before < labels; before++) {
      // Skip a label that is so far behind that even the best transition would lose to the leader's worst.
      if (totals[before] + highest < leading + lowest) continue;
      for (let label = 0; label < labels; label++) {
        const total = totals[before] + transitions[table + before * labels + label];
        if (total <= next[label]) continue;
        next[label] = total;
        cameFrom[i * labels + label] = before;
      }
    }
    for (let label = 0; label < labels; label++) next[label] += scores[i * labels + label];
    [totals, next] = [next, totals];
  }
  const best = new Uint8Array(length);
  for (let i = length - 1, label = totals.indexOf(Math.max(...totals)); i >= 0; i--) {
    best[i] = label;
    label = cameFrom[i * labels + label];
  }
  return best;
}
