// The back-off model: Nguyen 2012, section 4.5.3.
import type { Part } from '../../paper/paper.js';
import { type Decision, decide, decideByThreshold } from './decision.js';

/** Stage n reads the parts up to and including the nth, and is named after that part. */
export const STAGE_PARTS = ['title', 'abstract', 'introduction', 'conclusion'] as const satisfies readonly Part[];

/**
 * Returns the labels of the first stage in which any label reaches the stage's threshold. If there is no such stage,
 * Algorithm 3 decides. `stage` gives a stage's probabilities, or null if the paper skips that stage, and is called only
 * for the stages that are needed. Returns null if the paper skips every stage.
 */
export function backOff(
  stage: (number: number) => Float64Array | null,
  thresholds: readonly number[],
): Decision | null {
  let best: Float64Array | undefined;
  for (const [number, threshold] of thresholds.entries()) {
    const probabilities = stage(number);
    if (!probabilities) continue;
    const sure = decideByThreshold(probabilities, threshold);
    if (sure.labels.length > 0) return { ...sure, decidedBy: STAGE_PARTS[number] };
    best = best?.map((probability, label) => Math.max(probability, probabilities[label])) ?? probabilities;
  }
  return best ? { ...decide(best, 0.5), decidedBy: 'max-probability' } : null;
}
