import { type Static, Type } from '@sinclair/typebox';
import { mean } from './figures.js';

export interface Forecast {
  probability: number;
  happened: boolean;
}

export interface Reliability {
  /** The expected calibration error: the gaps of the bins, each weighed by its count. */
  error: number;
  /** The bins that are not empty, of ten of equal width. */
  bins: { probability: number; observed: number; count: number }[];
}

export function reliabilityOf(forecasts: readonly Forecast[]): Reliability {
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

const RARE_SHARE = 0.1;

/** Precision and recall at several thresholds, were only a tenth of the papers of the kind that is forecast. */
export function figuresWhenRare(forecasts: readonly Forecast[]): Static<typeof RareFigures> {
  return [0.3, 0.5, 0.7, 0.8, 0.9, 0.95].map((threshold) => {
    const [recall, falseAlarms] = [true, false].map((kind) =>
      mean(
        forecasts.filter(({ happened }) => happened === kind),
        ({ probability }) => Number(probability >= threshold),
      ),
    );
    return {
      threshold,
      precision: (RARE_SHARE * recall) / (RARE_SHARE * recall + (1 - RARE_SHARE) * falseAlarms || 1),
      recall,
    };
  });
}
