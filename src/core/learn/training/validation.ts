// Fits a stage, and scores papers that were held out of its fitting.
import type { FeatureOptions } from '../../features/options.js';
import type { SparseMatrix, SparseVector } from '../../features/sparse.js';
import { wordNumbers } from '../../features/vectorizer.js';
import { mean } from '../../metrics/figures.js';
import { stratifiedFolds } from '../../metrics/folds.js';
import { type Hints, type Progress, within } from '../learners/learner.js';
import { type LearnerOptions, learnerFor } from '../learners/learners.js';
import type { Scored } from '../scoring/calibration.js';
import { createFeaturizer, matrixOf, type Representation, represent, type StageCorpus } from '../scoring/stage.js';

export interface LearningTask extends StageCorpus {
  hints: readonly Hints[];
  groups?: Int32Array;
  /** The field of the records that the groups come from, if they are more than duplicates. */
  groupField?: string;
  folds?: Int32Array;
  multiLabel: boolean;
  features: FeatureOptions;
  seed: number;
}

/** Papers as vectors, ready for any learner. */
export interface Prepared extends Representation {
  vectorOf(paper: number): SparseVector;
}

export interface Split {
  fold: number;
  training: number[];
  heldOut: number[];
}

type Splittable = Pick<LearningTask, 'labelSets' | 'weights' | 'groups' | 'seed'>;

/** Whether a paper's labels are sure enough to judge a model by. */
export function isScorable({ labelSets, weights }: Splittable, paper: number): boolean {
  return paper < labelSets.length && (weights?.[paper] ?? 1) >= 1;
}

/**
 * The first `rounds` of the ways to hold out one of `folds` parts. A group stays together, so a part may be empty, and
 * is left out. A paper that has a fold in `settled` keeps it.
 */
export function splitsOf(
  task: Splittable,
  papers: readonly number[],
  folds: number,
  rounds = folds,
  settled?: Int32Array,
): Split[] {
  const { labelSets, groups, seed } = task;
  const scorable = papers.filter((paper) => isScorable(task, paper));
  const free = scorable.filter((paper) => (settled?.[paper] ?? -1) < 0);
  const dealt = stratifiedFolds(
    free.map((paper) => labelSets[paper]),
    folds,
    seed,
    groups && free.map((paper) => groups[paper]),
  );
  const foldOf = settled?.slice() ?? new Int32Array(labelSets.length);
  for (const [i, paper] of free.entries()) foldOf[paper] = dealt[i];
  return Array.from({ length: rounds }, (_, fold) => {
    const heldOut = scorable.filter((paper) => foldOf[paper] === fold);
    const heldGroups = new Set(heldOut.flatMap((paper) => groups?.[paper] ?? []));
    const teaches = (paper: number): boolean =>
      isScorable(task, paper) ? foldOf[paper] !== fold : !heldGroups.has(groups?.[paper] ?? -1);
    return { fold, training: papers.filter(teaches), heldOut };
  }).filter(({ heldOut }) => heldOut.length > 0);
}

/** A corpus of more papers than this has enough in one held-out tenth. A smaller one is cross-validated. */
const CROSS_VALIDATED_PAPERS = 10_000;

export function isCrossValidated(papers: number): boolean {
  return papers <= CROSS_VALIDATED_PAPERS;
}

/** The splits that a version's calibration and figures come from. Large groups need a fifth, to have some of each label. */
export function validationSplits(
  task: Splittable & Pick<LearningTask, 'folds' | 'groupField'>,
  papers: readonly number[],
): { splits: Split[]; method: string } {
  const { folds, groupField } = task;
  const grouping = groupField ? `, with each "${groupField}" on one side` : '';
  if (!isCrossValidated(papers.filter((paper) => isScorable(task, paper)).length)) {
    const method = `a held-out ${groupField ? 'fifth' : 'tenth'} of the corpus${grouping}`;
    return { splits: splitsOf(task, papers, groupField ? 5 : 10, 1, folds), method };
  }
  const splits = splitsOf(task, papers, 5, 5, folds);
  return { splits, method: `${splits.length}-fold cross-validation${grouping}` };
}

