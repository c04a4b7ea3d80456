// A study as one HTML page that needs no other file and runs no script.
import { escapeText } from 'entities';
import { plotCalibration, plotCurve, plotFolds } from './plots.js';
import type { Result } from './study.js';
import { comparisonTable, curveTable, figure, labelTable, type Table } from './tables.js';
import type { TopFeatures } from './top-features.js';

const STYLE = `body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 1.2rem 0.2rem 0; text-align: left; border-bottom: 1px solid #ddd }
svg { max-width: 100%; height: auto; margin: 1rem 1rem 0 0; vertical-align: top }
h2 { margin-top: 2.5rem }`;

function element(name: string, text: string): string {
  return `<${name}>${escapeText(text)}</${name}>`;
}

function table(rows: Table | null): string {
  const cells = rows?.map((row, i) => `<tr>${row.map((cell) => element(i === 0 ? 'th' : 'td', cell)).join('')}</tr>`);
  return cells ? `<table>\n${cells.join('\n')}\n</table>` : '';
}

function featureSection({ best, agreement }: TopFeatures, recipe: string): string[] {
  const columns = Object.values(best);
  return [
    element('h2', 'Top features'),
    element('p', `The terms of ${recipe} in all the training papers, by each selector.`),
    table([Object.keys(best), ...columns[0].map((_, place) => columns.map((terms) => terms[place]))]),
    table([
      ['top 1,000 terms of', 'share in common', "Spearman's correlation on those"],
      ...agreement.map(({ selectors, shared, spearman }) => [selectors, figure(shared), figure(spearman)]),
    ]),
  ];
}

function recipeSection(result: Result): string[] {
  const mistakes = result.mistakes.map(({ title, wanted, given, probability }) => [
    title,
    wanted.join(', '),
    given.join(', '),
    figure(probability),
  ]);
  return [
    element('h2', result.name),
    `<details><summary>Recipe</summary>${element('pre', JSON.stringify(result.recipe, null, 2))}</details>`,
    table(labelTable(result)),
    element('h3', 'Worst mistakes'),
    mistakes.length > 0 ? table([['paper', 'is', 'was given', 'probability'], ...mistakes]) : element('p', 'None.'),
  ];
}

/** `method` says in a sentence what was trained and scored on what. */
export async function writeReport(results: readonly Result[], features: TopFeatures, method: string): Promise<string> {
  const curves = (['papers', 'terms'] as const).filter((kind) => curveTable(results, kind));
  const plots = [
    ...(results[0].folds.length > 1 ? [plotFolds(results)] : []),
    plotCalibration(results),
    ...curves.map((kind) => plotCurve(results, kind)),
  ];
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>papersift evaluation</title>\n<style>${STYLE}</style>\n<h1>papersift evaluation</h1>`,
    element('p', method),
    table(comparisonTable(results)),
    ...(await Promise.all(plots)),
    ...curves.map((kind) => table(curveTable(results, kind))),
    ...featureSection(features, results[0].name),
    ...results.flatMap(recipeSection),
    '</html>\n',
  ].join('\n');
}
