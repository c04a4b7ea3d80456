import { seededRandom, shuffle } from './random.js';

/**
 * The fold, from 0, of each paper. Papers are sorted by their rarest label and dealt out in turn, so every label
 * spreads over the folds as evenly as it can. Those with one number in `groups` go together, unless they are most of
 * their label: holding that out would leave little of the label to learn from.
 */
export function stratifiedFolds(
  labelSets: readonly (readonly number[])[],
  folds: number,
  seed: number,
  groups: readonly number[] = [...labelSets.keys()],
): Int32Array {
  // The papers that have no label are dealt out as one more label's would be.
  const strata = labelSets.map((labels) => (labels.length > 0 ? labels.map((label) => label + 1) : [0]));
  const counts: number[] = [];
  for (const labels of strata) for (const label of labels) counts[label] = (counts[label] ?? 0) + 1;
  const rarest = strata.map((labels) => labels.reduce((a, b) => (counts[b] < counts[a] ? b : a)));
  const order = shuffle([...labelSets.keys()], seededRandom(seed)).sort((a, b) => rarest[a] - rarest[b]);
  const sizes = new Int32Array(groups.reduce((most, group) => Math.max(most, group), 0) + 1);
  for (const group of groups) sizes[group]++;

  const foldOf = new Int32Array(labelSets.length);
  const foldOfGroup = new Int32Array(sizes.length).fill(-1);
  const filled = new Array<number>(folds).fill(0);
  for (const paper of order) {
    const group = groups[paper];
    foldOf[paper] = foldOfGroup[group] < 0 ? filled.indexOf(Math.min(...filled)) : foldOfGroup[group];
    if (foldOfGroup[group] >= 0) continue;
    const together = sizes[group] <= counts[rarest[paper]] / 2;
    if (together) foldOfGroup[group] = foldOf[paper];
    filled[foldOf[paper]] += together ? sizes[group] : 1;
  }
  return foldOf;
}
