// Folds that keep each publisher and each shelf on one side.
import { groupedBy } from '#src/core/metrics/sums.js';
import type { GoldDocument } from './documents.js';

export const FOLDS = [0, 1, 2, 3, 4];

/** The fold of each group. The largest groups go first, each to the fold that has the least of its source. */
export function foldsOf(documents: readonly GoldDocument[]): Map<string, number> {
  const sizes = new Map<string, number[]>();
  const folds = new Map<string, number>();
  for (const members of groupedBy(documents, ({ group }) => group).sort((a, b) => b.length - a.length)) {
    const [main] = groupedBy(members, ({ source }) => source).sort((a, b) => b.length - a.length);
    const filled = sizes.get(main[0].source) ?? FOLDS.map(() => 0);
    const fold = filled.indexOf(Math.min(...filled));
    sizes.set(main[0].source, filled.with(fold, filled[fold] + main.length));
    folds.set(members[0].group, fold);
  }
  return folds;
}
