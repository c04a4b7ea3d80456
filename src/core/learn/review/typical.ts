// Chooses the papers to label while labels are few: typical papers among the uncertain ones. The most uncertain papers
// are mostly outliers, and teach less than a random sample would (Hacohen, Dekel and Weinshall 2022).
import { cubedCosines, denseRow, type Matrix, selectRows } from '../../features/matrix.js';
import type { SoftLabels } from '../training/soft-labels.js';

/** The pool to choose from: this share of the papers, the most uncertain ones, within these limits. */
const DOUBTFUL = { share: 0.15, fewest: 50, most: 1000 };
/** This many papers are chosen for being typical. The rest follow in order of uncertainty. */
const MOST_CHOSEN = 50;

/** How far a paper's likeliest label leads the next. */
function topTwoMargin(probabilities: Float32Array): number {
  const [second, best] = probabilities.toSorted().subarray(-2);
  return best - second;
}

/** Greedy facility location: repeatedly picks the row that is closest to the most rows that are not yet covered. */
function pickCovering(paperVectors: Matrix, rows: readonly number[], count: number): number[] {
  const vectors = selectRows(paperVectors, rows);
  const similarities = cubedCosines(vectors, vectors);
  for (const at of rows.keys()) denseRow(similarities, at)[at] = 0;
  const covered = new Float32Array(rows.length);
  const coverageGain = (at: number): number => {
    const near = denseRow(similarities, at);
    let gain = 0;
    for (let other = 0; other < near.length; other++)
      if (near[other] > covered[other]) gain += near[other] - covered[other];
    return gain;
  };
  const remaining = [...rows.keys()];
  return Array.from({ length: Math.min(count, rows.length) }, () => {
    const gains = remaining.map(coverageGain);
    const [best] = remaining.splice(gains.indexOf(Math.max(...gains)), 1);
    covered.set(denseRow(similarities, best).map((near, other) => Math.max(near, covered[other])));
    return rows[best];
  });
}

/** Up to `count` of the `unread` rows, most informative first. Papers that seem to belong to no label come last. */
export function typicalDoubts(
  paperVectors: Matrix,
  { probabilities, isStray }: SoftLabels,
  unread: readonly number[],
  count: number,
): number[] {
  const ranked = unread
    .map((row) => ({ row, margin: isStray[row] ? Number.MAX_VALUE : topTwoMargin(denseRow(probabilities, row)) }))
    .sort((a, b) => a.margin - b.margin)
    .map(({ row }) => row);
  const size = Math.min(DOUBTFUL.most, Math.max(DOUBTFUL.fewest, DOUBTFUL.share * ranked.length));
  const doubtful = ranked.slice(0, size).filter((row) => !isStray[row]);
  return [...new Set([...pickCovering(paperVectors, doubtful, Math.min(count, MOST_CHOSEN)), ...ranked])].slice(
    0,
    count,
  );
}
