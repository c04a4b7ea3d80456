import { expect, it } from 'vitest';
import { boostedLogOdds, fitBoostedTrees } from '../../../../src/core/learn/learners/boosted-trees.js';
import { createTreeScorer, rowScorerFor } from '../../../../src/core/learn/learners/tree-scorer.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';

it('scores rows by trees, many at once or one down to a floor, as the plain function does', () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 131 }, () => Float32Array.from({ length: 5 }, random));
  const trees = fitBoostedTrees(
    rows.map((signals) => ({ signals, wanted: signals[0] > signals[3], weight: 1 })),
    { trees: 9, depth: 3, penalty: 1 },
  );
  const logOdds = Float64Array.from(rows.keys());
  createTreeScorer(trees, 5)(Float32Array.from(rows.flatMap((row) => [...row])), logOdds);
  expect([...logOdds]).toEqual(rows.map((row, at) => boostedLogOdds(trees, row, at)));
  const scorer = rowScorerFor([{ ...trees, values: trees.values.map(() => 0) }, trees], 5);
  for (const [at, row] of rows.entries()) {
    scorer.row.set(row);
    const floor = -at / 100;
    expect(scorer.logOdds(1, 0, floor)).toBe(boostedLogOdds(trees, row, 0, floor));
  }
});
