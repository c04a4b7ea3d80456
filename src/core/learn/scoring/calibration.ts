// Platt scaling: Platt 1999, "Probabilistic outputs for support vector machines". Each label has its own curve, held by
// a prior to the curve of all labels together, since a rare label has too few held-out papers to stand alone.
import { sigmoid } from '../learners/learner.js';

export interface Curve {
  slope: number;
  intercept: number;
}

/** By label number. */
export type Calibration = Curve[];

/** A held-out paper's scores for every label, and its true labels. */
export interface Scored {
  scores: Float64Array;
  labels: readonly number[];
}

interface Points {
  scores: Float64Array;
  /** The probability that each score should get. */
  targets: Float64Array;
}

/** A Gaussian prior: its mean, and how hard it pulls on each number. */
interface Prior {
  mean: Curve;
  strength: Curve;
}

/**
 * A weak prior around the learner's own scores. It only matters when there are few papers, and lets small scores have a
 * steep slope.
 */
function weakPrior({ scores }: Points): Prior {
  const meanSquare = scores.reduce((sum, score) => sum + score * score, 0) / scores.length;
  return {
    mean: { slope: 1, intercept: 0 },
    strength: { slope: 0.1 * Math.min(1, 4 * meanSquare + 1e-6), intercept: 0.1 },
  };
}

/** A label's slope is expected within a fifth of the common one, and its intercept within a half. */
const LABEL_SPREAD = { slope: 0.2, intercept: 0.5 };
/** A slope below zero would turn the learner's ranking over on the word of a few unlucky folds. */
const LEAST_SLOPE = 1e-4;
/** With fewer held-out papers all labels share the one curve. */
const FEWEST_PAPERS = 50;

/** The loss at a curve, and the Newton step from it. */
function measure(
  { scores, targets }: Points,
  { slope, intercept }: Curve,
  { mean, strength }: Prior,
): { loss: number; step: Curve } {
  let bySlope = strength.slope * (slope - mean.slope);
  let byIntercept = strength.intercept * (intercept - mean.intercept);
  let loss = (bySlope * (slope - mean.slope) + byIntercept * (intercept - mean.intercept)) / 2;
  let slopeCurve = strength.slope;
  let interceptCurve = strength.intercept;
  let cross = 0;
  for (let i = 0; i < scores.length; i++) {
    const z = slope * scores[i] + intercept;
    const p = sigmoid(z);
    loss += Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z))) - targets[i] * z;
    bySlope += (p - targets[i]) * scores[i];
    byIntercept += p - targets[i];
    slopeCurve += p * (1 - p) * scores[i] * scores[i];
    cross += p * (1 - p) * scores[i];
    interceptCurve += p * (1 - p);
  }
  const determinant = slopeCurve * interceptCurve - cross * cross;
  const step = {
    slope: (cross * byIntercept - interceptCurve * bySlope) / determinant,
    intercept: (cross * bySlope - slopeCurve * byIntercept) / determinant,
  };
  return { loss, step };
}

/** Newton's method, halving any step that makes the loss worse. */
function fitCurve(points: Points, prior: Prior, start: Curve): Curve {
  let best = start;
  let fit = measure(points, best, prior);
  for (let tries = 0, size = 1; tries < 100; tries++) {
    const next = { slope: best.slope + size * fit.step.slope, intercept: best.intercept + size * fit.step.intercept };
    const nextFit = measure(points, next, prior);
    if (!(nextFit.loss <= fit.loss)) {
      size /= 2;
      continue;
    }
    const gain = fit.loss - nextFit.loss;
    [best, fit, size] = [next, nextFit, 1];
    if (gain <= 1e-8 * fit.loss) break;
  }
  return { slope: Math.max(best.slope, LEAST_SLOPE), intercept: best.intercept };
}

export function fitCalibration(heldOut: readonly Scored[]): Calibration {
  const [papers, labelCount] = [heldOut.length, heldOut[0].scores.length];
  const positives = heldOut.reduce((sum, { labels }) => sum + labels.length, 0);
  // Platt's targets stop short of 0 and 1, so that papers that are all told apart still give a finite slope.
  const all = {
    scores: new Float64Array(papers * labelCount),
    targets: new Float64Array(papers * labelCount).fill(1 / (papers * labelCount - positives + 2)),
  };
  for (const [paper, { scores, labels }] of heldOut.entries()) {
    for (let label = 0; label < labelCount; label++) all.scores[label * papers + paper] = scores[label];
    for (const label of labels) all.targets[label * papers + paper] = (positives + 1) / (positives + 2);
  }
  const common = fitCurve(all, weakPrior(all), { slope: 0, intercept: 0 });
  const prior = {
    mean: common,
    strength: { slope: (LABEL_SPREAD.slope * common.slope) ** -2, intercept: LABEL_SPREAD.intercept ** -2 },
  };
  return Array.from({ length: labelCount }, (_, label) => {
    const own = (values: Float64Array): Float64Array => values.subarray(label * papers, (label + 1) * papers);
    return papers < FEWEST_PAPERS
      ? common
      : fitCurve({ scores: own(all.scores), targets: own(all.targets) }, prior, common);
  });
}

/** Each label's log-odds. */
export function calibrate(scores: Float64Array, curves: Calibration): Float64Array {
  const logOdds = new Float64Array(scores.length);
  for (let label = 0; label < scores.length; label++)
    logOdds[label] = curves[label].slope * scores[label] + curves[label].intercept;
  return logOdds;
}

/** The probability of each label. Labels that exclude each other share a total of one. */
export function probabilitiesOf(logOdds: Float64Array, multiLabel: boolean): Float64Array {
  const probabilities = new Float64Array(logOdds.length);
  let total = 0;
  for (let label = 0; label < logOdds.length; label++) {
    // The floor keeps the total above zero when every label's odds underflow.
    probabilities[label] = sigmoid(Math.max(logOdds[label], -700));
    total += probabilities[label];
  }
  for (let label = 0; label < logOdds.length && !multiLabel; label++) probabilities[label] /= total;
  return probabilities;
}
