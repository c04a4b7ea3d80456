// Fits a stage, and scores papers that were held out of its fitting.
import type { FeatureOptions } from '../../features/options.js';
import type { SparseMatrix, SparseVector } from '../../features/sparse.js';
import { wordNumbers } from '../../features/vectorizer.js';
import { stratifiedFolds } from '../../metrics/folds.js';
import { type Progress, within } from '../learners/learner.js';
import { type LearnerOptions, learnerFor } from '../learners/learners.js';
import type { Scored } from '../scoring/calibration.js';
import { createFeaturizer, matrixOf, type Representation, represent, type StageCorpus } from '../scoring/stage.js';

export interface LearningTask extends StageCorpus {
  auxiliaryLabelSets: readonly (readonly number[])[];
  groups?: Int32Array;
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

/**
 * The first `rounds` of the ways to hold out one of `folds` parts. Duplicates stay together, so a part may be empty, and
 * is left out. A paper that has a fold in `settled` keeps it.
 */
export function splitsOf(
  { labelSets, groups, seed }: Pick<LearningTask, 'labelSets' | 'groups' | 'seed'>,
  papers: readonly number[],
  folds: number,
  rounds = folds,
  settled?: Int32Array,
): Split[] {
  const free = papers.filter((paper) => (settled?.[paper] ?? -1) < 0);
  const dealt = stratifiedFolds(
    free.map((paper) => labelSets[paper]),
    folds,
    seed,
    groups && free.map((paper) => groups[paper]),
  );
  const foldOf = settled?.slice() ?? new Int32Array(labelSets.length);
  for (const [i, paper] of free.entries()) foldOf[paper] = dealt[i];
  return Array.from({ length: rounds }, (_, fold) => ({
    fold,
    training: papers.filter((paper) => foldOf[paper] !== fold),
    heldOut: papers.filter((paper) => foldOf[paper] === fold),
  })).filter(({ heldOut }) => heldOut.length > 0);
}

/** A corpus of more papers than this has enough in one held-out tenth. A smaller one is cross-validated. */
const CROSS_VALIDATED_PAPERS = 10_000;

export function isCrossValidated(papers: number): boolean {
  return papers <= CROSS_VALIDATED_PAPERS;
}

/** The splits that a version's calibration and figures come from. */
export function validationSplits(
  task: Pick<LearningTask, 'labelSets' | 'groups' | 'folds' | 'seed'>,
  papers: readonly number[],
): { splits: Split[]; method: string } {
  if (!isCrossValidated(papers.length))
    return { splits: splitsOf(task, papers, 10, 1, task.folds), method: 'a held-out tenth of the corpus' };
  const splits = splitsOf(task, papers, 5, 5, task.folds);
  return { splits, method: `${splits.length}-fold cross-validation` };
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
  let matrix: SparseMatrix | undefined;
  const examples = {
    termCount,
    vectorOf: (row: number): SparseVector => prepared.vectorOf(papers[row]),
    matrix: (): SparseMatrix => (matrix ??= matrixOf(task, papers, prepared.vectorOf, termCount)),
    labelSets: papers.map((paper) => task.labelSets[paper]),
    auxiliaryLabelSets:
      task.auxiliaryLabelSets.length > 0 ? papers.map((paper) => task.auxiliaryLabelSets[paper]) : undefined,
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
