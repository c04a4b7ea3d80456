// The entry of every child process. A `ProcessPool` hands it one task at a time.
import type { ChildProcess } from 'node:child_process';
import { readSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import { mapModels } from '../core/analyze/question.js';
import type { Model } from '../core/learn/scoring/model.js';
import { toFailure } from '../core/paper/errors.js';
import { type OperationName, runHere } from './operations.js';
import { bundlePath } from './package-files.js';
import { killPrograms } from './processes/kill.js';
import { BYTES_PIPE, type ChildMessage, type Loan, type TaskContext, type TaskMessage } from './processes/protocol.js';
import { loadUnpacked } from './store/unpacked.js';

const [memoryBytes, parent, timeoutSeconds] = process.argv.slice(2).map(Number);
const models = new Map<string, Model>();
const programs = new Set<number>();
let takeLoan = (_cores: number): void => {};

function report(message: ChildMessage): void {
  process.send?.(message);
}

const context: TaskContext = {
  memoryBytes,
  timeoutSeconds,
  progress: (done) => report({ type: 'progress', done }),
  trackProgram(program: ChildProcess): void {
    const { pid } = program;
    if (pid === undefined) return;
    report({ type: 'programs', pids: [...programs.add(pid)] });
    program.once('exit', () => {
      programs.delete(pid);
      report({ type: 'programs', pids: [...programs] });
    });
  },
  borrowCores: (cores) =>
    new Promise((resolve) => {
      takeLoan = resolve;
      report({ type: 'borrow', cores });
    }),
};

/** A buffer that all small tasks reuse, since allocating many buffers makes V8 run full garbage collections. */
const reusedBuffer = Buffer.allocUnsafeSlow(2 ** 20);

function receiveBytes(length: number): Buffer {
  const bytes = length <= reusedBuffer.length ? reusedBuffer.subarray(0, length) : Buffer.allocUnsafeSlow(length);
  for (let filled = 0; filled < length; ) {
    const count = readSync(BYTES_PIPE, bytes, filled, length - filled, null);
    // The parent is gone.
    if (count === 0) process.exit();
    filled += count;
  }
  return bytes;
}

function receiveInput({ input, length, question, newModels, evicted }: TaskMessage): object {
  const bytes = length === undefined ? undefined : receiveBytes(length);
  for (const digest of evicted) models.delete(digest);
  for (const [digest, model] of newModels) models.set(digest, typeof model === 'string' ? loadUnpacked(model) : model);
  const loaded = question && mapModels(question, (key) => ({ ...key, model: models.get(key.digest) }));
  return { ...input, bytes, question: loaded };
}

async function runTask(task: TaskMessage): Promise<void> {
  try {
    const result = await runHere(task.operation as OperationName, receiveInput(task) as never, context);
    report({ type: 'result', result, rss: process.memoryUsage.rss() });
  } catch (error) {
    const failure = toFailure(error);
    const stack = failure.code === 'internal' && error instanceof Error ? error.stack : undefined;
    report({ type: 'failure', failure, stack, rss: process.memoryUsage.rss() });
  }
}

// Lower the priority, so that the server's event loop comes first.
setPriority(Math.max(5, getPriority()));
new Worker(bundlePath('watchdog'), { workerData: { memoryBytes, parent }, execArgv: [] }).unref();
// Ignore these signals, which a terminal or supervisor sends to the whole process group. The parent ends its children
// once their tasks are done.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());
// The parent kills the tracked programs when this process dies, but the parent itself may be gone.
process.on('exit', () => killPrograms(programs));
process.on('message', (message: TaskMessage | Loan) =>
  'lentCores' in message ? takeLoan(message.lentCores) : runTask(message),
);
report({ type: 'ready' });
