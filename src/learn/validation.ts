// Fits a stage, and scores papers that were held out of its fitting.
import type { FeatureOptions } from '../features/options.js';
import type { SparseVector } from '../features/sparse.js';
import { stratifiedFolds } from '../metrics/folds.js';
import type { Scored } from './calibration.js';
import { type Progress, within } from './learner.js';
import { type LearnerOptions, learnerFor } from './learners.js';
import { createFeaturizer, matrixOf, type Representation, represent, type StageCorpus } from './stage.js';

export interface Task extends StageCorpus {
  multiLabel: boolean;
  features: FeatureOptions;
  seed: number;
}

/** Papers as vectors, ready for any learner. */
export interface Prepared extends Representation {
  vectorOf(paper: number): SparseVector;
}

export interface Split {
  training: number[];
  heldOut: number[];
}

/** The first `rounds` of the ways to hold out one of `folds` parts. */
export function splitsOf(
  { labelSets, seed }: Pick<Task, 'labelSets' | 'seed'>,
  papers: readonly number[],
  folds: number,
  rounds = folds,
): Split[] {
  const foldOf = stratifiedFolds(
    papers.map((paper) => labelSets[paper]),
    folds,
    seed,
  );
  return Array.from({ length: rounds }, (_, fold) => ({
    training: papers.filter((_paper, i) => foldOf[i] !== fold),
    heldOut: papers.filter((_paper, i) => foldOf[i] === fold),
  }));
}

export function prepare(task: Task, papers: readonly number[]): Prepared {
  const representation = represent(task, papers, task.features, task.seed);
  const featurize = createFeaturizer(representation, task.features);
  // An embedded paper is small and slow to make, so it is kept.
  const embedded: SparseVector[] = [];
  const vectorOf = (paper: number): SparseVector => {
    const vector = embedded[paper] ?? featurize(task.words.wordsOf(paper));
    if (representation.embedding) embedded[paper] = vector;
    return vector;
  };
  return { ...representation, vectorOf };
}

export function fitLearner(
  task: Task,
  prepared: Prepared,
  papers: readonly number[],
  options: LearnerOptions,
  progress: Progress,
): unknown {
  const vectors = matrixOf(
    papers,
    prepared.vectorOf,
    task.features.sentence2vec?.dimensions ?? prepared.vocabulary.first.length,
  );
  const examples = {
    vectors,
    labelSets: papers.map((paper) => task.labelSets[paper]),
    labelCount: task.labelCount,
    multiLabel: task.multiLabel,
  };
  return learnerFor(options).fit(examples, options, { seed: task.seed, progress: within(progress, 0.1, 1) });
}

/** In the order of `split.heldOut`. */
export function scoreHeldOut(
  task: Task,
  prepared: Prepared,
  split: Split,
  options: LearnerOptions,
  progress: Progress,
): Scored[] {
  const score = learnerFor(options).scorer(fitLearner(task, prepared, split.training, options, progress));
  return split.heldOut.map((paper) => ({ scores: score(prepared.vectorOf(paper)), labels: task.labelSets[paper] }));
}
