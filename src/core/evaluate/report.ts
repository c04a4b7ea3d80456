// Renders a study as one HTML page.
import { element, page, table } from './page.js';
import { plotCalibration, plotCurve, plotFolds } from './plots.js';
import type { StudyResult } from './study.js';
import { comparisonTable, curveTable, formatFigure, labelTable } from './tables.js';
import type { TopFeatures } from './top-features.js';

function featureSection({ best, agreement }: TopFeatures, recipe: string): string[] {
  const columns = Object.values(best);
  return [
    element('h2', 'Top features'),
    element('p', `The terms of ${recipe} in all the training papers, by each selector.`),
    table([Object.keys(best), ...columns[0].map((_, index) => columns.map((terms) => terms[index]))]),
    table([
      ['top 1,000 terms of', 'share in common', "Spearman's correlation on those"],
      ...agreement.map(({ selectors, shared, spearman }) => [selectors, formatFigure(shared), formatFigure(spearman)]),
    ]),
  ];
}

function recipeSection(result: StudyResult): string[] {
  const mistakes = result.mistakes.map(({ title, wanted, given, probability }) => [
    title,
    wanted.join(', '),
    given.join(', '),
    formatFigure(probability),
  ]);
  return [
    element('h2', result.name),
    `<details><summary>Recipe</summary>${element('pre', JSON.stringify(result.recipe, null, 2))}</details>`,
    table(labelTable(result)),
    element('h3', 'Worst mistakes'),
    mistakes.length > 0 ? table([['paper', 'is', 'was given', 'probability'], ...mistakes]) : element('p', 'None.'),
  ];
}

/** `method` is a sentence that says which papers were used for training and for testing. */
export async function writeReport(
  results: readonly StudyResult[],
  features: TopFeatures | undefined,
  method: string,
): Promise<string> {
  const curves = (['papers', 'terms'] as const).filter((kind) => curveTable(results, kind));
  const plots = [
    ...(results[0].folds.length > 1 ? [plotFolds(results)] : []),
    plotCalibration(results),
    ...curves.map((kind) => plotCurve(results, kind)),
  ];
  return page('papersift evaluation', [
    element('p', method),
    table(comparisonTable(results)),
    ...(await Promise.all(plots)),
    ...curves.map((kind) => table(curveTable(results, kind))),
    ...(features ? featureSection(features, results[0].name) : []),
    ...results.flatMap(recipeSection),
  ]);
}
