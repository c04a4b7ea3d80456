import { FEATURE_VERSION } from '../../features/options.js';
import { evaluationOf, type Outcome } from '../../metrics/figures.js';
import { figuresWhenRare } from '../../metrics/reliability.js';
import { PapersiftError } from '../../paper/errors.js';
import { type Progress, within } from '../learners/learner.js';
import { backOff } from '../scoring/back-off.js';
import { calibrate, fitCalibration, probabilitiesOf } from '../scoring/calibration.js';
import { type Decision, type DecisionRule, decideAs, outcomeOf } from '../scoring/decision.js';
import type { Label, Model } from '../scoring/model.js';
import type { Recipe } from '../scoring/recipe.js';
import { type Representation, type Stage, stageFeatures } from '../scoring/stage.js';
import { chooseRecipe } from './auto.js';
import { type FitRunner, type Fitted, runInTurn, scoredBy } from './fits.js';
import { type Background, corpusScope } from './scope-training.js';
import { chooseRule } from './thresholds.js';
import { topFeatures } from './top-features.js';
import { mainLanguages, type TrainingSet } from './training-set.js';
import { type LearningTask, type Split, validationSplits } from './validation.js';

export interface TrainOptions {
  recipe: Recipe;
  /** The indexes in the corpus of the papers to learn from. By default all. */
  papers?: readonly number[];
  /** By default, whether any paper has more than one label. */
  multiLabel?: boolean;
  /** False to give the likeliest label even where some labels are rare. It matters only with one label a paper. */
  favoursRareLabels?: boolean;
  /** True to give a paper its likeliest label however unlikely that is. */
  forcesLabel?: boolean;
  /** A decision rule to use as it is. By default one is chosen on the held-out papers. */
  rule?: DecisionRule;
  /** Display names. A label without one is its own name. */
  names?: readonly Label[];
  credit?: string;
  limits?: string;
  /** Gives the papers that the model's scope is set against. Without it, the model has no scope. */
  background?: () => Background;
  /** By default they run in turn. */
  runFits?: FitRunner;
  progress?: Progress;
}

export interface Trained {
  model: Model;
  /** What papers were given, by their index in the corpus, while they were held out of training. */
  heldOut: Map<number, Outcome & { fold: number; logOdds: Float64Array }>;
}

/** The stage fitted to all the papers, and the log-odds of the held-out papers of each split in turn. */
function trainStage(
  task: LearningTask,
  papers: readonly number[],
  splits: readonly Split[],
  recipe: Recipe,
  runFits: FitRunner,
  progress: Progress,
): [Stage, Float64Array[]] {
  const fits = [{ training: papers }, ...splits].map((own) => ({
    ...own,
    features: task.features,
    learners: [recipe.learner],
  }));
  const [whole, ...others] = runFits(task, fits, progress);
  const { vocabulary, embedding, learned } = whole as Extract<Fitted, Representation>;
  const scored = scoredBy(others, 0);
  const calibration = fitCalibration(scored);
  return [
    { vocabulary, embedding, learned: learned[0], calibration },
    scored.map(({ scores }) => calibrate(scores, calibration)),
  ];
}

/** The calibration, the thresholds and the figures come from papers held out of other fits than the final one. */
export function train(set: TrainingSet, options: TrainOptions): Trained {
  const { labelSets } = set;
  const isYesOrNo = set.labels.length === 1;
  if (isYesOrNo && labelSets.every((labels) => labels.length > 0)) {
    const detail = `The corpus has only the label "${set.labels[0]}". Import papers of at least two labels, or decide of some papers that they lack this one.`;
    throw new PapersiftError('invalid_corpus', detail);
  }
  if (isYesOrNo && options.recipe.backOff) {
    const detail = 'Back-off gives every paper a label, so it cannot answer yes or no. Choose another recipe.';
    throw new PapersiftError('invalid_recipe', detail, { option: 'recipe' });
  }
  const multiLabel = isYesOrNo || (options.multiLabel ?? labelSets.some((labels) => labels.length > 1));
  const {
    papers = [...labelSets.keys()],
    favoursRareLabels = true,
    background,
    runFits = runInTurn,
    progress = () => {},
  } = options;
  const tasksOf = (recipe: Recipe): LearningTask[] =>
    stageFeatures(recipe).map((features, i) => ({
      words: set.words[i],
      labelSets,
      auxiliaryLabelSets: set.auxiliaryLabelSets,
      groups: set.groups,
      folds: set.folds,
      labelCount: set.labels.length,
      multiLabel,
      features,
      seed: recipe.seed,
    }));
  const searched = options.recipe.auto ? 0.3 : 0;
  const recipe = options.recipe.auto
    ? { ...chooseRecipe(tasksOf(options.recipe)[0], papers, runFits, within(progress, 0, searched)), auto: true }
    : options.recipe;

  const tasks = tasksOf(recipe);
  const { splits, method } = validationSplits(tasks[0], papers);
  const trained = tasks.map((task, i) =>
    trainStage(
      task,
      papers,
      splits,
      recipe,
      runFits,
      within(within(progress, searched, 1), i / tasks.length, (i + 1) / tasks.length),
    ),
  );
  const stages = trained.map(([stage]) => stage);
  if (stages.every(({ vocabulary }) => vocabulary.first.length === 0)) {
    const detail = `No terms are left of the corpus's ${recipe.features.parts.join(' and ')}. Import papers with more text, or change the recipe's "parts", "ngrams" or "minPapers".`;
    throw new PapersiftError('invalid_corpus', detail);
  }

  const held = splits.flatMap((split) => split.heldOut);
  const folds = splits.flatMap(({ fold, heldOut }) => heldOut.map(() => fold));
  const probabilities = trained.map(([, logOdds]) => logOdds.map((own) => probabilitiesOf(own, multiLabel)));
  const rule = recipe.backOff
    ? { multiLabel, thresholds: null }
    : (options.rule ??
      chooseRule(
        probabilities[0],
        held.map((paper) => labelSets[paper]),
        { multiLabel, favoursRareLabels, forcesLabel: options.forcesLabel },
      ));
  const decideHeld = (i: number): Decision =>
    recipe.backOff
      ? (backOff((stage) => probabilities[stage][i], recipe.backOff) as Decision)
      : decideAs(rule, probabilities[0][i]);
  const heldOut: Trained['heldOut'] = new Map(
    held.map((paper, i) => [
      paper,
      {
        ...outcomeOf(decideHeld(i), labelSets[paper], set.labels),
        fold: folds[i],
        logOdds: trained[0][1][i],
      },
    ]),
  );

  const isEitherOr = set.labels.length === 2 && !multiLabel;
  const names = new Map(options.names?.map(({ label, name }) => [label, name]));
  const card = {
    recipe,
    labels: set.labels.map((label) => ({ label, name: names.get(label) ?? label })),
    ...rule,
    languages: mainLanguages(set.languages, labelSets.length),
    papers: papers.length,
    evaluation: {
      method,
      ...evaluationOf([...heldOut.values()]),
      ...(isEitherOr && {
        whenRare: figuresWhenRare(
          held.map((paper, i) => ({
            probability: decideHeld(i).probabilities[0],
            happened: labelSets[paper][0] === 0,
          })),
        ),
      }),
    },
    topFeatures: topFeatures(stages[stages.length - 1], recipe),
    credit: options.credit ?? null,
    limits: options.limits ?? null,
  };
  const scope = background && !recipe.backOff ? corpusScope(tasks[0], papers, splits, background) : undefined;
  return { model: { card, featureVersion: FEATURE_VERSION, stages, scope }, heldOut };
}
