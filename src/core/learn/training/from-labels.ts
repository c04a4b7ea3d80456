// Trains a model on labelled papers. The calibration, the thresholds and the figures come from validation fits with
// held-out papers, which are separate from the final fit.
import { seededRandom, shuffle } from '../../metrics/random.js';
import { PapersiftError } from '../../paper/errors.js';
import { type Progress, progressWithin } from '../learners/learner.js';
import { backOff } from '../scoring/back-off.js';
import { calibrate, fitCalibration, toProbabilities } from '../scoring/calibration.js';
import { type Decision, type DecisionRule, decideAs } from '../scoring/decision.js';
import type { Recipe } from '../scoring/recipe.js';
import type { Representation, Stage } from '../scoring/stage.js';
import { chooseRecipe } from './auto.js';
import { type FitRunner, type Fitted, runInTurn, scoredBy } from './fits.js';
import { buildLearningTasks, type Learning, unlabelledPapers } from './learning.js';
import { chooseRule } from './thresholds.js';
import type { TrainingSet } from './training-set.js';
import { type LearningTask, representativeDraw, type ValidationSplit, validationSplits } from './validation.js';

export interface LabelOptions {
  recipe: Recipe;
  /** The indexes in the corpus of the labelled papers to learn from. By default all. */
  papers?: readonly number[];
  /** False to give the likeliest label even if some labels are rare. It affects only single-label models. */
  favoursRareLabels?: boolean;
  /** True to give a paper its likeliest label however unlikely that is. */
  forcesLabel?: boolean;
  /** A decision rule to use as it is. By default one is chosen on the held-out papers. */
  rule?: DecisionRule;
  /** How many held-out papers to leave out of the final fit too, as the guard sample for checking corrections. */
  guardPapers?: number;
  /** By default the fits run one after another. */
  runFits?: FitRunner;
}

/** The share of the time that `auto` spends on choosing a recipe. */
const SEARCH_SHARE = 0.3;

interface Plan {
  recipe: Recipe;
  learnedFrom: readonly number[];
  splits: readonly ValidationSplit[];
  /** The papers that are used for calibration, as indexes into the held-out papers of all the splits. */
  drawn: readonly number[];
}

/** The final stage, and the log-odds of the held-out papers of each split in turn. */
function trainStage(
  task: LearningTask,
  { recipe, learnedFrom, splits, drawn }: Plan,
  runFits: FitRunner,
  progress: Progress,
): { stage: Stage; logOdds: Float64Array[] } {
  const fits = [{ training: learnedFrom }, ...splits].map((split) => ({
    ...split,
    features: task.features,
    learners: [recipe.learner],
  }));
  const [whole, ...others] = runFits(task, fits, progress);
  const { vocabulary, embedding, learned } = whole as Extract<Fitted, Representation>;
  const scored = scoredBy(others, 0);
  const calibration = fitCalibration(drawn.map((at) => scored[at]));
  return {
    stage: { vocabulary, embedding, learned: learned[0], calibration },
    logOdds: scored.map(({ scores }) => calibrate(scores, calibration)),
  };
}

export function learnFromLabels(
  set: TrainingSet,
  options: LabelOptions,
  multiLabel: boolean,
  progress: Progress,
): Learning {
  const { labelSets } = set;
  const {
    papers: labelled = [...labelSets.keys()],
    favoursRareLabels = true,
    forcesLabel,
    runFits = runInTurn,
  } = options;
  const hinted = unlabelledPapers(set).filter((paper) => set.hints.some((hints) => hints.labelSets[paper].length > 0));
  const papers = [...labelled, ...hinted];
  const searched = options.recipe.auto ? SEARCH_SHARE : 0;
  const [firstTask] = buildLearningTasks(set, options.recipe, multiLabel);
  const chosen = options.recipe.auto && chooseRecipe(firstTask, papers, runFits, progressWithin(progress, 0, searched));
  const recipe = { ...options.recipe, ...chosen };

  const tasks = buildLearningTasks(set, recipe, multiLabel);
  const { splits, method } = validationSplits(firstTask, papers);
  const held = splits.flatMap(({ fold, heldOut }) => heldOut.map((paper) => ({ paper, fold })));
  if (held.length === 0) {
    const detail = `No paper's "${recipe.weightField}" is 1 or more, so there is none to calibrate the model on. Raise the weights.`;
    throw new PapersiftError('invalid_corpus', detail);
  }
  const heldPapers = held.map(({ paper }) => paper);
  const drawn = representativeDraw(firstTask, papers, heldPapers);
  const guarded = new Set(shuffle([...heldPapers], seededRandom(1)).slice(0, options.guardPapers ?? 0));
  const learnedFrom = papers.filter((paper) => !guarded.has(paper));
  const fitting = progressWithin(progress, searched, 1);
  const trained = tasks.map((task, i) =>
    trainStage(
      task,
      { recipe, learnedFrom, splits, drawn },
      runFits,
      progressWithin(fitting, i / tasks.length, (i + 1) / tasks.length),
    ),
  );
  const stages = trained.map(({ stage }) => stage);
  if (stages.every(({ vocabulary }) => vocabulary.first.length === 0)) {
    const detail = `No terms are left of the corpus's ${recipe.features.parts.join(' and ')}. Import papers with more text, or change the recipe's "parts", "ngrams" or "minPapers".`;
    throw new PapersiftError('invalid_corpus', detail);
  }

  const probabilities = trained.map(({ logOdds }) => logOdds.map((odds) => toProbabilities(odds, multiLabel)));
  const rule = recipe.backOff
    ? { multiLabel, thresholds: null }
    : (options.rule ??
      chooseRule(
        drawn.map((at) => probabilities[0][at]),
        drawn.map((at) => labelSets[heldPapers[at]]),
        { multiLabel, favoursRareLabels, forcesLabel },
      ));
  const heldOut = held.map((paper, at) => ({
    ...paper,
    logOdds: trained[0].logOdds[at],
    decision: recipe.backOff
      ? (backOff((stage) => probabilities[stage][at], recipe.backOff) as Decision)
      : decideAs(rule, probabilities[0][at]),
  }));
  const given = new Map(heldOut.map(({ paper, decision }) => [paper, decision.labels]));
  const view = {
    task: tasks[0],
    papers: labelled,
    strays: [],
    splits,
    trueLabels: (paper: number): readonly number[] => labelSets[paper],
    predictedLabels: (paper: number): readonly number[] => given.get(paper) ?? [],
  };
  return { recipe, stages, rule, learnedFrom, heldOut, scored: drawn.map((at) => heldOut[at]), method, view };
}
