import { type Static, Type } from '@sinclair/typebox';
import { PARTS } from '../paper/paper.js';
import { oneOf } from '../paper/schema.js';
import { SELECTORS, type Selector } from './selection.js';

/**
 * Stored in every model. Any change that gives a text different terms or weights needs a new version number, and the
 * old behaviour must be kept for the models that have the old number.
 */
export const FEATURE_VERSION = 1;

const closed = { additionalProperties: false };

export const EmbeddingOptions = Type.Object(
  {
    dimensions: Type.Integer({ minimum: 4, maximum: 1000, multipleOf: 4, default: 100 }),
    window: Type.Integer({ minimum: 1, maximum: 100, default: 10 }),
    negatives: Type.Integer({ minimum: 1, maximum: 100, default: 5 }),
    nonNegative: Type.Boolean({
      default: false,
      description: 'Shifts the vectors to be non-negative, which Naive Bayes needs.',
    }),
  },
  closed,
);
export type EmbeddingOptions = Static<typeof EmbeddingOptions>;

const Selection = Type.Object(
  {
    method: oneOf(Object.keys(SELECTORS) as Selector[]),
    terms: Type.Integer({ minimum: 1, description: 'How many terms are kept.' }),
    counts: oneOf(['papers', 'occurrences'], { default: 'papers' }),
  },
  closed,
);

export const FeatureOptions = Type.Object(
  {
    parts: Type.Array(oneOf(PARTS), { minItems: 1, uniqueItems: true, default: ['title', 'abstract'] }),
    removeStopWords: Type.Boolean({ default: true }),
    wordForms: oneOf(['as-written', 'stems', 'lemmas'], { default: 'stems' }),
    ngrams: oneOf(['unigrams', 'bigrams', 'both'], { default: 'both' }),
    minPapers: Type.Integer({ minimum: 1, default: 1, description: 'Terms in fewer papers than this are dropped.' }),
    maxTerms: Type.Integer({ minimum: 1, default: 300_000, description: 'How many of the commonest terms are kept.' }),
    unigramBoost: Type.Optional(
      Type.Number({
        minimum: 1,
        maximum: 100,
        description: 'When the commonest terms are chosen, the frequency of a unigram is multiplied by this.',
      }),
    ),
    weighting: oneOf(['term-frequency', 'length', 'full', 'root-idf', 'binary', 'tf-idf'], { default: 'full' }),
    titleRepeats: Type.Integer({
      minimum: 0,
      maximum: 10,
      default: 0,
      description: 'How many more times the title counts.',
    }),
    titleFeatures: Type.Array(oneOf(['bigrams', 'signouns']), { uniqueItems: true, default: [] }),
    selection: Type.Optional(Selection),
    sentence2vec: Type.Optional(EmbeddingOptions),
  },
  { additionalProperties: false, default: {} },
);
export type FeatureOptions = Static<typeof FeatureOptions>;
