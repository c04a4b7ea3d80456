// Runs the fits of one training on several cores. The threads share the corpus's words, and each takes the next fit.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { StoredWords } from '../../core/features/word-lists.js';
import { type Fit, type FitRunner, type Fitted, runFit, runInTurn } from '../../core/learn/training/fits.js';
import type { LearningTask } from '../../core/learn/training/validation.js';
import { bundlePath } from '../package-files.js';

export interface Board {
  fits: readonly Fit[];
  /** In shared memory: how many fits have been taken, and how many thousandths of each are done. */
  taken: Int32Array;
  done: Int32Array;
}

export interface HelperData extends Board {
  task: Omit<LearningTask, 'words'>;
  words: StoredWords;
  port: MessagePort;
}

/** A helper whose fit throws leaves the result out. */
export type HelperMessage = [index: number, result?: Fitted];

/** Fewer papers are fitted before a thread has started. With more, a second fit at once takes gigabytes. */
const PAPERS = { fewest: 1000, most: 400_000 };
/** What one fit may need, over what the process holds when it has read its corpus. */
const MEMORY_OF_A_FIT = 2;
const WAIT_MS = 20;

function helpersFor({ labelSets: { length }, features }: LearningTask, fits: number, workers: number): number {
  if (length < PAPERS.fewest || length > PAPERS.most || features.sentence2vec) return 0;
  const room = Math.floor(process.availableMemory() / (MEMORY_OF_A_FIT * process.memoryUsage.rss()));
  return Math.min(workers, fits, room) - 1;
}

/** Takes the board's fits that no thread has yet, one by one. */
export function* untaken({ fits, taken }: Board): Generator<number> {
  for (let index = Atomics.add(taken, 0, 1); index < fits.length; index = Atomics.add(taken, 0, 1)) yield index;
}

function startHelper(task: LearningTask, board: Board): { thread: Worker; port: MessagePort } {
  const { port1, port2 } = new MessageChannel();
  const { words, ...rest } = task;
  const workerData: HelperData = { ...board, task: rest, words: words.stored(), port: port2 };
  const thread = new Worker(bundlePath('fit-thread'), { workerData, transferList: [port2] });
  // A thread that does not start takes no fit, so the others do them all.
  return { thread: thread.on('error', () => {}), port: port1 };
}

export function runOnThreads(workers: number): FitRunner {
  return (task, fits, progress) => {
    const count = helpersFor(task, fits.length, workers);
    if (count < 1) return runInTurn(task, fits, progress);
    const [taken, done] = [1, fits.length].map((length) => new Int32Array(new SharedArrayBuffer(4 * length)));
    const board = { fits, taken, done };
    const results = new Map<number, Fitted>();
    const report = (): void => progress(done.reduce((sum, own) => sum + own) / (1000 * fits.length));
    const runHere = (index: number): Fitted =>
      runFit(task, fits[index], (share) => {
        done[index] = 1000 * share;
        report();
      });
    const helpers = Array.from({ length: count }, () => startHelper(task, board));
    try {
      for (const index of untaken(board)) results.set(index, runHere(index));
      while (results.size < fits.length) {
        const messages = helpers.flatMap(({ port }) => receiveMessageOnPort(port) ?? []);
        // A fit that failed is made again here, where its error can be thrown.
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
