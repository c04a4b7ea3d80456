// A PDF's bytes to a paper. This runs in a reader process: a PDF can hang it, swell it or kill it.
import type { Paper, Warning } from '../../core/paper/paper.js';
import { textLayout } from '../../core/segment/layout/text-layout.js';
import { type Depth, segment } from '../../core/segment/segment.js';
import { LEARNED_PARTS } from './learned-parts.js';
import { textLayerOf } from './legibility.js';
import { OCR_PAGES, type OcrLimits, readByOcr } from './ocr.js';
import { cutOff, encrypted, noText, noTextByOcr, unreadable } from './pdf-errors.js';
import { readWithPdfParse } from './pdf-parse.js';
import type { Pdfium } from './pdfium.js';
import { openDocument, type PdfiumDocument } from './pdfium-document.js';

/** Readers open many a cut-off file and silently give part of its text, so the file's end is checked first. */
function isCutOff(bytes: Uint8Array): boolean {
  const latin1 = (part: Uint8Array): string => Buffer.from(part).toString('latin1');
  // Some servers pad a file with zeros or spaces.
  const end = bytes.findLastIndex((byte) => byte > 0x20) + 1;
  const tail = latin1(bytes.subarray(Math.max(0, end - 1024), end));
  const marker = tail.lastIndexOf('%%EOF');
  // A file that was revised, or laid out for the web, has an end marker in its middle too.
  const statedLength = /\/Linearized\s[^>]*\/L\s+(\d+)/.exec(latin1(bytes.subarray(0, 1024)))?.[1] ?? 0;
  return marker < 0 || /\d \d+ obj/.test(tail.slice(marker)) || bytes.length + 8 < Number(statedLength);
}

function brokenPagesWarning(pages: readonly number[]): Warning {
  const listed = pages.slice(0, 10).join(', ') + (pages.length > 10 ? ` and ${pages.length - 10} more` : '');
  return { code: 'page_unreadable', message: `These pages are damaged and were left out: ${listed}.` };
}

async function readAsText(bytes: Uint8Array, depth: Depth): Promise<Paper> {
  const pages = await readWithPdfParse(bytes);
  const layout = textLayout(pages.join('\f'));
  // OCR needs PDFium to draw the pages, so it is no cure here.
  if (textLayerOf(layout) !== 'text') throw unreadable();
  const message =
    'The PDF is malformed, so its text was read without its layout. The title and sections are less sure.';
  const warnings = [{ code: 'layout_unavailable', message }];
  return { ...segment(layout, depth, LEARNED_PARTS), pages: pages.length, structure: {}, warnings };
}

async function readScan(document: PdfiumDocument, depth: Depth, limits: OcrLimits): Promise<Paper> {
  const layout = await readByOcr(document, limits);
  if (textLayerOf(layout) !== 'text') throw noTextByOcr();
  const pages =
    document.pageCount > OCR_PAGES ? `its first ${OCR_PAGES} pages of ${document.pageCount} were` : 'it was';
  const warnings = [
    { code: 'ocr_used', message: `The PDF has no usable text, so ${pages} read with OCR. Expect some wrong letters.` },
  ];
  return { ...segment(layout, depth, LEARNED_PARTS), warnings };
}

/** With `ocr`, a file that has no usable text is read by OCR. */
export async function readPdf(pdfium: Pdfium, bytes: Uint8Array, depth: Depth, ocr?: OcrLimits): Promise<Paper> {
  if (isCutOff(bytes)) throw cutOff();
  const document = openDocument(pdfium, bytes);
  if (document === 'encrypted') throw encrypted();
  if (document === 'refused') return readAsText(bytes, depth);
  try {
    const { brokenPages, pageCount } = document;
    const layer = textLayerOf(document);
    if (layer === 'text') {
      const paper = segment(document, depth, LEARNED_PARTS);
      return {
        ...paper,
        structure: paper.structure ?? {},
        warnings: brokenPages.length > 0 ? [brokenPagesWarning(brokenPages)] : [],
      };
    }
    if (pageCount === 0 || brokenPages.length > 0) return await readAsText(bytes, depth);
    if (!ocr) throw noText(layer);
    return await readScan(document, depth, ocr);
  } finally {
    document.close();
  }
}
