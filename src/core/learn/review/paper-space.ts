// The papers of one corpus as vectors. They are computed once, so that a model can be refitted right after each
// decision. Besides its terms, a paper may have dense features, which help a few decisions generalise to papers that
// say the same in other words.
import { latentCoordinates } from '../../features/lsa.js';
import { denseRow, scaleTo } from '../../features/matrix.js';
import { createWordReader } from '../../features/ngrams.js';
import type { FeatureOptions } from '../../features/options.js';
import { type SparseMatrix, type SparseVector, sparseRow, stack } from '../../features/sparse.js';
import { createVectorizer, createWordLookup } from '../../features/vectorizer.js';
import { buildVocabulary, type Vocabulary } from '../../features/vocabulary.js';
import { TokenisedPapers } from '../../features/word-lists.js';
import { seededRandom } from '../../metrics/random.js';
import type { Paper } from '../../paper/paper.js';
import { squaredLengths } from '../learners/one-vs-rest.js';
import { solveSvm } from '../learners/svm.js';

/** Gives a paper's dense embedding, from a network that was trained on other papers. */
export type Embedder = (paper: Paper) => Float32Array;

export interface PaperSpace {
  features: FeatureOptions;
  vocabulary: Vocabulary;
  /** One row for each paper: its terms, and then its dense features, numbered after the terms. */
  vectors: SparseMatrix;
  squares: Float64Array;
  /** Vectorises any text, with terms only and no dense features. */
  vectorizeTerms(paper: Paper): SparseVector;
}

export interface Hyperplane {
  weights: Float32Array;
  bias: number;
}

const FEATURES: FeatureOptions = {
  parts: ['title', 'abstract'],
  removeStopWords: true,
  wordForms: 'stems',
  ngrams: 'both',
  minPapers: 2,
  maxTerms: 300_000,
  weighting: 'full',
  titleRepeats: 1,
  titleFeatures: [],
};
/** In a corpus of fewer papers, terms that occur in only one paper are kept: a query may have no others to match. */
const SMALL_CORPUS = 200;
const LSA = { directions: 16, terms: 20_000, papers: 5000 };
/** The squared length of each block of dense features, where the terms have 1. More would drown out the terms. */
const DENSE_WEIGHT = 0.07;
/** The value of a constant feature. It gives the bias more freedom, since the solver regularises the bias too. */
const CONSTANT = 1;

/** Centres the vectors on their mean direction, and scales each to a squared length of `DENSE_WEIGHT`, in place. */
function centre(vectors: readonly Float32Array[]): void {
  const mean = new Float32Array(vectors[0]?.length);
  for (const vector of vectors) {
    scaleTo(vector);
    for (let i = 0; i < mean.length; i++) mean[i] += vector[i] / vectors.length;
  }
  for (const vector of vectors) {
    for (let i = 0; i < mean.length; i++) vector[i] -= mean[i];
    scaleTo(vector, Math.sqrt(DENSE_WEIGHT));
  }
}

function withDense(terms: SparseMatrix, embeddings: Float32Array[]): SparseMatrix {
  const rows = [...embeddings.keys()];
  const coordinates = latentCoordinates(terms, LSA);
  const topics = rows.map((row) => denseRow(coordinates, row));
  centre(topics);
  centre(embeddings);
  const width = 1 + LSA.directions + (embeddings[0]?.length ?? 0);
  const numbers = Int32Array.from({ length: width }, (_, i) => terms.termCount + i);
  const size = terms.terms.length + rows.length * width;
  const starts = terms.starts.map((start, row) => start + row * width);
  const all = {
    starts,
    terms: new Int32Array(size),
    values: new Float32Array(size),
    termCount: terms.termCount + width,
  };
  for (const row of rows) {
    const [sparse, dense] = [sparseRow(terms, row), starts[row + 1] - width];
    all.terms.set(sparse.terms, starts[row]);
    all.terms.set(numbers, dense);
    all.values.set(sparse.values, starts[row]);
    all.values[dense] = CONSTANT;
    all.values.set(topics[row], dense + 1);
    all.values.set(embeddings[row], dense + 1 + LSA.directions);
  }
  return all;
}

/** Without an embedder, the vectors have no dense features. */
export function buildPaperSpace(papers: Iterable<Paper>, embed?: Embedder): PaperSpace {
  const lists = new TokenisedPapers(FEATURES);
  const [rows, embeddings] = [[] as number[], [] as Float32Array[]];
  for (const paper of papers) {
    rows.push(lists.add(paper));
    if (embed) embeddings.push(embed(paper));
  }
  const features = rows.length < SMALL_CORPUS ? { ...FEATURES, minPapers: 1 } : FEATURES;
  const vocabulary = buildVocabulary(lists, rows, features);
  const [vectorize, toNumber] = [createVectorizer(vocabulary, features.weighting), createWordLookup(vocabulary)];
  function* each(wordsAt: (row: number) => Int32Array): Generator<SparseVector> {
    for (const row of rows) yield vectorize(wordsAt(row));
  }
  const terms = stack(each(lists.renumbered(toNumber)), vocabulary.first.length);
  const vectors = embed ? withDense(terms, embeddings) : terms;
  const read = createWordReader(features, toNumber);
  return {
    features,
    vocabulary,
    vectors,
    squares: squaredLengths(vectors),
    vectorizeTerms: (paper) => vectorize(read(paper)),
  };
}

export function scoreRow(
  { vectors: { starts, terms, values } }: PaperSpace,
  { weights, bias }: Hyperplane,
  row: number,
): number {
  let score = bias;
  for (let i = starts[row], end = starts[row + 1]; i < end; i++) score += weights[terms[i]] * values[i];
  return score;
}

/** A hyperplane that scores a paper by its dot product with a weighted sum of vectors. */
export function similarityHyperplane(space: PaperSpace, vectors: Iterable<[SparseVector, number]>): Hyperplane {
  const weights = new Float32Array(space.vectors.termCount);
  for (const [{ terms, values }, weight] of vectors)
    for (let i = 0; i < terms.length; i++) weights[terms[i]] += weight * values[i];
  // Ignore the constant feature, which says nothing about similarity.
  weights[space.vocabulary.first.length] = 0;
  return { weights, bias: 0 };
}

/** Fits a linear SVM. Each group of rows has its class (`sign`) and the cost of an error on one of its papers. */
export function fitHyperplane(
  { vectors, squares }: PaperSpace,
  groups: readonly { rows: readonly number[]; sign: 1 | -1; cost: number }[],
): Hyperplane {
  const [signs, importance] = [new Int8Array(squares.length), new Float32Array(squares.length)];
  for (const { rows, sign, cost } of groups) {
    for (const row of rows) {
      signs[row] = sign;
      importance[row] = cost;
    }
  }
  const rows = Int32Array.from(groups.flatMap((group) => group.rows));
  return solveSvm(
    { vectors, squares, signs, importance, rows, random: seededRandom(1), progress: () => {} },
    { cost: 1, balance: 0 },
  );
}

/** The `count` rows of highest score, best first. Ties go to the earlier. */
export function bestRows(rows: readonly number[], scores: Float32Array, count: number): number[] {
  const least =
    Float32Array.from(rows, (row) => scores[row])
      .sort()
      .at(-count) ?? Number.NEGATIVE_INFINITY;
  return rows
    .filter((row) => scores[row] >= least)
    .sort((a, b) => scores[b] - scores[a])
    .slice(0, count);
}
