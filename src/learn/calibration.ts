// Platt scaling: Platt 1999, "Probabilistic outputs for support vector machines". One curve serves all labels, since
// rare labels have too few held-out papers for a curve of their own.
import { sigmoid } from './learner.js';

export interface Calibration {
  slope: number;
  intercept: number;
}

/** A held-out paper's log-odds for every label, and its true labels. */
export interface Scored {
  scores: Float64Array;
  labels: readonly number[];
}

/** A Gaussian prior around the learner's own log-odds holds the curve steady when there are few papers. */
const PRIOR: Calibration = { slope: 1, intercept: 0 };
const PRIOR_STRENGTH = 0.1;
/** A slope below zero would turn the learner's ranking over on the word of a few unlucky folds. */
const LEAST_SLOPE = 1e-4;

interface Fit {
  loss: number;
  /** The Newton step from here. */
  step: Calibration;
}

function measure(heldOut: readonly Scored[], { slope, intercept }: Calibration, targets: [number, number]): Fit {
  let bySlope = PRIOR_STRENGTH * (slope - PRIOR.slope);
  let byIntercept = PRIOR_STRENGTH * (intercept - PRIOR.intercept);
  let loss = (bySlope ** 2 + byIntercept ** 2) / (2 * PRIOR_STRENGTH);
  let slopeCurve = PRIOR_STRENGTH;
  let interceptCurve = PRIOR_STRENGTH;
  let cross = 0;
  for (const { scores, labels } of heldOut) {
    for (let label = 0; label < scores.length; label++) {
      const score = scores[label];
      const target = targets[Number(labels.includes(label))];
      const z = slope * score + intercept;
      const p = sigmoid(z);
      loss += Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z))) - target * z;
      bySlope += (p - target) * score;
      byIntercept += p - target;
      slopeCurve += p * (1 - p) * score * score;
      cross += p * (1 - p) * score;
      interceptCurve += p * (1 - p);
    }
  }
  const determinant = slopeCurve * interceptCurve - cross * cross;
  const step = {
    slope: (cross * byIntercept - interceptCurve * bySlope) / determinant,
    intercept: (cross * bySlope - slopeCurve * byIntercept) / determinant,
  };
  return { loss, step };
}

/** Newton's method, halving any step that makes the loss worse. */
export function fitCalibration(heldOut: readonly Scored[]): Calibration {
  const positives = heldOut.reduce((sum, { labels }) => sum + labels.length, 0);
  const negatives = heldOut.reduce((sum, { scores }) => sum + scores.length, 0) - positives;
  // Platt's targets stop short of 0 and 1, so that papers that are all told apart still give a finite slope.
  const targets: [number, number] = [1 / (negatives + 2), (positives + 1) / (positives + 2)];
  let best: Calibration = { slope: 0, intercept: 0 };
  let fit = measure(heldOut, best, targets);
  for (let tries = 0, size = 1; tries < 100; tries++) {
    const next = { slope: best.slope + size * fit.step.slope, intercept: best.intercept + size * fit.step.intercept };
    const nextFit = measure(heldOut, next, targets);
    if (nextFit.loss > fit.loss) {
      size /= 2;
      continue;
    }
    const gain = fit.loss - nextFit.loss;
    [best, fit, size] = [next, nextFit, 1];
    if (gain <= 1e-8 * fit.loss) break;
  }
  return { slope: Math.max(best.slope, LEAST_SLOPE), intercept: best.intercept };
}

/** The probability of each label. Labels that exclude each other share a total of one. */
export function probabilitiesOf(scores: Float64Array, curve: Calibration, multiLabel: boolean): Float64Array {
  // The floor keeps the total above zero when every label's odds underflow.
  const probabilities = scores.map((score) => sigmoid(Math.max(curve.slope * score + curve.intercept, -700)));
  if (multiLabel) return probabilities;
  const total = probabilities.reduce((sum, p) => sum + p, 0);
  return probabilities.map((p) => p / total);
}
