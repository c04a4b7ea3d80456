// A linear SVM for each label, where papers may count unequally.
import type { Vocabulary } from '#src/core/features/vocabulary.js';
import { type LinearModel, squaredLengths } from '#src/core/learn/learners/one-vs-rest.js';
import { solveSvm } from '#src/core/learn/learners/svm.js';
import { largestWeights, weightsByTerm } from '#src/core/learn/learners/weights.js';
import { mean } from '#src/core/metrics/figures.js';
import { seededRandom } from '#src/core/metrics/random.js';
import type { SubjectCorpus } from './corpus.js';
import type { Head } from './joint-network.js';

interface SvmSettings {
  cost: number;
  balance: number;
  maxWeights: number;
  /**
   * Scales each term by this power of its IDF while fitting, and folds that into the weights. A network wants the root
   * of the IDF, and an SVM beside it may do better with all of it.
   */
  idfPower?: number;
}

/** Weights are rounded to multiples of this, so that they compress. */
const PRECISION = 1 / 128;

export function trainSvm(
  corpus: SubjectCorpus,
  papers: readonly number[],
  vocabulary: Vocabulary,
  { labels, labelsOf, weightOf }: Head,
  { maxWeights, idfPower = 0, ...options }: SvmSettings,
): LinearModel {
  const vectors = corpus.matrix(papers, vocabulary);
  const { terms, values, termCount } = vectors;
  const scales = vocabulary.idf.map((idf) => idf ** idfPower);
  for (let i = 0; i < values.length; i++) values[i] *= scales[terms[i]];
  const usualLength = Math.sqrt(mean([...squaredLengths(vectors)], (square) => square));
  for (let i = 0; i < values.length; i++) values[i] /= usualLength;
  const problem = {
    vectors,
    squares: squaredLengths(vectors),
    importance: Float32Array.from(papers, (paper) => weightOf(corpus.papers[paper])),
    random: seededRandom(1),
    progress: (): void => {},
  };
  const solved = labels.map((label) => {
    const signs = Int8Array.from(papers, (paper) => (labelsOf(corpus.papers[paper]).includes(label) ? 1 : -1));
    const { weights, bias } = solveSvm({ ...problem, signs }, options);
    const unscaled = weights.map((weight, term) => (weight * scales[term]) / usualLength);
    const kept = largestWeights(unscaled, Math.ceil(maxWeights / labels.length));
    return { bias, terms: kept.terms, values: kept.values.map((weight) => Math.round(weight / PRECISION) * PRECISION) };
  });
  return {
    mirrored: false,
    bias: Float64Array.from(solved, ({ bias }) => bias),
    weights: weightsByTerm(solved, termCount),
  };
}
