import { type Static, Type } from '@sinclair/typebox';
import { FeatureOptions } from '../features/options.js';
import { PapersiftError } from '../paper/errors.js';
import { checker, oneOf } from '../paper/schema.js';
import { LEARNERS, LearnerOptions } from './learners.js';

export const Recipe = Type.Object(
  {
    features: FeatureOptions,
    learner: LearnerOptions,
    seed: Type.Integer({ minimum: 0, maximum: 2 ** 31 - 1, default: 1 }),
  },
  { additionalProperties: false },
);
export type Recipe = Static<typeof Recipe>;

/** Zhou's best text model is stop words removed and no stemming (2016, Table 17). */
function zhou(ngrams: FeatureOptions['ngrams']): object {
  return {
    features: { ngrams, stem: false, weighting: 'term-frequency', maxTerms: 2_000_000 },
    learner: { type: 'multinomial-nb' },
  };
}

const NAMED_RECIPES = new Map<string, object>([
  ['auto', { learner: { type: 'logistic' } }],
  ['logistic', { learner: { type: 'logistic' } }],
  ['mnb-unigram', zhou('unigrams')],
  ['mnb-bigram', zhou('bigrams')],
]);

export const RECIPE_NAMES: readonly string[] = [...NAMED_RECIPES.keys()];

// The learner's own options are checked second: ajv fills no defaults inside a union, and blames all its branches.
const checkOutline = checker(
  Type.Object(
    { ...Recipe.properties, learner: Type.Object({ type: oneOf(Object.keys(LEARNERS)) }) },
    { additionalProperties: false },
  ),
  { subject: 'the recipe', code: 'invalid_recipe' },
);

/** A whole recipe, with every default written out, from its name or from a JSON document. */
export function parseRecipe(given: unknown): Recipe {
  const document = typeof given === 'string' ? NAMED_RECIPES.get(given) : given;
  if (document === undefined) {
    throw new PapersiftError(
      'invalid_recipe',
      `There is no recipe named "${given}". Use one of ${RECIPE_NAMES.join(', ')}, or give a recipe as a JSON object.`,
    );
  }
  const outline = checkOutline(structuredClone(document));
  const { options } = LEARNERS[outline.learner.type as LearnerOptions['type']];
  const learner = checker(options, { subject: "the recipe's learner", code: 'invalid_recipe' })(outline.learner);
  return { features: outline.features, learner, seed: outline.seed };
}
