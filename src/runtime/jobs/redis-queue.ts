// The server's side of the BullMQ queue. Redis may lose data, so a task that is neither in Redis nor done is sent
// again.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { listQuestionModels } from '../../core/analyze/question.js';
import type { WrittenResults } from '../../core/analyze/results.js';
import { errorMessage, PapersiftError } from '../../core/paper/errors.js';
import { viewAsBuffer } from '../../core/paper/typed-json.js';
import type { StoredTask } from '../store/bulk.js';
import type { ModelStore } from '../store/models.js';
import { type BulkPlan, failedResults, type TaskHeader, type TaskQueue } from './bulk-task.js';
import { connect, FIELDS, jobHashKey, QUEUE, type Ticket } from './redis.js';

const CONNECT_MS = 500;
const POLL_MS = { first: 20, longest: 500 };
/**
 * How often a task may fail before its papers get errors. If a worker dies, BullMQ runs the task twice before it counts
 * one failure.
 */
const MOST_FAILURES = 3;
/** A server's data in Redis expires after this long, in case the server never comes back. */
const ORPHAN_SECONDS = 24 * 3600;

/** A job fails once Redis has refused its writes for this long with no task done. A failover takes less. */
const REFUSED_FOR_MS = 10_000;
/** How often a waiting job checks that Redis accepts writes, and how long it pauses after a refusal. */
const PROBE_MS = 1000;

/** Whether Redis is up and refused the command. A Redis that is still loading its data counts as down. */
function isRefusal(error: unknown): boolean {
  return error instanceof Error && error.name === 'ReplyError' && !/^(?:LOADING|BUSY)/.test(error.message);
}

function refused(error: unknown): PapersiftError {
  const reply = errorMessage(error).replace(/ script: .*/s, '');
  return /OOM|MISCONF/.test(reply)
    ? new PapersiftError('storage_full', `Redis is full. Give it more room, and send the job again. It said: ${reply}`)
    : new PapersiftError(
        'not_ready',
        `Redis takes no writes. Name its primary, with a user that may write and run scripts, and send the job again. It said: ${reply}`,
      );
}

function ticketId(job: string, start: number | string): string {
  return `${job}-${start}`;
}

export class RedisQueue implements TaskQueue {
  readonly window: number;
  readonly #redis: Redis;
  readonly #models: ModelStore;
  readonly #log: Logger;
  /** Jobs that have ended, and may still have data in Redis. */
  readonly #ended = new Set<string>();
  #queue: Queue<Ticket> | undefined;
  #publishing: Promise<void> | undefined;
  #cleaning: NodeJS.Timeout | undefined;
  #probedAt = 0;
  /** The times of Redis's first and latest refusal since a task of the current job last finished. */
  #refusals: { first: number; last: number } | undefined;

  constructor(url: string, window: number, models: ModelStore, log: Logger) {
    this.window = window;
    this.#models = models;
    this.#log = log;
    // Commands fail at once while Redis is down. By default they would wait without end.
    this.#redis = connect(url, log, { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 30_000 });
    this.#redis.on('ready', () => void this.#clean());
  }

