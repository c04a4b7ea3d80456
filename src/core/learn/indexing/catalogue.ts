// The statistics that a subject index keeps of its labelled papers. They are all counts and sums: nothing is fitted. A
// subject's "profile" is the sum of its papers' term vectors.

import { invertLists, type Lists, listAt, packLists } from '../../features/lists.js';
import { addScaled, dot, scaleTo, transposeSparse } from '../../features/matrix.js';
import { largestEntries } from '../../features/nearest.js';
import {
  rowCount,
  type SparseMatrix,
  SparseSum,
  type SparseVector,
  sparseRow,
  stackRows,
} from '../../features/sparse.js';
import { pickSearchedRows } from '../../vectors/cells.js';
import type { SearchedRows } from '../../vectors/row-search.js';
import { type QuantisedRows, quantisedRow, rowsFrom } from '../../vectors/rows.js';
import { VECTOR_COARSENESS, WIDTH } from './encoder.js';

export interface Catalogue {
  /** The subjects of each paper. */
  labelSets: Lists;
  /** An inverted index with a row for each term: the papers in which the term weighs most. */
  papersByTerm: SparseMatrix;
  /** A row for each term: its weight in each subject's profile, divided by the subject's `profileScales`. */
  subjectsByTerm: SparseMatrix;
  /** For each subject, the square root of its profile's length. */
  profileScales: Float32Array;
  /** For each term, the sum of its weights in all papers. */
  termTotals: Float32Array;
  /** A row for each term: among the papers that have the term in their title, the share that have each subject. */
  subjectsByTitleTerm: SparseMatrix;
  /** Co-occurrence counts, with a row for each subject: how many of its papers have each other subject. */
  companions: SparseMatrix;
  /** The encoder's vector of each paper. `centroids` has the unit-length mean of each subject's papers. */
  paperVectors: SearchedRows;
  centroids: QuantisedRows;
  /** For each language in turn, how many of its papers have each subject. */
  subjectCounts: Float32Array[];
  /** Four counts for each name: the papers that contain it, how many of those have its subject, and both for titles. */
  nameCounts: Float32Array;
}

/** A corpus's papers in the form that the index needs. */
export interface IndexedPapers {
  terms: SparseMatrix;
  /** How many of each paper's terms come from its title. Those are listed first. */
  titleLengths: Int32Array;
  languages: Uint8Array;
  labelSets: Lists;
  /** The names found in each paper, each encoded as 2 × the name's number, plus 1 if it is in the title. */
  names: Lists;
}

export interface CatalogueShape {
  subjectCount: number;
  languageCount: number;
  subjectOfName: Int32Array;
}

/** How many of the largest weights are kept. This bounds the index's size and a query's time for any catalogue. */
const KEPT = {
  termsOfPaper: 60,
  papersOfTerm: 80,
  termsOfSubject: (papers: number): number => Math.round(50 * Math.sqrt(papers)),
  subjectsOfTerm: 40,
  subjectsOfTitleTerm: 20,
  companions: 40,
};
/** Is added to the denominator of `subjectsByTitleTerm`, which shrinks the shares of rare terms towards zero. */
const TITLE_SMOOTHING = 1.5;

/** Rounds the weights in place to four significant bits, which is enough and makes the model file compress better. */
function roundWeights(matrix: SparseMatrix): SparseMatrix {
  const bits = new Uint32Array(matrix.values.buffer, matrix.values.byteOffset, matrix.values.length);
  for (let at = 0; at < bits.length; at++) bits[at] = (bits[at] + 2 ** 19) & -(2 ** 20);
  return matrix;
}

/** Transposes a matrix to a row for each term, keeping each term's `most` largest entries. */
function invertByTerm(matrix: SparseMatrix, most: number): SparseMatrix {
  const transposed = transposeSparse(matrix);
  return roundWeights(
    stackRows(
      rowCount(transposed),
      transposed.termCount,
      (term) => largestEntries(sparseRow(transposed, term), most),
      transposed.terms.length,
    ),
  );
}

