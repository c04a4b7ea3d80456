// The three kinds of child process, and the limits of each.
import { totalmem } from 'node:os';
import type { PapersiftError } from '../../core/paper/errors.js';

/**
 * Why a child did not finish its task: `memory` if it passed its memory cap, `killed` if a signal came from outside.
 */
export type ExitReason = 'timeout' | 'memory' | 'killed' | 'crashed';

/** Builds the error for a task whose child died. */
type ExitExplainer = (reason: ExitReason) => PapersiftError;

interface Limits {
  timeoutSeconds: number;
  memoryBytes: number;
}

export interface Policy extends Limits {
  /**
   * A child that holds more memory than this after a task is replaced, since a process seldom returns memory to the
   * system. The default is half of `memoryBytes`.
   */
  keptBytes?: number;
  execArgv: string[];
  /** Default environment variables for the child. The parent's own values take precedence. */
  env?: Record<string, string>;
  /** The exit reasons after which a task is tried again. */
  retriedExits: readonly ExitReason[];
  explain: ExitExplainer;
}

const WASM_PAGE_BYTES = 65_536;
const MOST_WASM_PAGES = 65_536;

/**
 * The policy for parsing untrusted bytes, which may hang, crash or exhaust memory: a PDF, a workbook or a model file.
 */
export function readerPolicy(limits: Limits, explain: ExitExplainer): Policy {
  const execArgv = [
    // This stops PDFium as soon as it reaches the cap. The watchdog covers all other memory, but only polls.
    `--wasm-max-mem-pages=${Math.min(MOST_WASM_PAGES, limits.memoryBytes / WASM_PAGE_BYTES)}`,
    // Reading a page makes many short-lived objects, and PDFium's code is worth optimising from the first file on.
    '--min-semi-space-size=8',
    '--initial-old-space-size=64',
    '--wasm-tiering-budget=100000',
  ];
  return { ...limits, execArgv, retriedExits: ['killed'], explain };
}

/**
 * The policy for a long text or a group of papers. A text at the default size limit needs far less than these limits.
 */
export function workerPolicy(explain: ExitExplainer): Policy {
  return {
    timeoutSeconds: 300,
    memoryBytes: 4 * 2 ** 30,
    // Under steady load, V8 would otherwise run a full collection of its small heap several times a second.
    execArgv: ['--min-semi-space-size=16', '--heap-growing-percent=200'],
    retriedExits: ['killed'],
    explain,
  };
}

/** The policy for work on a whole corpus, which may use all the machine's memory. */
export function jobPolicy(timeoutSeconds: number, explain: ExitExplainer): Policy {
  // A container's limit is zero, undefined or huge if there is none.
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return {
    timeoutSeconds,
    memoryBytes,
    execArgv: ['--expose-gc', `--max-old-space-size=${Math.floor(memoryBytes / 2 ** 20)}`],
    // Makes glibc return a freed large array to the system. Otherwise it leaves a hole in the heap that stays resident.
    env: { MALLOC_MMAP_THRESHOLD_: String(2 ** 20) },
    retriedExits: ['killed', 'crashed'],
    explain,
  };
}
