// The work of a retrain job: a child process trains each model, and then all the new versions are stored at once.

import { type Static, Type } from '@sinclair/typebox';
import { decideActivation } from '../../core/learn/gate/activation.js';
import type { Progress } from '../../core/learn/learners/learner.js';
import { Card, Evaluation } from '../../core/learn/scoring/model.js';
import { Metrics } from '../../core/metrics/figures.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { Warning } from '../../core/paper/paper.js';
import { nullable } from '../../core/paper/schema.js';
import { jobPolicy } from '../processes/policies.js';
import { ProcessPool } from '../processes/process-pool.js';
import type { Database } from '../store/database.js';
import type { ModelStore } from '../store/models.js';
import type { RetrainPlan } from './retrain-request.js';
import type { CandidateVersion } from './train-version.js';

export const RetrainResult = Type.Object({
  models: Type.Array(
    Type.Object({
      model: Type.String(),
      version: Type.Integer(),
      previousVersion: nullable(Type.Integer(), 'The version that was active before.'),
      activated: Type.Boolean(),
      reason: Type.String(),
      metrics: nullable(Metrics, 'Null if there were too few labelled papers to evaluate the version.'),
      taughtBy: Card.properties.taughtBy,
      weakestLabel: Type.Optional(nullable(Evaluation.properties.labels.items, 'The label with the lowest F1.')),
      unlabelled: Type.Integer({ description: 'How many papers were skipped for having no labels.' }),
      warnings: Type.Optional(Type.Array(Warning)),
    }),
  ),
});
export type RetrainResult = Static<typeof RetrainResult>;

/**
 * A training process that holds less memory than this is kept for the next job, which saves loading the word vectors.
 */
const KEPT_BYTES = 400e6;

/** Creates the pool for training. It has no timeout, since training reports its progress and can be cancelled. */
export function createTrainers(): ProcessPool {
  const policy = jobPolicy(
    Number.POSITIVE_INFINITY,
    () =>
      new PapersiftError(
        'internal',
        'The training process died three times, most likely for want of memory. Give it more, or try a smaller corpus or "maxTerms".',
      ),
  );
  return new ProcessPool({ ...policy, keptBytes: KEPT_BYTES }, { size: 1 });
}

/** Trains the models, and returns a function that stores the new versions. That function must run in a transaction. */
export async function retrain(
  {
    database,
    store,
    trainers,
    workers,
  }: { database: Database; store: ModelStore; trainers: ProcessPool; workers: number },
  { trainings, activate }: RetrainPlan,
  { signal, progress }: { signal: AbortSignal; progress: Progress },
): Promise<() => RetrainResult> {
  const candidates: CandidateVersion[] = [];
  for (const training of trainings) {
    const onProgress = (done: number): void => progress((candidates.length + done) / trainings.length);
    const task = { databasePath: database.path, training, workers };
    candidates.push(await trainers.run('training.train', task, { signal, onProgress }));
  }

  return () => ({
    models: candidates.map((candidate, i) => {
      const { model } = trainings[i];
      const { file, training, unlabelled, warnings, previous } = candidate;
      const previousVersion = store.active(model)?.version ?? null;
      const decision = decideActivation(previous, previousVersion, activate);
      const version = store.insert(model, file, { origin: 'trained', parent: previous?.version ?? null }, training);
      if (decision.activated) store.setActive(model, version);
      const { evaluation, taughtBy } = file.card;
      const { metrics = null, labels = [] } = evaluation ?? {};
      const [weakestLabel = null] = labels.filter(({ support }) => support > 0).sort((a, b) => a.f1 - b.f1);
      return {
        model,
        version,
        previousVersion,
        ...decision,
        metrics,
        taughtBy,
        weakestLabel,
        unlabelled,
        ...(warnings.length > 0 && { warnings }),
      };
    }),
  });
}
