// The operations that a PDF reader process runs.

import { type PaperWithPhrases, type PhraseOptions, withPhrases } from '../../core/analyze/phrases.js';
import { asksForOcr, type OcrOptions } from '../../core/paper/ocr-options.js';
import { type Depth, type LabelledPage, labelPages } from '../../core/segment/segment.js';
import { paperLanguage } from '../../core/text/paper-language.js';
import type { TaskContext } from '../processes/protocol.js';
import { LEARNED_PARTS } from './learned-parts.js';
import type { OcrContext } from './ocr.js';
import { segmentPdf, withPdf } from './pdf.js';
import { loadPdfium, type Pdfium } from './pdfium.js';
import type { PageRange } from './pdfium-document.js';
import { type PictureTask, renderPicture } from './picture.js';

interface ReaderTask extends OcrOptions {
  bytes: Uint8Array;
  depth: Depth;
  range?: PageRange;
  phrases?: PhraseOptions;
  /** Whether to return the pages too, with the label of each line. */
  withPages?: boolean;
}

interface ReaderResult extends PaperWithPhrases {
  pages?: LabelledPage[];
}

/** OCR stops at this share of a task's time, which leaves the rest for segmenting what it has read. */
const OCR_SHARE = 0.85;

function ocrContext(options: OcrOptions, context: TaskContext): OcrContext | undefined {
  if (!asksForOcr(options)) return undefined;
  const { memoryBytes, timeoutSeconds, trackProgram, borrowCores } = context;
  const deadline = performance.now() + 1000 * OCR_SHARE * timeoutSeconds;
  return { language: options.ocrLanguage, memoryMb: memoryBytes / 2 ** 20, deadline, trackProgram, borrowCores };
}

let loading: Promise<Pdfium> | undefined;

async function withPdfium<Result>(use: (pdfium: Pdfium) => Promise<Result>): Promise<Result> {
  loading ??= loadPdfium();
  try {
    return await use(await loading);
  } catch (error) {
    // After a trap or a failed allocation PDFium fails every later file too, so the process exits and is replaced.
    if (error instanceof RangeError || (error instanceof Error && error.name === 'RuntimeError')) process.exit(1);
    throw error;
  }
}

export function read(task: ReaderTask, context: TaskContext): Promise<ReaderResult> {
  const { bytes, depth, range, phrases, withPages } = task;
  const ocr = ocrContext(task, context);
  return withPdfium((pdfium) =>
    withPdf(pdfium, { bytes, depth, ocr, range }, (layout, warnings) => {
      const paper = segmentPdf(layout, depth, warnings);
      // Detect the language here, to keep the detector off the server's event loop.
      paper.language = paperLanguage(paper);
      return withPages
        ? { paper, pages: labelPages(layout, LEARNED_PARTS) }
        : withPhrases(paper, phrases, LEARNED_PARTS);
    }),
  );
}

/** Renders a page, or a box on it, as a PNG. */
export function render(task: PictureTask, context: TaskContext): Promise<Buffer> {
  return withPdfium((pdfium) => renderPicture(pdfium, task, ocrContext(task.picture, context)));
}
