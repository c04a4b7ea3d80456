import type { Upload } from '../../core/input/upload.js';
import { PapersiftError } from '../../core/paper/errors.js';
import type { PictureOptions } from '../../core/paper/picture.js';
import type { ExitReason, TaskOptions } from '../processes/child-process.js';
import { ProcessPool } from '../processes/process-pool.js';
import type { Settings } from '../settings.js';
import type { ShareTask } from './page-sharing.js';
import type { PictureTask } from './picture.js';
import { READER_SCRIPT } from './reader-child.js';
import type { ReaderResult, ReaderTask } from './reader-task.js';

const WASM_PAGES_PER_MIB = 16;
/** A page makes many objects that are soon dead, and PDFium is worth optimising from the first file on. */
const QUICK_FLAGS = ['--min-semi-space-size=8', '--wasm-tiering-budget=100000'];

/** A share is a fraction of a second's work, which is how long a PDF that arrives meanwhile may wait for its helper. */
const SHARE_PAGES = { fewest: 8, most: 24 };
/** A helper that takes longer is ended, so that a page that hangs its reader holds up one reader and not all. */
const SHARE_MS = 3000;

export class Readers extends ProcessPool<ReaderTask | ShareTask | PictureTask, ReaderResult | Uint8Array> {
  /** Readers that have nothing else to do help with a long PDF, as `page-sharing.ts` describes. */
  async read(task: ReaderTask, signal?: AbortSignal): Promise<ReaderResult> {
    const { bytes, range } = task;
    /** The last page that no helper has been given. */
    let last = Number.POSITIVE_INFINITY;
    const onProgress: TaskOptions['onProgress'] = (page, pageCount, deliver) => {
      last = Math.min(last, pageCount);
      // A third of what is left, so that the helper is done before the PDF's own reader comes to it.
      const size = Math.min(SHARE_PAGES.most, Math.floor((last - page) / 3));
      if (size < SHARE_PAGES.fewest) return;
      const share = { first: last - size + 1, last };
      const pages = this.runIfFree({ bytes, range, share }, { signal: AbortSignal.timeout(SHARE_MS) });
      if (!pages) return;
      last -= size;
      pages.then(deliver, () => {
        last = 0;
      });
    };
    return (await this.run(task, { signal, onProgress })) as ReaderResult;
  }

  /** A PNG. */
  async render({ kind, bytes }: Upload, picture: PictureOptions, signal?: AbortSignal): Promise<Buffer> {
    if (kind !== 'pdf')
      throw new PapersiftError('unsupported_type', 'This is no PDF, and only the pages of a PDF can be drawn.');
    const png = (await this.run({ bytes, picture }, { signal })) as Uint8Array;
    return Buffer.from(png.buffer, png.byteOffset, png.length);
  }
}

/** The processes that read and segment PDFs. */
export function createReaders({ workers, pdfTimeout, pdfMemoryMb, maxQueuedPdfs }: Settings): Readers {
  const cure = 'Send its opening pages alone, or raise the limit.';
  return new Readers({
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
        ? new PapersiftError('pdf_timeout', `Reading the PDF took more than ${pdfTimeout} s. ${cure}`, {
            option: 'pdfTimeout',
          })
        : new PapersiftError(
            'pdf_too_complex',
            `The PDF needed more than ${pdfMemoryMb} MiB of memory, or crashed its reader. ${cure}`,
            { option: 'pdfMemoryMb' },
          ),
  });
}
