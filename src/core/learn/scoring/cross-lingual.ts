// Scores a paper in a language that the model was not trained on, by a linear discriminant on the paper's vector in the
// table of word vectors. `training/cross-lingual-training.ts` fits the discriminant.
import { denseRow, dot, type Matrix, scaleTo } from '../../features/matrix.js';
import { WIDTHS } from '../../vectors/word-vectors.js';
import { type Calibration, calibrate } from './calibration.js';

/** Each matrix has a row for each label, plus a last row for the papers with no label, if there were any. */
export interface Discriminant {
  weights: Matrix;
  bias: Float64Array;
  /** The mean vector of each row's papers, at unit length. */
  centroids: Matrix;
}

export interface CrossLingual extends Discriminant {
  calibration: Calibration;
  /** A paper is in scope if its cosine with some centroid is at least this. Absent if the model has no scope. */
  leastCosine?: number;
  /** The label frequencies that the calibration assumes, if they differ from those in the card's figures. */
  shares?: number[];
}

/** Cuts a vector down to the dimensions that all languages share, and rescales it to unit length. */
export function sharedPart(vector: Float32Array): Float32Array {
  return vector.length === WIDTHS.subwords ? vector : scaleTo(vector.slice(0, WIDTHS.subwords));
}

/** The log-odds of each of the first `labels` rows against all the others. */
export function discriminate({ weights, bias }: Discriminant, vector: Float32Array, labels: number): Float64Array {
  const scores = bias.map((rowBias, row) => rowBias + dot(denseRow(weights, row), vector));
  const highest = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, value) => sum + value);
  // The floor avoids log(0) when the other labels' odds are lost to rounding.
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

/** The scope test for a paper in another language. */
export function isNearLabels(model: CrossLingual, vector: Float32Array): boolean {
  return model.leastCosine === undefined || nearestCosine(model, sharedPart(vector)) >= model.leastCosine;
}
