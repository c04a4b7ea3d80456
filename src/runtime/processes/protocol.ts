// What a parent and its child say to each other.
import type { ChildProcess } from 'node:child_process';
import type { Question, VersionKey } from '../../core/analyze/question.js';
import type { Model } from '../../core/learn/scoring/model.js';
import type { Failure } from '../../core/paper/errors.js';

/** A child that passes its memory cap ends itself with this, so that its parent can tell that from a kill. */
export const OVER_MEMORY_SIGNAL = 'SIGUSR2';

/** An input's `bytes` come through this descriptor. The channel for messages would copy a large file thrice more. */
export const BYTES_PIPE = 4;

/** What an operation that runs in a child may use. */
export interface TaskContext {
  memoryBytes: number;
  /** The time after which the parent ends a task. */
  timeoutSeconds: number;
  /** Takes the share of the task that is done. */
  progress(done: number): void;
  /** Takes a program that the task has started, so that it is ended if this process dies. */
  trackProgram(program: ChildProcess): void;
  /**
   * Asks for up to this many idle cores beside the task's one, and gives the number that it may use. Each loan replaces
   * the one before, and the last ends with the task.
   */
  borrowCores(cores: number): Promise<number>;
}

export interface TaskMessage {
  operation: string;
  /** The operation's input, without its `bytes` and its `question`. */
  input: object;
  /** How many `bytes` the input has, if it has any. They follow on `BYTES_PIPE`. */
  length?: number;
  question?: Question<VersionKey>;
  /** By digest, the question's models that the child lacks. Of a shipped model it gets only the path. */
  newModels: Map<string, Model | string>;
  /** The digests of the models that the child may drop. */
  evicted: string[];
}

/** The parent's answer to `borrow`. */
export interface Loan {
  lentCores: number;
}

export type ChildMessage =
  | { type: 'ready' }
  | { type: 'programs'; pids: number[] }
  | { type: 'borrow'; cores: number }
  | { type: 'progress'; done: number }
  | { type: 'result'; result: unknown; rss: number }
  | { type: 'failure'; failure: Failure; stack: string | undefined; rss: number };
