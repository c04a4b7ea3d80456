// A study's results as tables of text, for both the terminal and the report. The first row is the header.
import type { AllMetrics } from '../metrics/figures.js';
import type { StudyResult } from './study.js';

export type TextTable = string[][];

const MEASURES: readonly [keyof AllMetrics, string][] = [
  ['top1', 'top-1'],
  ['exactMatch', 'exact match'],
  ['accuracy', 'accuracy'],
  ['precision', 'precision'],
  ['recall', 'recall'],
  ['microPrecision', 'micro precision'],
  ['microRecall', 'micro recall'],
  ['microF1', 'micro-F1'],
  ['macroPrecision', 'macro precision'],
  ['macroRecall', 'macro recall'],
  ['macroF1', 'macro-F1'],
  ['ndcgAt5', 'nDCG at 5'],
  ['precisionAt5', 'precision at 5'],
  ['f1At5', 'F1 at 5'],
];

/** Formats a metric with three decimals. */
export function formatFigure(value: number | null): string {
  return value === null ? '' : value.toFixed(3);
}

export function comparisonTable(results: readonly StudyResult[]): TextTable {
  const row = (name: string, cell: (result: StudyResult) => string): string[] => [name, ...results.map(cell)];
  return [
    row('', ({ name }) => name),
    ...MEASURES.map(([key, name]) =>
      row(
        name,
        ({ metrics, spread, folds }) =>
          formatFigure(metrics[key] ?? null) + (folds.length > 1 ? ` ± ${formatFigure(spread[key])}` : ''),
      ),
    ),
    row('calibration error', ({ calibration }) => formatFigure(calibration.error)),
    row('abstained', ({ abstained, metrics }) => `${abstained} of ${metrics.papers}`),
  ];
}

export function labelTable({ labels }: StudyResult): TextTable {
  const columns = ['precision', 'recall', 'f1', 'specificity', 'accuracy'] as const;
  return [
    ['label', 'papers', ...columns],
    ...Object.entries(labels).map(([label, figures]) => [
      label,
      String(figures.support),
      ...columns.map((column) => formatFigure(figures[column])),
    ]),
  ];
}

/** Micro-F1 at each point of a curve. Null if the study has no such curve. */
export function curveTable(results: readonly StudyResult[], kind: keyof StudyResult['curves']): TextTable | null {
  const points = results[0].curves[kind].map(({ at }, i) => [
    String(at),
    ...results.map(({ curves }) => formatFigure(curves[kind][i].metrics.microF1)),
  ]);
  return points.length > 0 ? [[`micro-F1 by ${kind}`, ...results.map(({ name }) => name)], ...points] : null;
}
