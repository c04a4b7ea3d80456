// A stage is one path from words to scores. Most models have one, and a back-off model has four.
import type { FeatureOptions } from '../features/options.js';
import { rankTerms } from '../features/selection.js';
import { type Embedding, embed, trainEmbedding } from '../features/sentence2vec.js';
import { type SparseMatrix, type SparseVector, stack } from '../features/sparse.js';
import { NONE } from '../features/term-table.js';
import { createVectorizer, type Features, numberWords } from '../features/vectorizer.js';
import { buildVocabulary, keepTerms, type Vocabulary } from '../features/vocabulary.js';
import type { WordLists } from '../features/word-lists.js';
import { STAGE_PARTS } from './back-off.js';
import type { Calibration } from './calibration.js';
import { rowsByLabel } from './learner.js';
import type { Recipe } from './recipe.js';

export interface Representation {
  vocabulary: Vocabulary;
  embedding?: Embedding;
}

export interface Stage extends Representation {
  /** Known to the recipe's learner alone. */
  learned: unknown;
  calibration: Calibration;
}

/** One stage's view of a corpus. */
export interface StageCorpus {
  words: WordLists;
  labelSets: readonly (readonly number[])[];
  labelCount: number;
}

/** The features of each of a recipe's stages. */
export function stageFeatures({ features, backOff }: Pick<Recipe, 'features' | 'backOff'>): FeatureOptions[] {
  return backOff ? STAGE_PARTS.map((_, i) => ({ ...features, parts: STAGE_PARTS.slice(0, i + 1) })) : [features];
}

function knownWords(vocabulary: Vocabulary): (words: readonly string[]) => Int32Array {
  const number = numberWords(vocabulary);
  return (words) => number(words).filter((word) => word !== NONE);
}

/** Training and serving both turn words into a vector through this one function. */
export function createFeaturizer(
  { vocabulary, embedding }: Representation,
  features: FeatureOptions,
): (words: readonly string[]) => Features {
  const options = features.sentence2vec;
  if (!embedding || !options) return createVectorizer(vocabulary, features);
  const known = knownWords(vocabulary);
  return (words) => {
    const numbers = known(words);
    return { ...embed(embedding, options, numbers), knownShare: numbers.length / Math.max(1, words.length) };
  };
}

export function matrixOf(
  papers: readonly number[],
  vectorOf: (paper: number) => SparseVector,
  termCount: number,
): SparseMatrix {
  function* vectors(): Generator<SparseVector> {
    for (const paper of papers) yield vectorOf(paper);
  }
  return stack(vectors(), termCount);
}

/** The plain counts of every term, which selection works on. */
export function countTerms(
  { words }: StageCorpus,
  papers: readonly number[],
  vocabulary: Vocabulary,
  features: FeatureOptions,
): SparseMatrix {
  const count = createVectorizer(vocabulary, { ...features, weighting: 'term-frequency' });
  return matrixOf(papers, (paper) => count(words.wordsOf(paper)), vocabulary.first.length);
}

/** Learns the vocabulary, its weights, the selection and the embedding from the given papers alone. */
export function represent(
  corpus: StageCorpus,
  papers: readonly number[],
  features: FeatureOptions,
  seed: number,
): Representation {
  const vocabulary = buildVocabulary(corpus.words, papers, features);
  const { selection, sentence2vec } = features;
  if (sentence2vec) {
    const known = knownWords(vocabulary);
    return {
      vocabulary,
      embedding: trainEmbedding(
        papers.map((paper) => known(corpus.words.wordsOf(paper))),
        vocabulary.words.length,
        sentence2vec,
        seed,
      ),
    };
  }
  if (!selection) return { vocabulary };
  const classes = rowsByLabel({ ...corpus, labelSets: papers.map((paper) => corpus.labelSets[paper]) });
  const ranked = rankTerms(
    countTerms(corpus, papers, vocabulary, features),
    classes,
    selection.method,
    selection.counts,
  );
  return { vocabulary: keepTerms(vocabulary, ranked.slice(0, selection.terms)) };
}
