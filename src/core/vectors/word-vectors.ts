// The table of word vectors, which embeds text in any of its languages in one space of subjects. A text's vector is a
// weighted sum of rows: the rows of its terms for English, and of its subwords for other languages. scripts/vectors/
// distils the table from sentence encoders, which are called its teachers.
import { denseRow, dot, type Matrix, matrixFrom, multiply, scaleTo } from '../features/matrix.js';
import { createWordReader } from '../features/ngrams.js';
import type { FeatureOptions } from '../features/options.js';
import { createVectorizer, createWordLookup, knownShare } from '../features/vectorizer.js';
import type { Vocabulary } from '../features/vocabulary.js';
import { normalisedPartText, type Paper } from '../paper/paper.js';
import { createRowSum, type QuantisedRows, quantisedRow } from './rows.js';
import { createSplitter, createSubwordCounter, type SubwordList } from './subwords.js';

/** Models record which table they use, so a released table must never change. A new table gets the next number. */
export const TABLE_VERSION = 1;

/** The feature options with which the table tokenises English. */
export const TERM_FEATURES: FeatureOptions = {
  parts: ['title', 'abstract'],
  removeStopWords: true,
  wordForms: 'stems',
  ngrams: 'both',
  minPapers: 1,
  maxTerms: 300_000,
  weighting: 'full',
  titleRepeats: 2,
  titleFeatures: [],
};

/** The dimensions are sorted by variance, largest first. Subwords have only the first ones, shared by all languages. */
export const WIDTHS = { terms: 256, subwords: 160 };

/** The languages that the multilingual teacher was trained on and that the language detector can identify. */
export const TABLE_LANGUAGES: ReadonlySet<string> = new Set(
  `ar bg ca cs da de el en es et fa fi fr gu he hi hr hu hy it ja ka ko lt lv mr ms nl no pl pt ro ru sk sl sq sr sv th tr
   uk ur vi zh`.split(/\s+/),
);

export interface TermVectors {
  vocabulary: Vocabulary;
  rows: QuantisedRows;
  /** The standard deviation of each dimension, over papers of all fields. */
  deviations: Float32Array;
}

export interface SubwordVectors extends SubwordList {
  /** For each subword, the typical log-probability of subwords of the same script and length. */
  usualLogProbabilities: Float32Array;
  /** One row for each subword, followed by the language-specific rows that `ownSubwords` lists, in its order. */
  rows: QuantisedRows;
  /** For each language whose papers the table was trained on, the subwords that have a row specific to it. */
  ownSubwords: Record<string, Int32Array>;
}

/** Loads the two halves of the table. Each is loaded only when a text needs it. */
export interface StoredTable {
  terms(): TermVectors;
  subwords(): SubwordVectors;
}

/**
 * A text is gibberish if its log-probability is over this multiple of the typical one for its script. Real abstracts
 * seldom exceed 1.3, and random letters score about 2.
 */
const MOST_SURPRISE = 1.7;
const TERMS_AT_ONCE = 4096;

/** The text that is split into subwords: the start of the title, twice, and the start of the abstract. */
export function subwordText(paper: Paper): string {
  const title = normalisedPartText(paper, 'title').slice(0, 400);
  return `${title} ${title} ${normalisedPartText(paper, 'abstract').slice(0, 1500)}`;
}

function unitVector(sum: Float32Array): Float32Array | undefined {
  return dot(sum, sum) > 0 ? scaleTo(sum.slice()) : undefined;
}

function createTermEmbedder({
  vocabulary,
  rows,
}: TermVectors): (paper: Paper) => { vector?: Float32Array; known: number } {
  const read = createWordReader(TERM_FEATURES, createWordLookup(vocabulary));
  const [vectorize, sum] = [createVectorizer(vocabulary, TERM_FEATURES.weighting), createRowSum(rows, TERMS_AT_ONCE)];
  return (paper) => {
    const words = read(paper);
    return { vector: unitVector(sum(vectorize(words))), known: knownShare(words) };
  };
}

/** For each language that has language-specific rows, the row number of every subword. */
function rowsByLanguage({ ownSubwords, logProbabilities }: SubwordVectors): Map<string, Int32Array> {
  let next = logProbabilities.length;
  return new Map(
    Object.entries(ownSubwords).map(([language, subwords]) => {
      const rows = Int32Array.from(logProbabilities.keys());
      for (const subword of subwords) rows[subword] = next++;
      return [language, rows];
    }),
  );
}

function createSubwordEmbedder(table: SubwordVectors): (paper: Paper, language: string) => Float32Array | undefined {
  const { usualLogProbabilities } = table;
  const [split, count] = [createSplitter(table), createSubwordCounter(usualLogProbabilities.length)];
  const [sum, languageRows] = [createRowSum(table.rows, TERMS_AT_ONCE), rowsByLanguage(table)];
  return (paper, language) => {
    const { subwords, logProbability } = split(subwordText(paper));
    let typicalLogProbability = 0;
    for (let i = 0; i < subwords.length; i++) typicalLogProbability += usualLogProbabilities[subwords[i]];
    if (logProbability < MOST_SURPRISE * typicalLogProbability) return undefined;
    const [vector, rows] = [count(subwords), languageRows.get(language)];
    for (let i = 0; rows && i < vector.terms.length; i++) vector.terms[i] = rows[vector.terms[i]];
    return unitVector(sum(vector));
  };
}

export class WordVectors {
  readonly #stored: StoredTable;
  #terms: TermVectors | undefined;
  #embedTerms: ReturnType<typeof createTermEmbedder> | undefined;
  #embedSubwords: ReturnType<typeof createSubwordEmbedder> | undefined;

  constructor(stored: StoredTable) {
    this.#stored = stored;
  }

  get terms(): TermVectors {
    this.#terms ??= this.#stored.terms();
    return this.#terms;
  }

  /** The unit vector of a paper's English terms, if it has any, and the share of its words that the table knows. */
  embedTerms(paper: Paper): { vector?: Float32Array; known: number } {
    this.#embedTerms ??= createTermEmbedder(this.terms);
    return this.#embedTerms(paper);
  }

  /** The unit vector of a paper's subwords. Undefined for gibberish. */
  embedSubwords(paper: Paper, language: string): Float32Array | undefined {
    this.#embedSubwords ??= createSubwordEmbedder(this.#stored.subwords());
    return this.#embedSubwords(paper, language);
  }

  /** The unit vector of a paper's title and abstract. Undefined where the table cannot read them. */
  embedPaper(paper: Paper, language: string): Float32Array | undefined {
    if (!TABLE_LANGUAGES.has(language)) return undefined;
    return language === 'en' ? this.embedTerms(paper).vector : this.embedSubwords(paper, language);
  }

  /** Projects the terms' vectors on some directions, which are the columns of `directions`. Returns a row per term. */
  projectTerms(terms: readonly number[], directions: Matrix): Matrix {
    const { rows } = this.terms;
    const projections = multiply(
      matrixFrom(terms, rows.width, (term) => quantisedRow(rows, term)),
      directions,
    );
    for (const [row, term] of terms.entries()) {
      const values = denseRow(projections, row);
      for (let i = 0; i < values.length; i++) values[i] *= rows.scales[term];
    }
    return projections;
  }
}
