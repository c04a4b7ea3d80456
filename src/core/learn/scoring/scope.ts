// The scope test: whether a paper is like a model's training papers. `training/scope-training.ts` fits the scope.
import type { SparseVector } from '../../features/sparse.js';
import { createVectorizer, knownShare, type Vectorizer } from '../../features/vectorizer.js';
import type { Vocabulary } from '../../features/vocabulary.js';
import { linearScores, type Weights } from '../learners/weights.js';

/** The lowest score that is in scope, for a text with this many distinct known words. */
export interface Cut {
  words: number;
  score: number;
}

/** One linear model for each group of the training papers, which separates that group from all other writing. */
export interface Scope {
  /** Unigrams only, in the word forms of the model's recipe. */
  vocabulary: Vocabulary;
  weights: Weights;
  bias: Float64Array;
  /** A constant that is added to every word's weight in every group. */
  commonWeight?: number;
  /** Sorted by length. Each length has its own cut, because a title alone scores lower than a whole abstract. */
  cuts: Cut[];
}

export type GroupModels = Pick<Scope, 'weights' | 'bias' | 'commonWeight'>;

/** Scales each vector down by its unknown words, so that one known word among many unknown ones is not enough. */
export function createScopeVectorizer(vocabulary: Vocabulary): Vectorizer {
  const vectorize = createVectorizer(vocabulary, 'full');
  return (words) => {
    const vector = vectorize(words);
    const length = Math.sqrt(knownShare(words));
    for (let i = 0; i < vector.values.length; i++) vector.values[i] *= length;
    return vector;
  };
}

/** The score of the group that the paper is most like. */
export function scopeScore({ weights, bias, commonWeight = 0 }: GroupModels, vector: SparseVector): number {
  let total = 0;
  for (let i = 0; i < vector.values.length; i++) total += vector.values[i];
  return Math.max(...linearScores(weights, bias, vector)) + commonWeight * total;
}

/** The cut for a text of this length. Between two stored lengths, it is interpolated in the logarithm of the length. */
export function cutAt(cuts: readonly Cut[], words: number): number {
  const next = cuts.findIndex((cut) => cut.words >= words);
  if (next <= 0) return cuts[next === 0 ? 0 : cuts.length - 1].score;
  const [low, high] = [cuts[next - 1], cuts[next]];
  return low.score + ((high.score - low.score) * Math.log(words / low.words)) / Math.log(high.words / low.words);
}

/** The test takes a paper's words by their numbers in the scope's vocabulary. */
export function createScopeTest(scope: Scope): (words: Int32Array) => boolean {
  const vectorize = createScopeVectorizer(scope.vocabulary);
  return (words) => {
    const vector = vectorize(words);
    return vector.terms.length > 0 && scopeScore(scope, vector) >= cutAt(scope.cuts, vector.terms.length);
  };
}
