import { FEATURE_VERSION } from '../features/options.js';
import { metricsOf, type Outcome } from '../metrics/figures.js';
import { figuresWhenRare } from '../metrics/reliability.js';
import { PapersiftError } from '../paper/errors.js';
import { chooseRecipe } from './auto.js';
import { backOff } from './back-off.js';
import { fitCalibration, probabilitiesOf } from './calibration.js';
import { chooseThresholds, type Decision, decide } from './decision.js';
import { type Progress, within } from './learner.js';
import type { Label, Model } from './model.js';
import type { Recipe } from './recipe.js';
import { type Stage, stageFeatures } from './stage.js';
import type { TrainingSet } from './training-set.js';
import { fitLearner, prepare, type Split, scoreHeldOut, splitsOf, type Task } from './validation.js';

export interface TrainOptions {
  recipe: Recipe;
  /** The places in the corpus of the papers to learn from. By default all. */
  papers?: readonly number[];
  /** By default, whether any paper has more than one label. */
  multiLabel?: boolean;
  /** Display names. A label without one is its own name. */
  names?: readonly Label[];
  credit?: string;
  limits?: string;
  progress?: Progress;
}

export interface Trained {
  model: Model;
  /** What papers were given, by their place in the corpus, while they were held out of training. */
  heldOut: Map<number, Outcome>;
}

/** A corpus of more papers than this has enough in one held-out tenth. A smaller one is cross-validated. */
const CROSS_VALIDATED_PAPERS = 10_000;

/** The stage fitted to all the papers, and the probabilities of the held-out papers of each split in turn. */
function trainStage(
  task: Task,
  papers: readonly number[],
  splits: readonly Split[],
  recipe: Recipe,
  progress: Progress,
): [Stage, Float64Array[]] {
  const step = (round: number): Progress =>
    within(progress, round / (splits.length + 1), (round + 1) / (splits.length + 1));
  const whole = prepare(task, papers);
  const learned = fitLearner(task, whole, papers, recipe.learner, step(0));
  // An embedding sees no labels and is slow to learn, so the splits share it.
  const scored = splits.flatMap((split, i) =>
    scoreHeldOut(task, whole.embedding ? whole : prepare(task, split.training), split, recipe.learner, step(i + 1)),
  );
  const calibration = fitCalibration(scored);
  const { vocabulary, embedding } = whole;
  return [
    { vocabulary, embedding, learned, calibration },
    scored.map(({ scores }) => probabilitiesOf(scores, calibration, task.multiLabel)),
  ];
}

/** The calibration, the thresholds and the figures come from papers held out of other fits than the final one. */
export function train(set: TrainingSet, options: TrainOptions): Trained {
  const { labelSets } = set;
  const {
    papers = [...labelSets.keys()],
    multiLabel = labelSets.some((labels) => labels.length > 1),
    progress = () => {},
  } = options;
  const tasksOf = (recipe: Recipe): Task[] =>
    stageFeatures(recipe).map((features, i) => ({
      words: set.words[i],
      labelSets,
      labelCount: set.labels.length,
      multiLabel,
      features,
      seed: recipe.seed,
    }));
  const searched = options.recipe.auto ? 0.3 : 0;
  const recipe = options.recipe.auto
    ? { ...chooseRecipe(tasksOf(options.recipe)[0], papers, within(progress, 0, searched)), auto: true }
    : options.recipe;

  const tasks = tasksOf(recipe);
  const crossValidated = papers.length <= CROSS_VALIDATED_PAPERS;
  const splits = crossValidated
    ? splitsOf(tasks[0], papers, Math.min(5, papers.length))
    : splitsOf(tasks[0], papers, 10, 1);
  const trained = tasks.map((task, i) =>
    trainStage(
      task,
      papers,
      splits,
      recipe,
      within(within(progress, searched, 1), i / tasks.length, (i + 1) / tasks.length),
    ),
  );
  const stages = trained.map(([stage]) => stage);
  if (stages.every(({ vocabulary }) => vocabulary.first.length === 0)) {
    const detail = `No terms are left of the corpus's ${recipe.features.parts.join(' and ')}. Import papers with more text, or change the recipe's "parts", "ngrams" or "minPapers".`;
    throw new PapersiftError('invalid_corpus', detail);
  }

  const held = splits.flatMap((split) => split.heldOut);
  const [, probabilities] = trained[0];
  const thresholds =
    multiLabel && !recipe.backOff
      ? chooseThresholds(
          probabilities,
          held.map((paper) => labelSets[paper]),
        )
      : null;
  const decideHeld = (i: number): Decision =>
    recipe.backOff
      ? (backOff((stage) => trained[stage][1][i], recipe.backOff) as Decision)
      : decide(probabilities[i], thresholds);
  const spell = (labels: readonly number[]): string[] => labels.map((label) => set.labels[label]);
  const heldOut = new Map(
    held.map((paper, i): [number, Outcome] => [
      paper,
      { given: spell(decideHeld(i).labels), wanted: spell(labelSets[paper]) },
    ]),
  );

  const isEitherOr = set.labels.length === 2 && !multiLabel;
  const names = new Map(options.names?.map(({ label, name }) => [label, name]));
  const card = {
    recipe,
    labels: set.labels.map((label) => ({ label, name: names.get(label) ?? label })),
    multiLabel,
    thresholds,
    languages: set.languages,
    papers: papers.length,
    evaluation: {
      method: crossValidated ? `${splits.length}-fold cross-validation` : 'a held-out tenth of the corpus',
      metrics: metricsOf([...heldOut.values()]),
      ...(isEitherOr && {
        whenRare: figuresWhenRare(
          held.map((paper, i) => ({
            probability: decideHeld(i).probabilities[0],
            happened: labelSets[paper][0] === 0,
          })),
        ),
      }),
    },
    credit: options.credit ?? null,
    limits: options.limits ?? null,
  };
  return { model: { card, featureVersion: FEATURE_VERSION, stages }, heldOut };
}
