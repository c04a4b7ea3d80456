// The messages between a parent and its child process.
import type { ChildProcess } from 'node:child_process';
import type { Question, VersionKey } from '../../core/analyze/question.js';
import type { Model } from '../../core/learn/scoring/model.js';
import type { Failure } from '../../core/paper/errors.js';

/**
 * A child that passes its memory cap sends itself this signal, so that its parent can tell that from an outside kill.
 */
export const OVER_MEMORY_SIGNAL = 'SIGUSR2';

/** The file descriptor that carries an input's `bytes`. The IPC channel would copy a large file three more times. */
export const BYTES_PIPE = 4;

/** What an operation that runs in a child may use. */
export interface TaskContext {
  memoryBytes: number;
  /** The time after which the parent ends a task. */
  timeoutSeconds: number;
  /** Reports the share of the task that is done, from 0 to 1. */
  progress(done: number): void;
  /** Registers a program that the task has started, so that the parent kills it if this process dies. */
  trackProgram(program: ChildProcess): void;
  /**
   * Asks for up to this many idle cores besides the task's own core, and returns how many were granted. Each loan
   * replaces the previous loan, and the last loan ends with the task.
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
  /** The question's models that the child lacks, by digest. For a shipped model, only the file's path is sent. */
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
