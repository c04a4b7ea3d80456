// Ranks papers by how likely they are to have one label, given the decisions so far. This is continuous active learning
// (Cormack and Grossman 2015).
import { type SparseVector, sparseRow } from '../../features/sparse.js';
import { seededSample } from '../../metrics/random.js';
import type { Paper } from '../../paper/paper.js';
import { fitHyperplane, type Hyperplane, type PaperSpace, similarityHyperplane } from './paper-space.js';

/** The rows of a `PaperSpace`, split by the reviewer's decisions so far. */
export interface SiftingProgress {
  found: readonly number[];
  rejected: readonly number[];
  unread: readonly number[];
}

/** The SVM's cost C for one rejected paper. */
const COST = 0.04;
/** The found papers together weigh this many times as much as all the others, since missing one is the worse error. */
const FOUND_WEIGHT = 8;
/** Most unread papers lack the label, so a `sample` of them serves as negatives, with a total weight of `weight`. */
const UNREAD = { sample: 2000, weight: 1000 };
/** Only this many of the latest rejected papers are used. More would add nothing. */
const MOST_REJECTED = 20_000;
/** Rocchio's (1971) negative feedback: the weight of the rejected papers' mean, until a first paper is found. */
const NEGATIVE_FEEDBACK = 0.5;
/** Scores are rescaled only if both groups have this many papers to estimate a mean and a deviation from. */
const FEWEST_TO_LEVEL = 10;

function sampleForMean(space: PaperSpace, rows: readonly number[], weight: number): [SparseVector, number][] {
  const sample = seededSample(rows, UNREAD.sample);
  return sample.map((row) => [sparseRow(space.vectors, row), weight / sample.length]);
}

/** Fits the ranking. Until a paper is found, it ranks by similarity to the query, or else to the mean unread paper. */
export function sift(space: PaperSpace, { found, rejected, unread }: SiftingProgress, query?: Paper): Hyperplane {
  if (found.length === 0) {
    const terms = query && space.vectorizeTerms(query);
    const positive: [SparseVector, number][] = terms?.terms.length ? [[terms, 1]] : sampleForMean(space, unread, 1);
    return similarityHyperplane(space, [
      ...positive,
      ...sampleForMean(space, rejected, terms?.terms.length ? -(NEGATIVE_FEEDBACK ** 2) : -NEGATIVE_FEEDBACK),
    ]);
  }
  const [others, sample] = [rejected.slice(-MOST_REJECTED), seededSample(unread, UNREAD.sample)];
  const unreadWeight = Math.min(UNREAD.weight, unread.length);
  return fitHyperplane(space, [
    { rows: found, sign: 1, cost: COST * FOUND_WEIGHT * Math.max(1, (others.length + unreadWeight) / found.length) },
    { rows: others, sign: -1, cost: COST },
    { rows: sample, sign: -1, cost: (COST * unreadWeight) / sample.length },
  ]);
}

/**
 * Rescales the scores of title-only papers, in place, to the mean and standard deviation of the other papers. A title
 * has less evidence, so its score stays near the middle and it would otherwise never rank near the top.
 */
export function levelTitles(scores: Float32Array, rows: readonly number[], isTitleAlone: Uint8Array): void {
  const groups = [0, 1].map((kind) => rows.filter((row) => isTitleAlone[row] === kind));
  if (groups.some(({ length }) => length < FEWEST_TO_LEVEL)) return;
  const [whole, short] = groups.map((group) => {
    const mean = group.reduce((sum, row) => sum + scores[row], 0) / group.length;
    return { mean, spread: Math.sqrt(group.reduce((sum, row) => sum + (scores[row] - mean) ** 2, 0) / group.length) };
  });
  if (short.spread === 0) return;
  for (const row of groups[1]) scores[row] = whole.mean + ((scores[row] - short.mean) * whole.spread) / short.spread;
}
