import { PapersiftError } from '../../core/paper/errors.js';
import type { InputOf, OperationName, OutputOf, runHere } from '../operations.js';
import { ChildDied, ChildProcess, type Task } from './child-process.js';
import type { Policy } from './policies.js';

interface PoolOptions {
  size: number;
  /** How many tasks may wait for a child. Further tasks fail with `busy`. */
  mostWaiting?: number;
  idleSeconds?: number;
  /** Runs small work in this process. Without it, all work goes to a child. */
  runHere?: typeof runHere;
}

export interface RunOptions extends Pick<Task, 'signal' | 'onProgress'> {
  /**
   * The size of the work, in characters of text. Small work runs in this process. Work with no size runs in a child.
   */
  size?: number;
}

/**
 * The most text that is handled on the event loop. The slowest route takes some tens of milliseconds over this much,
 * which is the longest that other requests should wait.
 */
const INLINE_CHARACTERS = 16_384;
const IDLE_SECONDS = 30;
/**
 * If a task arrives within this time after the last idle child exited, more are likely to follow. The pool then keeps
 * its last idle child for this long.
 */
const KEEP_WARM_SECONDS = 600;
/** A task fails after its child was killed this often: it probably exceeds the system's memory limit. */
const MOST_ATTEMPTS = 3;

function closedError(): PapersiftError {
  return new PapersiftError('not_ready', 'papersift has been shut down. Try again when it is back.');
}

/** Child processes that start on demand and exit when idle. When a child dies, only its current task fails. */
export class ProcessPool {
  readonly size: number;
  readonly #policy: Policy;
  readonly #options: PoolOptions;
  readonly #children = new Set<ChildProcess>();
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>();
  /** A callback for each waiting task, in order of arrival. It is called when a child is free. */
  readonly #waiting = new Set<() => void>();
  #running = 0;
  /** How many idle cores the task of each child has borrowed. */
  readonly #loans = new Map<ChildProcess, number>();
  #emptiedAt = Number.NEGATIVE_INFINITY;
  #expectsMoreWork = false;
  #closed = false;
  /** Called each time a child dies during a task. */
  onLoss: () => void = () => {};

  constructor(policy: Policy, options: PoolOptions) {
    this.size = options.size;
    this.#policy = policy;
    this.#options = options;
  }

  /** How many tasks run or wait. */
  get depth(): number {
    return this.#running + this.#waiting.size;
  }

  /** Throws `busy` if a task would be turned away now, so that its bytes need not be received first. */
  checkRoom(): void {
    const { size, mostWaiting = Number.POSITIVE_INFINITY } = this.#options;
    if (this.depth >= size + mostWaiting) {
      throw new PapersiftError(
        'busy',
        `All ${size} workers are busy and ${mostWaiting} more requests wait for one. Try again shortly.`,
      );
    }
  }

  run<Name extends OperationName>(
    operation: Name,
    input: InputOf<Name>,
    { size = Number.POSITIVE_INFINITY, signal, onProgress }: RunOptions = {},
  ): Promise<OutputOf<Name>> {
    const { runHere } = this.#options;
    if (runHere && size <= INLINE_CHARACTERS) return runHere(operation, input);
    return this.#runInChild({ operation, input: input as object, signal, onProgress }) as Promise<OutputOf<Name>>;
  }

  async #runInChild(task: Task): Promise<unknown> {
    const slot = this.#acquireSlot(task.signal);
    if (slot) await slot;
    const { retriedExits, explain } = this.#policy;
    try {
      for (let attempt = 1; ; attempt++) {
        try {
          return await this.#attempt(task);
        } catch (error) {
          if (this.#closed) throw closedError();
          if (!(error instanceof ChildDied)) throw error;
          if (attempt === MOST_ATTEMPTS || !retriedExits.includes(error.reason)) throw explain(error.reason);
        }
      }
    } finally {
      this.#releaseSlot();
    }
  }

  /** Ends every child, and with it any task that is still running or waiting. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const child of this.#children) child.kill();
    await Promise.all([...this.#children].map((child) => child.exited));
  }

  async #attempt(task: Task): Promise<unknown> {
    if (this.#closed) throw closedError();
    task.signal?.throwIfAborted();
    const child = this.#acquireChild();
    try {
      return await child.run(task, (wanted) => this.#lendCores(child, wanted));
    } finally {
      this.#loans.delete(child);
      if (child.usable) this.#markIdle(child);
      else this.onLoss();
    }
  }

  /**
   * Lends a child up to `wanted` idle cores, counting one core for each child that the pool may have. A loan never
   * delays a new task: that task starts at once, and the borrower gets fewer cores when it next asks.
   */
  #lendCores(child: ChildProcess, wanted: number): number {
    this.#loans.delete(child);
    const lent = [...this.#loans.values()].reduce((sum, cores) => sum + cores, 0);
    const cores = Math.max(0, Math.min(wanted, this.size - this.#running - lent));
    this.#loans.set(child, cores);
    return cores;
  }

  /** Takes a slot for a task. Returns a promise to wait for, or undefined if a slot is free now. */
  #acquireSlot(signal: AbortSignal | undefined): Promise<void> | undefined {
    signal?.throwIfAborted();
    this.checkRoom();
    if (this.#running < this.#options.size) {
      this.#running++;
      return undefined;
    }
    return new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(start);
        reject(signal?.reason);
      };
      const start = (): void => {
        signal?.removeEventListener('abort', leave);
        resolve();
      };
      signal?.addEventListener('abort', leave, { once: true });
      this.#waiting.add(start);
    });
  }

  #releaseSlot(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else this.#running--;
  }

  #acquireChild(): ChildProcess {
    const idle = [...this.#idle.keys()].findLast((child) => child.usable);
    if (idle) {
      this.#clearIdle(idle);
      return idle;
    }
    if (this.#children.size === 0)
      this.#expectsMoreWork = performance.now() - this.#emptiedAt < 1000 * KEEP_WARM_SECONDS;
    const child = new ChildProcess(this.#policy);
    this.#children.add(child);
    void child.exited.then(() => {
      this.#children.delete(child);
      this.#clearIdle(child);
    });
    return child;
  }

  #markIdle(child: ChildProcess, seconds = this.#options.idleSeconds ?? IDLE_SECONDS): void {
    const retire = (): void => {
      const isLast = ![...this.#children].some((other) => other !== child && other.usable);
      if (isLast && this.#expectsMoreWork && seconds < KEEP_WARM_SECONDS) this.#markIdle(child, KEEP_WARM_SECONDS);
      else {
        if (isLast) this.#emptiedAt = performance.now();
        child.kill();
      }
    };
    this.#idle.set(child, setTimeout(retire, 1000 * seconds).unref());
  }

  #clearIdle(child: ChildProcess): void {
    clearTimeout(this.#idle.get(child));
    this.#idle.delete(child);
  }
}

/** Runs one task in a new child, which then exits. */
export function runOnce<Name extends OperationName>(
  policy: Policy,
  operation: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  const pool = new ProcessPool(policy, { size: 1 });
  return pool.run(operation, input).finally(() => pool.close());
}
