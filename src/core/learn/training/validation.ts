// Fits a stage, and scores papers that were held out of its fitting.
import type { FeatureOptions } from '../../features/options.js';
import type { SparseMatrix, SparseVector } from '../../features/sparse.js';
import { createWordLookup } from '../../features/vectorizer.js';
import { mean } from '../../metrics/figures.js';
import { stratifiedFolds } from '../../metrics/folds.js';
import { type Hints, type Progress, progressWithin } from '../learners/learner.js';
import { type LearnerOptions, learnerFor } from '../learners/learners.js';
import type { Scored } from '../scoring/calibration.js';
import {
  createFeaturizer,
  fitRepresentation,
  type Representation,
  type StageCorpus,
  stackPaperVectors,
} from '../scoring/stage.js';

export interface LearningTask extends StageCorpus {
  hints: readonly Hints[];
  groups?: Int32Array;
  /** The record field that the groups come from. Absent if the groups are only duplicates. */
  groupField?: string;
  folds?: Int32Array;
  multiLabel: boolean;
  features: FeatureOptions;
  seed: number;
}

/** Papers as vectors, ready for any learner. */
export interface Prepared extends Representation {
  vectorAt(paper: number): SparseVector;
}

export interface ValidationSplit {
  fold: number;
  training: number[];
  heldOut: number[];
}

type Splittable = Pick<LearningTask, 'labelSets' | 'weights' | 'groups' | 'seed'>;

/** Whether a paper's labels are reliable enough to evaluate a model on. */
export function isScorable({ labelSets, weights }: Splittable, paper: number): boolean {
  return paper < labelSets.length && (weights?.[paper] ?? 1) >= 1;
}

/**
 * Divides the papers into `folds` folds, and returns the splits that hold out each of the first `rounds`. Groups stay
 * together, so a fold may be empty, and is then skipped. A paper that has a fold in `fixedFolds` keeps it.
 */
export function makeSplits(
  task: Splittable,
  papers: readonly number[],
  folds: number,
  rounds = folds,
  fixedFolds?: Int32Array,
): ValidationSplit[] {
  const { labelSets, groups, seed } = task;
  const scorable = papers.filter((paper) => isScorable(task, paper));
  const free = scorable.filter((paper) => (fixedFolds?.[paper] ?? -1) < 0);
  const dealt = stratifiedFolds(
    free.map((paper) => labelSets[paper]),
    folds,
    seed,
    groups && free.map((paper) => groups[paper]),
  );
  const paperFolds = fixedFolds?.slice() ?? new Int32Array(labelSets.length);
  for (const [i, paper] of free.entries()) paperFolds[paper] = dealt[i];
  return Array.from({ length: rounds }, (_, fold) => {
    const heldOut = scorable.filter((paper) => paperFolds[paper] === fold);
    const heldGroups = new Set(heldOut.flatMap((paper) => groups?.[paper] ?? []));
    const isForTraining = (paper: number): boolean =>
      isScorable(task, paper) ? paperFolds[paper] !== fold : !heldGroups.has(groups?.[paper] ?? -1);
    return { fold, training: papers.filter(isForTraining), heldOut };
  }).filter(({ heldOut }) => heldOut.length > 0);
}

/** A corpus of up to this many papers is cross-validated. In a larger one, a single held-out tenth is enough. */
const CROSS_VALIDATED_PAPERS = 10_000;

export function isCrossValidated(papers: number): boolean {
  return papers <= CROSS_VALIDATED_PAPERS;
}

/**
 * The splits that a version's calibration and figures come from. With a `groupField`, a large corpus holds out a fifth,
 * because groups are large and a tenth might miss some labels.
 */
export function validationSplits(
  task: Splittable & Pick<LearningTask, 'folds' | 'groupField'>,
  papers: readonly number[],
): { splits: ValidationSplit[]; method: string } {
  const { folds, groupField } = task;
  const grouping = groupField ? `, with each "${groupField}" on one side` : '';
  if (!isCrossValidated(papers.filter((paper) => isScorable(task, paper)).length)) {
    const method = `a held-out ${groupField ? 'fifth' : 'tenth'} of the corpus${grouping}`;
    return { splits: makeSplits(task, papers, groupField ? 5 : 10, 1, folds), method };
  }
  const splits = makeSplits(task, papers, 5, 5, folds);
  return { splits, method: `${splits.length}-fold cross-validation${grouping}` };
}

