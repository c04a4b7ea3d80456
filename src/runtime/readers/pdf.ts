// A PDF's bytes to a paper. This runs in a reader process: a PDF can hang it, swell it or kill it.
import type { Paper, Warning } from '../../core/paper/paper.js';
import { openingPageCount } from '../../core/segment/layout/flow.js';
import type { Layout } from '../../core/segment/layout/line.js';
import { textLayout } from '../../core/segment/layout/text-layout.js';
import { type Depth, segment } from '../../core/segment/segment.js';
import { LEARNED_PARTS } from './learned-parts.js';
import { hasWords, isScanned, textLayerOf } from './legibility.js';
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
/** Fewer pictures than this share of a document's pages are its plates and figures. */
const SCANNED_SHARE = 0.5;
const USUAL_OPENING_PAGES = 2;

/**
 * The file without what a server has appended to it, such as padding or a web page. Readers open many a cut-off file
 * and silently give part of its text, so that is refused here.
 */
export function upToItsEnd(bytes: Uint8Array): Uint8Array {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const marker = file.lastIndexOf(END_MARKER);
  // A file that was revised, laid out for the web or has another inside it has an end marker in its middle too.
  const goesOn = /\d \d+ obj|endstream/.test(file.toString('latin1', marker, marker + 4096));
  const statedLength = /\/Linearized\s[^>]*\/L\s+(\d+)/.exec(file.toString('latin1', 0, 1024))?.[1] ?? 0;
  if (marker < 0 || goesOn || bytes.length + 8 < Number(statedLength)) throw cutOff();
  return bytes.subarray(0, marker + END_MARKER.length + 2);
}

async function withoutLayout(bytes: Uint8Array): Promise<[Layout, Warning[]]> {
  const layout = textLayout((await readWithPdfParse(bytes)).join('\f'));
  // OCR needs PDFium to draw the pages, so it is no cure here.
  if (textLayerOf(layout) !== 'text') throw unreadable();
  return [layout, [LAYOUT_UNAVAILABLE]];
}

async function byOcr(
  document: PdfiumDocument,
  pages: number[],
  depth: Depth,
  ocr: OcrContext,
): Promise<[Layout, Warning[]]> {
  const hasOpening = (layout: OcrLayout): boolean =>
    depth === 'opening' && openingPageCount(layout) <= (layout.recognised.at(-1) ?? 0);
  // For a verdict, each page after the usual opening waits until it is known to be needed.
  const atOnce = depth === 'opening' ? USUAL_OPENING_PAGES : pages.length;
  const groups = [pages.slice(0, atOnce), ...pages.slice(atOnce).map((page) => [page])];
  const layout = await readByOcr(document, groups, ocr, hasOpening);
  if (textLayerOf(layout) !== 'text' || !hasWords(layout)) throw noTextByOcr();
  const late = hasOpening(layout) ? [] : pages.filter((page) => !layout.recognised.includes(page));
  return [layout, [ocrUsed(layout, late)]];
}

function pagesUpTo(length: number): number[] {
  return Array.from({ length }, (_, i) => i + 1);
}

function findTextLayer(document: PdfiumDocument): ReturnType<typeof textLayerOf> {
  return textLayerOf(document, (page) => isScanned(document.page(page)));
}

/** The scans among the first pages of a PDF that has text. */
function findScans(document: PdfiumDocument, lastPage: number): number[] {
  const pictures = pagesUpTo(lastPage).filter((page) => isScanned(document.page(page)));
  return pictures.length < SCANNED_SHARE * lastPage ? [] : pictures;
}

/** Whether a page is among those that OCR reads when the whole paper is wanted. */
export function isReadByOcr(document: PdfiumDocument, page: number): boolean {
  if (findTextLayer(document) !== 'text') return true;
  return isScanned(document.page(page)) && findScans(document, document.pageCount).length > 0;
}

async function layoutOf(document: PdfiumDocument, { bytes, depth, ocr }: PdfReading): Promise<[Layout, Warning[]]> {
  const layer = findTextLayer(document);
  if (layer !== 'text') {
    if (document.pageCount === 0 || document.brokenPages.length > 0) return withoutLayout(bytes);
    if (!ocr) throw noText(layer);
    return byOcr(document, pagesUpTo(document.pageCount), depth, ocr);
  }
  const scans = findScans(document, depth === 'opening' ? openingPageCount(document) : document.pageCount);
  const leftOut = leftOutWarnings(document);
  if (scans.length === 0) return [document, leftOut];
  const [layout, warnings] = ocr ? await byOcr(document, scans, depth, ocr) : [document, [scannedPages(scans)]];
  return [layout, [...leftOut, ...warnings]];
}

/** Lends a PDF's layout to a function. */
export async function withPdf<Result>(
  pdfium: Pdfium,
  reading: PdfReading,
  use: (layout: Layout, warnings: Warning[]) => Result,
): Promise<Result> {
  const { bytes, range } = reading;
  const file = upToItsEnd(bytes);
  const document = openDocument(pdfium, file, range);
  if (document === 'encrypted') throw encrypted();
  if (document === 'refused') return use(...(await withoutLayout(file)));
  try {
    if (range && document.pageCount === 0) throw noSuchPages();
    return use(...(await layoutOf(document, { ...reading, bytes: file })));
  } finally {
    document.close();
  }
}

export function paperOfPdf(layout: Layout, depth: Depth, warnings: readonly Warning[]): Paper {
  const paper = segment(layout, depth, LEARNED_PARTS);
  return {
    ...paper,
    pages: layout.pageCount,
    structure: paper.structure ?? {},
    warnings: [...warnings, ...paper.warnings],
  };
}
