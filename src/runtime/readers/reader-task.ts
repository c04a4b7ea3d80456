// What a PDF reader process does with each file.
import { type PhraseOptions, type Reading, withPhrases } from '../../core/analyze/phrases.js';
import { paperLanguage } from '../../core/learn/scoring/predictor.js';
import type { Depth } from '../../core/segment/segment.js';
import type { TaskHandler } from '../processes/child.js';
import { LEARNED_PARTS } from './learned-parts.js';
import { readPdf } from './pdf.js';
import { loadPdfium } from './pdfium.js';

export interface ReaderTask {
  bytes: Uint8Array;
  depth: Depth;
  /** Whether a scan is to be read by OCR. */
  ocr: boolean;
  phrases?: PhraseOptions;
}

export async function createReader(): Promise<TaskHandler<ReaderTask, Reading>> {
  const pdfium = await loadPdfium();
  return async ({ bytes, depth, ocr, phrases }, { memoryBytes, trackProgram }) => {
    try {
      const limits = ocr ? { memoryMb: memoryBytes / 2 ** 20, trackProgram } : undefined;
      const paper = await readPdf(pdfium, bytes, depth, limits);
      // Telling the language here keeps the detector off the server's event loop.
      paper.language = paperLanguage(paper);
      return withPhrases(paper, phrases, LEARNED_PARTS);
    } catch (error) {
      // After a trap or a failed allocation PDFium fails every later file too, so the process exits and is replaced.
      if (error instanceof RangeError || (error instanceof Error && error.name === 'RuntimeError')) process.exit(1);
      throw error;
    }
  };
}
