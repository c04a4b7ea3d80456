// The three kinds of child process, and the limits of each.
import { totalmem } from 'node:os';
import type { PapersiftError } from '../../core/paper/errors.js';

/** Why a child did not finish its task. `memory` is its own cap, and `killed` a signal from outside. */
export type ExitReason = 'timeout' | 'memory' | 'killed' | 'crashed';

/** Gives the error for a task whose child died. */
type Explain = (reason: ExitReason) => PapersiftError;

interface Limits {
  timeoutSeconds: number;
  memoryBytes: number;
}

export interface Policy extends Limits {
  /** A process seldom returns memory, so a child that holds more than this after a task is replaced. By default half its cap. */
  keptBytes?: number;
  execArgv: string[];
  /** Variables that the child gets unless this process has its own. */
  env?: Record<string, string>;
  /** The exit reasons after which a task is tried again. */
  retriedExits: readonly ExitReason[];
  explain: Explain;
}

const WASM_PAGE_BYTES = 65_536;
const MOST_WASM_PAGES = 65_536;

/** For bytes that may hang, swell or crash whatever opens them: a PDF, a workbook or a model file. */
export function readerPolicy(limits: Limits, explain: Explain): Policy {
  const execArgv = [
    // This stops PDFium at the cap at once. The watchdog, which covers the rest, looks only now and then.
    `--wasm-max-mem-pages=${Math.min(MOST_WASM_PAGES, limits.memoryBytes / WASM_PAGE_BYTES)}`,
    // A page makes many objects that are soon dead, and PDFium is worth optimising from the first file on.
    '--min-semi-space-size=8',
    '--initial-old-space-size=64',
    '--wasm-tiering-budget=100000',
  ];
  return { ...limits, execArgv, retriedExits: ['killed'], explain };
}

/** For a long text, or a group of papers. The limits are far more than a text at the default size limit needs. */
export function workerPolicy(explain: Explain): Policy {
  return {
    timeoutSeconds: 300,
    memoryBytes: 4 * 2 ** 30,
    // Under a stream of work, V8 would otherwise mark the whole of its small heap several times a second.
    execArgv: ['--min-semi-space-size=16', '--heap-growing-percent=200'],
    retriedExits: ['killed'],
    explain,
  };
}

/** `constrained` is a container's limit. With none it is zero, undefined or absurdly large. */
export function usableMemory(machine: number, constrained: number | undefined): number {
  return Math.min(machine, constrained || machine);
}

/** For work on a whole corpus, which may use all the machine's memory. */
export function jobPolicy(timeoutSeconds: number, explain: Explain): Policy {
  const memoryBytes = usableMemory(totalmem(), process.constrainedMemory());
  return {
    timeoutSeconds,
    memoryBytes,
    execArgv: ['--expose-gc', `--max-old-space-size=${Math.floor(memoryBytes / 2 ** 20)}`],
    // glibc then gives a large array back to the system when it dies. Otherwise it leaves a hole that stays resident.
    env: { MALLOC_MMAP_THRESHOLD_: String(2 ** 20) },
    retriedExits: ['killed', 'crashed'],
    explain,
  };
}
