import type { ChildProcess } from 'node:child_process';
import { readSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import { toFailure } from '../../core/paper/errors.js';
import { killPrograms } from './kill.js';
import { BYTES_PIPE, type ChildMessage, type Delivery, type Loan, type Order } from './protocol.js';

export interface TaskContext {
  shared: ReadonlyMap<string, unknown>;
  memoryBytes: number;
  /** The time after which the parent ends a task. */
  timeoutSeconds: number;
  /** Without a total, `done` is a share. */
  progress(done: number, total?: number): void;
  /** What the parent has delivered for this task. It fills only while the task awaits something. */
  inbox: unknown[];
  /** Takes a program that the task has started, so that it is ended if this process dies. */
  trackProgram(program: ChildProcess): void;
  /**
   * Asks for up to this many idle cores beside the task's one, and gives the number that it may use. Each loan replaces
   * the one before, and the last ends with the task.
   */
  borrowCores(cores: number): Promise<number>;
}

export type TaskHandler<Task, Result> = (task: Task, context: TaskContext) => Result | Promise<Result>;

function receiveBytes(length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let filled = 0; filled < length; ) {
    const count = readSync(BYTES_PIPE, bytes, filled, length - filled, null);
    // The parent is gone.
    if (count === 0) process.exit();
    filled += count;
  }
  return bytes;
}

/** Makes this process a child of a `ProcessPool`, which hands it one task at a time. */
export function serveTasks<Task, Result>(handle: TaskHandler<Task, Result>): void {
  // The server's own event loop comes first.
  setPriority(Math.max(5, getPriority()));
  const [memoryBytes, parent, timeoutSeconds] = process.argv.slice(2).map(Number);
  new Worker(new URL('./watchdog.js', import.meta.url), { workerData: { memoryBytes, parent }, execArgv: [] }).unref();
  // A terminal or a supervisor signals the whole group. The parent ends its children once their tasks are done.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('disconnect', () => process.exit());

  const report = (message: ChildMessage<Result>): void => void process.send?.(message);
  const shared = new Map<string, unknown>();
  const programs = new Set<number>();
  // The parent ends them if this process is killed, but the parent may be the one that is gone.
  process.on('exit', () => killPrograms(programs));
  const trackProgram = (program: ChildProcess): void => {
    const { pid } = program;
    if (pid === undefined) return;
    report({ type: 'programs', pids: [...programs.add(pid)] });
    program.once('exit', () => {
      programs.delete(pid);
      report({ type: 'programs', pids: [...programs] });
    });
  };
  let takeLoan = (_cores: number): void => {};
  const borrowCores = (cores: number): Promise<number> =>
    new Promise((resolve) => {
      takeLoan = resolve;
      report({ type: 'borrow', cores });
    });
  let inbox: unknown[] = [];
  process.on('message', async (message: Order<Task> | Delivery | Loan) => {
    if ('lentCores' in message) return takeLoan(message.lentCores);
    if ('delivered' in message) return void inbox.push(message.delivered);
    const { task, length, supplies, drops } = message;
    inbox = [];
    for (const key of drops) shared.delete(key);
    for (const [key, value] of supplies) shared.set(key, value);
    try {
      const result = await handle(length === undefined ? task : { ...task, bytes: receiveBytes(length) }, {
        shared,
        memoryBytes,
        timeoutSeconds,
        progress: (done, total = 1) => report({ type: 'progress', done, total }),
        inbox,
        trackProgram,
        borrowCores,
      });
      report({ type: 'result', result, rss: process.memoryUsage.rss() });
    } catch (error) {
      const failure = toFailure(error);
      const stack = failure.code === 'internal' && error instanceof Error ? error.stack : undefined;
      report({ type: 'failure', failure, stack, rss: process.memoryUsage.rss() });
    }
  });
  report({ type: 'ready' });
}
