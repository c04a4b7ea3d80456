// The places of a corpus's papers, and of its labels' names, in the table of word vectors.
import {
  addScaled,
  type Matrix,
  matrixFrom,
  meanRow,
  multiply,
  scaleTo,
  transposeSparse,
} from '../../features/matrix.js';
import { rowOf, type SparseMatrix, type SparseVector, stack } from '../../features/sparse.js';
import type { DescribedLabel } from '../../paper/label.js';
import { emptyPaper, type Paper } from '../../paper/paper.js';
import { paperLanguage } from '../../text/paper-language.js';
import { WIDTHS, type WordVectors } from '../../vectors/word-vectors.js';

/** The table knows this share of the words of nearly all English papers, and of hardly any others. */
const ENGLISH_SHARE = 0.9;
/** With fewer of its words known, a name is read by its subwords too. */
const ENGLISH_NAME_SHARE = 0.6;

/** `language` is the corpus's commonest, and stands in where a paper's own cannot be told. */
export function tableVectorOf(table: WordVectors, paper: Paper, language: string): Float32Array | undefined {
  const english = language === 'en' ? table.ofTerms(paper) : undefined;
  if (english && english.known >= ENGLISH_SHARE) return english.vector;
  return table.ofPaper(paper, paperLanguage(paper) ?? language);
}

function titled(text: string): Paper {
  return { ...emptyPaper(), title: text.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})|_/gu, ' ') };
}

/** A name is too short to show its language, so it is read in English and in the language of the corpus. */
function vectorOfText(table: WordVectors, text: string, language: string): Float32Array {
  const paper = titled(text);
  const { vector = [], known } = table.ofTerms(paper);
  const sum = addScaled(new Float32Array(WIDTHS.terms), vector, known);
  const own = language === 'en' && known < ENGLISH_NAME_SHARE ? paperLanguage(paper) : language;
  if (own && own !== 'en') addScaled(sum, table.ofPaper(paper, own) ?? [], 1);
  return scaleTo(sum);
}

export interface NamedCorpus {
  language: string;
  /** A row for each paper. */
  inTable: Matrix;
  terms: SparseMatrix;
  /** Weighs any text as the rows of `terms` are. */
  termsOf(paper: Paper): SparseVector;
}

/**
 * A unit vector for each label, from its name and description. Where the table knows none of their words, it is that of the
 * papers that use them, or failing that zero.
 */
export function nameVectors(table: WordVectors, labels: readonly DescribedLabel[], corpus: NamedCorpus): Matrix {
  const { language, inTable, terms, termsOf } = corpus;
  let byTerm: SparseMatrix | undefined;
  const ofPapersUsing = (text: string): Float32Array => {
    byTerm ??= transposeSparse(terms);
    const wanted = termsOf(titled(text));
    const sums = multiply(
      stack(
        Array.from(wanted.terms, (term) => rowOf(byTerm as SparseMatrix, term)),
        inTable.rows,
      ),
      inTable,
    );
    return scaleTo(meanRow(sums));
  };
  return matrixFrom(labels, WIDTHS.terms, ({ label, name, description }) => {
    const texts = [name?.trim() || label, ...(description?.trim() ? [description] : [])];
    const sum = texts.reduce<Float32Array>(
      (total, text) => addScaled(total, vectorOfText(table, text, language), 1),
      new Float32Array(WIDTHS.terms),
    );
    return sum.some((value) => value !== 0) ? scaleTo(sum) : ofPapersUsing(texts.join(' '));
  });
}
