import { seededRandom, shuffle } from './random.js';

/**
 * The fold, from 0, of each paper. Papers are grouped by their rarest label and dealt out in turn, so every label
 * spreads over the folds as evenly as it can.
 */
export function stratifiedFolds(labelSets: readonly (readonly number[])[], folds: number, seed: number): Int32Array {
  const counts: number[] = [];
  for (const labels of labelSets) for (const label of labels) counts[label] = (counts[label] ?? 0) + 1;
  const rarest = labelSets.map((labels) => labels.reduce((a, b) => (counts[b] < counts[a] ? b : a)));
  const order = shuffle([...labelSets.keys()], seededRandom(seed)).sort((a, b) => rarest[a] - rarest[b]);
  const foldOf = new Int32Array(labelSets.length);
  for (const [turn, paper] of order.entries()) foldOf[paper] = turn % folds;
  return foldOf;
}
