// Runs the fits of one training on several cores. The threads share the corpus's words, and take fits from one queue.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { SharedTokenisedPapers } from '../../core/features/word-lists.js';
import { type Fit, type FitRunner, type Fitted, runFit, runInTurn } from '../../core/learn/training/fits.js';
import type { LearningTask } from '../../core/learn/training/validation.js';
import { bundlePath } from '../package-files.js';

/** The queue of fits, which all the threads share. */
export interface FitQueue {
  fits: readonly Fit[];
  /** In shared memory: how many fits have been taken, and how many thousandths of each are done. */
  taken: Int32Array;
  done: Int32Array;
}

export interface HelperData extends FitQueue {
  task: Omit<LearningTask, 'words'>;
  words: SharedTokenisedPapers;
  port: MessagePort;
}

/** A helper thread's report on a fit. It has no result if the fit threw. */
export type HelperMessage = [index: number, result?: Fitted];

/**
 * The corpus sizes for which threads are used. A smaller corpus is fitted before a thread could start. For a larger
 * corpus, each concurrent fit takes gigabytes.
 */
const PAPERS = { fewest: 1000, most: 400_000 };
/** The memory that one fit may need, as a multiple of what the process holds after reading its corpus. */
const MEMORY_OF_A_FIT = 2;
const WAIT_MS = 20;

function countHelpers({ labelSets: { length }, features }: LearningTask, fits: number, workers: number): number {
  if (length < PAPERS.fewest || length > PAPERS.most || features.sentence2vec) return 0;
  const room = Math.floor(process.availableMemory() / (MEMORY_OF_A_FIT * process.memoryUsage.rss()));
  return Math.min(workers, fits, room) - 1;
}

/** Claims fits from the queue one at a time, and yields their indices, until none is left. */
export function* claimFits({ fits, taken }: FitQueue): Generator<number> {
  for (let index = Atomics.add(taken, 0, 1); index < fits.length; index = Atomics.add(taken, 0, 1)) yield index;
}

function startHelper(task: LearningTask, queue: FitQueue): { thread: Worker; port: MessagePort } {
  const { port1, port2 } = new MessageChannel();
  const { words, ...rest } = task;
  const workerData: HelperData = { ...queue, task: rest, words: words.stored(), port: port2 };
  const thread = new Worker(bundlePath('fit-thread'), { workerData, transferList: [port2] });
  // A thread that does not start takes no fit, so the others do them all.
  return { thread: thread.on('error', () => {}), port: port1 };
}

/** Creates a runner that uses up to `workers` threads, including the calling thread. */
export function runOnThreads(workers: number): FitRunner {
  return (task, fits, progress) => {
    const count = countHelpers(task, fits.length, workers);
    if (count < 1) return runInTurn(task, fits, progress);
    const [taken, done] = [1, fits.length].map((length) => new Int32Array(new SharedArrayBuffer(4 * length)));
    const queue = { fits, taken, done };
    const results = new Map<number, Fitted>();
    const report = (): void => progress(done.reduce((sum, thousandths) => sum + thousandths) / (1000 * fits.length));
    const runHere = (index: number): Fitted =>
      runFit(task, fits[index], (share) => {
        done[index] = 1000 * share;
        report();
      });
    const helpers = Array.from({ length: count }, () => startHelper(task, queue));
    try {
      for (const index of claimFits(queue)) results.set(index, runHere(index));
      while (results.size < fits.length) {
        const messages = helpers.flatMap(({ port }) => receiveMessageOnPort(port) ?? []);
        // A fit that failed in a helper is run again here, so that its error is thrown in this thread.
        for (const { message } of messages as { message: HelperMessage }[])
          results.set(message[0], message[1] ?? runHere(message[0]));
        if (messages.length === 0) Atomics.wait(taken, 0, Atomics.load(taken, 0), WAIT_MS);
        report();
      }
    } finally {
      for (const { thread } of helpers) void thread.terminate();
    }
    return fits.map((_, index) => results.get(index) as Fitted);
  };
}
