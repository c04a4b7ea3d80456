// Builds the table of accuracy figures from cross-validation.
import type { TextTable } from '#src/core/evaluate/tables.js';
import { mean } from '#src/core/metrics/figures.js';
import { BODY_FIGURES } from './body-marking.js';
import { RECORD_FIGURES } from './marking.js';
import type { CrossValidatedPaper } from './steps.js';

/** For each source of papers, the mean of each figure over the folds. */
export function tabulateFigures(folds: readonly CrossValidatedPaper[][]): TextTable {
  const sources = [...new Set(folds.flat().map(({ source }) => source))];
  const rows = Object.entries({ ...RECORD_FIGURES, ...BODY_FIGURES }).map(([name, figure]) => {
    const cells = sources.map((source) => {
      const scores = folds.map((papers) =>
        papers.flatMap((it) => (it.source === source ? (figure(it.paper, it.record) ?? []) : [])),
      );
      const means = scores.flatMap((foldScores) => (foldScores.length > 0 ? mean(foldScores, Number) : []));
      return means.length > 0 ? mean(means, Number).toFixed(4) : '';
    });
    return [name, ...cells];
  });
  return [['figure', ...sources], ...rows];
}
