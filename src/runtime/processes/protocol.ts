import type { Failure } from '../../core/paper/errors.js';

/** A child that passes its memory cap ends itself with this, so that its parent can tell that from a kill. */
export const OVER_MEMORY_SIGNAL = 'SIGUSR2';

/** A task's `bytes` come through this descriptor. The channel for messages would copy a large file thrice more. */
export const BYTES_PIPE = 4;

export interface Order<Task> {
  task: Task;
  /** How many `bytes` the task has, if it has any. They follow on `BYTES_PIPE`. */
  length?: number;
  /** The shared values that the task needs and the child does not hold yet. */
  supplies: Map<string, unknown>;
  /** The keys of shared values that the child may drop. */
  drops: string[];
}

/** Something for the task that is running. */
export interface Delivery {
  delivered: unknown;
}

/** The parent's answer to `borrow`. */
export interface Loan {
  lentCores: number;
}

export type ChildMessage<Result> =
  | { type: 'ready' }
  | { type: 'programs'; pids: number[] }
  | { type: 'borrow'; cores: number }
  | { type: 'progress'; done: number; total: number }
  | { type: 'result'; result: Result; rss: number }
  | { type: 'failure'; failure: Failure; stack: string | undefined; rss: number };
