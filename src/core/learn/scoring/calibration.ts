// Platt scaling (Platt 1999, "Probabilistic outputs for support vector machines"). Each label has its own curve. A
// prior pulls it towards the curve of all labels together, because a rare label has too few held-out papers to fit
// alone.
import { sigmoid } from '../learners/learner.js';

export interface Curve {
  slope: number;
  intercept: number;
}

/** One curve for each label, indexed by label number. */
export type Calibration = Curve[];

/** A held-out paper's scores for every label, and its true labels. */
export interface Scored {
  scores: Float64Array;
  labels: readonly number[];
}

interface Points {
  scores: Float64Array;
  /** The target probability for each score. */
  targets: Float64Array;
}

/** A Gaussian prior on a curve: its mean, and its precision (`strength`) for each of the two parameters. */
interface Prior {
  mean: Curve;
  strength: Curve;
}

/**
 * A weak prior centred on the learner's uncalibrated scores. It matters only when there are few papers. It is weaker
 * for scores of small magnitude, which need a steep slope.
 */
function weakPrior({ scores }: Points): Prior {
  const meanSquare = scores.reduce((sum, score) => sum + score * score, 0) / scores.length;
  return {
    mean: { slope: 1, intercept: 0 },
    strength: { slope: 0.1 * Math.min(1, 4 * meanSquare + 1e-6), intercept: 0.1 },
  };
}

/** The prior's standard deviations for one label: a fraction of the common slope, and log-odds for the intercept. */
const LABEL_SPREAD = { slope: 0.2, intercept: 0.5 };
/** The slope is kept positive, because a few unlucky folds could otherwise reverse the learner's ranking. */
const LEAST_SLOPE = 1e-4;
/** With fewer held-out papers than this, all labels use the common curve. */
const FEWEST_PAPERS = 50;

/** A curve's loss, and the Newton step from that curve. */
function evaluateCurve(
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
  let fit = evaluateCurve(points, best, prior);
  for (let tries = 0, size = 1; tries < 100; tries++) {
    const next = { slope: best.slope + size * fit.step.slope, intercept: best.intercept + size * fit.step.intercept };
    const nextFit = evaluateCurve(points, next, prior);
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
  // Platt's targets stop short of 0 and 1, so that perfectly separated papers still give a finite slope.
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
    const sliceForLabel = (values: Float64Array): Float64Array => values.subarray(label * papers, (label + 1) * papers);
    return papers < FEWEST_PAPERS
      ? common
      : fitCurve({ scores: sliceForLabel(all.scores), targets: sliceForLabel(all.targets) }, prior, common);
  });
}

/** Converts a learner's scores to each label's calibrated log-odds. */
export function calibrate(scores: Float64Array, curves: Calibration): Float64Array {
  const logOdds = new Float64Array(scores.length);
  for (let label = 0; label < scores.length; label++)
    logOdds[label] = curves[label].slope * scores[label] + curves[label].intercept;
  return logOdds;
}

/** Converts log-odds to probabilities. If the labels are mutually exclusive, they are normalised to sum to one. */
export function toProbabilities(logOdds: Float64Array, multiLabel: boolean): Float64Array {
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
