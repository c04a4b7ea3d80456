// Fits the discriminant with which a model answers in languages that it was not trained on: linear discriminant
// analysis (Fisher 1936) on the papers' vectors in the table. The vectors of foreign papers are less exact, so noise is
// added to the held-out papers before they are used to calibrate the discriminant, set its scope and check its
// accuracy.
import {
  addScaled,
  crossProduct,
  denseRow,
  dot,
  matrixFrom,
  scaleTo,
  solve,
  transpose,
  zeros,
} from '../../features/matrix.js';
import { computeMetrics, type PredictionOutcome } from '../../metrics/figures.js';
import { type Random, seededRandom, seededSample, shuffle } from '../../metrics/random.js';
import { WIDTHS } from '../../vectors/word-vectors.js';
import { type Calibration, calibrate, fitCalibration, type Scored, toProbabilities } from '../scoring/calibration.js';
import {
  type CrossLingual,
  type Discriminant,
  discriminate,
  nearestCosine,
  sharedPart,
} from '../scoring/cross-lingual.js';
import { type DecisionRule, decideAs } from '../scoring/decision.js';
import type { TableAccess } from './from-names.js';
import type { CorpusView } from './learning.js';
import { embedCorpusPaper } from './table-vectors.js';
import { isScorable, representativeDraw } from './validation.js';

export interface CrossLingualOptions extends TableAccess {
  /** The corpus's commonest language. */
  language: string;
  rule: DecisionRule;
  /** The share of the held-out papers that may be out of scope. Without it there is no scope. */
  lostShare?: number;
  /** The share of each label to expect in other languages. By default that of the corpus. */
  shares?: readonly number[];
}

const WIDTH = WIDTHS.subwords;
/** A model with more labels gets no discriminant, and so abstains on other languages. */
const MOST_LABELS = 1000;
/** Sample sizes. A centroid is stable with a few hundred papers, and the covariance with a few thousand. */
const SAMPLE = { papers: 6000, ofALabel: 300, heldOut: 2000 };
/** Regularises the covariance by `share` of the variance of papers of all fields, and by more if papers are few. */
const SHRINKAGE = { share: 0.1, papers: WIDTH };
/**
 * The noise, relative to the standard deviation of papers of all fields. It matches the error of German papers when the
 * table has no rows specific to German.
 */
const NOISE_SCALE = 0.7;
/** The discriminant is kept only if its macro-F1 gains this share of what the model itself gains over chance. */
const LEAST_SHARE_OF_MODEL_GAIN = 0.7;
/** Fewer held-out papers cannot show whether the discriminant is good enough. */
const FEWEST_HELD_OUT = 10;

interface EmbeddedPaper {
  vector: Float32Array;
  classes: readonly number[];
}

function fitDiscriminant(papers: readonly EmbeddedPaper[], sizes: readonly number[]): Discriminant {
  const [means, counts] = [zeros(sizes.length, WIDTH), sizes.map(() => 0)];
  for (const { classes } of papers) for (const row of classes) counts[row]++;
  for (const { vector, classes } of papers)
    for (const row of classes) addScaled(denseRow(means, row), vector, 1 / counts[row]);
  const residuals = matrixFrom(papers, WIDTH, ({ vector, classes }) =>
    classes.reduce<Float32Array>(
      (rest, row) => addScaled(rest, denseRow(means, row), -1 / classes.length),
      vector.slice(),
    ),
  );
  const scatter = crossProduct(residuals, residuals);
  const penalty = (SHRINKAGE.share * papers.length + SHRINKAGE.papers) / WIDTH;
  const weights = transpose(solve(scatter, penalty, transpose(means)));
  addScaled(weights.values, weights.values, papers.length + SHRINKAGE.papers - 1);
  const bias = Float64Array.from(
    sizes,
    (size, row) => Math.log(size + 0.5) - dot(denseRow(weights, row), denseRow(means, row)) / 2,
  );
  for (const row of sizes.keys()) scaleTo(denseRow(means, row));
  return { weights, bias, centroids: means };
}

function addNoise(vector: Float32Array, deviations: Float32Array, random: Random): Float32Array {
  // A uniform number from -√3 to √3 has a variance of one.
  return scaleTo(vector.map((value, i) => value + NOISE_SCALE * deviations[i] * Math.sqrt(3) * (2 * random() - 1)));
}

