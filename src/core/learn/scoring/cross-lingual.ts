// How a model answers for a language that it did not learn from: a linear discriminant on the paper's vector in the table
// of word vectors. `training/cross-lingual-training.ts` fits this.
import { denseRow, dot, type Matrix, scaleTo } from '../../features/matrix.js';
import { WIDTHS } from '../../vectors/word-vectors.js';
import { type Calibration, calibrate } from './calibration.js';

/** Each matrix has a row for each label, and then one for the papers with no label if there were any. */
export interface Discriminant {
  weights: Matrix;
  bias: Float64Array;
  /** The mean vector of each row's papers, at unit length. */
  centroids: Matrix;
}

export interface CrossLingual extends Discriminant {
  calibration: Calibration;
  /** The least cosine with a centroid that is in scope. Absent for a model that has no scope. */
  leastCosine?: number;
  /** The labels' shares that the calibration assumes, where they are not those of the card's figures. */
  shares?: number[];
}

/** The part of a table's vector that every language has, at unit length. */
export function sharedPart(vector: Float32Array): Float32Array {
  return vector.length === WIDTHS.subwords ? vector : scaleTo(vector.slice(0, WIDTHS.subwords));
}

/** The log-odds of each of the first `labels` rows against all the others. */
export function discriminate({ weights, bias }: Discriminant, vector: Float32Array, labels: number): Float64Array {
  const scores = bias.map((own, row) => own + dot(denseRow(weights, row), vector));
  const highest = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, own) => sum + own);
  // The floor stands in for what rounding loses of the other labels' odds.
  return scores
    .slice(0, labels)
    .map((score, label) => score - highest - Math.log(Math.max(1e-12, total - odds[label])));
}

export function crossLingualLogOdds(model: CrossLingual, vector: Float32Array): Float64Array {
  return calibrate(discriminate(model, sharedPart(vector), model.calibration.length), model.calibration);
}

export function nearestCosine({ centroids }: Discriminant, vector: Float32Array): number {
  let nearest = -1;
  for (let row = 0; row < centroids.rows; row++) nearest = Math.max(nearest, dot(denseRow(centroids, row), vector));
  return nearest;
}

export function isNearLabels(model: CrossLingual, vector: Float32Array): boolean {
  return model.leastCosine === undefined || nearestCosine(model, sharedPart(vector)) >= model.leastCosine;
}
