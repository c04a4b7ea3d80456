import { type Static, Type } from '@sinclair/typebox';
import { mean } from './figures.js';

/** A predicted probability, and whether the predicted event was true. */
export interface Forecast {
  probability: number;
  happened: boolean;
}

export interface Reliability {
  /** The expected calibration error: the mean gap between predicted and observed rates, weighted by bin size. */
  error: number;
  /** Ten bins of equal width, less the empty ones. */
  bins: { probability: number; observed: number; count: number }[];
}

/** Computes the bins of a reliability diagram and the expected calibration error. */
export function measureReliability(forecasts: readonly Forecast[]): Reliability {
  const groups = Array.from({ length: 10 }, (): Forecast[] => []);
  for (const forecast of forecasts) groups[Math.min(9, Math.floor(10 * forecast.probability))].push(forecast);
  const bins = groups
    .filter((group) => group.length > 0)
    .map((group) => ({
      probability: mean(group, (it) => it.probability),
      observed: mean(group, (it) => Number(it.happened)),
      count: group.length,
    }));
  return {
    error: bins.reduce(
      (sum, bin) => sum + (Math.abs(bin.probability - bin.observed) * bin.count) / forecasts.length,
      0,
    ),
    bins,
  };
}

export const RareFigures = Type.Array(
  Type.Object({ threshold: Type.Number(), precision: Type.Number(), recall: Type.Number() }),
);

const RARE_PREVALENCE = 0.1;

/** Precision and recall at several thresholds, as they would be if only a tenth of the papers were positive. */
export function figuresWhenRare(forecasts: readonly Forecast[]): Static<typeof RareFigures> {
  return [0.3, 0.5, 0.7, 0.8, 0.9, 0.95].map((threshold) => {
    const [recall, falsePositiveRate] = [true, false].map((isPositive) =>
      mean(
        forecasts.filter(({ happened }) => happened === isPositive),
        ({ probability }) => Number(probability >= threshold),
      ),
    );
    return {
      threshold,
      precision:
        (RARE_PREVALENCE * recall) / (RARE_PREVALENCE * recall + (1 - RARE_PREVALENCE) * falsePositiveRate || 1),
      recall,
    };
  });
}
