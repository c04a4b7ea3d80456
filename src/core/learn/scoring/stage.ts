// A stage is one path from words to scores. Most models have one, and a back-off model has four.
import type { FeatureOptions } from '../../features/options.js';
import { rankTerms } from '../../features/selection.js';
import { type Embedding, embed, trainEmbedding } from '../../features/sentence2vec.js';
import { type SparseMatrix, type SparseVector, stack } from '../../features/sparse.js';
import { NONE } from '../../features/term-table.js';
import { createVectorizer, type Vectorizer, wordNumbers } from '../../features/vectorizer.js';
import { buildVocabulary, keepTerms, type Vocabulary } from '../../features/vocabulary.js';
import type { WordLists } from '../../features/word-lists.js';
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

/** One stage's view of a corpus. */
export interface StageCorpus {
  words: WordLists;
  /** Of the labelled papers, which come first in `words`. */
  labelSets: readonly (readonly number[])[];
  /** How much each paper counts. By default all count as one. */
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

export function matrixOf(
  { words }: Pick<StageCorpus, 'words'>,
  papers: readonly number[],
  vectorOf: (paper: number) => SparseVector,
  termCount: number,
): SparseMatrix {
  function* vectors(): Generator<SparseVector> {
    for (const paper of papers) yield vectorOf(paper);
  }
  // Each word gives at most a unigram and a bigram.
  return stack(
    vectors(),
    termCount,
    papers.reduce((sum, paper) => sum + Math.min(termCount, 2 * words.numbersOf(paper).length), 0),
  );
}

/** The plain counts of every term, which selection works on. */
export function countTerms(
  corpus: Pick<StageCorpus, 'words'>,
  papers: readonly number[],
  vocabulary: Vocabulary,
): SparseMatrix {
  const wordsOf = corpus.words.renumbered(wordNumbers(vocabulary));
  const count = createVectorizer(vocabulary, 'term-frequency');
  return matrixOf(corpus, papers, (paper) => count(wordsOf(paper)), vocabulary.first.length);
}

/** Where papers or terms count unequally, the terms are chosen from this many times as many of the commonest. */
const CANDIDATES_FOR_A_TERM = 3;

/** Commonest first. A paper counts by the root of its weight, so that light papers still bring their terms. */
function chooseTerms(corpus: StageCorpus, papers: readonly number[], features: FeatureOptions): Vocabulary {
  const { maxTerms, unigramBoost = 1 } = features;
  if (!corpus.weights && unigramBoost === 1) return buildVocabulary(corpus.words, papers, features);
  const all = buildVocabulary(corpus.words, papers, { ...features, maxTerms: CANDIDATES_FOR_A_TERM * maxTerms });
  const [wordsOf, count] = [corpus.words.renumbered(wordNumbers(all)), createVectorizer(all, 'term-frequency')];
  const worth = new Float32Array(all.first.length);
  for (const paper of papers) {
    const weight = Math.sqrt(corpus.weights?.[paper] ?? 1);
    for (const term of count(wordsOf(paper)).terms)
      worth[term] += all.second[term] === NONE ? unigramBoost * weight : weight;
  }
  const order = Int32Array.from(worth.keys()).sort((a, b) => worth[b] - worth[a] || a - b);
  return keepTerms(all, order.slice(0, maxTerms));
}

/** Learns the vocabulary, its weights, the selection and the embedding from the given papers alone. */
export function represent(
  corpus: StageCorpus,
  papers: readonly number[],
  features: FeatureOptions,
  seed: number,
): Representation {
  const vocabulary = chooseTerms(corpus, papers, features);
  const { selection, sentence2vec } = features;
  if (sentence2vec) {
    const wordsOf = corpus.words.renumbered(wordNumbers(vocabulary));
    return {
      vocabulary,
      embedding: trainEmbedding(
        papers.map((paper) => knownOnly(wordsOf(paper))),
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
