// A stage is a vocabulary, a learner's weights and a calibration. Most models have one, and back-off models have four.
import type { FeatureOptions } from '../../features/options.js';
import { rankTerms } from '../../features/selection.js';
import { type Embedding, embed, trainEmbedding } from '../../features/sentence2vec.js';
import { type SparseMatrix, type SparseVector, stack } from '../../features/sparse.js';
import { NONE } from '../../features/term-table.js';
import { createVectorizer, createWordLookup, type Vectorizer } from '../../features/vectorizer.js';
import { buildVocabulary, keepTerms, type Vocabulary } from '../../features/vocabulary.js';
import type { TokenisedPapers } from '../../features/word-lists.js';
import { rowsByLabel } from '../learners/learner.js';
import { STAGE_PARTS } from './back-off.js';
import type { Calibration } from './calibration.js';
import type { Recipe } from './recipe.js';

export interface Representation {
  vocabulary: Vocabulary;
  embedding?: Embedding;
}

export interface Stage extends Representation {
  /** The learned weights, in a form that only the recipe's learner knows. */
  learned: unknown;
  calibration: Calibration;
}

/** A corpus, tokenised for one stage. */
export interface StageCorpus {
  words: TokenisedPapers;
  /** The labels of the labelled papers, which come first in `words`. */
  labelSets: readonly (readonly number[])[];
  /** Each paper's weight, by default 1. */
  weights?: readonly number[];
  labelCount: number;
}

/** The features of each of a recipe's stages. */
export function stageFeatures({ features, backOff }: Pick<Recipe, 'features' | 'backOff'>): FeatureOptions[] {
  return backOff ? STAGE_PARTS.map((_, i) => ({ ...features, parts: STAGE_PARTS.slice(0, i + 1) })) : [features];
}

function knownOnly(words: Int32Array): Int32Array {
  return words.filter((word) => word >= 0);
}

/** Training and serving both turn words into a vector through this one function. */
export function createFeaturizer({ vocabulary, embedding }: Representation, features: FeatureOptions): Vectorizer {
  const options = features.sentence2vec;
  if (!embedding || !options) return createVectorizer(vocabulary, features.weighting);
  return (words) => embed(embedding, options, knownOnly(words));
}

/** Stacks the papers' vectors into a matrix that is allocated only once. */
export function stackPaperVectors(
  { words }: Pick<StageCorpus, 'words'>,
  papers: readonly number[],
  toVector: (paper: number) => SparseVector,
  termCount: number,
): SparseMatrix {
  function* vectors(): Generator<SparseVector> {
    for (const paper of papers) yield toVector(paper);
  }
  // Each word gives at most a unigram and a bigram.
  return stack(
    vectors(),
    termCount,
    papers.reduce((sum, paper) => sum + Math.min(termCount, 2 * words.paperWords(paper).length), 0),
  );
}

/** The raw count of every term in each paper. */
export function countTerms(
  corpus: Pick<StageCorpus, 'words'>,
  papers: readonly number[],
  vocabulary: Vocabulary,
): SparseMatrix {
  const wordsAt = corpus.words.renumbered(createWordLookup(vocabulary));
  const count = createVectorizer(vocabulary, 'term-frequency');
  return stackPaperVectors(corpus, papers, (paper) => count(wordsAt(paper)), vocabulary.first.length);
}

/** If papers or terms have weights, the vocabulary is chosen from a pool of `maxTerms` times this many terms. */
const CANDIDATES_FOR_A_TERM = 3;

/**
 * Chooses the commonest terms, in order. A paper counts as the square root of its weight, so that low-weight papers
 * still contribute terms.
 */
function chooseTerms(corpus: StageCorpus, papers: readonly number[], features: FeatureOptions): Vocabulary {
  const { maxTerms, unigramBoost = 1 } = features;
  if (!corpus.weights && unigramBoost === 1) return buildVocabulary(corpus.words, papers, features);
  const all = buildVocabulary(corpus.words, papers, { ...features, maxTerms: CANDIDATES_FOR_A_TERM * maxTerms });
  const [wordsAt, count] = [corpus.words.renumbered(createWordLookup(all)), createVectorizer(all, 'term-frequency')];
  const frequencies = new Float32Array(all.first.length);
  for (const paper of papers) {
    const weight = Math.sqrt(corpus.weights?.[paper] ?? 1);
    for (const term of count(wordsAt(paper)).terms)
      frequencies[term] += all.second[term] === NONE ? unigramBoost * weight : weight;
  }
  const order = Int32Array.from(frequencies.keys()).sort((a, b) => frequencies[b] - frequencies[a] || a - b);
  return keepTerms(all, order.slice(0, maxTerms));
}

/** Fits the vocabulary, the IDF, the feature selection and the embedding, on the given papers only. */
export function fitRepresentation(
  corpus: StageCorpus,
  papers: readonly number[],
  features: FeatureOptions,
  seed: number,
): Representation {
  const vocabulary = chooseTerms(corpus, papers, features);
  const { selection, sentence2vec } = features;
  if (sentence2vec) {
    const wordsAt = corpus.words.renumbered(createWordLookup(vocabulary));
    return {
      vocabulary,
      embedding: trainEmbedding(
        papers.map((paper) => knownOnly(wordsAt(paper))),
        vocabulary.words.length,
        sentence2vec,
        seed,
      ),
    };
  }
  if (!selection) return { vocabulary };
  const classes = rowsByLabel({ ...corpus, labelSets: papers.map((paper) => corpus.labelSets[paper] ?? []) });
  const ranked = rankTerms(countTerms(corpus, papers, vocabulary), classes, selection.method, selection.counts);
  return { vocabulary: keepTerms(vocabulary, new Int32Array(ranked.slice(0, selection.terms))) };
}
