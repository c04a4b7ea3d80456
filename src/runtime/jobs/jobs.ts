// Training and bulk jobs. Each kind has a separate runner, so that neither waits for the other.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { RouteQuestion } from '../../core/analyze/question.js';
import type { Progress } from '../../core/learn/learners/learner.js';
import { isLocked, PapersiftError } from '../../core/paper/errors.js';
import type { OcrOptions } from '../../core/paper/ocr-options.js';
import type { Dispatcher } from '../dispatch/dispatcher.js';
import type { Registry } from '../registry/registry.js';
import type { Settings } from '../settings.js';
import { BulkStore } from '../store/bulk.js';
import type { CorpusStore } from '../store/corpora.js';
import type { Database } from '../store/database.js';
import { JobStore, type StoredJob } from '../store/jobs.js';
import type { ModelStore } from '../store/models.js';
import { type BulkResult, bulkWork, submitBulk } from './bulk.js';
import type { BulkPlan, BulkTask, TaskHeader, TaskQueue } from './bulk-task.js';
import { localQueue } from './local-queue.js';
import { createTrainers, type RetrainResult, retrain } from './retrain.js';
import type { RetrainPlan } from './retrain-request.js';
import { JobRunner } from './runner.js';

type JobResult = RetrainResult | BulkResult;
export type Job = StoredJob<JobResult>;

interface Parts {
  settings: Settings;
  log: Logger;
  models: ModelStore;
  corpora: CorpusStore;
  registry: Registry;
  dispatcher: Dispatcher;
}

const SWEEP_MS = 1000;

export class Jobs {
  readonly store: JobStore<JobResult>;
  readonly #bulk: BulkStore<TaskHeader>;
  readonly #parts: Parts;
  readonly #training: JobRunner<RetrainPlan, JobResult>;
  readonly #classifying: JobRunner<BulkPlan, JobResult>;
  readonly #trainers = createTrainers();
  readonly #stopping = new AbortController();
  #queue: TaskQueue;
  #stopWorker: (() => Promise<void>) | undefined;
  #sweeping: Promise<void> | undefined;
  #stopped: Promise<void> | undefined;

  constructor(database: Database, parts: Parts) {
    const { settings, log, dispatcher, registry } = parts;
    this.store = new JobStore(database);
    this.#bulk = new BulkStore(database);
    this.#parts = parts;
    this.#queue = localQueue(dispatcher, registry, settings.bulkWorkers || settings.workers);
    this.#training = new JobRunner(
      this.store,
      'retrain',
      ({ request }, context) =>
        retrain(
          { database, store: parts.models, trainers: this.#trainers, workers: parts.settings.workers },
          request,
          context,
        ),
      log,
    );
    this.#classifying = new JobRunner<BulkPlan, JobResult>(
      this.store,
      'classify',
      bulkWork(this.#bulk, () => this.#queue),
      log,
    );
  }

  /** Works through the queues until `stop`. */
  async start(): Promise<void> {
    const { settings, log, models, dispatcher } = this.#parts;
    const { redis, bulkWorkers = settings.workers } = settings;
    if (redis) {
      // BullMQ is slow to load, and most servers do without it.
      const [{ RedisQueue }, { startWorker }] = await Promise.all([
        import('./redis-queue.js'),
        import('./redis-worker.js'),
      ]);
      this.#queue = new RedisQueue(redis, settings.redisWindow, models, log);
      if (bulkWorkers > 0) this.#stopWorker = startWorker(redis, bulkWorkers, dispatcher, log);
    }
    this.#training.start();
    this.#classifying.start();
    this.#sweeping = this.#sweep();
  }

  /** Runs one retrain job in this process, unless another process has claimed it, and waits until it ends. */
  finishTraining(id: string, progress: Progress): Promise<StoredJob<RetrainResult>> {
    return this.#training.finish(id, progress) as Promise<StoredJob<RetrainResult>>;
  }

  async classify(
    tasks: AsyncIterable<BulkTask>,
    request: OcrOptions & { question: RouteQuestion<'classify'> },
  ): Promise<Job> {
    await this.#queue.checkReady();
    return submitBulk({ jobs: this.store, bulk: this.#bulk }, tasks, request);
  }

  results(id: string, after: number): Iterable<string> {
    if (this.store.get(id).kind === 'classify') return this.#bulk.results(id, after);
    throw new PapersiftError(
      'not_found',
      `Only a bulk job has lines of results. GET /jobs/${id} has this job's result.`,
    );
  }

  /** Stops all work. Running jobs go back in the queue. */
  stop(): Promise<void> {
    this.#stopping.abort();
    this.#stopped ??= Promise.all([
      this.#training.stop(),
      this.#classifying.stop(),
      this.#sweeping,
      this.#stopWorker?.(),
    ]).then(async () => {
      await Promise.all([this.#queue.close(), this.#trainers.close()]);
    });
    return this.#stopped;
  }

  /**
   * Periodically deletes expired results, unfinished imports of killed processes, and the files of deleted versions.
   */
  async #sweep(): Promise<void> {
    const { signal } = this.#stopping;
    const { settings, log, corpora, models } = this.#parts;
    let isFailing = false;
    while (!signal.aborted) {
      try {
        await this.#bulk.sweep(3600 * 1000 * settings.resultsHours, signal);
        await models.tidy();
        await corpora.tidy();
        isFailing = false;
      } catch (error) {
        if (!signal.aborted && !isFailing && !isLocked(error)) log.error({ err: error }, 'old data cannot be deleted');
        isFailing = true;
      }
      await sleep(SWEEP_MS, undefined, { signal }).catch(() => {});
    }
  }
}
