// A paper in the forms in which a subject index looks it up.
import { scaleTo } from '../../features/matrix.js';
import type { FeatureOptions } from '../../features/options.js';
import { NO_TERMS, type SparseVector } from '../../features/sparse.js';
import { NONE } from '../../features/term-table.js';
import { createVectorizer, knownShare, wordNumbers } from '../../features/vectorizer.js';
import type { Vocabulary } from '../../features/vocabulary.js';
import { emptyPaper, type Paper, printedTextOf, textOf } from '../../paper/paper.js';
import { paperLanguage } from '../../text/paper-language.js';
import { plainLanguageOf } from '../../text/plain-language.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import { WIDTH } from './encoder.js';
import { createTextReader, joinWords, type Reading, type TextReader } from './reading.js';
import type { Lexicon } from './subject-index.js';

export interface WeighedReading {
  /** At unit length. The title's come first. */
  terms: SparseVector;
  /** How many of them are the title's. */
  titleLength: number;
}

export interface Query extends WeighedReading {
  /** Its place among the index's languages, or -1. */
  language: number;
  reading: Reading;
  /** Its unit vector in the table of word vectors, and that of its title. They are zero where the table cannot read them. */
  inTable: Float32Array;
  titleInTable: Float32Array;
}

/** A first sentence, or as many words as a title usually has. */
const LEAD = /^(?:\S{1,60}(?<![.?!]) ){0,9}\S{1,60}/u;

/**
 * The title and the rest of what a recipe reads. A text in which no title was found mostly begins with one, as Annif's texts do,
 * so its first words stand in.
 */
export function textsOf(paper: Paper, { parts }: FeatureOptions): [title: string, body: string] {
  const body = parts.flatMap((part) => (part === 'title' ? [] : textOf(paper, part))).join(' ');
  if (!parts.includes('title')) return ['', body];
  if (paper.title) return [textOf(paper, 'title'), body];
  const [lead = ''] = LEAD.exec(paper.opening.normalize('NFKC') || body) ?? [];
  return [lead, body.startsWith(lead) ? body.slice(lead.length) : body];
}

/** The start of an abstract mostly shows its language plainly, in a fraction of the time that all of it takes. */
const LANGUAGE_CHARACTERS = 400;

/** Null where the text does not settle it. */
export function detectLanguage(paper: Paper): string | null {
  const start = paper.language === undefined ? printedTextOf(paper, 'abstract').slice(0, LANGUAGE_CHARACTERS) : '';
  return plainLanguageOf(start) ?? paperLanguage(paper);
}

export function readPaper(read: TextReader, paper: Paper, features: FeatureOptions, language: string): Reading {
  const [title, body] = textsOf(paper, features);
  return { title: read(title, language), body: read(body, language) };
}

export function createWeigher(vocabulary: Vocabulary, features: FeatureOptions): (reading: Reading) => WeighedReading {
  const vectorize = createVectorizer(vocabulary, features.weighting);
  return ({ title, body }) => ({
    terms: vectorize(joinWords(...new Array(1 + features.titleRepeats).fill(title), body)),
    titleLength: vectorize(joinWords(title)).terms.length,
  });
}

/** Each word's inverse document frequency. */
export function wordRarities({ words, first, second, idf }: Vocabulary): Float32Array {
  const rarities = new Float32Array(words.length);
  for (let term = 0; term < first.length; term++) if (second[term] === NONE) rarities[first[term]] = idf[term];
  return rarities;
}

/** The table reads this much of an abstract. The encoder's own rows cover the rest. */
const TABLE_CHARACTERS = 400;

export function placeInTable(table: WordVectors, paper: Paper, language: string): Float32Array {
  const abstract = printedTextOf(paper, 'abstract');
  const vector = table.ofPaper(
    abstract.length > TABLE_CHARACTERS
      ? { ...titled(paper.title), abstract: abstract.slice(0, TABLE_CHARACTERS) }
      : paper,
    language,
  );
  return vector ? scaleTo(vector.slice(0, WIDTH)) : new Float32Array(WIDTH);
}

export function titled(title: string | null): Paper {
  return { ...emptyPaper(), title };
}

const NOTHING_READ: Reading = { title: { stems: [], parts: [] }, body: { stems: [], parts: [] } };

/** A query as it would be in a language that the index did not learn from, where only the table reads it. */
export function inTableAlone({ inTable, titleInTable }: Pick<Query, 'inTable' | 'titleInTable'>): Query {
  return { terms: NO_TERMS, titleLength: 0, language: -1, reading: NOTHING_READ, inTable, titleInTable };
}

/** The detector is often wrong about a title. Text of which the index knows this share of the words is in one of its languages. */
const FAMILIAR_SHARE = 0.8;

export class QueryReader {
  readonly read: TextReader;
  readonly #languages: readonly string[];
  readonly #features: FeatureOptions;
  readonly #weigh: ReturnType<typeof createWeigher>;

  constructor({ languages, compoundParts, vocabulary }: Lexicon, features: FeatureOptions) {
    this.read = createTextReader(compoundParts, wordNumbers(vocabulary));
    this.#languages = languages;
    this.#features = features;
    this.#weigh = createWeigher(vocabulary, features);
  }

  /** The language to read a paper in. */
  languageOf(paper: Paper): string {
    const detected = detectLanguage(paper);
    if (detected !== null && this.#languages.includes(detected)) return detected;
    const shares = this.#languages.map((language) => {
      const { title, body } = readPaper(this.read, paper, this.#features, language);
      const stems = new Int32Array([title, body].flatMap(({ stems }) => Array.from(stems)));
      return stems.length > 0 ? knownShare(stems) : 0;
    });
    const best = Math.max(...shares);
    return detected === null || best >= FAMILIAR_SHARE ? this.#languages[shares.indexOf(best)] : detected;
  }

  queryOf(paper: Paper, table: WordVectors, language = this.languageOf(paper)): Query {
    const places = {
      inTable: placeInTable(table, paper, language),
      titleInTable: placeInTable(table, titled(textsOf(paper, this.#features)[0]), language),
    };
    if (!this.#languages.includes(language)) return inTableAlone(places);
    const reading = readPaper(this.read, paper, this.#features, language);
    return { ...this.#weigh(reading), language: this.#languages.indexOf(language), reading, ...places };
  }
}
