import { PapersiftError } from '../../core/paper/errors.js';
import { ChildDied, type ChildOptions, ChildProcess, type TaskOptions } from './child-process.js';

export interface PoolOptions<Task, Result> extends ChildOptions<Task, Result> {
  size: number;
  /** How many tasks may wait for a child. One more is `busy`. */
  mostWaiting?: number;
  /** Whether one idle child stays, so that the next task need not wait for a start. */
  keepsOne?: boolean;
  idleSeconds?: number;
}

const IDLE_SECONDS = 30;
/** A task fails after its child was killed this often: it probably exceeds the system's memory limit. */
const MOST_ATTEMPTS = 3;

function closed(): PapersiftError {
  return new PapersiftError('not_ready', 'papersift has been shut down. Try again when it is back.');
}

/** Child processes that start on demand and exit when idle. When a child dies, only its current task fails. */
export class ProcessPool<Task, Result> {
  readonly #options: PoolOptions<Task, Result>;
  readonly #children = new Set<ChildProcess<Task, Result>>();
  readonly #idle = new Map<ChildProcess<Task, Result>, NodeJS.Timeout>();
  /** A callback for each waiting task, in order of arrival. It is called when a child is free. */
  readonly #waiting = new Set<() => void>();
  #running = 0;
  /** Of the running tasks, those that only use a spare turn. */
  #spare = 0;
  /** How many idle cores the task of each child has borrowed. */
  readonly #loans = new Map<ChildProcess<Task, Result>, number>();
  #closed = false;
  /** Called each time a child dies during a task. */
  onLoss: () => void = () => {};

  constructor(options: PoolOptions<Task, Result>) {
    this.#options = options;
  }

  /** How many tasks run or wait. */
  get depth(): number {
    return this.#running - this.#spare + this.#waiting.size;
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

  async run(task: Task, options: TaskOptions = {}): Promise<Result> {
    await this.#turn(options.signal);
    const { retriedExits = ['killed'], explain } = this.#options;
    try {
      for (let attempt = 1; ; attempt++) {
        try {
          return await this.#attempt(task, options);
        } catch (error) {
          if (this.#closed) throw closed();
          if (!(error instanceof ChildDied)) throw error;
          if (attempt === MOST_ATTEMPTS || !retriedExits.includes(error.reason)) throw explain(error.reason);
        }
      }
    } finally {
      this.#passTurn();
    }
  }

  /** Runs a short task only if it need not wait. No other task is turned away on its account. */
  runIfFree(task: Task, options: TaskOptions): Promise<Result> | undefined {
    if (this.#idleCores() === 0) return undefined;
    const result = this.run(task, options);
    this.#spare++;
    return result.finally(() => this.#spare--);
  }

  /** Ends every child, and with it any task that is still running or waiting. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const child of this.#children) child.kill();
    await Promise.all([...this.#children].map((child) => child.exited));
  }

  async #attempt(task: Task, options: TaskOptions): Promise<Result> {
    if (this.#closed) throw closed();
    const child = this.#take();
    try {
      return await child.run(task, options, (wanted) => this.#lendCores(child, wanted));
    } finally {
      this.#loans.delete(child);
      if (child.usable) this.#rest(child);
      else this.onLoss();
    }
  }

  /** The pool counts one core for each child that it may have. */
  #idleCores(): number {
    const lent = [...this.#loans.values()].reduce((sum, cores) => sum + cores, 0);
    return Math.max(0, this.#options.size - this.#running - lent);
  }

  /** No task waits for a loan to end. A task that arrives starts at once, and the borrower gets less next time. */
  #lendCores(child: ChildProcess<Task, Result>, wanted: number): number {
    this.#loans.delete(child);
    const cores = Math.min(wanted, this.#idleCores());
    this.#loans.set(child, cores);
    return cores;
  }

  async #turn(signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    this.checkRoom();
    if (this.#running < this.#options.size) {
      this.#running++;
      return;
    }
    await new Promise<void>((resolve, reject) => {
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

  #passTurn(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else this.#running--;
  }

  #take(): ChildProcess<Task, Result> {
    const idle = [...this.#idle.keys()].findLast((child) => child.usable);
    if (idle) {
      this.#wake(idle);
      return idle;
    }
    const child = new ChildProcess<Task, Result>(this.#options);
    this.#children.add(child);
    void child.exited.then(() => {
      this.#children.delete(child);
      this.#wake(child);
    });
    return child;
  }

  #rest(child: ChildProcess<Task, Result>): void {
    const retire = (): void => {
      if (!this.#options.keepsOne || [...this.#children].some((other) => other !== child && other.usable)) child.kill();
    };
    this.#idle.set(child, setTimeout(retire, 1000 * (this.#options.idleSeconds ?? IDLE_SECONDS)).unref());
  }

  #wake(child: ChildProcess<Task, Result>): void {
    clearTimeout(this.#idle.get(child));
    this.#idle.delete(child);
  }
}

/** One task in a child of its own. */
export function runOnce<Task, Result>(
  options: ChildOptions<Task, Result>,
  task: Task,
  taskOptions?: TaskOptions,
): Promise<Result> {
  const pool = new ProcessPool<Task, Result>({ ...options, size: 1 });
  return pool.run(task, taskOptions).finally(() => pool.close());
}
