import { parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import type { StudyResult } from './study.js';

export const SIZE = { width: 380, height: 260 };
const color = { field: 'recipe', type: 'nominal', title: null, legend: { orient: 'bottom', columns: 3 } } as const;

export function toSvg(spec: TopLevelSpec): Promise<string> {
  return new View(parse(compile(spec).spec), { renderer: 'none' }).toSVG();
}

export function plotFolds(results: readonly StudyResult[]): Promise<string> {
  const values = results.flatMap(({ name, folds }) => folds.map(({ microF1 }) => ({ recipe: name, microF1 })));
  return toSvg({
    ...SIZE,
    title: 'Micro-F1 in each fold',
    data: { values },
    mark: { type: 'point', filled: true, size: 70 },
    encoding: {
      y: { field: 'recipe', type: 'nominal', title: null },
      x: { field: 'microF1', type: 'quantitative', title: 'micro-F1', scale: { zero: false } },
      color,
    },
  });
}

export function plotCalibration(results: readonly StudyResult[]): Promise<string> {
  const values = results.flatMap(({ name, calibration }) => calibration.bins.map((bin) => ({ recipe: name, ...bin })));
  const axis = { type: 'quantitative' as const, scale: { domain: [0, 1] } };
  return toSvg({
    ...SIZE,
    title: 'Calibration of the likeliest label',
    encoding: {
      x: { ...axis, field: 'probability' },
      y: { ...axis, field: 'observed', title: 'share that was right' },
    },
    layer: [
      {
        data: { values: [0, 1].map((p) => ({ probability: p, observed: p })) },
        mark: { type: 'line', color: '#999', strokeDash: [4, 4] },
      },
      { data: { values }, mark: { type: 'line', point: true }, encoding: { color } },
    ],
  });
}

export function plotCurve(results: readonly StudyResult[], kind: keyof StudyResult['curves']): Promise<string> {
  const values = results.flatMap(({ name, curves }) =>
    curves[kind].map(({ at, metrics }) => ({ recipe: name, at, microF1: metrics.microF1 })),
  );
  return toSvg({
    ...SIZE,
    title: `Micro-F1 by the number of ${kind}`,
    data: { values },
    mark: { type: 'line', point: true },
    encoding: {
      x: { field: 'at', type: 'quantitative', title: kind, scale: { type: 'log' } },
      y: { field: 'microF1', type: 'quantitative', title: 'micro-F1', scale: { zero: false } },
      color,
    },
  });
}
