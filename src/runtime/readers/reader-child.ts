// The entry of a PDF reader process.
import { findPhrases } from '../../core/analyze/phrases.js';
import { paperLanguage } from '../../core/learn/scoring/predictor.js';
import { serveTasks } from '../processes/child.js';
import { shippedRanker } from './learned-parts.js';
import { readPdf } from './pdf.js';
import { loadPdfium } from './pdfium.js';
import type { ReaderTask, Reading } from './readers.js';

const pdfium = await loadPdfium();

serveTasks(async ({ bytes, depth, ocr, phrases }: ReaderTask, { memoryBytes, adopt }): Promise<Reading> => {
  try {
    const paper = await readPdf(pdfium, bytes, depth, ocr ? { memoryMb: memoryBytes / 2 ** 20, adopt } : undefined);
    paper.language = paperLanguage(paper);
    return { paper, phrases: phrases && findPhrases(paper, phrases, shippedRanker()) };
  } catch (error) {
    // After a trap or a failed allocation PDFium fails every later file too, so this process makes way for a new one.
    if (error instanceof RangeError || (error instanceof Error && error.name === 'RuntimeError')) process.exit(1);
    throw error;
  }
});
