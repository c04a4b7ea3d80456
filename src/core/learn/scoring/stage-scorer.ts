// The scoring functions of a trained stage: from words to a vector, and from a vector to log-odds.
import type { FeatureOptions } from '../../features/options.js';
import type { SparseVector } from '../../features/sparse.js';
import type { Vectorizer } from '../../features/vectorizer.js';
import type { Vocabulary } from '../../features/vocabulary.js';
import { learnerFor } from '../learners/learners.js';
import { calibrate } from './calibration.js';
import type { Recipe } from './recipe.js';
import { createFeaturizer, type Stage } from './stage.js';

export interface StageScorer {
  features: FeatureOptions;
  vocabulary: Vocabulary;
  vectorize: Vectorizer;
  logOdds(vector: SparseVector): Float64Array;
  /** What each of the vector's terms adds to a label's log-odds, if the stage has a weight for each term. */
  contributions(vector: SparseVector, label: number): Float64Array | undefined;
}

export function createStageScorer(stage: Stage, features: FeatureOptions, recipe: Recipe): StageScorer {
  const { vocabulary, embedding, learned, calibration } = stage;
  const learner = learnerFor(recipe.learner);
  const score = learner.scorer(learned);
  return {
    features,
    vocabulary,
    vectorize: createFeaturizer(stage, features),
    logOdds: (vector) => calibrate(score(vector), calibration),
    contributions: (vector, label) =>
      embedding
        ? undefined
        : learner.explain?.(learned, vector, label).map((share) => share * calibration[label].slope),
  };
}
