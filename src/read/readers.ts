import { packagePath } from '../package-files.js';
import { PapersiftError } from '../paper/errors.js';
import type { Paper } from '../paper/paper.js';
import type { Death } from '../pool/child-process.js';
import { ProcessPool } from '../pool/process-pool.js';
import type { Depth } from '../segment/segment.js';
import type { Settings } from '../settings.js';

export interface ReaderTask {
  bytes: Uint8Array;
  depth: Depth;
  /** Whether a scan is to be read by OCR. */
  ocr: boolean;
}

export type Readers = ProcessPool<ReaderTask, Paper>;

const WASM_PAGES_PER_MIB = 16;

/** The processes that read and segment PDFs. */
export function createReaders({ workers, pdfTimeout, pdfMemoryMb, maxQueuedPdfs }: Settings): Readers {
  const cure = 'Send its opening pages alone, or raise';
  return new ProcessPool({
    script: packagePath('dist/read/reader-child.js'),
    size: workers,
    mostWaiting: maxQueuedPdfs,
    timeoutSeconds: pdfTimeout,
    memoryBytes: pdfMemoryMb * 2 ** 20,
    // This stops PDFium at the cap at once. The pool's own watch, which covers the rest, looks only now and then.
    execArgv: [`--wasm-max-mem-pages=${Math.min(65_536, pdfMemoryMb * WASM_PAGES_PER_MIB)}`],
    explain: (death: Death): PapersiftError =>
      death === 'timeout'
        ? new PapersiftError('pdf_timeout', `Reading the PDF took more than ${pdfTimeout} s. ${cure} --pdf-timeout.`)
        : new PapersiftError(
            'pdf_too_complex',
            `The PDF needed more than ${pdfMemoryMb} MiB of memory, or crashed its reader. ${cure} --pdf-memory-mb.`,
          ),
  });
}
