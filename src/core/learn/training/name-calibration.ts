// Calibrates a model that was trained from names. It has few labelled papers or none, so its curve is mostly fixed in
// advance.
import { mean } from '../../metrics/figures.js';
import { type Calibration, calibrate, type Scored, toProbabilities } from '../scoring/calibration.js';
import { likeliestLabel } from '../scoring/decision.js';

/**
 * The Platt curve that calibrated such models on held-out papers, in corpora of 100 to 10,000 papers with 2 to 149
 * labels. It maps a new paper's typical best score to `typicalLogOdds`. Labelled papers may then multiply the slope by
 * one of `factors`, under a log-normal prior with standard deviation `spread`.
 */
const CURVE = {
  intercept: -4.7,
  typicalLogOdds: 0.6,
  leastSlope: 9.4,
  factors: [1, 0.9, 1.1, 0.8, 1.25, 0.65, 1.5, 0.5],
  spread: 0.15,
};
/**
 * A new paper's best score is only a share of a training paper's. That share grows with the corpus: it is a half at
 * `halfPapers` papers, and never below `leastShare`.
 */
const NEW_SCORE = { halfPapers: 100, leastShare: 0.35 };

function logLikelihood(held: readonly Scored[], calibration: Calibration, multiLabel: boolean): number {
  let sum = 0;
  for (const { scores, labels } of held) {
    for (const [label, probability] of toProbabilities(calibrate(scores, calibration), multiLabel).entries())
      if (labels.includes(label)) sum += Math.log(probability);
      else if (multiLabel) sum += Math.log1p(-probability);
  }
  return sum;
}

/** Chooses one curve for all labels. `scores` covers the whole corpus, and `held` has the held-out labelled papers. */
export function chooseCalibration(
  scores: readonly Float64Array[],
  held: readonly Scored[],
  multiLabel: boolean,
): Calibration {
  const newShare = Math.max(NEW_SCORE.leastShare, scores.length / (scores.length + NEW_SCORE.halfPapers));
  const typicalBest =
    newShare *
    Math.max(
      1 / scores[0].length,
      mean(scores, (paper) => paper[likeliestLabel(paper)]),
    );
  // Exclusive labels are normalised to sum to one, so the many unlikely ones must not add up to much.
  const intercept = multiLabel ? CURVE.intercept : Math.min(CURVE.intercept, -2 - Math.log(scores[0].length));
  const slope = Math.max(CURVE.leastSlope, (CURVE.typicalLogOdds - intercept) / typicalBest);
  const candidates = CURVE.factors.map((factor) => {
    const calibration = Array.from(scores[0], () => ({ slope: factor * slope, intercept }));
    const logPrior = -((Math.log(factor) / CURVE.spread) ** 2) / 2;
    return { calibration, logPosterior: logPrior + logLikelihood(held, calibration, multiLabel) };
  });
  return candidates.reduce((best, candidate) => (candidate.logPosterior > best.logPosterior ? candidate : best))
    .calibration;
}
