// Trains a model on a training set, and writes its card.
import { FEATURE_VERSION } from '../../features/options.js';
import { computeMetrics, evaluateOutcomes, type PredictionOutcome } from '../../metrics/figures.js';
import { figuresWhenRare } from '../../metrics/reliability.js';
import { PapersiftError } from '../../paper/errors.js';
import type { DescribedLabel } from '../../paper/label.js';
import { hasTitleOrAbstract } from '../../paper/paper.js';
import { TABLE_VERSION } from '../../vectors/word-vectors.js';
import { type Progress, progressWithin } from '../learners/learner.js';
import type { CrossLingual } from '../scoring/cross-lingual.js';
import { labelProbability, toOutcome } from '../scoring/decision.js';
import type { Card, Evaluation, Model } from '../scoring/model.js';
import { isIndexRecipe } from '../scoring/recipe.js';
import { cardLabels } from './card-labels.js';
import { fitCrossLingual } from './cross-lingual-training.js';
import { type LabelOptions, learnFromLabels } from './from-labels.js';
import { FEWEST_CHECKED, learnFromNames, type TableAccess } from './from-names.js';
import { makeGuard } from './guard.js';
import { learnIndex } from './index-training.js';
import type { HeldOutAnswer, Learning } from './learning.js';
import { type Background, corpusScope, type KnownScope, knownScope, LOST_SHARE } from './scope-training.js';
import { topFeatures } from './top-features.js';
import { commonestLanguage, mainLanguages, type TrainingSet } from './training-set.js';

export interface TrainOptions extends LabelOptions {
  /** By default, whether any paper has more than one label. */
  multiLabel?: boolean;
  /** Display names and descriptions. A later entry for a label wins. A label with no entry is its own name. */
  names?: readonly DescribedLabel[];
  /** True to also learn from the names and the unlabelled papers, unless labels alone do better. Needs `table`. */
  fromNames?: boolean;
  /** With `fromNames`: the indexes of the unlabelled papers that are known to belong to no label. */
  outsiders?: readonly number[];
  /** Without it, the model answers only in the languages of its corpus. A subject index needs it. */
  table?: TableAccess;
  /** The share of each label, by its name, to expect in other languages. By default that of the corpus. */
  otherLanguageShares?: Record<string, number>;
  /** Loads the background papers for fitting the scope. With neither this nor `scope`, the model has no scope. */
  background?: () => Background;
  scope?: KnownScope;
  subjectCheck?: KnownScope;
  credit?: string;
  limits?: string;
  progress?: Progress;
}

export interface Trained {
  model: Model;
  /** The predictions for papers while they were held out of training, by their index in the corpus. */
  heldOut: Map<number, PredictionOutcome & { fold: number; logOdds: Float64Array }>;
}

function checkYesOrNo({ labels, labelSets }: TrainingSet, { recipe }: TrainOptions): void {
  if (labelSets.every(({ length }) => length > 0)) {
    const detail = `The corpus has only the label "${labels[0]}". Import papers of at least two labels, or decide of some papers that they lack this one.`;
    throw new PapersiftError('invalid_corpus', detail);
  }
  if (recipe.backOff) {
    const detail = 'Back-off gives every paper a label, so it cannot answer yes or no. Choose another recipe.';
    throw new PapersiftError('invalid_recipe', detail, { option: 'recipe' });
  }
}

function toOutcomes({ labels, labelSets }: TrainingSet, answers: readonly HeldOutAnswer[]): PredictionOutcome[] {
  return answers.map(({ paper, decision }) => toOutcome(decision, labelSets[paper], labels));
}

function isMultiLabel({ labels, labelSets }: TrainingSet, { multiLabel }: TrainOptions): boolean {
  return labels.length === 1 || (multiLabel ?? labelSets.some(({ length }) => length > 1));
}

/**
 * Learns from labels, or from names if `fromNames` is set. If the model can be evaluated and every label has papers, it
 * tries both on the same folds and keeps the better.
 */
function learn(set: TrainingSet, options: TrainOptions, labels: readonly DescribedLabel[]): Learning {
  const { recipe, table, fromNames, outsiders, progress = () => {} } = options;
  const multiLabel = isMultiLabel(set, options);
  if (!fromNames || !table) return learnFromLabels(set, options, multiLabel, progress);
  const named = learnFromNames(
    set,
    { ...table, recipe, labels, outsiders },
    multiLabel,
    progressWithin(progress, 0, 0.8),
  );
  if (named.heldOut.length === 0 || new Set(set.labelSets.flat()).size < labels.length) return named;
  const plain = learnFromLabels(set, options, multiLabel, progressWithin(progress, 0.8, 1));
  const measureMicroF1 = ({ scored }: Learning): number => computeMetrics(toOutcomes(set, scored)).microF1;
  return measureMicroF1(plain) > measureMicroF1(named) ? plain : named;
}