/** Adjusts the intercepts to different label frequencies, by Bayes' rule. */
function withShares(calibration: Calibration, heldOut: readonly Scored[], shares: readonly number[]): Calibration {
  const logOdds = (share: number): number => Math.log(share / (1 - share));
  return calibration.map(({ slope, intercept }, label) => {
    const share = (heldOut.filter(({ labels }) => labels.includes(label)).length + 1) / (heldOut.length + 2);
    return { slope, intercept: intercept + logOdds(shares[label]) - logOdds(share) };
  });
}

function macroF1(answers: readonly { labels: readonly number[]; given: readonly number[] }[]): number {
  return computeMetrics(
    answers.map(({ labels, given }): PredictionOutcome => ({ wanted: labels.map(String), given: given.map(String) })),
  ).macroF1;
}

/** Returns undefined if the table cannot embed the corpus, or separates its labels much worse than the model does. */
export function fitCrossLingual(view: CorpusView, options: CrossLingualOptions): CrossLingual | undefined {
  const { task, splits } = view;
  const { labelSets, labelCount, multiLabel } = task;
  const { table, paperAt, language, rule, lostShare, shares } = options;
  if (labelCount > MOST_LABELS) return undefined;
  const vectors = new Map<number, Float32Array | undefined>();
  const vectorAt = (paper: number): Float32Array | undefined => {
    if (!vectors.has(paper)) {
      const vector = embedCorpusPaper(table, paperAt(paper), language);
      vectors.set(paper, vector && sharedPart(vector));
    }
    return vectors.get(paper);
  };
  const drawFrom = (papers: readonly number[]): number[] =>
    representativeDraw(task, view.papers, papers).map((at) => papers[at]);
  const classesAt = (paper: number): readonly number[] =>
    labelSets[paper].length > 0 ? labelSets[paper] : [labelCount];

  const random = seededRandom(task.seed);
  const sizes: number[] = Array(labelCount).fill(0);
  const most = Math.max(SAMPLE.ofALabel, SAMPLE.papers / labelCount);
  const sample = shuffle(drawFrom(view.papers.filter((paper) => isScorable(task, paper))), random).filter((paper) =>
    classesAt(paper)
      .map((row) => (sizes[row] = (sizes[row] ?? 0) + 1))
      .some((size) => size <= most),
  );
  const fitWithout = (excluded: ReadonlySet<number>): Discriminant =>
    fitDiscriminant(
      sample.flatMap((paper) => {
        const vector = excluded.has(paper) ? undefined : vectorAt(paper);
        return vector ? { vector, classes: classesAt(paper) } : [];
      }),
      sizes,
    );

  const enough = Math.ceil(SAMPLE.heldOut / (splits[0]?.heldOut.length ?? 1));
  const heldOut = splits.slice(0, enough).flatMap((split) => {
    const discriminant = fitWithout(new Set(split.heldOut));
    return seededSample(drawFrom(split.heldOut), Math.max(SAMPLE.heldOut, 30 * labelCount)).flatMap((paper) => {
      const exact = vectorAt(paper);
      if (!exact) return [];
      const vector = addNoise(exact, table.terms.deviations, random);
      const [scores, cosine] = [discriminate(discriminant, vector, labelCount), nearestCosine(discriminant, vector)];
      return { scores, cosine, labels: view.trueLabels(paper), given: view.predictedLabels(paper) };
    });
  });
  if (heldOut.length < FEWEST_HELD_OUT) return undefined;
  const calibration = fitCalibration(heldOut);
  const answers = heldOut.map(({ scores, labels }) => ({
    labels,
    given: decideAs(rule, toProbabilities(calibrate(scores, calibration), multiLabel)).labels,
  }));
  const chance = labelCount > 1 ? 1 / labelCount : 0;
  if (macroF1(answers) - chance <= LEAST_SHARE_OF_MODEL_GAIN * Math.max(0, macroF1(heldOut) - chance)) return undefined;

  const cosines = Float64Array.from(heldOut, ({ cosine }) => cosine).sort();
  return {
    ...fitWithout(new Set()),
    calibration: shares ? withShares(calibration, heldOut, shares) : calibration,
    ...(lostShare !== undefined && { leastCosine: cosines[Math.floor(lostShare * cosines.length)] }),
    ...(shares && { shares: [...shares] }),
  };
}
