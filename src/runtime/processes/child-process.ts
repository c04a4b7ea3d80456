import { fork, type ChildProcess as NodeChild } from 'node:child_process';
import type { Writable } from 'node:stream';
import { PapersiftError } from '../../core/paper/errors.js';
import type { ChildScript } from './child-script.js';
import { killPrograms } from './kill.js';
import { BYTES_PIPE, type ChildMessage, type Delivery, type Loan, type Order, OVER_MEMORY_SIGNAL } from './protocol.js';

/** Why a child did not finish its task. `memory` is its own cap, and `killed` a signal from outside. */
export type ExitReason = 'timeout' | 'memory' | 'killed' | 'crashed';

export class ChildDied extends Error {
  readonly reason: ExitReason;

  constructor(reason: ExitReason) {
    super(`A child process ended: ${reason}.`);
    this.reason = reason;
  }
}

function diedOf(signal: string | null): ChildDied {
  if (signal === OVER_MEMORY_SIGNAL) return new ChildDied('memory');
  return new ChildDied(/^SIG(?:KILL|TERM|INT|HUP|QUIT)$/.test(signal ?? '') ? 'killed' : 'crashed');
}

export interface ChildOptions<Task, Result> {
  script: ChildScript<Task, Result>;
  timeoutSeconds?: number;
  memoryBytes?: number;
  execArgv?: string[];
  /** Variables that it gets unless this process has its own. */
  env?: Record<string, string>;
  /** The exit reasons after which a task is tried again. By default `killed`, which says nothing against the task. */
  retriedExits?: readonly ExitReason[];
  /** The error for a task whose child died. */
  explain(reason: ExitReason): PapersiftError;
}

export interface TaskOptions {
  signal?: AbortSignal;
  /** Large values that many tasks use, such as models. Each is sent to a child once, and known there by its key. */
  shared?: ReadonlyMap<string, unknown>;
  /** `deliver` puts a value in the task's inbox, unless the task has ended by then. */
  onProgress?(done: number, total: number, deliver: (value: unknown) => void): void;
}

const MOST_SHARED_VALUES = 8;

/** One child, as its parent sees it. */
export class ChildProcess<Task, Result> {
  /** Settles when the process is gone. */
  readonly exited: Promise<void>;
  /** False once the child has exited, has been told to exit, or may be in a bad state. */
  usable = true;
  readonly #options: ChildOptions<Task, Result>;
  readonly #process: NodeChild;
  readonly #ready: Promise<void>;
  readonly #holds = new Set<string>();
  #listener: (event: ChildMessage<Result> | { type: 'exit'; signal: string | null }) => void = () => {};

  constructor(options: ChildOptions<Task, Result>) {
    this.#options = options;
    const { PAPERSIFT_ADMIN_TOKEN: _, ...env } = process.env;
    this.#process = fork(
      options.script.path,
      [
        options.memoryBytes ?? Number.POSITIVE_INFINITY,
        process.pid,
        options.timeoutSeconds ?? Number.POSITIVE_INFINITY,
      ].map(String),
      {
        execArgv: options.execArgv ?? [],
        env: { ...options.env, ...env },
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe'],
      },
    );
    // A write fails only if the child is gone, which its exit reports.
    this.#process.stdio?.[BYTES_PIPE]?.on('error', () => {});
    // Only what the child prints before its first task is kept: a library's later complaints may quote a paper.
    let complaints: string | undefined = '';
    this.#process.stderr?.on('data', (chunk) => {
      if (complaints !== undefined) complaints += chunk;
    });
    let programs: number[] = [];
    this.#process.on('message', (report: ChildMessage<Result>) => {
      if (report.type === 'programs') programs = report.pids;
      else this.#listener(report);
    });
    this.exited = new Promise((resolve) => {
      const gone = (signal: string | null): void => {
        this.usable = false;
        killPrograms(programs);
        this.#listener({ type: 'exit', signal });
        resolve();
      };
      this.#process.on('exit', (_code, signal) => gone(signal));
      this.#process.on('error', () => (this.#process.pid === undefined ? gone(null) : this.kill()));
    });
    this.#ready = new Promise((resolve, reject) => {
      this.#listener = (event) => {
        if (event.type === 'ready') resolve();
        else if (event.type === 'exit' && event.signal) reject(diedOf(event.signal));
        else reject(new Error(`${options.script.path} did not start: ${complaints}`));
        complaints = undefined;
      };
    });
  }

  /**
   * The time-out counts from when the child has the task, not from its start. `lendCores` answers the task's
   * `borrowCores`.
   */
  async run(
    task: Task,
    { signal, shared = new Map(), onProgress }: TaskOptions,
    lendCores: (wanted: number) => number,
  ): Promise<Result> {
    await this.#ready;
    signal?.throwIfAborted();
    const { timeoutSeconds, memoryBytes = Number.POSITIVE_INFINITY } = this.#options;
    let timer: NodeJS.Timeout | undefined;
    let abort = (): void => {};
    let isRunning = true;
    const deliver = (delivered: unknown): void => {
      if (isRunning && this.usable) this.#process.send({ delivered } satisfies Delivery);
    };
    try {
      return await new Promise<Result>((resolve, reject) => {
        const giveUp = (error: unknown): void => {
          this.kill();
          reject(error);
        };
        abort = () => giveUp(signal?.reason);
        signal?.addEventListener('abort', abort);
        if (timeoutSeconds) timer = setTimeout(() => giveUp(new ChildDied('timeout')), 1000 * timeoutSeconds);
        this.#listener = (event) => {
          if (event.type === 'exit') return reject(diedOf(event.signal));
          if (event.type === 'progress') return onProgress?.(event.done, event.total, deliver);
          if (event.type === 'borrow') return this.#process.send({ lentCores: lendCores(event.cores) } satisfies Loan);
          if (event.type === 'ready' || event.type === 'programs') return;
          // A process seldom returns memory, so a child that has grown is replaced before the next task.
          if (event.rss > memoryBytes / 2) this.kill();
          if (event.type === 'result') return resolve(event.result);
          const { code, detail, option } = event.failure;
          const error = new PapersiftError(code, detail, { cause: event.stack, option });
          return error.code === 'internal' ? giveUp(error) : reject(error);
        };
        this.#send(this.#order(task, shared));
      });
    } finally {
      isRunning = false;
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  kill(): void {
    this.usable = false;
    this.#process.kill('SIGKILL');
  }

  #send(order: Order<Task>): void {
    const { bytes } = Object(order.task);
    if (bytes instanceof Uint8Array) {
      this.#process.send({ ...order, task: { ...order.task, bytes: undefined }, length: bytes.length });
      (this.#process.stdio[BYTES_PIPE] as Writable).write(bytes);
    } else this.#process.send(order);
  }

  #order(task: Task, shared: ReadonlyMap<string, unknown>): Order<Task> {
    const supplies = new Map([...shared].filter(([key]) => !this.#holds.has(key)));
    const crowded = this.#holds.size + supplies.size > MOST_SHARED_VALUES;
    const drops = crowded ? [...this.#holds].filter((key) => !shared.has(key)) : [];
    for (const key of drops) this.#holds.delete(key);
    for (const key of supplies.keys()) this.#holds.add(key);
    return { task, supplies, drops };
  }
}
