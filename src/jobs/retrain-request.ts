// What an admin asks of `/retrain`, and the plan that a job is queued with.
import { type Static, Type } from '@sinclair/typebox';
import { checkContinues, parseRecipe, RECIPE_NAMES, type Recipe } from '../learn/recipe.js';
import type { TrainOptions } from '../learn/train.js';
import { PapersiftError } from '../paper/errors.js';
import { Name, oneOf } from '../paper/schema.js';
import type { CorpusStore } from '../store/corpora.js';
import type { ModelStore, StoredVersion } from '../store/models.js';

export const RetrainRequest = Type.Object(
  {
    model: Type.Optional(
      Type.String({
        pattern: Name.pattern,
        description: "By default the corpus's name. With neither, every model that has a corpus of its name.",
      }),
    ),
    corpus: Type.Optional(Type.String({ pattern: Name.pattern, description: "By default the model's name." })),
    recipe: Type.Optional(
      Type.Unsafe<string | object>({
        type: ['string', 'object'],
        description: `One of ${RECIPE_NAMES.join(', ')}, or a recipe. By default the active version's, or else auto.`,
      }),
    ),
    from: Type.Optional(
      oneOf(['base', 'scratch'], {
        description:
          'base, the default where the active version has one, adds the corpus to a shipped or imported version. scratch learns from the corpus alone.',
      }),
    ),
    activate: Type.Optional(oneOf(['if-better', 'always', 'never'], { default: 'if-better' })),
  },
  { additionalProperties: false },
);
export type RetrainRequest = Static<typeof RetrainRequest>;

export interface Training {
  model: string;
  corpus: string;
  recipe: Recipe;
  /** A version that is the base, or that continues from it. Absent to learn from the corpus alone. */
  base?: number;
  shipped?: Pick<TrainOptions, 'credit' | 'limits' | 'guardPapers'>;
}

export interface RetrainPlan {
  trainings: Training[];
  activate: NonNullable<RetrainRequest['activate']>;
}

function noCorpus(cause: string, name: string): PapersiftError {
  return new PapersiftError(
    'no_corpus',
    `${cause} Import labelled papers first: POST a corpus file to /corpora/${name}/documents, or run "papersift import ${name} FILE".`,
  );
}

function hasBase({ origin, card }: StoredVersion): boolean {
  return origin !== 'trained' || card.corrections !== undefined;
}

function baseOf(
  model: string,
  { from }: RetrainRequest,
  versions: readonly StoredVersion[],
): StoredVersion | undefined {
  const active = versions.find((version) => version.active && hasBase(version));
  if (from !== 'base') return from === 'scratch' ? undefined : active;
  const base = active ?? versions.findLast(hasBase);
  if (base) return base;
  throw new PapersiftError(
    'invalid_recipe',
    `"from" is base, but "${model}" has no shipped or imported version to continue from. Leave "from" out.`,
  );
}

/** Fills in the defaults, and refuses at once what could only fail later. */
export function planRetrain(request: RetrainRequest, models: ModelStore, corpora: CorpusStore): RetrainPlan {
  const named = request.model ?? request.corpus;
  const names = named ? [named] : models.names().filter((name) => corpora.lastImport(name) !== null);
  if (names.length === 0) {
    const others = corpora.names();
    const hint = others.length > 0 ? ` To train a new model, name it, as in {"model": "${others[0]}"}.` : '';
    throw noCorpus(`No model has a corpus of its name.${hint}`, 'is-cs');
  }
  const trainings = names.map((model): Training => {
    const corpus = request.corpus ?? model;
    const wanted = request.recipe === undefined ? undefined : parseRecipe(request.recipe);
    if (corpora.lastImport(corpus) === null)
      throw noCorpus(`There is no corpus "${corpus}" with papers in it.`, corpus);
    const base = baseOf(model, request, models.versions(model));
    if (!base) return { model, corpus, recipe: wanted ?? parseRecipe(models.active(model)?.card.recipe ?? 'auto') };
    checkContinues(base.card.recipe, wanted);
    return { model, corpus, recipe: base.card.recipe, base: base.version };
  });
  return { trainings, activate: request.activate ?? 'if-better' };
}
