// Calibrates a model that learned from names. It has few labelled papers or none, so most of its curve is known beforehand.
import { mean } from '../../metrics/figures.js';
import { type Calibration, calibrate, probabilitiesOf, type Scored } from '../scoring/calibration.js';
import { likeliest } from '../scoring/decision.js';

/**
 * The Platt curve that calibrated such models on held-out papers, from 100 to 10,000 of them and for 2 to 149 labels. It takes
 * a new paper's usual best score to `usualLogOdds`. Labelled papers may then change its slope by one of `factors`, the
 * logarithm of which is expected within `spread` of zero.
 */
const CURVE = {
  intercept: -4.7,
  usualLogOdds: 0.6,
  leastSlope: 9.4,
  factors: [1, 0.9, 1.1, 0.8, 1.25, 0.65, 1.5, 0.5],
  spread: 0.15,
};
/** A new paper's best score is a share of that of the corpus's own papers: a half where it has `halfPapers`. */
const NEW_SCORE = { halfPapers: 100, leastShare: 0.35 };

function logLikelihood(held: readonly Scored[], calibration: Calibration, multiLabel: boolean): number {
  let sum = 0;
  for (const { scores, labels } of held) {
    for (const [label, probability] of probabilitiesOf(calibrate(scores, calibration), multiLabel).entries())
      if (labels.includes(label)) sum += Math.log(probability);
      else if (multiLabel) sum += Math.log1p(-probability);
  }
  return sum;
}

/** One curve for all labels. `scores` are those of the whole corpus, and `held` the labelled papers while they were held out. */
export function chooseCalibration(
  scores: readonly Float64Array[],
  held: readonly Scored[],
  multiLabel: boolean,
): Calibration {
  const newShare = Math.max(NEW_SCORE.leastShare, scores.length / (scores.length + NEW_SCORE.halfPapers));
  const usualBest =
    newShare *
    Math.max(
      1 / scores[0].length,
      mean(scores, (paper) => paper[likeliest(paper)]),
    );
  // Where the labels share one probability, many unlikely ones must not add up to much.
  const intercept = multiLabel ? CURVE.intercept : Math.min(CURVE.intercept, -2 - Math.log(scores[0].length));
  const slope = Math.max(CURVE.leastSlope, (CURVE.usualLogOdds - intercept) / usualBest);
  const candidates = CURVE.factors.map((factor) => {
    const calibration = Array.from(scores[0], () => ({ slope: factor * slope, intercept }));
    const logPrior = -((Math.log(factor) / CURVE.spread) ** 2) / 2;
    return { calibration, worth: logPrior + logLikelihood(held, calibration, multiLabel) };
  });
  return candidates.reduce((best, candidate) => (candidate.worth > best.worth ? candidate : best)).calibration;
}
