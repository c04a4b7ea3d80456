// Embeds a corpus's papers and its labels' names with the table of word vectors.
import {
  addScaled,
  type Matrix,
  matrixFrom,
  meanRow,
  multiply,
  scaleTo,
  transposeSparse,
} from '../../features/matrix.js';
import { type SparseMatrix, type SparseVector, sparseRow, stack } from '../../features/sparse.js';
import type { DescribedLabel } from '../../paper/label.js';
import { emptyPaper, type Paper } from '../../paper/paper.js';
import { paperLanguage } from '../../text/paper-language.js';
import { WIDTHS, type WordVectors } from '../../vectors/word-vectors.js';

/** The table knows this share of the words in nearly all English papers, and in hardly any others. */
const ENGLISH_SHARE = 0.9;
/** If the table knows less than this share of a name's words, the name may be foreign and its language is detected. */
const ENGLISH_NAME_SHARE = 0.6;

/** `language` is the corpus's commonest language, and is used if the paper's cannot be detected. */
export function embedCorpusPaper(table: WordVectors, paper: Paper, language: string): Float32Array | undefined {
  const english = language === 'en' ? table.embedTerms(paper) : undefined;
  if (english && english.known >= ENGLISH_SHARE) return english.vector;
  return table.embedPaper(paper, paperLanguage(paper) ?? language);
}

/** Makes a paper of a label's name, splitting camelCase and snake_case into words. */
function nameAsPaper(text: string): Paper {
  return { ...emptyPaper(), title: text.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})|_/gu, ' ') };
}

/** A name is too short for reliable detection, so it is embedded both as English and in the corpus's language. */
function embedName(table: WordVectors, text: string, language: string): Float32Array {
  const paper = nameAsPaper(text);
  const { vector = [], known } = table.embedTerms(paper);
  const sum = addScaled(new Float32Array(WIDTHS.terms), vector, known);
  const nameLanguage = language === 'en' && known < ENGLISH_NAME_SHARE ? paperLanguage(paper) : language;
  if (nameLanguage && nameLanguage !== 'en') addScaled(sum, table.embedPaper(paper, nameLanguage) ?? [], 1);
  return scaleTo(sum);
}

export interface NamedCorpus {
  language: string;
  /** A row for each paper. */
  inTable: Matrix;
  terms: SparseMatrix;
  /** Vectorises any text in the same way as the rows of `terms`. */
  vectorizeTerms(paper: Paper): SparseVector;
}

/**
 * A unit vector for each label, from its name and description. If the table knows none of their words, it is the mean
 * of the papers that use those words, or zero if there are none.
 */
export function nameVectors(table: WordVectors, labels: readonly DescribedLabel[], corpus: NamedCorpus): Matrix {
  const { language, inTable, terms, vectorizeTerms } = corpus;
  let byTerm: SparseMatrix | undefined;
  const meanOfPapersUsing = (text: string): Float32Array => {
    byTerm ??= transposeSparse(terms);
    const textTerms = vectorizeTerms(nameAsPaper(text));
    const sums = multiply(
      stack(
        Array.from(textTerms.terms, (term) => sparseRow(byTerm as SparseMatrix, term)),
        inTable.rows,
      ),
      inTable,
    );
    return scaleTo(meanRow(sums));
  };
  return matrixFrom(labels, WIDTHS.terms, ({ label, name, description }) => {
    const texts = [name?.trim() || label, ...(description?.trim() ? [description] : [])];
    const sum = texts.reduce<Float32Array>(
      (total, text) => addScaled(total, embedName(table, text, language), 1),
      new Float32Array(WIDTHS.terms),
    );
    return sum.some((value) => value !== 0) ? scaleTo(sum) : meanOfPapersUsing(texts.join(' '));
  });
}
