// Turns a PDF's bytes into a paper. This runs in a reader process, since a PDF can hang, crash or exhaust memory.

import type { Paper, Warning } from '../../core/paper/paper.js';
import { viewAsBuffer } from '../../core/paper/typed-json.js';
import { openingPageCount } from '../../core/segment/layout/flow.js';
import type { Layout } from '../../core/segment/layout/line.js';
import { textLayout } from '../../core/segment/layout/text-layout.js';
import { type Depth, segment } from '../../core/segment/segment.js';
import { LEARNED_PARTS } from './learned-parts.js';
import { classifyTextLayer, hasWords, isScanned } from './legibility.js';
import { type OcrContext, type OcrLayout, readByOcr } from './ocr.js';
import { cutOff, encrypted, noSuchPages, noText, noTextByOcr, unreadable } from './pdf-errors.js';
import { readWithPdfParse } from './pdf-parse.js';
import { LAYOUT_UNAVAILABLE, leftOutWarnings, ocrUsed, scannedPages } from './pdf-warnings.js';
import type { Pdfium } from './pdfium.js';
import { openDocument, type PageRange, type PdfiumDocument } from './pdfium-document.js';

export interface PdfReading {
  bytes: Uint8Array;
  depth: Depth;
  /** With this, pages that have no usable text are read by OCR. */
  ocr?: OcrContext;
  range?: PageRange;
}

const END_MARKER = '%%EOF';
/** If less than this share of a document's pages are images, they are taken for plates and figures, not scans. */
const SCANNED_SHARE = 0.5;
const USUAL_OPENING_PAGES = 2;

/**
 * Trims anything that a server has appended to the PDF, such as padding or a web page. Throws if the file is truncated,
 * since PDF libraries often open such a file and silently return only part of its text.
 */
export function trimToEndMarker(bytes: Uint8Array): Uint8Array {
  const file = viewAsBuffer(bytes);
  const marker = file.lastIndexOf(END_MARKER);
  // A PDF that was revised or linearised, or that embeds another PDF, also has an end marker in its middle.
  const hasObjectsAfter = /\d \d+ obj|endstream/.test(file.toString('latin1', marker, marker + 4096));
  const statedLength = /\/Linearized\s[^>]*\/L\s+(\d+)/.exec(file.toString('latin1', 0, 1024))?.[1] ?? 0;
  if (marker < 0 || hasObjectsAfter || bytes.length + 8 < Number(statedLength)) throw cutOff();
  return bytes.subarray(0, marker + END_MARKER.length + 2);
}

async function readWithoutLayout(bytes: Uint8Array): Promise<[Layout, Warning[]]> {
  const layout = textLayout((await readWithPdfParse(bytes)).join('\f'));
  // OCR cannot help here, since it needs PDFium to draw the pages.
  if (classifyTextLayer(layout) !== 'text') throw unreadable();
  return [layout, [LAYOUT_UNAVAILABLE]];
}

async function readScannedPages(
  document: PdfiumDocument,
  pages: number[],
  depth: Depth,
  ocr: OcrContext,
): Promise<[Layout, Warning[]]> {
  const hasOpening = (layout: OcrLayout): boolean =>
    depth === 'opening' && openingPageCount(layout) <= (layout.recognised.at(-1) ?? 0);
  // When only the opening is wanted, further pages are read one at a time, and only while they are needed.
  const atOnce = depth === 'opening' ? USUAL_OPENING_PAGES : pages.length;
  const groups = [pages.slice(0, atOnce), ...pages.slice(atOnce).map((page) => [page])];
  const layout = await readByOcr(document, groups, ocr, hasOpening);
  if (classifyTextLayer(layout) !== 'text' || !hasWords(layout)) throw noTextByOcr();
  const late = hasOpening(layout) ? [] : pages.filter((page) => !layout.recognised.includes(page));
  return [layout, [ocrUsed(layout, late)]];
}

function pagesUpTo(length: number): number[] {
  return Array.from({ length }, (_, i) => i + 1);
}

function findTextLayer(document: PdfiumDocument): ReturnType<typeof classifyTextLayer> {
  return classifyTextLayer(document, (page) => isScanned(document.page(page)));
}

/** Lists the scanned pages, up to `lastPage`, of a PDF that has a text layer. */
function findScans(document: PdfiumDocument, lastPage: number): number[] {
  const pictures = pagesUpTo(lastPage).filter((page) => isScanned(document.page(page)));
  return pictures.length < SCANNED_SHARE * lastPage ? [] : pictures;
}

/** Whether a page is among those that OCR reads when the whole paper is wanted. */
export function isReadByOcr(document: PdfiumDocument, page: number): boolean {
  if (findTextLayer(document) !== 'text') return true;
  return isScanned(document.page(page)) && findScans(document, document.pageCount).length > 0;
}

async function readLayout(document: PdfiumDocument, { bytes, depth, ocr }: PdfReading): Promise<[Layout, Warning[]]> {
  const layer = findTextLayer(document);
  if (layer !== 'text') {
    if (document.pageCount === 0 || document.brokenPages.length > 0) return readWithoutLayout(bytes);
    if (!ocr) throw noText(layer);
    return readScannedPages(document, pagesUpTo(document.pageCount), depth, ocr);
  }
  const scans = findScans(document, depth === 'opening' ? openingPageCount(document) : document.pageCount);
  const leftOut = leftOutWarnings(document);
  if (scans.length === 0) return [document, leftOut];
  const [layout, warnings] = ocr
    ? await readScannedPages(document, scans, depth, ocr)
    : [document, [scannedPages(scans)]];
  return [layout, [...leftOut, ...warnings]];
}

/** Opens a PDF and calls `use` with its layout, which is valid only during that call. */
export async function withPdf<Result>(
  pdfium: Pdfium,
  reading: PdfReading,
  use: (layout: Layout, warnings: Warning[]) => Result,
): Promise<Result> {
  const { bytes, range } = reading;
  const file = trimToEndMarker(bytes);
  const document = openDocument(pdfium, file, range);
  if (document === 'encrypted') throw encrypted();
  if (document === 'refused') return use(...(await readWithoutLayout(file)));
  try {
    if (range && document.pageCount === 0) throw noSuchPages();
    return use(...(await readLayout(document, { ...reading, bytes: file })));
  } finally {
    document.close();
  }
}

export function segmentPdf(layout: Layout, depth: Depth, warnings: readonly Warning[]): Paper {
  const paper = segment(layout, depth, LEARNED_PARTS);
  return {
    ...paper,
    pages: layout.pageCount,
    structure: paper.structure ?? {},
    warnings: [...warnings, ...paper.warnings],
  };
}
