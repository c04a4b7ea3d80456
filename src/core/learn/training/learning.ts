// What the two ways of learning, from labelled papers and from the names of labels, take and give.
import type { Decision, DecisionRule } from '../scoring/decision.js';
import type { Recipe } from '../scoring/recipe.js';
import { type Stage, stageFeatures } from '../scoring/stage.js';
import type { TrainingSet } from './training-set.js';
import type { LearningTask, Split } from './validation.js';

/** A labelled paper, and what it was given while it was held out of training. */
export interface HeldOutAnswer {
  paper: number;
  fold: number;
  logOdds: Float64Array;
  decision: Decision;
}

/** The corpus as a model sees it, which its scope and its answers in other languages are fitted to. */
export interface CorpusView {
  /** Where the model learned from names, every paper has the label that the model gives it. */
  task: LearningTask;
  /** The papers that belong to some label. */
  papers: readonly number[];
  /** Those that seem to belong to none. */
  strays: readonly number[];
  splits: readonly Split[];
  /** For a paper that a split holds out: its labels, or a draw from their probabilities where they are not known. */
  wantedOf(paper: number): readonly number[];
  /** For such a paper: the labels that the model gives it. */
  givenOf(paper: number): readonly number[];
}

export interface Learning {
  recipe: Recipe;
  stages: Stage[];
  rule: DecisionRule;
  learnedFrom: readonly number[];
  /** Empty where too few papers are labelled. */
  heldOut: HeldOutAnswer[];
  /** Those of them that the figures rest on, each as often as it counts. */
  scored: HeldOutAnswer[];
  method: string;
  view: CorpusView;
}

/** One for each of the recipe's stages. */
export function tasksOf(set: TrainingSet, recipe: Recipe, multiLabel: boolean): LearningTask[] {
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
