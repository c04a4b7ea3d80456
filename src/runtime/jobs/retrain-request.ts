// The request of `/retrain`, and the plan that is made from it and queued as a job.

import { type Static, Type } from '@sinclair/typebox';
import { ACTIVATION_RULES, type ActivationRule } from '../../core/learn/gate/activation.js';
import {
  canContinue,
  checkContinues,
  forAnyCorpus,
  isIndexRecipe,
  parseRecipe,
  RECIPE_NAMES,
  type Recipe,
  recipeForLabels,
} from '../../core/learn/scoring/recipe.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { Name, oneOf } from '../../core/paper/schema.js';
import type { CorpusStore } from '../store/corpora.js';
import type { ModelStore, StoredVersion } from '../store/models.js';

export const RetrainRequest = Type.Object(
  {
    model: Type.Optional(
      Type.String({
        ...Name,
        description: "By default the corpus's name. With neither, every model that has a corpus of its name.",
      }),
    ),
    corpus: Type.Optional(Type.String({ ...Name, description: "By default the model's name." })),
    recipe: Type.Optional(
      Type.Unsafe<string | object>({
        type: ['string', 'object'],
        description: `One of ${RECIPE_NAMES.join(', ')}, or a recipe. By default the active version's, or else auto.`,
      }),
    ),
    from: Type.Optional(
      oneOf(['base', 'scratch'], {
        description:
          "base adds the corpus to a version as corrections. It is the default for a shipped or imported model, and for the corpus of a model's name where the model learned from another. scratch learns from the corpus alone.",
      }),
    ),
    activate: Type.Optional(oneOf(ACTIVATION_RULES, { default: 'if-better' })),
  },
  { additionalProperties: false, examples: [{ model: 'topics' }] },
);
export type RetrainRequest = Static<typeof RetrainRequest>;

export interface Training {
  model: string;
  corpus: string;
  recipe: Recipe;
  /** The base version, or a version that corrects that base. Absent when training from scratch. */
  base?: number;
  /** Whether to apply the corrections in the corpus of the model's name again after this training. */
  keepsCorrections?: boolean;
}

export interface RetrainPlan {
  trainings: Training[];
  activate: ActivationRule;
}

function noCorpus(cause: string, option: 'model' | 'corpus'): PapersiftError {
  return new PapersiftError('no_corpus', `${cause} Import labelled papers into a corpus of that name first.`, {
    option,
  });
}

/** Whether a version learned from something other than `corpus`, which training from scratch would lose. */
function hasBase(
  models: ModelStore,
  { name, version, origin, card }: StoredVersion,
  corpus: string,
  from?: string,
): boolean {
  const [first] = models.steps(name, version);
  if (origin !== 'trained' || first?.from === 'base') return true;
  // A subject index can learn the changes to its own corpus as corrections, which is far quicker than retraining.
  if (from === 'base' && isIndexRecipe(card.recipe)) return true;
  return first !== undefined && first.corpus !== corpus && (corpus === name || from === 'base');
}

function chooseBase(models: ModelStore, model: string, corpus: string, from?: string): StoredVersion | undefined {
  if (from === 'scratch') return undefined;
  const bases = models.versions(model).filter((version) => hasBase(models, version, corpus, from));
  const base = bases.find(({ active }) => active) ?? (from === 'base' ? bases.at(-1) : undefined);
  if (base || from !== 'base') return base;
  throw new PapersiftError(
    'invalid_recipe',
    `"from" is base, but "${model}" has no version to continue from: none that is shipped, imported or from another corpus. Leave "from" out.`,
    { option: 'from' },
  );
}

/** Whether a version has corrections from the corpus of its model's name. */
function isCorrected(models: ModelStore, version: StoredVersion | undefined): boolean {
  const steps = version ? models.steps(version.name, version.version) : [];
  return steps.some(({ corpus, from }) => corpus === version?.name && from === 'base');
}

function inheritedRecipe(active: StoredVersion | undefined): Recipe {
  const recipe = parseRecipe(active?.card.recipe ?? 'auto');
  return active?.origin === 'trained' && active.card.corrections === undefined ? recipe : forAnyCorpus(recipe);
}

/** Fills in the defaults, and rejects at once any request that would be sure to fail later. */
export function planRetrain(request: RetrainRequest, models: ModelStore, corpora: CorpusStore): RetrainPlan {
  const named = request.model ?? request.corpus;
  const names = named ? [named] : models.names().filter((name) => corpora.hasPapers(name));
  if (names.length === 0) {
    const others = corpora.names();
    const hint = others.length > 0 ? ` To train a new model, name it, such as "${others[0]}".` : '';
    throw noCorpus(`No model has a corpus of its name.${hint}`, 'model');
  }
  const trainings = names.map((model): Training => {
    const corpus = request.corpus ?? model;
    const wanted = request.recipe === undefined ? undefined : parseRecipe(request.recipe);
    const active = models.active(model);
    // A subject index can be trained from the names in its vocabulary alone.
    const needsNoPapers = (scheme = corpora.scheme(corpus)): boolean =>
      scheme !== null && isIndexRecipe(recipeForLabels(wanted ?? inheritedRecipe(active), scheme.labels.length));
    if (!corpora.hasPapers(corpus) && !needsNoPapers())
      throw noCorpus(`There is no corpus "${corpus}" with papers in it.`, 'corpus');
    const base = chooseBase(models, model, corpus, request.from);
    if (base) checkContinues(base.card.recipe, wanted);
    const recipe = base?.card.recipe ?? wanted ?? inheritedRecipe(active);
    const keepsCorrections =
      corpus !== model && request.from !== 'scratch' && canContinue(recipe) && isCorrected(models, base ?? active);
    return { model, corpus, recipe, base: base?.version, keepsCorrections };
  });
  return { trainings, activate: request.activate ?? 'if-better' };
}
