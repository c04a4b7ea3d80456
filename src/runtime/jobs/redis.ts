// The layout of data in Redis, shared by the server and the workers. BullMQ carries only the headers of tasks, since it
// would encode bytes as JSON. The tasks' bytes, their results and the model files are fields of one hash per job.
import { Redis, type RedisOptions } from 'ioredis';
import type { Logger } from 'pino';
import type { BulkPlan, TaskHeader } from './bulk-task.js';

export const QUEUE = 'papersift';

/** The data of a BullMQ job, which stands for one task of a bulk job. */
export interface Ticket extends Pick<BulkPlan, 'question' | 'ocr' | 'ocrLanguage'> {
  job: string;
  start: number;
  header: TaskHeader;
}

export function jobHashKey(job: string): string {
  return `papersift:job:${job}`;
}

export const FIELDS = {
  /** Written only to learn whether Redis takes writes. */
  probe: 'probe',
  bytes: (start: number): string => `bytes:${start}`,
  results: (start: number): string => `results:${start}`,
  model: (digest: string): string => `model:${digest}`,
};

/**
 * The connection retries without end, and logs each outage once. The log never has the URL, which may hold a password.
 */
export function connect(url: string, log: Logger, options: RedisOptions): Redis {
  const retryStrategy = (tries: number): number => Math.min(100 * tries, 1000);
  // The ready check sends INFO, which is forbidden to a user with `-@dangerous`.
  const redis = new Redis(url, { retryStrategy, enableReadyCheck: false, ...options });
  let isReported = false;
  redis.on('ready', () => {
    isReported = false;
    log.info('connected to Redis');
  });
  redis.on('error', (error) => {
    if (!isReported) log.warn({ reason: error.message }, 'Redis cannot be reached');
    isReported = true;
  });
  return redis;
}
