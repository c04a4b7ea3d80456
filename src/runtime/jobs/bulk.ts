// Bulk jobs. The database holds their papers and results, whichever queue does the work.

import { randomUUID } from 'node:crypto';
import { type Static, Type } from '@sinclair/typebox';
import { mapModels, type RouteQuestion } from '../../core/analyze/question.js';
import { isLocked, PapersiftError } from '../../core/paper/errors.js';
import type { OcrOptions } from '../../core/paper/ocr-options.js';
import type { BulkStore } from '../store/bulk.js';
import type { JobStore, StoredJob } from '../store/jobs.js';
import { type BulkPlan, type BulkTask, papersIn, type TaskHeader, type TaskQueue } from './bulk-task.js';
import { type JobWork, untilUnlocked } from './runner.js';

export const BulkResult = Type.Object({
  papers: Type.Integer({ description: 'How many results there are.' }),
  errors: Type.Integer({ description: 'How many of the results are errors.' }),
});
export type BulkResult = Static<typeof BulkResult>;

/** Stores the tasks and only then queues their job, so that an interrupted upload starts no job. */
export async function submitBulk<Result>(
  { jobs, bulk }: { jobs: JobStore<Result>; bulk: BulkStore<TaskHeader> },
  tasks: AsyncIterable<BulkTask>,
  { question, ...ocr }: OcrOptions & { question: RouteQuestion<'classify'> },
): Promise<StoredJob<Result>> {
  const id = randomUUID();
  const plan: BulkPlan = { question: mapModels(question, ({ model: _, ...key }) => key), ...ocr, papers: 0 };
  try {
    for await (const task of tasks) {
      await bulk.addTask(id, { ...task, start: plan.papers });
      plan.papers += papersIn(task.header);
    }
    if (plan.papers === 0)
      throw new PapersiftError(
        'empty_document',
        'There are no papers. Send files in a form, or one JSON object on each line.',
      );
    return await bulk.keep(id, () => jobs.insert('classify', plan, id));
  } catch (error) {
    // If this cannot be written either, the upload expires later as an abandoned one.
    if (plan.papers > 0 && !isLocked(error)) await bulk.discard(id).catch(() => {});
    throw error;
  }
}

/** Creates the function that runs a bulk job. An interrupted job resumes with the tasks that have no results yet. */
export function bulkWork(store: BulkStore<TaskHeader>, currentQueue: () => TaskQueue): JobWork<BulkPlan, BulkResult> {
  return async ({ id, request: plan }, { signal, progress }) => {
    const queue = currentQueue();
    const tasks = store.tasks(id);
    const failing = new AbortController();
    let done = store.counts(id).papers;
    progress(done / plan.papers);
    const lane = async (): Promise<void> => {
      const stopped = AbortSignal.any([signal, failing.signal]);
      for (const task of tasks) {
        stopped.throwIfAborted();
        const { ndjson, errors } = await queue.run({ id, plan }, task, stopped);
        const papers = papersIn(task.header);
        await untilUnlocked(() => store.saveResults(id, task.start, ndjson, { papers, errors }), stopped);
        done += papers;
        progress(done / plan.papers);
      }
    };
    await Promise.all(Array.from({ length: queue.window }, () => lane().catch((error) => failing.abort(error))));
    await queue.forget(id);
    failing.signal.throwIfAborted();
    return () => store.counts(id);
  };
}
