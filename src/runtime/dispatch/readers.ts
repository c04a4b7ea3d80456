import { PapersiftError } from '../../core/paper/errors.js';
import { readerPolicy } from '../processes/policies.js';
import { ProcessPool } from '../processes/process-pool.js';
import type { Settings } from '../settings.js';

/** The processes that read and segment PDFs. */
export function createReaders({ workers, pdfTimeout, pdfMemoryMb, maxQueuedPdfs }: Settings): ProcessPool {
  const advice = 'Send its opening pages alone, or raise the limit.';
  const policy = readerPolicy({ timeoutSeconds: pdfTimeout, memoryBytes: pdfMemoryMb * 2 ** 20 }, (reason) =>
    reason === 'timeout'
      ? new PapersiftError('pdf_timeout', `Reading the PDF took more than ${pdfTimeout} s. ${advice}`, {
          option: 'pdfTimeout',
        })
      : new PapersiftError(
          'pdf_too_complex',
          `The PDF needed more than ${pdfMemoryMb} MiB of memory, or crashed its reader. ${advice}`,
          { option: 'pdfMemoryMb' },
        ),
  );
  return new ProcessPool(policy, { size: workers, mostWaiting: maxQueuedPdfs });
}
