// Cross-validation folds, in which all the documents of a publisher or a shelf are in the same fold.
import { groupedBy } from '#src/core/metrics/sums.js';
import type { GoldDocument } from './documents.js';

export const FOLDS = [0, 1, 2, 3, 4];

/**
 * Assigns each group to a fold. The largest groups go first, each to the fold with the fewest documents from its main
 * source.
 */
export function assignFolds(documents: readonly GoldDocument[]): Map<string, number> {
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