function subjectProfiles(
  vectorAt: (paper: number) => SparseVector,
  papersOfSubject: Lists,
  termCount: number,
): Pick<Catalogue, 'subjectsByTerm' | 'profileScales'> {
  const [sum, profileScales] = [new SparseSum(termCount), new Float32Array(rowCount(papersOfSubject))];
  const { starts } = papersOfSubject;
  const capacity = profileScales.reduce((total, _, at) => total + KEPT.termsOfSubject(starts[at + 1] - starts[at]), 0);
  const profiles = stackRows(
    profileScales.length,
    termCount,
    (subject) => {
      const papers = listAt(papersOfSubject, subject);
      for (const paper of papers) {
        const { terms, values } = vectorAt(paper);
        for (let i = 0; i < terms.length; i++) sum.add(terms[i], values[i]);
      }
      const whole = sum.take();
      profileScales[subject] = dot(whole.values, whole.values) ** 0.25 || 1;
      const { terms, values } = largestEntries(whole, KEPT.termsOfSubject(papers.length));
      return { terms, values: values.map((value) => value / profileScales[subject]) };
    },
    capacity,
  );
  return { subjectsByTerm: invertByTerm(profiles, KEPT.subjectsOfTerm), profileScales };
}

/** Returns a function that counts how many of the given papers have each subject. */
function createSubjectCounter(labelSets: Lists, subjectCount: number): (papers: Int32Array) => SparseVector {
  const sum = new SparseSum(subjectCount);
  const { starts, items } = labelSets;
  return (papers) => {
    for (const paper of papers) for (let at = starts[paper]; at < starts[paper + 1]; at++) sum.add(items[at], 1);
    return sum.take();
  };
}

function countNames(
  { names, labelSets }: IndexedPapers,
  rows: readonly number[],
  subjectOfName: Int32Array,
): Float32Array {
  const counts = new Float32Array(4 * subjectOfName.length);
  for (const row of rows) {
    const labels = listAt(labelSets, row);
    for (const found of listAt(names, row)) {
      const isRight = Number(labels.includes(subjectOfName[found >> 1]));
      for (let at = 4 * (found >> 1), end = at + 2 * (found & 1); at <= end; at += 2) {
        counts[at]++;
        counts[at + 1] += isRight;
      }
    }
  }
  return counts;
}

/**
 * Builds the catalogue of the given rows, which it renumbers from 0. `vectors` has the encoder's vector of every row.
 */
export function buildCatalogue(
  corpus: IndexedPapers,
  vectors: SearchedRows,
  rows: readonly number[],
  { subjectCount, languageCount, subjectOfName }: CatalogueShape,
): Catalogue {
  const { termCount } = corpus.terms;
  const vectorAt = (paper: number): SparseVector => sparseRow(corpus.terms, rows[paper]);
  const labelSets = packLists(rows.map((row) => listAt(corpus.labelSets, row)));
  const papersOfSubject = invertLists(labelSets, subjectCount);
  const countSubjects = createSubjectCounter(labelSets, subjectCount);

  const termTotals = new Float32Array(termCount);
  const subjectCounts = Array.from({ length: languageCount }, () => new Float32Array(subjectCount));
  for (const [paper, row] of rows.entries()) {
    const { terms, values } = vectorAt(paper);
    for (let i = 0; i < terms.length; i++) termTotals[terms[i]] += values[i];
    for (const subject of listAt(labelSets, paper)) subjectCounts[corpus.languages[row]][subject]++;
  }
  const titles = packLists(rows.map((row, paper) => vectorAt(paper).terms.subarray(0, corpus.titleLengths[row])));
  const papersOfTitleTerm = invertLists(titles, termCount);
  const subjectsByTitleTerm = stackRows(termCount, subjectCount, (term) => {
    const papers = listAt(papersOfTitleTerm, term);
    const { terms, values } = largestEntries(countSubjects(papers), KEPT.subjectsOfTitleTerm);
    return { terms, values: values.map((count) => count / (papers.length + TITLE_SMOOTHING)) };
  });
  const centroids = rowsFrom(subjectCount, WIDTH, VECTOR_COARSENESS, (subject) => {
    const sum = new Float32Array(WIDTH);
    for (const paper of listAt(papersOfSubject, subject))
      addScaled(sum, quantisedRow(vectors, rows[paper]), vectors.scales[rows[paper]]);
    return scaleTo(sum);
  });
  return {
    labelSets,
    papersByTerm: invertByTerm(
      stackRows(
        rows.length,
        termCount,
        (paper) => largestEntries(vectorAt(paper), KEPT.termsOfPaper),
        rows.length * KEPT.termsOfPaper,
      ),
      KEPT.papersOfTerm,
    ),
    ...subjectProfiles(vectorAt, papersOfSubject, termCount),
    termTotals,
    subjectsByTitleTerm: roundWeights(subjectsByTitleTerm),
    companions: stackRows(subjectCount, subjectCount, (subject) =>
      largestEntries(countSubjects(listAt(papersOfSubject, subject)), KEPT.companions),
    ),
    paperVectors: pickSearchedRows(vectors, rows),
    centroids,
    subjectCounts,
    nameCounts: countNames(corpus, rows, subjectOfName),
  };
}