  async checkReady(): Promise<void> {
    // A server that has just started may still be connecting.
    if (/^connect/.test(this.#redis.status))
      await once(this.#redis, 'ready', { signal: AbortSignal.timeout(CONNECT_MS) }).catch(() => {});
    if (this.#redis.status !== 'ready')
      throw new PapersiftError(
        'busy',
        'Redis cannot be reached. Try again when it is back. Jobs that were taken go on then.',
      );
  }

  async run(
    { id, plan }: { id: string; plan: BulkPlan },
    task: StoredTask<TaskHeader>,
    signal: AbortSignal,
  ): Promise<WrittenResults> {
    const { start, header } = task;
    let failures = 0;
    for (let wait = POLL_MS.first; ; wait = Math.min(1.5 * wait, POLL_MS.longest)) {
      const step = await this.#advance(id, plan, task).catch((error): undefined => {
        if (error instanceof PapersiftError && error.code !== 'busy') throw error;
        if (isRefusal(error)) this.#noteRefusal(error);
      });
      if (step) this.#refusals = undefined;
      if (step && 'results' in step) return step.results;
      if (step) this.#log.warn({ jobId: id, start, reason: step.failure }, 'a worker failed');
      if (step && ++failures === MOST_FAILURES)
        return failedResults(header, {
          code: 'internal',
          detail: `Workers died or failed on this ${MOST_FAILURES} times. Their logs have the details.`,
        });
      await sleep(wait, undefined, { signal });
    }
  }

  async forget(id: string): Promise<void> {
    this.#refusals = undefined;
    this.#ended.add(id);
    await this.#clean();
  }

  async close(): Promise<void> {
    clearTimeout(this.#cleaning);
    await this.#queue?.close();
    this.#redis.disconnect();
  }

  #noteRefusal(error: unknown): void {
    const now = performance.now();
    if (!this.#refusals) this.#log.warn({ reason: errorMessage(error) }, 'Redis refused a task');
    const isFresh = !this.#refusals || now - this.#refusals.last > REFUSED_FOR_MS / 2;
    this.#refusals = { first: isFresh ? now : (this.#refusals?.first as number), last: now };
    if (now - this.#refusals.first > REFUSED_FOR_MS) throw refused(error);
  }

  /**
   * Makes a small write to test Redis. If it has stopped accepting writes, queued tasks would otherwise wait silently.
   */
  async #probe(hash: string): Promise<void> {
    this.#probedAt = performance.now();
    await this.#redis.hset(hash, FIELDS.probe, '');
    await this.#redis.expire(hash, ORPHAN_SECONDS);
  }

  /** The queue is created on first use, which must be while Redis is up. Otherwise BullMQ would wait for Redis. */
  #bull(): Queue<Ticket> {
    this.#queue ??= new Queue<Ticket>(QUEUE, {
      connection: this.#redis,
      skipVersionCheck: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: { age: ORPHAN_SECONDS } },
      streams: { events: { maxLen: 100 } },
    }).on('error', () => {});
    return this.#queue;
  }

  /** Polls a task, and sends it to Redis if it is not there. Returns undefined while the task is waiting or running. */
  async #advance(
    job: string,
    { question, ocr, ocrLanguage }: BulkPlan,
    { start, header, bytes }: StoredTask<TaskHeader>,
  ): Promise<{ results: WrittenResults } | { failure: string } | undefined> {
    await this.checkReady();
    const [queue, hash, jobId] = [this.#bull(), jobHashKey(job), ticketId(job, start)];
    // A worker stores the results before BullMQ drops the task. Checking the task first and the results second cannot
    // miss both.
    const ticket = await queue.getJob(jobId);
    const results = await this.#redis.hget(hash, FIELDS.results(start));
    if (results !== null) {
      await this.#redis.hdel(hash, FIELDS.results(start));
      return { results: JSON.parse(results) };
    }
    if (ticket?.finishedOn) {
      await queue.remove(jobId);
      return { failure: ticket.failedReason };
    }
    if (ticket && performance.now() - this.#probedAt > PROBE_MS) await this.#probe(hash);
    if (ticket || (this.#refusals && performance.now() - this.#refusals.last < PROBE_MS)) return undefined;
    this.#publishing ??= this.#publish(hash, question).finally(() => {
      this.#publishing = undefined;
    });
    await this.#publishing;
    await this.#redis.hset(hash, FIELDS.bytes(start), viewAsBuffer(bytes));
    await queue.add('classify', { job, start, header, question, ocr, ocrLanguage }, { jobId });
    return undefined;
  }

  async #publish(hash: string, question: BulkPlan['question']): Promise<void> {
    await this.#probe(hash);
    for (const { digest } of listQuestionModels(question)) {
      if (await this.#redis.hexists(hash, FIELDS.model(digest))) continue;
      // The probe has just succeeded, so a refusal means that the model does not fit, and retrying would not help.
      await this.#redis.hset(hash, FIELDS.model(digest), this.#models.file(digest)).catch((error) => {
        throw isRefusal(error) ? refused(error) : error;
      });
    }
  }

  /** Deletes the data of ended jobs from Redis. If Redis is down or refuses writes, tries again later. */
  async #clean(): Promise<void> {
    try {
      for (const job of this.#ended) {
        const fields = await this.#redis.hkeys(jobHashKey(job));
        for (const [kind, start] of fields.map((field) => field.split(':')))
          if (kind === 'bytes') await this.#bull().remove(ticketId(job, start));
        await this.#redis.del(jobHashKey(job));
        this.#ended.delete(job);
      }
    } catch (error) {
      if (!this.#cleaning) this.#log.warn({ reason: errorMessage(error) }, 'Redis still holds a job that has ended');
      clearTimeout(this.#cleaning);
      this.#cleaning = setTimeout(() => void this.#clean(), REFUSED_FOR_MS / 2).unref();
    }
  }
}
