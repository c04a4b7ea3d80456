// What a PDF reader process does with each file.

import { type PhraseOptions, type Reading, withPhrases } from '../../core/analyze/phrases.js';
import { paperLanguage } from '../../core/learn/scoring/predictor.js';
import { type Depth, type LabelledPage, labelPages } from '../../core/segment/segment.js';
import type { TaskContext, TaskHandler } from '../processes/child.js';
import { LEARNED_PARTS } from './learned-parts.js';
import { readShare, readWithHelp, type ShareTask } from './page-sharing.js';
import { paperOfPdf, withPdf } from './pdf.js';
import { loadPdfium, type Pdfium } from './pdfium.js';
import type { PageRange, PdfiumDocument } from './pdfium-document.js';

export interface ReaderTask {
  bytes: Uint8Array;
  depth: Depth;
  /** Whether a scan is to be read by OCR. */
  ocr: boolean;
  range?: PageRange;
  phrases?: PhraseOptions;
  /** Whether the pages are wanted too, each line with its label. */
  withPages?: boolean;
}

export interface ReaderResult extends Reading {
  pages?: LabelledPage[];
}

/** OCR stops at this share of a task's time, which leaves the rest for segmenting what it has read. */
const OCR_SHARE = 0.85;

function read(pdfium: Pdfium, task: ReaderTask, context: TaskContext): Promise<ReaderResult> {
  const { bytes, depth, range, phrases, withPages } = task;
  const { memoryBytes, timeoutSeconds, trackProgram } = context;
  const deadline = performance.now() + 1000 * OCR_SHARE * timeoutSeconds;
  const ocr = task.ocr ? { memoryMb: memoryBytes / 2 ** 20, deadline, trackProgram } : undefined;
  const readAhead = (document: PdfiumDocument): Promise<void> => readWithHelp(document, context);
  return withPdf(pdfium, { bytes, depth, ocr, range, readAhead }, (layout, warnings) => {
    const paper = paperOfPdf(layout, depth, warnings);
    // Telling the language here keeps the detector off the server's event loop.
    paper.language = paperLanguage(paper);
    return withPages ? { paper, pages: labelPages(layout, LEARNED_PARTS) } : withPhrases(paper, phrases, LEARNED_PARTS);
  });
}

export async function createReader(): Promise<TaskHandler<ReaderTask | ShareTask, ReaderResult | Uint8Array>> {
  const pdfium = await loadPdfium();
  return async (task, context) => {
    try {
      return 'share' in task ? readShare(pdfium, task) : await read(pdfium, task, context);
    } catch (error) {
      // After a trap or a failed allocation PDFium fails every later file too, so the process exits and is replaced.
      if (error instanceof RangeError || (error instanceof Error && error.name === 'RuntimeError')) process.exit(1);
      throw error;
    }
  };
}
