import { type Static, Type } from '@sinclair/typebox';
import { FeatureOptions } from '../../features/options.js';
import { PapersiftError } from '../../paper/errors.js';
import { checker, oneOf } from '../../paper/schema.js';
import { LEARNER_OPTIONS, LearnerOptions, SUBJECT_INDEX } from '../learners/learners.js';
import { STAGE_PARTS } from './back-off.js';

export const Recipe = Type.Object(
  {
    features: FeatureOptions,
    learner: LearnerOptions,
    backOff: Type.Optional(
      Type.Array(Type.Number({ minimum: 0, maximum: 1 }), {
        minItems: 4,
        maxItems: 4,
        description: 'The thresholds of the four stages.',
      }),
    ),
    hintField: Type.Optional(
      Type.Unsafe<string | string[]>({
        type: ['string', 'array'],
        items: { type: 'string' },
        maxItems: 8,
        description:
          'Fields of the records that list other labels. A network learns them too, but never predicts them.',
      }),
    ),
    weightField: Type.Optional(
      Type.String({
        description:
          'The field of the records that holds the weight of a paper. A paper with a weight below 1 is trained on, but never scored.',
      }),
    ),
    groupField: Type.Optional(
      Type.String({
        description: 'A field of the records, such as venue. Papers that share its value stay in one fold.',
      }),
    ),
    auto: Type.Optional(Type.Boolean({ description: 'Each training chooses the learner, ngrams and minPapers anew.' })),
    seed: Type.Integer({ minimum: 0, maximum: 2 ** 31 - 1, default: 1 }),
  },
  { additionalProperties: false },
);
export type Recipe = Static<typeof Recipe>;

/** Zhou's best text model is stop words removed and no stemming (2016, Table 17). */
const ZHOU = { wordForms: 'as-written', weighting: 'term-frequency', maxTerms: 2_000_000 };
const SENTENCE2VEC = { wordForms: 'as-written', ngrams: 'unigrams', minPapers: 2, maxTerms: 100_000 };
/** Nguyen's best features (2012, Tables 6.2 to 6.4). */
const NGUYEN = {
  parts: STAGE_PARTS,
  wordForms: 'lemmas',
  ngrams: 'unigrams',
  weighting: 'tf-idf',
  titleFeatures: ['bigrams'],
};
/** Nguyen's vectors are not scaled to unit length, so they need a far smaller cost for the same closeness of fit. */
const NGUYEN_SVM = { type: 'svm', cost: 0.001 };

const INDEX_FEATURES = { titleRepeats: 2, minPapers: 2, maxTerms: 500_000 };

const NAMED_RECIPES = new Map<string, object>([
  ['auto', { features: { titleRepeats: 2 }, learner: { type: 'svm' }, auto: true }],
  [SUBJECT_INDEX, { features: INDEX_FEATURES, learner: { type: SUBJECT_INDEX } }],
  ['logistic', { learner: { type: 'logistic' } }],
  ['mnb-unigram', { features: { ...ZHOU, ngrams: 'unigrams' }, learner: { type: 'multinomial-nb' } }],
  ['mnb-bigram', { features: { ...ZHOU, ngrams: 'bigrams' }, learner: { type: 'multinomial-nb' } }],
  ['bernoulli', { features: { ...ZHOU, ngrams: 'unigrams', weighting: 'binary' }, learner: { type: 'bernoulli-nb' } }],
  ['sentence2vec-lr', { features: { ...SENTENCE2VEC, sentence2vec: {} }, learner: { type: 'logistic' } }],
  [
    'sentence2vec-mnb',
    { features: { ...SENTENCE2VEC, sentence2vec: { nonNegative: true } }, learner: { type: 'multinomial-nb' } },
  ],
  ['ml-knn', { features: { ...NGUYEN, minPapers: 2 }, learner: { type: 'ml-knn' } }],
  ['binary-relevance', { features: NGUYEN, learner: NGUYEN_SVM }],
  ['back-off', { features: NGUYEN, learner: NGUYEN_SVM, backOff: [0.8, 0.8, 0.5, 0.5] }],
]);

export const RECIPE_NAMES: readonly string[] = [...NAMED_RECIPES.keys()];

// The learner's options are checked in a second step, because inside a union ajv fills in no defaults and reports
// errors for every branch.
const checkOutline = checker(
  Type.Object(
    { ...Recipe.properties, learner: Type.Object({ type: oneOf(Object.keys(LEARNER_OPTIONS)) }) },
    { additionalProperties: false },
  ),
  { subject: 'the recipe', code: 'invalid_recipe' },
);

export function takesWeights({ type }: LearnerOptions): boolean {
  return type === 'svm' || type === 'logistic' || type === 'ridge' || type === 'network';
}

/** Whether the features are ones that a subject index supports. It has its own tokenising and weighting. */
function suitsIndex(features: FeatureOptions): boolean {
  const { parts, ngrams, wordForms, weighting, removeStopWords, titleFeatures } = features;
  const isPlain = !features.selection && !features.sentence2vec && !features.unigramBoost && titleFeatures.length === 0;
  const hasDefaults = wordForms === 'stems' && weighting === 'full' && removeStopWords;
  return isPlain && hasDefaults && ngrams !== 'bigrams' && !parts.includes('structure');
}

