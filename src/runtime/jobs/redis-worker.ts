// A BullMQ worker. It needs no data folder: tasks and model files come through Redis.

import { Worker } from 'bullmq';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { listQuestionModels, mapModels } from '../../core/analyze/question.js';
import type { Model } from '../../core/learn/scoring/model.js';
import type { Dispatcher } from '../dispatch/dispatcher.js';
import { decodeModel, statedDigest } from '../store/model-file.js';
import { answerTask } from './bulk-task.js';
import { connect, FIELDS, jobHashKey, QUEUE, type Ticket } from './redis.js';

/** The size of the model cache, which must hold all the models of one job. */
const MOST_MODELS = 20;
/** A dead worker's tasks go to another worker after about this long. */
const LOCK_MS = 10_000;
const RETRY_MS = 1000;
/**
 * A Lua script that replaces a task's input with its results. If the job was cancelled, the input is gone and nothing
 * is stored.
 */
const STORE_RESULTS =
  "if redis.call('hdel', KEYS[1], ARGV[1]) == 1 then redis.call('hset', KEYS[1], ARGV[2], ARGV[3]) end";

/** Starts a worker. Returns a function that stops it once its running tasks are done. */
export function startWorker(
  url: string,
  concurrency: number,
  dispatcher: Dispatcher,
  log: Logger,
): () => Promise<void> {
  const redis = connect(url, log, { maxRetriesPerRequest: null });
  const models = new LRUCache<string, Model, { hash: string }>({
    max: MOST_MODELS,
    ignoreFetchAbort: true,
    async fetchMethod(digest, _stale, { context }): Promise<Model> {
      const file = await redis.hgetBuffer(context.hash, FIELDS.model(digest));
      if (!file || statedDigest(file) !== digest) throw new Error(`Redis lacks the model ${digest}.`);
      log.info({ digest }, 'fetched a model');
      return decodeModel(file);
    },
  });

  async function work({ job, start, header, question, ocr, ocrLanguage }: Ticket): Promise<void> {
    const hash = jobHashKey(job);
    const bytes = await redis.hgetBuffer(hash, FIELDS.bytes(start));
    if (!bytes) return;
    log.debug({ jobId: job, start }, 'task started');
    const loaded = new Map<string, Model>();
    for (const { digest } of listQuestionModels(question))
      loaded.set(digest, await models.forceFetch(digest, { context: { hash } }));
    const asked = mapModels(question, (key) => ({ ...key, model: loaded.get(key.digest) as Model }));
    const results = await answerTask(dispatcher, { header, bytes }, asked, { ocr, ocrLanguage });
    await redis.eval(STORE_RESULTS, 1, hash, FIELDS.bytes(start), FIELDS.results(start), JSON.stringify(results));
  }

  const worker = new Worker<Ticket>(QUEUE, ({ data }) => work(data), {
    connection: redis,
    // The check sends INFO, and if that is refused the worker tries again without a pause.
    skipVersionCheck: true,
    concurrency,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 2,
    runRetryDelay: RETRY_MS,
  });
  worker.on('failed', (ticket, error) => log.error({ jobId: ticket?.data.job, err: error }, 'task failed'));
  let resuming: NodeJS.Timeout | undefined;
  let reported = '';
  worker.on('error', ({ name, message }) => {
    if (name !== 'ReplyError') return log.debug({ reason: message }, 'the queue failed');
    if (message !== reported) log.warn({ reason: message }, 'Redis refused the worker');
    reported = message;
    // BullMQ backs off only after a lost connection. After a refusal it would retry in a tight loop, so pause the
    // worker.
    if (worker.isPaused()) return;
    void worker.pause(true);
    resuming = setTimeout(() => void worker.resume(), RETRY_MS);
  });
  return async () => {
    clearTimeout(resuming);
    // With Redis down the worker could never finish its tasks, so it does not wait. The server sends those tasks again.
    await worker.close(redis.status !== 'ready');
    redis.disconnect();
  };
}
