import { type Static, Type } from '@sinclair/typebox';
import { PARTS } from '../paper/paper.js';
import { oneOf } from '../paper/schema.js';

/**
 * Stored in every model. A change that gives a text other terms or weights needs a new number, with the old behaviour
 * kept for the models that carry the old one.
 */
export const FEATURE_VERSION = 1;

export const FeatureOptions = Type.Object(
  {
    parts: Type.Array(oneOf(PARTS), { minItems: 1, uniqueItems: true, default: ['title', 'abstract'] }),
    removeStopWords: Type.Boolean({ default: true }),
    stem: Type.Boolean({ default: true }),
    ngrams: oneOf(['unigrams', 'bigrams', 'both'], { default: 'both' }),
    minPapers: Type.Integer({ minimum: 1, default: 1, description: 'Terms in fewer papers than this are dropped.' }),
    maxTerms: Type.Integer({ minimum: 1, default: 300_000, description: 'The commonest terms are kept.' }),
    weighting: oneOf(['term-frequency', 'length', 'full'], { default: 'full' }),
  },
  { additionalProperties: false, default: {} },
);
export type FeatureOptions = Static<typeof FeatureOptions>;
