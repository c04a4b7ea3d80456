// What a subject index remembers of its labelled papers. All of it is counted or summed, and nothing is fitted.

import { invertLists, type Lists, listAt, listsOf } from '../../features/lists.js';
import { addScaled, dot, scaleTo, transposeSparse } from '../../features/matrix.js';
import { largestEntries } from '../../features/nearest.js';
import { rowCount, rowOf, type SparseMatrix, SparseSum, type SparseVector, stackRows } from '../../features/sparse.js';
import { pickSearchedRows } from '../../vectors/cells.js';
import type { SearchedRows } from '../../vectors/row-search.js';
import { numbersOf, type Rows, rowsFrom } from '../../vectors/rows.js';
import { VECTOR_COARSENESS, WIDTH } from './encoder.js';

export interface Catalogue {
  /** The subjects of each paper. */
  labelSets: Lists;
  /** A row for each term: the papers in which it weighs most. */
  papersByTerm: SparseMatrix;
  /** A row for each term: its weight in the sum of each subject's papers, over the root of that sum's length. */
  subjectsByTerm: SparseMatrix;
  /** For each subject, that root. */
  profileScales: Float32Array;
  /** For each term, the sum of its weights in all papers. */
  termTotals: Float32Array;
  /** A row for each term: the share of the papers with it in their title that have each subject. */
  subjectsByTitleTerm: SparseMatrix;
  /** A row for each subject: how many of its papers have each other subject. */
  companions: SparseMatrix;
  /** The encoder's vector of each paper, and the direction of each subject's papers. */
  paperVectors: SearchedRows;
  centroids: Rows;
  /** For each language in turn, how many of its papers have each subject. */
  subjectCounts: Float32Array[];
  /** For each name in turn: the papers that have it, those of them that have its subject, and the same for titles. */
  nameCounts: Float32Array;
}

/** A corpus, as the index reads it. */
export interface IndexedPapers {
  terms: SparseMatrix;
  /** How many of each paper's terms are its title's, which come first. */
  titleLengths: Int32Array;
  languages: Uint8Array;
  labelSets: Lists;
  /** The names in each paper, as twice the name's number, and one more where the title has it. */
  names: Lists;
}

export interface CatalogueShape {
  subjectCount: number;
  languageCount: number;
  subjectOfName: Int32Array;
}

/** Only the largest weights are kept. That bounds the size of the index, and the time of a query in any catalogue. */
const KEPT = {
  termsOfPaper: 60,
  papersOfTerm: 80,
  termsOfSubject: (papers: number): number => Math.round(50 * Math.sqrt(papers)),
  subjectsOfTerm: 40,
  subjectsOfTitleTerm: 20,
  companions: 40,
};
/** A share of few papers is pulled towards zero by counting this many more. */
const TITLE_SMOOTHING = 1.5;

/** Four binary digits of a weight are enough, and compress. */
function rounded(matrix: SparseMatrix): SparseMatrix {
  const bits = new Uint32Array(matrix.values.buffer, matrix.values.byteOffset, matrix.values.length);
  for (let at = 0; at < bits.length; at++) bits[at] = (bits[at] + 2 ** 19) & -(2 ** 20);
  return matrix;
}

function byTerm(matrix: SparseMatrix, most: number): SparseMatrix {
  const turned = transposeSparse(matrix);
  return rounded(
    stackRows(
      rowCount(turned),
      turned.termCount,
      (term) => largestEntries(rowOf(turned, term), most),
      turned.terms.length,
    ),
  );
}

function subjectProfiles(
  vectorOf: (paper: number) => SparseVector,
  papersOfSubject: Lists,
  termCount: number,
): Pick<Catalogue, 'subjectsByTerm' | 'profileScales'> {
  const [sum, profileScales] = [new SparseSum(termCount), new Float32Array(rowCount(papersOfSubject))];
  const { starts } = papersOfSubject;
  const room = profileScales.reduce((total, _, at) => total + KEPT.termsOfSubject(starts[at + 1] - starts[at]), 0);
  const profiles = stackRows(
    profileScales.length,
    termCount,
    (subject) => {
      const papers = listAt(papersOfSubject, subject);
      for (const paper of papers) {
        const { terms, values } = vectorOf(paper);
        for (let i = 0; i < terms.length; i++) sum.add(terms[i], values[i]);
      }
      const whole = sum.take();
      profileScales[subject] = dot(whole.values, whole.values) ** 0.25 || 1;
      const { terms, values } = largestEntries(whole, KEPT.termsOfSubject(papers.length));
      return { terms, values: values.map((value) => value / profileScales[subject]) };
    },
    room,
  );
  return { subjectsByTerm: byTerm(profiles, KEPT.subjectsOfTerm), profileScales };
}

/** For each list of papers, how many of them have each subject. */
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

/** The catalogue of some rows of a corpus, which it numbers in their order. `vectors` has the encoder's for all rows. */
export function buildCatalogue(
  corpus: IndexedPapers,
  vectors: SearchedRows,
  rows: readonly number[],
  { subjectCount, languageCount, subjectOfName }: CatalogueShape,
): Catalogue {
  const { termCount } = corpus.terms;
  const vectorOf = (paper: number): SparseVector => rowOf(corpus.terms, rows[paper]);
  const labelSets = listsOf(rows.map((row) => listAt(corpus.labelSets, row)));
  const papersOfSubject = invertLists(labelSets, subjectCount);
  const countSubjects = createSubjectCounter(labelSets, subjectCount);

  const termTotals = new Float32Array(termCount);
  const subjectCounts = Array.from({ length: languageCount }, () => new Float32Array(subjectCount));
  for (const [paper, row] of rows.entries()) {
    const { terms, values } = vectorOf(paper);
    for (let i = 0; i < terms.length; i++) termTotals[terms[i]] += values[i];
    for (const subject of listAt(labelSets, paper)) subjectCounts[corpus.languages[row]][subject]++;
  }
  const titles = listsOf(rows.map((row, paper) => vectorOf(paper).terms.subarray(0, corpus.titleLengths[row])));
  const papersOfTitleTerm = invertLists(titles, termCount);
  const subjectsByTitleTerm = stackRows(termCount, subjectCount, (term) => {
    const papers = listAt(papersOfTitleTerm, term);
    const { terms, values } = largestEntries(countSubjects(papers), KEPT.subjectsOfTitleTerm);
    return { terms, values: values.map((count) => count / (papers.length + TITLE_SMOOTHING)) };
  });
  const centroids = rowsFrom(subjectCount, WIDTH, VECTOR_COARSENESS, (subject) => {
    const sum = new Float32Array(WIDTH);
    for (const paper of listAt(papersOfSubject, subject))
      addScaled(sum, numbersOf(vectors, rows[paper]), vectors.scales[rows[paper]]);
    return scaleTo(sum);
  });
  return {
    labelSets,
    papersByTerm: byTerm(
      stackRows(
        rows.length,
        termCount,
        (paper) => largestEntries(vectorOf(paper), KEPT.termsOfPaper),
        rows.length * KEPT.termsOfPaper,
      ),
      KEPT.papersOfTerm,
    ),
    ...subjectProfiles(vectorOf, papersOfSubject, termCount),
    termTotals,
    subjectsByTitleTerm: rounded(subjectsByTitleTerm),
    companions: stackRows(subjectCount, subjectCount, (subject) =>
      largestEntries(countSubjects(listAt(papersOfSubject, subject)), KEPT.companions),
    ),
    paperVectors: pickSearchedRows(vectors, rows),
    centroids,
    subjectCounts,
    nameCounts: countNames(corpus, rows, subjectOfName),
  };
}