/** In the calibration and the figures a paper counts no more than this, or they would rest on a few heavy papers. */
const MOST_SCORED_WEIGHT = 3;

/**
 * Draws from the held-out papers so that they are like the corpus, and gives the places in `heldOut` of those drawn. A
 * paper is drawn by its weight. Each label gets its share of the corpus, which a few large groups can upset.
 */
export function representativeDraw(
  task: LearningTask,
  papers: readonly number[],
  heldOut: readonly number[],
): number[] {
  const { weights, groupField, labelSets } = task;
  if (!weights && !groupField) return [...heldOut.keys()];
  const weightOf = (paper: number): number => Math.min(MOST_SCORED_WEIGHT, weights?.[paper] ?? 1);
  const firstLabel = (paper: number): number => labelSets[paper][0] ?? task.labelCount;
  const [inCorpus, inHeldOut] = [papers.filter((paper) => isScorable(task, paper)), heldOut].map((some) => {
    const totals = new Float64Array(task.labelCount + 1);
    for (const paper of some) totals[firstLabel(paper)] += weightOf(paper);
    return totals;
  });
  const shares = heldOut.map((paper) => (weightOf(paper) * inCorpus[firstLabel(paper)]) / inHeldOut[firstLabel(paper)]);
  const stride = mean(shares, (share) => share);
  // Systematic resampling: a paper is drawn each time that its share passes one of some evenly spaced marks.
  const drawn: number[] = [];
  let total = 0;
  for (const [at, share] of shares.entries()) {
    total += share;
    while ((drawn.length + 0.5) * stride < total) drawn.push(at);
  }
  return drawn;
}

export function prepare(task: LearningTask, papers: readonly number[]): Prepared {
  const representation = represent(task, papers, task.features, task.seed);
  const featurize = createFeaturizer(representation, task.features);
  const wordsOf = task.words.renumbered(wordNumbers(representation.vocabulary));
  // An embedded paper is small and slow to make, so it is kept.
  const embedded: SparseVector[] = [];
  const vectorOf = (paper: number): SparseVector => {
    const vector = embedded[paper] ?? featurize(wordsOf(paper));
    if (representation.embedding) embedded[paper] = vector;
    return vector;
  };
  return { ...representation, vectorOf };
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
  const isEven = !weights && papers.every((paper) => paper < labelSets.length);
  let matrix: SparseMatrix | undefined;
  const examples = {
    termCount,
    vectorOf: (row: number): SparseVector => prepared.vectorOf(papers[row]),
    matrix: (): SparseMatrix => (matrix ??= matrixOf(task, papers, prepared.vectorOf, termCount)),
    labelSets: papers.map((paper) => labelSets[paper] ?? []),
    weights: isEven
      ? undefined
      : Float32Array.from(papers, (paper) => (labelSets[paper] ? (weights?.[paper] ?? 1) : 0)),
    hints: hints.map((field) => ({ ...field, labelSets: papers.map((paper) => field.labelSets[paper]) })),
    idf: prepared.embedding ? undefined : prepared.vocabulary.idf,
    labelCount: task.labelCount,
    multiLabel: task.multiLabel,
  };
  return learnerFor(options).fit(examples, options, { seed: task.seed, progress: within(progress, 0.1, 1) });
}

/** In the order of `split.heldOut`. */
export function scoreHeldOut(
  task: LearningTask,
  prepared: Prepared,
  split: { training: readonly number[]; heldOut: readonly number[] },
  options: LearnerOptions,
  progress: Progress,
): Scored[] {
  const score = learnerFor(options).scorer(fitLearner(task, prepared, split.training, options, progress));
  return split.heldOut.map((paper) => ({ scores: score(prepared.vectorOf(paper)), labels: task.labelSets[paper] }));
}
