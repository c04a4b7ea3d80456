// The papers that teach the most while labels are few: typical ones among those in doubt. The most doubtful are mostly odd
// papers, and teach less than a random draw would (Hacohen, Dekel and Weinshall 2022).
import { cubedCosines, denseRow, type Matrix, selectRows } from '../../features/matrix.js';
import type { SoftLabels } from '../training/soft-labels.js';

/** The choice is among this share of the papers, those most in doubt. */
const DOUBTFUL = { share: 0.15, fewest: 50, most: 1000 };
/** After so many, the rest follow in the order of their doubt. */
const MOST_CHOSEN = 50;

/** How far a paper's likeliest label leads the next. */
function marginOf(probabilities: Float32Array): number {
  const [second, best] = probabilities.toSorted().subarray(-2);
  return best - second;
}

/** Takes, one by one, the row that is closest to the most rows that no earlier one is close to (facility location). */
function coverWith(places: Matrix, rows: readonly number[], count: number): number[] {
  const vectors = selectRows(places, rows);
  const likeness = cubedCosines(vectors, vectors);
  for (const at of rows.keys()) denseRow(likeness, at)[at] = 0;
  const covered = new Float32Array(rows.length);
  const gainOf = (at: number): number => {
    const near = denseRow(likeness, at);
    let gain = 0;
    for (let other = 0; other < near.length; other++)
      if (near[other] > covered[other]) gain += near[other] - covered[other];
    return gain;
  };
  const left = [...rows.keys()];
  return Array.from({ length: Math.min(count, rows.length) }, () => {
    const gains = left.map(gainOf);
    const [best] = left.splice(gains.indexOf(Math.max(...gains)), 1);
    covered.set(denseRow(likeness, best).map((near, other) => Math.max(near, covered[other])));
    return rows[best];
  });
}

/** Up to `count` of the `unread` rows, the most instructive first. Those that seem to belong to no label come last. */
export function typicalDoubts(
  places: Matrix,
  { probabilities, isStray }: SoftLabels,
  unread: readonly number[],
  count: number,
): number[] {
  const ranked = unread
    .map((row) => ({ row, margin: isStray[row] ? Number.MAX_VALUE : marginOf(denseRow(probabilities, row)) }))
    .sort((a, b) => a.margin - b.margin)
    .map(({ row }) => row);
  const size = Math.min(DOUBTFUL.most, Math.max(DOUBTFUL.fewest, DOUBTFUL.share * ranked.length));
  const doubtful = ranked.slice(0, size).filter((row) => !isStray[row]);
  return [...new Set([...coverWith(places, doubtful, Math.min(count, MOST_CHOSEN)), ...ranked])].slice(0, count);
}
