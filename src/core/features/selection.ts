// Feature selection: Zhou 2016, section 5.5. Its section 5.5.1 swaps the two kinds of count, and the second heading of
// Table 11 should say multinomial: Bernoulli Naive Bayes counts papers, and multinomial counts occurrences.
import type { SparseMatrix } from './sparse.js';

/** Counts of papers or occurrences: with the term and in the class, with the term only, in the class only, neither. */
export interface Contingency {
  both: number;
  termOnly: number;
  classOnly: number;
  neither: number;
}

/** Equation 5, in bits. An empty cell adds nothing. */
export function mutualInformation({ both, termOnly, classOnly, neither }: Contingency): number {
  const total = both + termOnly + classOnly + neither;
  const cell = (count: number, row: number, column: number): number =>
    count === 0 ? 0 : (count / total) * Math.log2((total * count) / (row * column));
  const [term, noTerm, inClass, outside] = [both + termOnly, classOnly + neither, both + classOnly, termOnly + neither];
  return (
    cell(both, term, inClass) +
    cell(termOnly, term, outside) +
    cell(classOnly, noTerm, inClass) +
    cell(neither, noTerm, outside)
  );
}

/** Equation 7. Zero when a margin is empty, where the formula is undefined. */
export function chiSquared({ both, termOnly, classOnly, neither }: Contingency): number {
  const margins = (both + classOnly) * (both + termOnly) * (termOnly + neither) * (classOnly + neither);
  return margins === 0
    ? 0
    : ((both + termOnly + classOnly + neither) * (both * neither - termOnly * classOnly) ** 2) / margins;
}

/** Equation 9, with one added to every cell. Without smoothing, a term of only one class would score infinity. */
export function pointwiseMutualInformation(counts: Contingency): number {
  const [both, termOnly, classOnly, neither] = [
    counts.both + 1,
    counts.termOnly + 1,
    counts.classOnly + 1,
    counts.neither + 1,
  ];
  const perTerm = (both + termOnly + classOnly + neither) / (both + termOnly);
  return (
    Math.abs(Math.log2((perTerm * both) / (both + classOnly))) +
    Math.abs(Math.log2((perTerm * termOnly) / (termOnly + neither)))
  );
}

export const SELECTORS = {
  'mutual-information': mutualInformation,
  'chi-squared': chiSquared,
  pmi: pointwiseMutualInformation,
} as const;
export type Selector = keyof typeof SELECTORS;
export type Counts = 'papers' | 'occurrences';

/** Each term's count in the given rows, and the total count. */
function countTerms(
  { starts, terms, values, termCount }: SparseMatrix,
  rows: readonly number[],
  counts: Counts,
): [Float64Array, number] {
  const byTerm = new Float64Array(termCount);
  for (const row of rows)
    for (let i = starts[row]; i < starts[row + 1]; i++) byTerm[terms[i]] += counts === 'papers' ? 1 : values[i];
  return [byTerm, counts === 'papers' ? rows.length : byTerm.reduce((sum, count) => sum + count, 0)];
}

/**
 * Calls `visit` with the contingency table of every term and class. `vectors` must hold raw counts, and each class is
 * given as its row numbers.
 */
export function forEachContingency(
  vectors: SparseMatrix,
  classes: readonly (readonly number[])[],
  counts: Counts,
  visit: (term: number, table: Contingency, label: number) => void,
): void {
  const [all, total] = countTerms(vectors, [...vectors.starts.keys()].slice(0, -1), counts);
  for (const [label, rows] of classes.entries()) {
    const [inClass, size] = countTerms(vectors, rows, counts);
    for (let term = 0; term < inClass.length; term++) {
      const termOnly = all[term] - inClass[term];
      visit(
        term,
        { both: inClass[term], termOnly, classOnly: size - inClass[term], neither: total - size - termOnly },
        label,
      );
    }
  }
}

/** Ranks the terms, best first. The thesis has two classes. With more, a term gets its best one-against-rest score. */
export function rankTerms(
  vectors: SparseMatrix,
  classes: readonly (readonly number[])[],
  method: Selector,
  counts: Counts,
): number[] {
  const scores = new Float64Array(vectors.termCount);
  forEachContingency(vectors, classes, counts, (term, table) => {
    scores[term] = Math.max(scores[term], SELECTORS[method](table));
  });
  return [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
}
