// How a model answers with corrections on top of its base. Each adds to the log-odds twice: by weights, which carry
// over to a whole kind of paper, and by the shift of its nearest exemplar, which fades as the likeness does.
import type { FeatureOptions } from '../../features/options.js';
import { rowOf, type SparseVector } from '../../features/sparse.js';
import { createVectorizer } from '../../features/vectorizer.js';
import { withWords } from '../../features/vocabulary.js';
import { weigh } from '../../features/weighting.js';
import { linearContributions, linearScores } from '../learners/weights.js';
import type { Correction, Model } from './model.js';
import { createStageScorer, type StageScorer } from './stage-scorer.js';

/** The log-odds of a label that the base lacks, before any correction. */
export const NEW_LABEL_LOG_ODDS = -4;

/**
 * The cosines at which a shift begins to count, and counts whole. Abstracts on one subject are about 0.15 alike, but
 * any two layouts share most of their facts.
 */
const LIKENESS = { text: [0.15, 0.5], layout: [0.8, 0.98] };

/** The weighted vector of a bag's first `termCount` terms. */
export function weighed(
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
  const [from, whole] = LIKENESS[parts.includes('structure') ? 'layout' : 'text'];
  const share = Math.max(0, Math.min(1, (cosine - from) / (whole - from)));
  const { terms, values } = rowOf(shifts, exemplar);
  return { exemplar, cosine, shift: { terms, values: values.map((value) => share * value) } };
}

export interface CorrectedScorer extends StageScorer {
  /** `ofStage` stands in for the log-odds that the stage gives the paper. */
  logOdds(counts: SparseVector, ofStage?: Float64Array): Float64Array;
  /** Whether the paper is on the subject of some paper that the model was corrected with. */
  isNearCorrection(counts: SparseVector): boolean;
}

/** Its vectors are plain counts, as the bags of a guard sample are. The model has one stage, of terms. */
export function createCorrectedScorer({ card: { recipe }, stages: [stage], corrections = [] }: Model): CorrectedScorer {
  const { features } = recipe;
  const base = createStageScorer(stage, features, recipe);
  const vocabulary = withWords(
    stage.vocabulary,
    corrections.flatMap(({ words }) => words),
  );
  const forBase = (counts: SparseVector): SparseVector =>
    weighed(counts, stage.vocabulary.first.length, features.weighting, vocabulary.idf);
  const forCorrection = (counts: SparseVector, { weights }: Correction): SparseVector =>
    weighed(counts, weights.starts.length - 1, 'full', vocabulary.idf);
  return {
    features,
    vocabulary,
    vectorize: createVectorizer(vocabulary, 'term-frequency'),
    logOdds: (counts, ofStage) =>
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
        ofStage ?? base.logOdds(forBase(counts)),
      ),
    isNearCorrection: (counts) =>
      corrections.some(
        (correction) =>
          nearestExemplar(correction, forCorrection(counts, correction), features).cosine >= LIKENESS.text[0],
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
        // The shift is shared among the terms that made the exemplar near.
        const { exemplar, cosine, shift } = nearestExemplar(correction, vector, features);
        const own = shift.values[shift.terms.indexOf(label)];
        if (own) add(vector, linear(correction.exemplars, exemplar, exemplar + 1), own / cosine);
      }
      return Float64Array.from(counts.terms, (term) => totals.get(term) ?? 0);
    },
  };
}
