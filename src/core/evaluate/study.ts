// A study compares several recipes, with curves over the number of training papers and of terms.
import { type Progress, progressWithin } from '../learn/learners/learner.js';
import { parseRecipe, type Recipe } from '../learn/scoring/recipe.js';
import type { AllMetrics } from '../metrics/figures.js';
import { type ExperimentDesign, type ExperimentResult, evaluate } from './experiment.js';

export interface CurvePoint {
  /** The number of papers, or of terms. */
  at: number;
  metrics: AllMetrics;
}

export interface StudyResult extends ExperimentResult {
  name: string;
  recipe: Recipe;
  curves: { papers: CurvePoint[]; terms: CurvePoint[] };
}

export interface Study extends ExperimentDesign {
  recipes: readonly { name: string; recipe: Recipe }[];
  sizes: readonly number[];
  /** The terms are chosen by the recipe's own selector, or else by chi-squared. */
  termCounts: readonly number[];
}

function withTerms(recipe: Recipe, terms: number): Recipe {
  return parseRecipe({
    ...recipe,
    features: { ...recipe.features, selection: { method: 'chi-squared', ...recipe.features.selection, terms } },
  });
}

export function runStudy(study: Study, progress: Progress): StudyResult[] {
  const { recipes, sizes, termCounts } = study;
  // Build these first, so that a recipe that cannot select terms is refused before any training.
  const selecting = recipes.map(({ recipe }) => termCounts.map((terms) => withTerms(recipe, terms)));
  const runs = recipes.length * (1 + sizes.length + termCounts.length);
  let done = 0;
  const run = (design: ExperimentDesign, recipe: Recipe): ExperimentResult =>
    evaluate(design, recipe, progressWithin(progress, done / runs, ++done / runs));
  return recipes.map(({ name, recipe }, i) => ({
    name,
    recipe,
    ...run(study, recipe),
    curves: {
      papers: sizes
        .map((size) => run({ ...study, size }, recipe))
        .map(({ trainedOn, metrics }) => ({ at: trainedOn, metrics })),
      terms: termCounts.map((at, j) => ({ at, metrics: run(study, selecting[i][j]).metrics })),
    },
  }));
}
