// The fits of one training. None depends on another and each is seeded, so they may run in any order or at once.
import type { FeatureOptions } from '../../features/options.js';
import { type Progress, within } from '../learners/learner.js';
import type { LearnerOptions } from '../learners/learners.js';
import type { Scored } from '../scoring/calibration.js';
import type { Representation } from '../scoring/stage.js';
import { fitLearner, type LearningTask, prepare, scoreHeldOut } from './validation.js';

/** Some learners on one vocabulary. */
export interface Fit {
  features: FeatureOptions;
  learners: LearnerOptions[];
  training: readonly number[];
  /** With these the fit is made only to score them. */
  heldOut?: readonly number[];
}

/** The lists have an item for each learner. */
export type Fitted = { scored: Scored[][] } | (Representation & { learned: unknown[] });

/** Gives the results in the order of the fits. */
export type FitRunner = (task: LearningTask, fits: readonly Fit[], progress: Progress) => Fitted[];

export function runFit(
  task: LearningTask,
  { features, learners, training, heldOut }: Fit,
  progress: Progress,
  prepared = prepare({ ...task, features }, training),
): Fitted {
  const own = { ...task, features };
  const step = (i: number): Progress => within(progress, i / learners.length, (i + 1) / learners.length);
  if (heldOut)
    return {
      scored: learners.map((learner, i) => scoreHeldOut(own, prepared, { training, heldOut }, learner, step(i))),
    };
  const learned = learners.map((learner, i) => fitLearner(own, prepared, training, learner, step(i)));
  return { vocabulary: prepared.vocabulary, embedding: prepared.embedding, learned };
}

/** An embedding sees no labels and is slow to learn, so the later fits share that of the first. */
export const runInTurn: FitRunner = (task, fits, progress) => {
  const shared = task.features.sentence2vec && prepare(task, fits[0].training);
  return fits.map((fit, i) => runFit(task, fit, within(progress, i / fits.length, (i + 1) / fits.length), shared));
};

/** What one learner gave the held-out papers of some fits. */
export function scoredBy(results: readonly Fitted[], learner: number): Scored[] {
  return results.flatMap((result) => ('scored' in result ? result.scored[learner] : []));
}
