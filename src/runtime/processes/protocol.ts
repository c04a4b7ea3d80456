import type { Failure } from '../../core/paper/errors.js';

/** A child that passes its memory cap ends itself with this, so that its parent can tell that from a kill. */
export const OVER_MEMORY_SIGNAL = 'SIGUSR2';

export interface Order<Task> {
  task: Task;
  /** The shared values that the task needs and the child does not hold yet. */
  supplies: Map<string, unknown>;
  /** Keys that the child may let go of. */
  drops: string[];
}

export type Report<Result> =
  | { type: 'ready' }
  | { type: 'adopt'; pid: number | null }
  | { type: 'progress'; done: number }
  | { type: 'result'; result: Result; rss: number }
  | { type: 'failure'; failure: Failure; stack: string | undefined; rss: number };
