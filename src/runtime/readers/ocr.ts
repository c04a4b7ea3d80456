// Reads the pages of a scan, several at once where cores are idle.
import type { Layout, Page } from '../../core/segment/layout/line.js';
import type { TaskContext } from '../processes/protocol.js';
import { type Recognised, readHocr } from './hocr.js';
import { drawForOcr, type OcrImage } from './ocr-image.js';
import type { PdfiumDocument } from './pdfium-document.js';
import { checkLanguage, detectTurns, isPast, recogniseText, type TesseractOptions } from './tesseract.js';

export interface OcrContext extends TesseractOptions, Pick<TaskContext, 'borrowCores'> {}

/** Below this confidence, a page may be sideways or upside down. */
const CONFIDENT = 0.6;

async function recognise(image: OcrImage, number: number, ocr: OcrContext): Promise<Page & Recognised> {
  const { width, height, scale } = image;
  return { number, width, height, ...readHocr(await recogniseText(image, ocr), number, scale) };
}

function mayBeTurned({ confidence, hasGuesses, lines }: Recognised): boolean {
  return confidence < CONFIDENT && (hasGuesses || lines.length > 0);
}

async function readUpright(
  document: PdfiumDocument,
  number: number,
  ocr: OcrContext,
): Promise<(Page & Recognised) | null> {
  const image = drawForOcr(document, number, 0);
  if (!image) return null;
  const page = await recognise(image, number, ocr);
  const turns = mayBeTurned(page) ? await detectTurns(image, ocr) : 0;
  const turned = turns > 0 ? drawForOcr(document, number, turns) : null;
  return turned ? recognise(turned, number, ocr) : page;
}

/**
 * Finds the quarter turns that `readByOcr` would give a page on top of its `/Rotate`. It makes the same two tests, but
 * runs the quicker test, orientation detection, first.
 */
export async function findOcrTurns(document: PdfiumDocument, number: number, ocr: OcrContext): Promise<number> {
  await checkLanguage(ocr);
  const image = drawForOcr(document, number, 0);
  if (!image) return 0;
  const turns = await detectTurns(image, ocr);
  return turns > 0 && mayBeTurned(await recognise(image, number, ocr)) ? turns : 0;
}

/**
 * Calls `read` for each page, starting them in order and running several at once. It uses the reader's own core, and
 * asks for idle cores again whenever a page ends. After a failure it aborts the other pages, and throws once they have
 * ended.
 */
async function onIdleCores(
  numbers: readonly number[],
  { borrowCores, deadline }: OcrContext,
  read: (number: number, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const waiting = [...numbers];
  const running = new Set<Promise<unknown>>();
  const failure = new AbortController();
  do {
    const cores = 1 + (await borrowCores(waiting.length + running.size - 1));
    for (const number of waiting.splice(0, Math.max(0, cores - running.size))) {
      const page: Promise<unknown> = read(number, failure.signal)
        .catch((error) => failure.abort(error))
        .finally(() => running.delete(page));
      running.add(page);
    }
    if (running.size > 0) await Promise.race(running);
  } while (waiting.length + running.size > 0 && !failure.signal.aborted && !isPast(deadline));
  await Promise.all(running);
  failure.signal.throwIfAborted();
}

export interface OcrLayout extends Layout {
  /**
   * The pages that OCR has read, in order. A page that OCR was to read but did not is empty. All other pages come from
   * the file's text layer.
   */
  recognised: number[];
  /** The recognised pages from which lines were left out as guesses. */
  illegible: number[];
}

/** Reads one group of pages after another, until `isEnough` returns true or the deadline passes. */
export async function readByOcr(
  document: PdfiumDocument,
  groups: readonly (readonly number[])[],
  ocr: OcrContext,
  isEnough: (layout: OcrLayout) => boolean,
): Promise<OcrLayout> {
  await checkLanguage(ocr);
  const numbers = groups.flat();
  const pages = new Map(numbers.map((number): [number, Page] => [number, { number, width: 1, height: 1, lines: [] }]));
  const { typeset, pageCount, metadata, bookmarks } = document;
  const page = (number: number): Page => pages.get(number) ?? document.page(number);
  const layout: OcrLayout = { typeset, pageCount, metadata, bookmarks, page, recognised: [], illegible: [] };
  for (const group of groups) {
    await onIdleCores(group, ocr, async (number, signal) => {
      // The first page is exempt from the deadline, since no answer is possible without at least one page.
      const deadline = number === numbers[0] ? Number.POSITIVE_INFINITY : ocr.deadline;
      const read = await readUpright(document, number, { ...ocr, deadline, signal });
      if (!read || (isPast(ocr.deadline) && read.lines.length === 0)) return;
      pages.set(number, read);
      layout.recognised.push(number);
      if (read.hasGuesses) layout.illegible.push(number);
    });
    for (const list of [layout.recognised, layout.illegible]) list.sort((a, b) => a - b);
    if (isPast(ocr.deadline) || isEnough(layout)) break;
  }
  return layout;
}
