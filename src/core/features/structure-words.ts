import type { Structure } from '../paper/paper.js';

const STEPS: readonly number[] = [1, 2, 4, 8, 16, 32, 50, 64, 80, 128, 256];

/** A fact as the words of all the steps that it reaches, so that a linear model can give it any rising or falling curve. */
export function structureWords(structure: Structure): string[] {
  return Object.entries(structure).flatMap(([fact, value]) =>
    value < STEPS[0] ? `${fact}=0` : STEPS.filter((step) => value >= step).map((step) => `${fact}>=${step}`),
  );
}
