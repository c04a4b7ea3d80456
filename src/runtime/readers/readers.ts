import { PapersiftError } from '../../core/paper/errors.js';
import type { ExitReason } from '../processes/child-process.js';
import { ProcessPool } from '../processes/process-pool.js';
import type { Settings } from '../settings.js';
import { READER_SCRIPT } from './reader-child.js';
import type { ReaderResult, ReaderTask } from './reader-task.js';

export type Readers = ProcessPool<ReaderTask, ReaderResult>;

const WASM_PAGES_PER_MIB = 16;
/** A page makes many objects that are soon dead, and PDFium is worth optimising from the first file on. */
const QUICK_FLAGS = ['--min-semi-space-size=8', '--wasm-tiering-budget=100000'];

/** The processes that read and segment PDFs. */
export function createReaders({ workers, pdfTimeout, pdfMemoryMb, maxQueuedPdfs }: Settings): Readers {
  const cure = 'Send its opening pages alone, or raise';
  return new ProcessPool({
    script: READER_SCRIPT,
    size: workers,
    keepsOne: true,
    mostWaiting: maxQueuedPdfs,
    timeoutSeconds: pdfTimeout,
    memoryBytes: pdfMemoryMb * 2 ** 20,
    // This stops PDFium at the cap at once. The pool's own watch, which covers the rest, looks only now and then.
    execArgv: [`--wasm-max-mem-pages=${Math.min(65_536, pdfMemoryMb * WASM_PAGES_PER_MIB)}`, ...QUICK_FLAGS],
    explain: (reason: ExitReason): PapersiftError =>
      reason === 'timeout'
        ? new PapersiftError('pdf_timeout', `Reading the PDF took more than ${pdfTimeout} s. ${cure} --pdf-timeout.`)
        : new PapersiftError(
            'pdf_too_complex',
            `The PDF needed more than ${pdfMemoryMb} MiB of memory, or crashed its reader. ${cure} --pdf-memory-mb.`,
          ),
  });
}
