// Turns a paper into a query for a subject index.
import { scaleTo } from '../../features/matrix.js';
import type { FeatureOptions } from '../../features/options.js';
import { NO_TERMS, type SparseVector } from '../../features/sparse.js';
import { NONE } from '../../features/term-table.js';
import { createVectorizer, createWordLookup, knownShare } from '../../features/vectorizer.js';
import type { Vocabulary } from '../../features/vocabulary.js';
import { emptyPaper, normalisedPartText, type Paper, printedPartText } from '../../paper/paper.js';
import { paperLanguage } from '../../text/paper-language.js';
import { detectObviousLanguage } from '../../text/plain-language.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import { WIDTH } from './encoder.js';
import { createTextReader, type IndexTokeniser, joinWords, type TokenisedText } from './reading.js';
import type { IndexLexicon } from './subject-index.js';

export interface WeighedReading {
  /** The term vector, at unit length. The title's terms come first. */
  terms: SparseVector;
  /** How many of the terms come from the title. */
  titleLength: number;
}

export interface IndexQuery extends WeighedReading {
  /** The index of the paper's language among the index's languages, or -1. */
  language: number;
  reading: TokenisedText;
  /** The unit vectors of the paper and of its title in the table of word vectors. Zero if the table has none. */
  inTable: Float32Array;
  titleInTable: Float32Array;
}

/** Matches the first sentence, up to ten words, which is about the length of a title. */
const LEAD = /^(?:\S{1,60}(?<![.?!]) ){0,9}\S{1,60}/u;

/**
 * The title, and the rest of the text that the recipe reads. If no title was found, the first words stand in for it,
 * because such texts usually begin with their title, as Annif's do.
 */
export function splitTitleAndBody(paper: Paper, { parts }: FeatureOptions): [title: string, body: string] {
  const body = parts.flatMap((part) => (part === 'title' ? [] : normalisedPartText(paper, part))).join(' ');
  if (!parts.includes('title')) return ['', body];
  if (paper.title) return [normalisedPartText(paper, 'title'), body];
  const [lead = ''] = LEAD.exec(paper.opening.normalize('NFKC') || body) ?? [];
  return [lead, body.startsWith(lead) ? body.slice(lead.length) : body];
}

/** The start of an abstract is usually enough to show its language, and is much faster to check than the whole. */
const LANGUAGE_CHARACTERS = 400;

/** Returns null if the text is inconclusive. */
export function detectIndexLanguage(paper: Paper): string | null {
  const start = paper.language === undefined ? printedPartText(paper, 'abstract').slice(0, LANGUAGE_CHARACTERS) : '';
  return detectObviousLanguage(start) ?? paperLanguage(paper);
}

export function readPaper(
  read: IndexTokeniser,
  paper: Paper,
  features: FeatureOptions,
  language: string,
): TokenisedText {
  const [title, body] = splitTitleAndBody(paper, features);
  return { title: read(title, language), body: read(body, language) };
}

export function createWeigher(
  vocabulary: Vocabulary,
  features: FeatureOptions,
): (reading: TokenisedText) => WeighedReading {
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

/** Only this much of an abstract is embedded by the table. The encoder's learned rows cover the rest. */
const TABLE_CHARACTERS = 400;

/** A paper's unit vector in the first `WIDTH` dimensions of the table, or zeros if the table has none. */
export function embedInTable(table: WordVectors, paper: Paper, language: string): Float32Array {
  const abstract = printedPartText(paper, 'abstract');
  const vector = table.embedPaper(
    abstract.length > TABLE_CHARACTERS
      ? { ...paperWithTitle(paper.title), abstract: abstract.slice(0, TABLE_CHARACTERS) }
      : paper,
    language,
  );
  return vector ? scaleTo(vector.slice(0, WIDTH)) : new Float32Array(WIDTH);
}

/** A paper that has only a title. */
export function paperWithTitle(title: string | null): Paper {
  return { ...emptyPaper(), title };
}

const NOTHING_READ: TokenisedText = { title: { stems: [], parts: [] }, body: { stems: [], parts: [] } };

/** A query with only the table's vectors, as for a paper in a language that the index was not trained on. */
export function tableOnlyQuery({ inTable, titleInTable }: Pick<IndexQuery, 'inTable' | 'titleInTable'>): IndexQuery {
  return { terms: NO_TERMS, titleLength: 0, language: -1, reading: NOTHING_READ, inTable, titleInTable };
}

/**
 * The detector is often wrong about a title. If the index knows this share of a text's words in one of its languages,
 * that language overrides the detector.
 */
const FAMILIAR_SHARE = 0.8;

export class QueryReader {
  readonly read: IndexTokeniser;
  readonly #languages: readonly string[];
  readonly #features: FeatureOptions;
  readonly #weigh: ReturnType<typeof createWeigher>;

  constructor({ languages, compoundParts, vocabulary }: IndexLexicon, features: FeatureOptions) {
    this.read = createTextReader(compoundParts, createWordLookup(vocabulary));
    this.#languages = languages;
    this.#features = features;
    this.#weigh = createWeigher(vocabulary, features);
  }

  /** Chooses the language in which to tokenise a paper. */
  chooseLanguage(paper: Paper): string {
    const detected = detectIndexLanguage(paper);
    if (detected !== null && this.#languages.includes(detected)) return detected;
    const shares = this.#languages.map((language) => {
      const { title, body } = readPaper(this.read, paper, this.#features, language);
      const stems = new Int32Array([title, body].flatMap(({ stems }) => Array.from(stems)));
      return stems.length > 0 ? knownShare(stems) : 0;
    });
    const best = Math.max(...shares);
    return detected === null || best >= FAMILIAR_SHARE ? this.#languages[shares.indexOf(best)] : detected;
  }

  buildQuery(paper: Paper, table: WordVectors, language = this.chooseLanguage(paper)): IndexQuery {
    const tableVectors = {
      inTable: embedInTable(table, paper, language),
      titleInTable: embedInTable(table, paperWithTitle(splitTitleAndBody(paper, this.#features)[0]), language),
    };
    if (!this.#languages.includes(language)) return tableOnlyQuery(tableVectors);
    const reading = readPaper(this.read, paper, this.#features, language);
    return { ...this.#weigh(reading), language: this.#languages.indexOf(language), reading, ...tableVectors };
  }
}
