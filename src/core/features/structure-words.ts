import type { Structure } from '../paper/paper.js';

const STEPS: readonly number[] = [1, 2, 4, 8, 16, 32, 50, 64, 80, 128, 256];

/**
 * Encodes each structural count as one word for every step that it reaches: 5 gives `>=1`, `>=2` and `>=4`. A linear
 * model can then learn any step function of the count.
 */
export function structureWords(structure: Structure): string[] {
  return Object.entries(structure).flatMap(([fact, value]) =>
    value < STEPS[0] ? `${fact}=0` : STEPS.filter((step) => value >= step).map((step) => `${fact}>=${step}`),
  );
}
