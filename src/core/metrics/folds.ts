import { seededRandom, shuffle } from './random.js';

/**
 * Assigns each paper a fold, counted from 0. Papers are sorted by their rarest label and each goes to the emptiest
 * fold, which spreads every label as evenly as possible. Papers with the same number in `groups` share a fold, unless
 * the group has most of their label's papers: holding it out would leave too few of them to train on.
 */
export function stratifiedFolds(
  labelSets: readonly (readonly number[])[],
  folds: number,
  seed: number,
  groups: readonly number[] = [...labelSets.keys()],
): Int32Array {
  // Papers with no label form a stratum of their own, number 0.
  const strata = labelSets.map((labels) => (labels.length > 0 ? labels.map((label) => label + 1) : [0]));
  const counts: number[] = [];
  for (const labels of strata) for (const label of labels) counts[label] = (counts[label] ?? 0) + 1;
  const rarest = strata.map((labels) => labels.reduce((a, b) => (counts[b] < counts[a] ? b : a)));
  const order = shuffle([...labelSets.keys()], seededRandom(seed)).sort((a, b) => rarest[a] - rarest[b]);
  const sizes = new Int32Array(groups.reduce((most, group) => Math.max(most, group), 0) + 1);
  for (const group of groups) sizes[group]++;

  const paperFolds = new Int32Array(labelSets.length);
  const groupFolds = new Int32Array(sizes.length).fill(-1);
  const foldSizes = new Array<number>(folds).fill(0);
  for (const paper of order) {
    const group = groups[paper];
    paperFolds[paper] = groupFolds[group] < 0 ? foldSizes.indexOf(Math.min(...foldSizes)) : groupFolds[group];
    if (groupFolds[group] >= 0) continue;
    const together = sizes[group] <= counts[rarest[paper]] / 2;
    if (together) groupFolds[group] = paperFolds[paper];
    foldSizes[paperFolds[paper]] += together ? sizes[group] : 1;
  }
  return paperFolds;
}
