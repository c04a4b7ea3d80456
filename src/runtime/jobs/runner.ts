// Runs the jobs of one kind from the queue in the database, one at a time. Several processes may share the queue.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Progress } from '../../core/learn/learners/learner.js';
import { isLocked, toFailure } from '../../core/paper/errors.js';
import type { JobAttempt, JobStore, StoredJob } from '../store/jobs.js';

/** Does a job's work, and returns a function that stores its result. */
export type JobWork<Request, Result> = (
  run: JobAttempt<Request>,
  context: { signal: AbortSignal; progress: Progress },
) => Promise<() => Result>;

const TICK_MS = 250;
/** Polling can be frequent, since looking for a new job takes only microseconds. */
const POLL_MS = 50;
/** A job fails after its process has died this often, since the job is then the likely cause. */
const MOST_ATTEMPTS = 3;

/** Retries a write for as long as the database is locked. A job has no client to which it could report `busy`. */
export async function untilUnlocked<T>(write: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isLocked(error) || signal.aborted) throw error;
    }
  }
}

export class JobRunner<Request, Result> {
  readonly #store: JobStore<Result>;
  readonly #kind: string;
  readonly #do: JobWork<Request, Result>;
  readonly #log: Logger;
  readonly #stopping = new AbortController();
  #working: Promise<void> = Promise.resolve();

  constructor(store: JobStore<Result>, kind: string, work: JobWork<Request, Result>, log: Logger) {
    this.#store = store;
    this.#kind = kind;
    this.#do = work;
    this.#log = log;
  }

  /** Works through the queue until `stop`. */
  start(): void {
    this.#working = this.#work(null, () => true);
  }

  /** Runs the job with this id, unless another process has claimed it, and waits until it ends. */
  async finish(id: string, progress: Progress): Promise<StoredJob<Result>> {
    const watch = setInterval(() => progress(this.#store.get(id).progress), TICK_MS);
    this.#working = this.#work(id, () => ['queued', 'running'].includes(this.#store.get(id).state));
    await this.#working.finally(() => clearInterval(watch));
    return this.#store.get(id);
  }

  /** Stops the runner. A running job goes back in the queue. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#working;
  }

  async #work(only: string | null, shouldContinue: () => boolean): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted && shouldContinue()) {
      try {
        const run = await this.#store.claim<Request>(this.#kind, only);
        if (run) await this.#run(run);
        else await sleep(POLL_MS);
      } catch (error) {
        // The store itself failed, as on a full disk. The job's lease runs out, and it is tried again.
        if (!isLocked(error)) this.#log.error({ err: error }, 'the job queue cannot be written');
        await sleep(4 * TICK_MS);
      }
    }
  }

  async #run(run: JobAttempt<Request>): Promise<void> {
    const log = this.#log.child({ jobId: run.id });
    if (run.attempts > MOST_ATTEMPTS) {
      return this.#store.fail(run, {
        code: 'internal',
        detail: `papersift died ${MOST_ATTEMPTS} times while running this job. Check its log and the machine's memory.`,
      });
    }
    const abort = new AbortController();
    const stop = (): void => abort.abort();
    this.#stopping.signal.addEventListener('abort', stop);
    let done = 0;
    const ended = new AbortController();
    const heartbeat = async (): Promise<void> => {
      for (;;) {
        await sleep(TICK_MS, undefined, { signal: ended.signal });
        if (!(await untilUnlocked(() => this.#store.report(run, done), ended.signal))) return stop();
      }
    };
    const beating = heartbeat().catch((error) => ended.signal.aborted || abort.abort(error));
    const progress = (share: number): void => {
      done = Math.max(done, share);
    };
    log.info('job started');
    try {
      const commit = await this.#do(run, { signal: abort.signal, progress });
      await untilUnlocked(() => this.#store.succeed(run, commit), this.#stopping.signal);
    } catch (error) {
      const failure = toFailure(error);
      if (this.#stopping.signal.aborted) await this.#store.release(run);
      else await untilUnlocked(() => this.#store.fail(run, failure), this.#stopping.signal);
      if (failure.code === 'internal' && !abort.signal.aborted) log.error({ err: error }, 'job failed');
    } finally {
      ended.abort();
      await beating;
      this.#stopping.signal.removeEventListener('abort', stop);
    }
    log.info({ state: this.#store.get(run.id).state }, 'job ended');
  }
}
