// Types and helpers shared by the two ways of training: from labelled papers, and from the names of labels.
import type { Decision, DecisionRule } from '../scoring/decision.js';
import type { Recipe } from '../scoring/recipe.js';
import { type Stage, stageFeatures } from '../scoring/stage.js';
import type { TrainingSet } from './training-set.js';
import type { LearningTask, ValidationSplit } from './validation.js';

/** The prediction for a labelled paper while it was held out of training. */
export interface HeldOutAnswer {
  paper: number;
  fold: number;
  logOdds: Float64Array;
  decision: Decision;
}

/** The corpus in the form that is used to fit a model's scope and its cross-lingual discriminant. */
export interface CorpusView {
  /** If the model was trained from names, each unlabelled paper has the label that the model predicts. */
  task: LearningTask;
  /** The papers that belong to some label. */
  papers: readonly number[];
  /** The papers that seem to belong to no label. */
  strays: readonly number[];
  splits: readonly ValidationSplit[];
  /** A held-out paper's true labels. If they are unknown, a label drawn at random by its probability. */
  trueLabels(paper: number): readonly number[];
  /** The labels that the model predicts for a held-out paper. */
  predictedLabels(paper: number): readonly number[];
}

export interface Learning {
  recipe: Recipe;
  stages: Stage[];
  rule: DecisionRule;
  learnedFrom: readonly number[];
  /** Empty where too few papers are labelled. */
  heldOut: HeldOutAnswer[];
  /** The held-out answers that the figures are computed from, each repeated according to its weight. */
  scored: HeldOutAnswer[];
  method: string;
  view: CorpusView;
}

/** Builds one task for each of the recipe's stages. */
export function buildLearningTasks(set: TrainingSet, recipe: Recipe, multiLabel: boolean): LearningTask[] {
  const { labelSets, hints, weights, groups, folds } = set;
  return stageFeatures(recipe).map((features, i) => ({
    words: set.words[i],
    labelSets,
    hints,
    weights,
    groups,
    groupField: recipe.groupField,
    folds,
    labelCount: set.labels.length,
    multiLabel,
    features,
    seed: recipe.seed,
  }));
}

/** The indexes of a set's unlabelled papers. */
export function unlabelledPapers({ labelSets, unlabelled }: TrainingSet): number[] {
  return Array.from({ length: unlabelled }, (_, i) => labelSets.length + i);
}
