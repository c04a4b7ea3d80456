// The entry of a PDF reader process.
import type { Paper } from '../paper/paper.js';
import { serveTasks } from '../pool/child.js';
import { readPdf } from './pdf.js';
import { loadPdfium } from './pdfium.js';
import type { ReaderTask } from './readers.js';

const pdfium = await loadPdfium();

serveTasks(async ({ bytes, depth, ocr }: ReaderTask, { memoryBytes, adopt }): Promise<Paper> => {
  try {
    return await readPdf(pdfium, bytes, depth, ocr ? { memoryMb: memoryBytes / 2 ** 20, adopt } : undefined);
  } catch (error) {
    // After a trap or a failed allocation PDFium fails every later file too, so this process makes way for a new one.
    if (error instanceof RangeError || (error instanceof Error && error.name === 'RuntimeError')) process.exit(1);
    throw error;
  }
});
