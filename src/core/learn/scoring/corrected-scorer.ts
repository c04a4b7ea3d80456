// Scores papers with a base model plus its corrections. A correction adds to the log-odds in two ways. Its term weights
// generalise to a whole kind of paper. Its exemplars are the corrected papers: the nearest one adds its stored shift,
// scaled down as the similarity falls.
import type { FeatureOptions } from '../../features/options.js';
import { type SparseVector, sparseRow } from '../../features/sparse.js';
import { createVectorizer } from '../../features/vectorizer.js';
import { withWords } from '../../features/vocabulary.js';
import { weigh } from '../../features/weighting.js';
import { linearContributions, linearScores } from '../learners/weights.js';
import type { Correction, Model } from './model.js';
import { createStageScorer, type StageScorer } from './stage-scorer.js';

/** The log-odds of a label that the base lacks, before any correction. */
export const NEW_LABEL_LOG_ODDS = -4;

/**
 * The cosine at which an exemplar's shift starts to apply, and the cosine at which it applies in full. Two abstracts on
 * one subject have a cosine of about 0.15. Any two layouts share most of their features, so they need far more.
 */
const SHIFT_COSINES = { text: [0.15, 0.5], layout: [0.8, 0.98] };

/** Weights a vector of counts, keeping only the terms numbered below `termCount`. */
export function weighCounts(
  counts: SparseVector,
  termCount: number,
  weighting: FeatureOptions['weighting'],
  idf: Float32Array,
): SparseVector {
  const vector = {
    terms: counts.terms.filter((term) => term < termCount),
    values: counts.values.filter((_, i) => counts.terms[i] < termCount),
  };
  weigh(vector, weighting, idf);
  return vector;
}

function nearestExemplar(
  { exemplars, shifts }: Correction,
  vector: SparseVector,
  { parts }: FeatureOptions,
): { exemplar: number; cosine: number; shift: SparseVector } {
  const cosines = linearScores(exemplars, new Float64Array(shifts.starts.length - 1), vector);
  const cosine = cosines.reduce((a, b) => Math.max(a, b), 0);
  const exemplar = cosines.indexOf(cosine);
  const [from, whole] = SHIFT_COSINES[parts.includes('structure') ? 'layout' : 'text'];
  const share = Math.max(0, Math.min(1, (cosine - from) / (whole - from)));
  const { terms, values } = sparseRow(shifts, exemplar);
  return { exemplar, cosine, shift: { terms, values: values.map((value) => share * value) } };
}

export interface CorrectedScorer extends StageScorer {
  /** If `stageLogOdds` is given, it replaces the log-odds that the base's stage would give the paper. */
  logOdds(counts: SparseVector, stageLogOdds?: Float64Array): Float64Array;
  /** Whether the paper is on the subject of some paper that the model was corrected with. */
  isNearCorrection(counts: SparseVector): boolean;
}

/** The scorer's vectors are raw counts, like the bags of a guard sample. The model must have one stage, on terms. */
export function createCorrectedScorer({ card: { recipe }, stages: [stage], corrections = [] }: Model): CorrectedScorer {
  const { features } = recipe;
  const base = createStageScorer(stage, features, recipe);
  const vocabulary = withWords(
    stage.vocabulary,
    corrections.flatMap(({ words }) => words),
  );
  const forBase = (counts: SparseVector): SparseVector =>
    weighCounts(counts, stage.vocabulary.first.length, features.weighting, vocabulary.idf);
  const forCorrection = (counts: SparseVector, { weights }: Correction): SparseVector =>
    weighCounts(counts, weights.starts.length - 1, 'full', vocabulary.idf);
  return {
    features,
    vocabulary,
    vectorize: createVectorizer(vocabulary, 'term-frequency'),
    logOdds: (counts, stageLogOdds) =>
      corrections.reduce(
        (before, correction) => {
          const start = new Float64Array(correction.labelCount).fill(NEW_LABEL_LOG_ODDS);
          start.set(before);
          const vector = forCorrection(counts, correction);
          const after = linearScores(correction.weights, start, vector);
          const { shift } = nearestExemplar(correction, vector, features);
          for (const [i, label] of shift.terms.entries()) after[label] += shift.values[i];
          return after;
        },
        stageLogOdds ?? base.logOdds(forBase(counts)),
      ),
    isNearCorrection: (counts) =>
      corrections.some(
        (correction) =>
          nearestExemplar(correction, forCorrection(counts, correction), features).cosine >= SHIFT_COSINES.text[0],
      ),
    contributions(counts, label) {
      const totals = new Map<number, number>();
      const add = ({ terms }: SparseVector, contributions: Float64Array | undefined, factor = 1): void => {
        for (const [i, share] of contributions?.entries() ?? [])
          totals.set(terms[i], (totals.get(terms[i]) ?? 0) + factor * share);
      };
      if (label < stage.calibration.length) add(forBase(counts), base.contributions(forBase(counts), label));
      for (const correction of corrections.filter(({ labelCount }) => label < labelCount)) {
        const vector = forCorrection(counts, correction);
        const linear = (weights: Correction['weights'], row: number, rows: number): Float64Array =>
          linearContributions(weights, vector, row, { base: new Float64Array(rows), exclusive: false });
        add(vector, linear(correction.weights, label, correction.labelCount));
        // Attribute the shift to the terms that the paper shares with the exemplar.
        const { exemplar, cosine, shift } = nearestExemplar(correction, vector, features);
        const labelShift = shift.values[shift.terms.indexOf(label)];
        if (labelShift) add(vector, linear(correction.exemplars, exemplar, exemplar + 1), labelShift / cosine);
      }
      return Float64Array.from(counts.terms, (term) => totals.get(term) ?? 0);
    },
  };
}
