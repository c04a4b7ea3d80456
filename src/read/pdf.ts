// A PDF's bytes to a paper. This runs in a reader process: a PDF can hang it, swell it or kill it.
import type { Paper, Warning } from '../paper/paper.js';
import { openingPageCount } from '../segment/front.js';
import { type Layout, letterCount } from '../segment/line.js';
import { type Depth, segment } from '../segment/segment.js';
import { textLayout } from '../segment/text-layout.js';
import { cutOff, encrypted, noText, unreadable } from './pdf-errors.js';
import { readWithPdfParse } from './pdf-parse.js';
import type { Pdfium } from './pdfium.js';
import { openDocument } from './pdfium-document.js';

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

function hasText(layout: Layout): boolean {
  const pages = Array.from({ length: openingPageCount(layout) }, (_, i) => layout.page(i + 1));
  return pages.some(({ lines }) => lines.some(({ text }) => letterCount(text) > 1));
}

function brokenPagesWarning(pages: readonly number[]): Warning {
  const listed = pages.slice(0, 10).join(', ') + (pages.length > 10 ? ` and ${pages.length - 10} more` : '');
  return { code: 'page_unreadable', message: `These pages are damaged and were left out: ${listed}.` };
}

async function readAsText(bytes: Uint8Array, depth: Depth): Promise<Paper> {
  const pages = await readWithPdfParse(bytes);
  const layout = textLayout(pages.join('\f'));
  if (!hasText(layout)) throw pages.length === 0 ? unreadable() : noText();
  const message =
    'The PDF is malformed, so its text was read without its layout. The title and sections are less sure.';
  return { ...segment(layout, depth), pages: pages.length, warnings: [{ code: 'layout_unavailable', message }] };
}

export async function readPdf(pdfium: Pdfium, bytes: Uint8Array, depth: Depth): Promise<Paper> {
  if (isCutOff(bytes)) throw cutOff();
  const document = openDocument(pdfium, bytes);
  if (document === 'encrypted') throw encrypted();
  if (document === 'refused') return readAsText(bytes, depth);
  try {
    const { brokenPages, pageCount } = document;
    if (!hasText(document)) {
      if (pageCount === 0 || brokenPages.length > 0) return await readAsText(bytes, depth);
      throw noText();
    }
    const paper = segment(document, depth);
    return brokenPages.length > 0 ? { ...paper, warnings: [brokenPagesWarning(brokenPages)] } : paper;
  } finally {
    document.close();
  }
}