function evaluate(
  set: TrainingSet,
  { scored, method, rule }: Pick<Learning, 'scored' | 'method' | 'rule'>,
): Evaluation | null {
  if (scored.length === 0) return null;
  const evaluation = { method, ...evaluateOutcomes(toOutcomes(set, scored)) };
  if (set.labels.length !== 2 || rule.multiLabel) return evaluation;
  const forecasts = scored.map(({ paper, decision }) => ({
    probability: labelProbability(decision, 0),
    happened: set.labelSets[paper][0] === 0,
  }));
  return { ...evaluation, whenRare: figuresWhenRare(forecasts) };
}

/** The table embeds a title and an abstract, so it is used only for a model that reads one of those. */
function trainCrossLingual(
  set: TrainingSet,
  options: TrainOptions,
  learning: Learning,
  hasScope: boolean,
): CrossLingual | undefined {
  const { table, scope, otherLanguageShares: shares } = options;
  const { recipe, rule, view } = learning;
  const readsFront = hasTitleOrAbstract(recipe.features.parts);
  if (!table || !readsFront || set.languages.size === 0) return undefined;
  return fitCrossLingual(view, {
    ...table,
    language: commonestLanguage(set),
    rule,
    lostShare: hasScope ? (scope?.lostShare ?? LOST_SHARE) : undefined,
    shares: shares && set.labels.map((label) => shares[label]),
  });
}

function withHeldOut(set: TrainingSet, model: Model, answers: readonly HeldOutAnswer[]): Trained {
  const outcomes = toOutcomes(set, answers);
  return {
    model,
    heldOut: new Map(answers.map(({ paper, fold, logOdds }, at) => [paper, { ...outcomes[at], fold, logOdds }])),
  };
}

function trainIndex(set: TrainingSet, options: TrainOptions, subjects: readonly DescribedLabel[]): Trained {
  const { recipe, papers = [...set.labelSets.keys()], progress = () => {} } = options;
  // A few papers with one subject each are no proof that the corpus is single-label.
  const multiLabel = papers.length < FEWEST_CHECKED ? (options.multiLabel ?? true) : isMultiLabel(set, options);
  const table = options.table as TableAccess;
  const { index, rule, heldOut, method } = learnIndex(
    set,
    { ...table, recipe, subjects, multiLabel, papers },
    progress,
  );
  const card: Card = {
    recipe,
    labels: cardLabels(subjects, index.lexicon.languages[0]),
    ...rule,
    languages: index.lexicon.languages.toSorted(),
    papers: papers.length + set.unlabelled,
    taughtBy: { labelled: papers.length, unlabelled: set.unlabelled },
    wordVectors: TABLE_VERSION,
    evaluation: evaluate(set, { scored: heldOut, method, rule }),
    credit: options.credit ?? null,
    limits: options.limits ?? null,
  };
  return withHeldOut(set, { card, featureVersion: FEATURE_VERSION, stages: [], index }, heldOut);
}

export function train(set: TrainingSet, options: TrainOptions): Trained {
  if (set.labels.length === 1) checkYesOrNo(set, options);
  const described = new Map(options.names?.map((it) => [it.label, it]));
  const labels = set.labels.map((label) => described.get(label) ?? { label });
  if (isIndexRecipe(options.recipe)) return trainIndex(set, options, labels);
  const learning = learn(set, options, labels);
  const { recipe, stages, rule, learnedFrom, view } = learning;

  const [suppliedScope, subjectCheck] = [options.scope, options.subjectCheck].map(
    (known) => known && knownScope(known, recipe.features),
  );
  const scope =
    suppliedScope ?? (options.background && !recipe.backOff ? corpusScope(view, options.background) : undefined);
  const crossLingual = trainCrossLingual(set, options, learning, scope !== undefined);
  const labelled = learnedFrom.filter((paper) => paper < set.labelSets.length).length;
  const card: Card = {
    recipe,
    labels: cardLabels(labels, commonestLanguage(set)),
    ...rule,
    languages: mainLanguages(set.languages, set.labelSets.length + set.unlabelled),
    papers: learnedFrom.length,
    taughtBy: { labelled, unlabelled: learnedFrom.length - labelled },
    wordVectors: crossLingual && TABLE_VERSION,
    evaluation: evaluate(set, learning),
    topFeatures: topFeatures(stages[stages.length - 1], recipe),
    credit: options.credit ?? null,
    limits: options.limits ?? null,
  };
  const model = {
    card,
    featureVersion: FEATURE_VERSION,
    stages,
    scope,
    subjectCheck,
    crossLingual,
    guard: makeGuard(learning),
  };
  return withHeldOut(set, model, learning.heldOut);
}
