// Ranks papers by how likely they are to have one label, from what has been read so far: continuous active learning
// (Cormack and Grossman 2015).
import { rowOf, type SparseVector } from '../../features/sparse.js';
import { sampleOf } from '../../metrics/random.js';
import type { Paper } from '../../paper/paper.js';
import { type Hyperplane, type PaperSpace, separate, towards } from './paper-space.js';

/** Rows of the space. */
export interface Reading {
  found: readonly number[];
  rejected: readonly number[];
  unread: readonly number[];
}

const COST = 0.04;
/** The found papers together weigh this many times as much as all the others, since missing one is the worse error. */
const FOUND_WEIGHT = 8;
/** Most unread papers lack the label, so a sample of them is taught as rejected, with the weight of this many. */
const UNREAD = { sample: 2000, weight: 1000 };
/** More rejected papers than this teach nothing new. The latest are kept. */
const MOST_REJECTED = 20_000;
/** Before anything is found, papers like the rejected ones lose this share of that likeness (Rocchio 1971). */
const REPULSION = 0.5;
const FEWEST_TO_LEVEL = 10;

function meanOf(space: PaperSpace, rows: readonly number[], weight: number): [SparseVector, number][] {
  const sample = sampleOf(rows, UNREAD.sample);
  return sample.map((row) => [rowOf(space.vectors, row), weight / sample.length]);
}

/** Until a paper is found it goes by the query, and with none by what is typical of the unread papers. */
export function sift(space: PaperSpace, { found, rejected, unread }: Reading, query?: Paper): Hyperplane {
  if (found.length === 0) {
    const terms = query && space.termsOf(query);
    const wanted: [SparseVector, number][] = terms?.terms.length ? [[terms, 1]] : meanOf(space, unread, 1);
    return towards(space, [
      ...wanted,
      ...meanOf(space, rejected, terms?.terms.length ? -(REPULSION ** 2) : -REPULSION),
    ]);
  }
  const [others, sample] = [rejected.slice(-MOST_REJECTED), sampleOf(unread, UNREAD.sample)];
  const unreadWeight = Math.min(UNREAD.weight, unread.length);
  return separate(space, [
    { rows: found, sign: 1, cost: COST * FOUND_WEIGHT * Math.max(1, (others.length + unreadWeight) / found.length) },
    { rows: others, sign: -1, cost: COST },
    { rows: sample, sign: -1, cost: (COST * unreadWeight) / sample.length },
  ]);
}

/**
 * A title alone says less, so its score lies nearer the middle, and a paper with no abstract would never be among the
 * first. This gives the scores of such papers the mean and the spread that the others have, in place.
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