/** Describes the first pair of choices in a recipe that conflict, if there is one. */
function findContradiction({ features, learner, backOff, hintField, weightField, auto }: Recipe): string | undefined {
  const { sentence2vec, selection, ngrams, titleFeatures, titleRepeats, parts } = features;
  const rules: [broken: unknown, detail: string][] = [
    [sentence2vec && selection, '"features.selection" picks terms, and "features.sentence2vec" has none'],
    [sentence2vec && ngrams !== 'unigrams', '"features.sentence2vec" needs "features.ngrams" to be unigrams'],
    [
      sentence2vec && learner.type === 'multinomial-nb' && !sentence2vec.nonNegative,
      'multinomial-nb needs "features.sentence2vec.nonNegative"',
    ],
    [
      sentence2vec && learner.type === 'bernoulli-nb',
      '"learner.type" bernoulli-nb needs terms, and "features.sentence2vec" has none',
    ],
    [
      titleFeatures.length > 0 && ngrams === 'bigrams',
      '"features.titleFeatures" are unigrams, which "features.ngrams" leaves out',
    ],
    [
      (titleFeatures.length > 0 || titleRepeats > 0) && !parts.includes('title'),
      '"features.titleFeatures" and "features.titleRepeats" need title in "features.parts"',
    ],
    [
      backOff && parts.join() !== STAGE_PARTS.join(),
      `"backOff" needs "features.parts" to be ${STAGE_PARTS.join(', ')}`,
    ],
    [hintField && (auto || learner.type !== 'network'), '"hintField" needs "learner.type" to be network'],
    [weightField && !takesWeights(learner), '"weightField" needs "learner.type" to be svm, logistic, ridge or network'],
    [backOff?.some((threshold, i) => threshold > backOff[i - 1]), 'the thresholds of "backOff" must not rise'],
    [
      auto && (backOff || sentence2vec),
      '"auto" chooses among plain linear models, so it takes neither "backOff" nor "features.sentence2vec"',
    ],
    [
      learner.type === SUBJECT_INDEX && (backOff || !suitsIndex(features)),
      'a subject index takes no "backOff", and of "features" only "parts" of text, "ngrams" with unigrams, "minPapers", "maxTerms" and "titleRepeats"',
    ],
  ];
  return rules.find(([broken]) => broken)?.[1];
}

/** Takes a recipe's name or JSON document, validates it, and returns the recipe with every default filled in. */
export function parseRecipe(nameOrDocument: unknown): Recipe {
  const document = typeof nameOrDocument === 'string' ? NAMED_RECIPES.get(nameOrDocument) : nameOrDocument;
  if (document === undefined) {
    throw new PapersiftError(
      'invalid_recipe',
      `There is no recipe named "${nameOrDocument}". Use one of ${RECIPE_NAMES.join(', ')}, or give a recipe as a JSON object.`,
    );
  }
  const outline = checkOutline(structuredClone(document));
  const options = LEARNER_OPTIONS[outline.learner.type];
  const learner = checker(options, { subject: "the recipe's learner", code: 'invalid_recipe' })(outline.learner);
  const recipe = { ...outline, learner: learner as LearnerOptions };
  const detail = findContradiction(recipe);
  if (detail) throw new PapersiftError('invalid_recipe', `The recipe contradicts itself: ${detail}.`);
  return recipe;
}

export function isIndexRecipe({ learner }: Recipe): boolean {
  return learner.type === SUBJECT_INDEX;
}

/** With more labels than this, a subject index is more accurate than one linear model per label, and much faster. */
export const MANY_LABELS = 500;

/** For `auto`, picks a subject index or a linear model by the number of labels, before the corpus is read. */
export function recipeForLabels(recipe: Recipe, labelCount: number): Recipe {
  const { features, weightField, auto } = recipe;
  const wantsIndex = labelCount > MANY_LABELS && !weightField && suitsIndex(features);
  if (!auto || wantsIndex === isIndexRecipe(recipe)) return recipe;
  const defaults = parseRecipe(wantsIndex ? SUBJECT_INDEX : 'auto');
  const { minPapers, maxTerms } = defaults.features;
  return { ...recipe, features: { ...features, ngrams: 'both', minPapers, maxTerms }, learner: defaults.learner };
}

/** The first field in which two recipes differ. */
function findDifference(one: unknown, other: unknown, path: readonly string[] = []): string | undefined {
  if (one?.constructor !== Object || other?.constructor !== Object)
    return JSON.stringify(one) === JSON.stringify(other) ? undefined : path.join('.');
  const names = [...new Set(['type', ...Object.keys(one), ...Object.keys(other)])];
  return names
    .map((name) => findDifference(Reflect.get(one, name), Reflect.get(other, name), [...path, name]))
    .find(Boolean);
}

/** Drops the recipe's references to record fields, so that it can be used on another corpus. */
export function forAnyCorpus({ weightField: _weights, groupField: _groups, ...recipe }: Recipe): Recipe {
  return recipe;
}

/** Whether a model with this recipe can be the base of a correction. */
export function canContinue({ backOff, features }: Recipe): boolean {
  return !backOff && !features.sentence2vec;
}

/**
 * Throws unless the base can be corrected with the requested recipe. A correction is learned on the base's terms and
 * scores, so it cannot use a different recipe.
 */
export function checkContinues(base: Recipe, requested: Recipe | undefined): void {
  const unfit = base.backOff ? 'backOff' : base.features.sentence2vec && 'features.sentence2vec';
  const differing =
    requested &&
    !requested.auto &&
    (findDifference(base.learner, requested.learner, ['learner']) ?? findDifference(base, requested));
  if (!unfit && !differing) return;
  const cause = unfit
    ? `A base with "${unfit}" cannot be continued.`
    : `The recipe cannot continue from the base, whose "${differing}" is another. Leave the recipe out.`;
  throw new PapersiftError('invalid_recipe', `${cause} To learn from the corpus alone, train from scratch.`, {
    option: 'from',
  });
}
