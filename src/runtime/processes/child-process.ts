import { fork, type ChildProcess as NodeChild } from 'node:child_process';
import type { Writable } from 'node:stream';
import { listQuestionModels, mapModels, type Question } from '../../core/analyze/question.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { bundlePath } from '../package-files.js';
import { shippedPath } from '../store/shipped.js';
import { killPrograms } from './kill.js';
import type { ExitReason, Policy } from './policies.js';
import { BYTES_PIPE, type ChildMessage, type Loan, OVER_MEMORY_SIGNAL, type TaskMessage } from './protocol.js';

export class ChildDied extends Error {
  readonly reason: ExitReason;

  constructor(reason: ExitReason) {
    super(`A child process ended: ${reason}.`);
    this.reason = reason;
  }
}

function toChildDied(signal: string | null): ChildDied {
  if (signal === OVER_MEMORY_SIGNAL) return new ChildDied('memory');
  return new ChildDied(/^SIG(?:KILL|TERM|INT|HUP|QUIT)$/.test(signal ?? '') ? 'killed' : 'crashed');
}

export interface Task {
  operation: string;
  /** `bytes` are sent through a pipe. The models in `question` are sent to each child only once. */
  input: { bytes?: Uint8Array; question?: Question };
  signal?: AbortSignal;
  onProgress?(done: number): void;
}

const MOST_HELD_MODELS = 8;

/** The parent's handle on one child process. */
export class ChildProcess {
  /** Settles when the process is gone. */
  readonly exited: Promise<void>;
  /** False once the child has exited, has been told to exit, or may be in a bad state. */
  usable = true;
  readonly #policy: Policy;
  readonly #process: NodeChild;
  readonly #heldModels = new Set<string>();
  /**
   * The child's stderr until it is ready, and undefined afterwards. Later output is dropped, since a library's messages
   * may quote a paper.
   */
  #startupErrors: string | undefined = '';
  #listener: (event: ChildMessage | { type: 'exit'; signal: string | null }) => void = () => {};

  constructor(policy: Policy) {
    this.#policy = policy;
    const { PAPERSIFT_ADMIN_TOKEN: _, ...env } = process.env;
    this.#process = fork(bundlePath('child'), [policy.memoryBytes, process.pid, policy.timeoutSeconds].map(String), {
      execArgv: policy.execArgv,
      env: { ...policy.env, ...env },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe'],
    });
    // A write fails only if the child is gone, which its exit reports.
    this.#process.stdio?.[BYTES_PIPE]?.on('error', () => {});
    this.#process.stderr?.on('data', (chunk) => {
      if (this.#startupErrors !== undefined) this.#startupErrors += chunk;
    });
    let programs: number[] = [];
    this.#process.on('message', (report: ChildMessage) => {
      this.#startupErrors = undefined;
      if (report.type === 'programs') programs = report.pids;
      else this.#listener(report);
    });
    this.exited = new Promise((resolve) => {
      const onExit = (signal: string | null): void => {
        this.usable = false;
        killPrograms(programs);
        this.#listener({ type: 'exit', signal });
        resolve();
      };
      this.#process.on('exit', (_code, signal) => onExit(signal));
      this.#process.on('error', () => (this.#process.pid === undefined ? onExit(null) : this.kill()));
    });
  }

  /** Runs a task in the child. The timeout excludes the child's startup. `lendCores` answers calls to `borrowCores`. */
  async run(task: Task, lendCores: (wanted: number) => number): Promise<unknown> {
    const { signal, onProgress } = task;
    const { timeoutSeconds, memoryBytes, keptBytes = memoryBytes / 2 } = this.#policy;
    let timer: NodeJS.Timeout | undefined;
    let abort = (): void => {};
    try {
      return await new Promise((resolve, reject) => {
        const giveUp = (error: unknown): void => {
          this.kill();
          reject(error);
        };
        const startTimer = (): void => {
          if (Number.isFinite(timeoutSeconds))
            timer = setTimeout(() => giveUp(new ChildDied('timeout')), 1000 * timeoutSeconds);
        };
        abort = () => giveUp(signal?.reason);
        signal?.addEventListener('abort', abort);
        if (this.#startupErrors === undefined) startTimer();
        this.#listener = (event) => {
          if (event.type === 'exit') return reject(this.#exitError(event.signal));
          if (event.type === 'ready') return startTimer();
          if (event.type === 'progress') return onProgress?.(event.done);
          if (event.type === 'borrow') return this.#process.send({ lentCores: lendCores(event.cores) } satisfies Loan);
          if (event.type === 'programs') return;
          if (event.rss > keptBytes) this.kill();
          if (event.type === 'result') return resolve(event.result);
          const { code, detail, option } = event.failure;
          const error = new PapersiftError(code, detail, { cause: event.stack, option });
          return error.code === 'internal' ? giveUp(error) : reject(error);
        };
        this.#send(task);
      });
    } finally {
      this.#listener = (): void => {};
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  kill(): void {
    this.usable = false;
    this.#process.kill('SIGKILL');
  }

  #exitError(signal: string | null): Error {
    if (signal || this.#startupErrors === undefined) return toChildDied(signal);
    return new Error(`A child process did not start: ${this.#startupErrors}`);
  }

  #send({ operation, input: { bytes, question, ...input } }: Task): void {
    const needed = new Map((question ? listQuestionModels(question) : []).map(({ digest, model }) => [digest, model]));
    const held = this.#heldModels;
    const lacking = [...needed].filter(([digest]) => !held.has(digest));
    const evicted = held.size + lacking.length > MOST_HELD_MODELS ? [...held].filter((it) => !needed.has(it)) : [];
    for (const digest of evicted) held.delete(digest);
    for (const digest of needed.keys()) held.add(digest);
    this.#process.send({
      operation,
      input,
      length: bytes?.length,
      question: question && mapModels(question, ({ model: _, ...key }) => key),
      newModels: new Map(lacking.map(([digest, model]) => [digest, shippedPath(digest) ?? model])),
      evicted,
    } satisfies TaskMessage);
    if (bytes) (this.#process.stdio[BYTES_PIPE] as Writable).write(bytes);
  }
}
