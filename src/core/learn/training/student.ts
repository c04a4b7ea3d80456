// The linear model, or student, that learns a corpus's soft labels. Its weights start from the table of word vectors,
// so that it also knows words that the corpus lacks.
import {
  addScaled,
  denseRow,
  dot,
  type Matrix,
  matrixFrom,
  meanRow,
  multiply,
  subtractFromRows,
  transpose,
  zeros,
} from '../../features/matrix.js';
import type { SparseMatrix, SparseVector } from '../../features/sparse.js';
import { listUnigrams, spellTerm, type Vocabulary, withWords } from '../../features/vocabulary.js';
import { WIDTHS, type WordVectors } from '../../vectors/word-vectors.js';
import { solveRidge } from '../learners/ridge.js';
import type { KnownLabels, SoftLabels } from './soft-labels.js';

/** The L2 penalty of the ridge regression. */
export const PENALTY = 2.5;
/** How many of the table's commonest words are added to the vocabulary. */
const TABLE_WORDS = 25_000;
/** The weight of a labelled paper, where an unlabelled one has 1. */
const LABELLED_IMPORTANCE = 3;
/**
 * Priors for a tiny corpus, which says little about the labels' shares or about how to scale the table's weights. Equal
 * shares get the weight of `papers` papers. The typical `scale` gets the weight of scores whose squares sum to
 * `square`.
 */
const START = { papers: 2, scale: 2.5, square: 0.1 };
/** The terms that both the model and the table have, by their numbers in each. */
interface SharedTerms {
  inModel: number[];
  inTable: number[];
}

export function sharedTerms(vocabulary: Vocabulary, tableVocabulary: Vocabulary): SharedTerms {
  const numbers = new Map(Array.from(tableVocabulary.first, (_, term) => [spellTerm(tableVocabulary, term), term]));
  const inModel = [...vocabulary.first.keys()].filter((term) => numbers.has(spellTerm(vocabulary, term)));
  return { inModel, inTable: inModel.map((term) => numbers.get(spellTerm(vocabulary, term)) as number) };
}

/** Adds the table's commonest words that the vocabulary lacks. */
export function withCommonWords(vocabulary: Vocabulary, tableVocabulary: Vocabulary): Vocabulary {
  const known = new Set(listUnigrams(vocabulary));
  return withWords(
    vocabulary,
    listUnigrams(tableVocabulary)
      .slice(0, TABLE_WORDS)
      .filter((word) => !known.has(word)),
  );
}

/** Initial weights: the projection of each term's vector in the table on each label's centred centroid. */
export function weightsFromTable(
  table: WordVectors,
  vocabulary: Vocabulary,
  { inModel, inTable }: SharedTerms,
  centroids: Matrix,
): Matrix {
  const weights = zeros(vocabulary.first.length, centroids.rows);
  if (inModel.length === 0) return weights;
  const centre = meanRow(centroids);
  const labels = Array.from({ length: centroids.rows }, (_, label) => label);
  const directions = matrixFrom(labels, WIDTHS.terms, (label) =>
    addScaled(denseRow(centroids, label).slice(), centre, -1).subarray(0, WIDTHS.terms),
  );
  const projections = table.projectTerms(inTable, transpose(directions));
  for (const [at, term] of inModel.entries())
    addScaled(
      denseRow(weights, term),
      denseRow(projections, at),
      table.terms.vocabulary.idf[inTable[at]] / vocabulary.idf[term],
    );
  return weights;
}

export interface DenseModel {
  /** A row for each term. */
  weights: Matrix;
  bias: Float64Array;
}

export function denseModelScores({ weights, bias }: DenseModel, { terms, values }: SparseVector): Float64Array {
  const sum = new Float32Array(bias);
  for (const [i, term] of terms.entries()) addScaled(sum, denseRow(weights, term), values[i]);
  return Float64Array.from(sum);
}

/** Scales the initial weights to best fit the probabilities, and learns the residual by ridge regression. */
export function fitLinear(
  vectors: SparseMatrix,
  start: Matrix,
  { probabilities, isStray }: SoftLabels,
  examples: KnownLabels,
): DenseModel {
  const scores = multiply(vectors, start);
  const trust = scores.rows / (scores.rows + START.papers);
  const shares = meanRow(probabilities).map((share) => trust * share + (1 - trust) / scores.width);
  const meanScores = meanRow(scores).map((score) => trust * score);
  const [{ values: centredScores }, targets] = [
    subtractFromRows(scores, meanScores),
    subtractFromRows(probabilities, shares),
  ];
  const scale = Math.max(
    0,
    (dot(centredScores, targets.values) + START.square * START.scale) /
      (dot(centredScores, centredScores) + START.square),
  );
  addScaled(targets.values, centredScores, -scale);
  const importance = Float32Array.from(isStray, (stray, row) => (examples.has(row) ? LABELLED_IMPORTANCE : 1 - stray));
  const weights = solveRidge(vectors, targets, PENALTY, importance);
  addScaled(weights.values, start.values, scale);
  return { weights, bias: Float64Array.from(addScaled(shares, meanScores, -scale)) };
}
