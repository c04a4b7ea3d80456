// The back-off model: Nguyen 2012, section 4.5.3.
import type { Part } from '../../paper/paper.js';
import { type Decision, decide, passing } from './decision.js';

/** Each stage reads these up to its own, and is named after that one. */
export const STAGE_PARTS = ['title', 'abstract', 'introduction', 'conclusion'] as const satisfies readonly Part[];

/**
 * The labels of the first stage that is sure of any, and failing that of Algorithm 3. Takes each stage's probabilities,
 * or null for one that the paper skips, and asks for them only as far as it must. Null if it skips them all.
 */
export function backOff(
  stage: (number: number) => Float64Array | null,
  thresholds: readonly number[],
): Decision | null {
  let best: Float64Array | undefined;
  for (const [number, threshold] of thresholds.entries()) {
    const probabilities = stage(number);
    if (!probabilities) continue;
    const sure = passing(probabilities, threshold);
    if (sure.labels.length > 0) return { ...sure, decidedBy: STAGE_PARTS[number] };
    best = best?.map((probability, label) => Math.max(probability, probabilities[label])) ?? probabilities;
  }
  return best ? { ...decide(best, 0.5), decidedBy: 'max-probability' } : null;
}
