// The table of word vectors, which gives text in any of its languages a place in one space of subjects. A text's vector is
// a weighted sum of rows: those of its terms for English, and those of its subwords for the other languages.
// scripts/vectors/ distils the table from sentence encoders.
import { denseRow, dot, type Matrix, matrixFrom, multiply, scaleTo } from '../features/matrix.js';
import { createWordReader } from '../features/ngrams.js';
import type { FeatureOptions } from '../features/options.js';
import { createVectorizer, knownShare, wordNumbers } from '../features/vectorizer.js';
import type { Vocabulary } from '../features/vocabulary.js';
import { type Paper, textOf } from '../paper/paper.js';
import { createRowSum, numbersOf, type Rows } from './rows.js';
import { createSplitter, createSubwordCounter, type SubwordList } from './subwords.js';

/** Models name the table that they use, so a released table never changes. A new one gets the next number. */
export const TABLE_VERSION = 1;

/** How the table reads English. */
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

/** The dimensions come in the order of their variance. Subwords have only the first ones, which all languages share. */
export const WIDTHS = { terms: 256, subwords: 160 };

/** Those that the multilingual teacher learned and the detector can name. */
export const TABLE_LANGUAGES: ReadonlySet<string> = new Set(
  `ar bg ca cs da de el en es et fa fi fr gu he hi hr hu hy it ja ka ko lt lv mr ms nl no pl pt ro ru sk sl sq sr sv th tr
   uk ur vi zh`.split(/\s+/),
);

export interface TermVectors {
  vocabulary: Vocabulary;
  rows: Rows;
  /** The standard deviation of each dimension, over papers of all fields. */
  deviations: Float32Array;
}

export interface SubwordVectors extends SubwordList {
  /** What each subword would add to a text's log-probability if it were a usual one of its script and length. */
  usualLogProbabilities: Float32Array;
  /** One for each subword, and then those that `ownSubwords` lists, language after language. */
  rows: Rows;
  /** The subwords that have a row of their own in a language whose papers the table learned from. */
  ownSubwords: Record<string, Int32Array>;
}

/** Each half is asked for only when a text needs it. */
export interface StoredTable {
  terms(): TermVectors;
  subwords(): SubwordVectors;
}

/** Real abstracts are seldom over 1.3 times as surprising as their script's usual text, and random letters are twice. */
const MOST_SURPRISE = 1.7;
const TERMS_AT_ONCE = 4096;

/** What the subwords of a paper are taken from. */
export function subwordText(paper: Paper): string {
  const title = textOf(paper, 'title').slice(0, 400);
  return `${title} ${title} ${textOf(paper, 'abstract').slice(0, 1500)}`;
}

function unitVector(sum: Float32Array): Float32Array | undefined {
  return dot(sum, sum) > 0 ? scaleTo(sum.slice()) : undefined;
}

function createTermEmbedder({
  vocabulary,
  rows,
}: TermVectors): (paper: Paper) => { vector?: Float32Array; known: number } {
  const read = createWordReader(TERM_FEATURES, wordNumbers(vocabulary));
  const [vectorize, sum] = [createVectorizer(vocabulary, TERM_FEATURES.weighting), createRowSum(rows, TERMS_AT_ONCE)];
  return (paper) => {
    const words = read(paper);
    return { vector: unitVector(sum(vectorize(words))), known: knownShare(words) };
  };
}

/** For each language that has rows of its own, the row of each subword. */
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
  const [sum, ownRows] = [createRowSum(table.rows, TERMS_AT_ONCE), rowsByLanguage(table)];
  return (paper, language) => {
    const { subwords, logProbability } = split(subwordText(paper));
    let usual = 0;
    for (let i = 0; i < subwords.length; i++) usual += usualLogProbabilities[subwords[i]];
    if (logProbability < MOST_SURPRISE * usual) return undefined;
    const [vector, rows] = [count(subwords), ownRows.get(language)];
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
  ofTerms(paper: Paper): { vector?: Float32Array; known: number } {
    this.#embedTerms ??= createTermEmbedder(this.terms);
    return this.#embedTerms(paper);
  }

  /** The unit vector of a paper's subwords. Undefined for gibberish. */
  ofSubwords(paper: Paper, language: string): Float32Array | undefined {
    this.#embedSubwords ??= createSubwordEmbedder(this.#stored.subwords());
    return this.#embedSubwords(paper, language);
  }

  /** The unit vector of a paper's title and abstract. Undefined where the table cannot read them. */
  ofPaper(paper: Paper, language: string): Float32Array | undefined {
    if (!TABLE_LANGUAGES.has(language)) return undefined;
    return language === 'en' ? this.ofTerms(paper).vector : this.ofSubwords(paper, language);
  }

  /** Takes directions as columns, and gives how far the row of each of some terms reaches along each. */
  alongDirections(terms: readonly number[], directions: Matrix): Matrix {
    const { rows } = this.terms;
    const reach = multiply(
      matrixFrom(terms, rows.width, (term) => numbersOf(rows, term)),
      directions,
    );
    for (const [row, term] of terms.entries()) {
      const values = denseRow(reach, row);
      for (let i = 0; i < values.length; i++) values[i] *= rows.scales[term];
    }
    return reach;
  }
}
