// Runs the fits of one training. They are independent and seeded, so they can run in any order or in parallel.
import type { FeatureOptions } from '../../features/options.js';
import { type Progress, progressWithin } from '../learners/learner.js';
import type { LearnerOptions } from '../learners/learners.js';
import type { Scored } from '../scoring/calibration.js';
import type { Representation } from '../scoring/stage.js';
import { fitLearner, type LearningTask, prepare, scoreHeldOut } from './validation.js';

/** A job that fits several learners on one vocabulary. */
export interface Fit {
  features: FeatureOptions;
  learners: LearnerOptions[];
  training: readonly number[];
  /** If given, the result is only these papers' scores, and the learned weights are discarded. */
  heldOut?: readonly number[];
}

/** `scored` and `learned` have one entry for each learner. */
export type Fitted = { scored: Scored[][] } | (Representation & { learned: unknown[] });

/** Gives the results in the order of the fits. */
export type FitRunner = (task: LearningTask, fits: readonly Fit[], progress: Progress) => Fitted[];

export function runFit(
  task: LearningTask,
  { features, learners, training, heldOut }: Fit,
  progress: Progress,
  prepared = prepare({ ...task, features }, training),
): Fitted {
  const fitTask = { ...task, features };
  const step = (i: number): Progress => progressWithin(progress, i / learners.length, (i + 1) / learners.length);
  if (heldOut)
    return {
      scored: learners.map((learner, i) => scoreHeldOut(fitTask, prepared, { training, heldOut }, learner, step(i))),
    };
  const learned = learners.map((learner, i) => fitLearner(fitTask, prepared, training, learner, step(i)));
  return { vocabulary: prepared.vocabulary, embedding: prepared.embedding, learned };
}

/** Runs the fits one after another. An embedding uses no labels and is slow to train, so all share the first fit's. */
export const runInTurn: FitRunner = (task, fits, progress) => {
  const shared = task.features.sentence2vec && prepare(task, fits[0].training);
  return fits.map((fit, i) =>
    runFit(task, fit, progressWithin(progress, i / fits.length, (i + 1) / fits.length), shared),
  );
};

/** One learner's scores for the held-out papers of several fits. */
export function scoredBy(results: readonly Fitted[], learner: number): Scored[] {
  return results.flatMap((result) => ('scored' in result ? result.scored[learner] : []));
}