/** Caps a paper's weight in the calibration and the figures, which would otherwise rest on a few heavy papers. */
const MOST_SCORED_WEIGHT = 3;

/**
 * Resamples the held-out papers to resemble the corpus, and returns indexes into `heldOut`. Papers are drawn by their
 * weights. Each label gets its share of the corpus, which a few large groups could otherwise distort.
 */
export function representativeDraw(
  task: LearningTask,
  papers: readonly number[],
  heldOut: readonly number[],
): number[] {
  const { weights, groupField, labelSets } = task;
  if (!weights && !groupField) return [...heldOut.keys()];
  const cappedWeight = (paper: number): number => Math.min(MOST_SCORED_WEIGHT, weights?.[paper] ?? 1);
  const firstLabel = (paper: number): number => labelSets[paper][0] ?? task.labelCount;
  const [inCorpus, inHeldOut] = [papers.filter((paper) => isScorable(task, paper)), heldOut].map((subset) => {
    const totals = new Float64Array(task.labelCount + 1);
    for (const paper of subset) totals[firstLabel(paper)] += cappedWeight(paper);
    return totals;
  });
  const shares = heldOut.map(
    (paper) => (cappedWeight(paper) * inCorpus[firstLabel(paper)]) / inHeldOut[firstLabel(paper)],
  );
  const stride = mean(shares, (share) => share);
  // Systematic resampling: a paper is drawn once for each evenly spaced mark that falls within its share.
  const drawn: number[] = [];
  let total = 0;
  for (const [at, share] of shares.entries()) {
    total += share;
    while ((drawn.length + 0.5) * stride < total) drawn.push(at);
  }
  return drawn;
}

export function prepare(task: LearningTask, papers: readonly number[]): Prepared {
  const representation = fitRepresentation(task, papers, task.features, task.seed);
  const featurize = createFeaturizer(representation, task.features);
  const wordsAt = task.words.renumbered(createWordLookup(representation.vocabulary));
  // Cache embedded papers, which are small but slow to compute.
  const embedded: SparseVector[] = [];
  const vectorAt = (paper: number): SparseVector => {
    const vector = embedded[paper] ?? featurize(wordsAt(paper));
    if (representation.embedding) embedded[paper] = vector;
    return vector;
  };
  return { ...representation, vectorAt };
}

export function fitLearner(
  task: LearningTask,
  prepared: Prepared,
  papers: readonly number[],
  options: LearnerOptions,
  progress: Progress,
): unknown {
  const termCount = task.features.sentence2vec?.dimensions ?? prepared.vocabulary.first.length;
  const { labelSets, weights, hints } = task;
  const isUnweighted = !weights && papers.every((paper) => paper < labelSets.length);
  let matrix: SparseMatrix | undefined;
  const examples = {
    termCount,
    vectorAt: (row: number): SparseVector => prepared.vectorAt(papers[row]),
    matrix: (): SparseMatrix => (matrix ??= stackPaperVectors(task, papers, prepared.vectorAt, termCount)),
    labelSets: papers.map((paper) => labelSets[paper] ?? []),
    weights: isUnweighted
      ? undefined
      : Float32Array.from(papers, (paper) => (labelSets[paper] ? (weights?.[paper] ?? 1) : 0)),
    hints: hints.map((field) => ({ ...field, labelSets: papers.map((paper) => field.labelSets[paper]) })),
    idf: prepared.embedding ? undefined : prepared.vocabulary.idf,
    labelCount: task.labelCount,
    multiLabel: task.multiLabel,
  };
  return learnerFor(options).fit(examples, options, { seed: task.seed, progress: progressWithin(progress, 0.1, 1) });
}

/** Fits a learner on the split's training papers, and scores the held-out ones, in the order of `split.heldOut`. */
export function scoreHeldOut(
  task: LearningTask,
  prepared: Prepared,
  split: { training: readonly number[]; heldOut: readonly number[] },
  options: LearnerOptions,
  progress: Progress,
): Scored[] {
  const score = learnerFor(options).scorer(fitLearner(task, prepared, split.training, options, progress));
  return split.heldOut.map((paper) => ({ scores: score(prepared.vectorAt(paper)), labels: task.labelSets[paper] }));
}
