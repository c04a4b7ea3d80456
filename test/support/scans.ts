// Scans, made by drawing the pages of a PDF.
import { deflateSync } from 'node:zlib';
import { drawForOcr } from '../../src/runtime/readers/ocr-image.js';
import { loadPdfium } from '../../src/runtime/readers/pdfium.js';
import { openDocument } from '../../src/runtime/readers/pdfium-document.js';
import { imagesPdf } from './pdfs.js';

/** Renders a page of an open document to an image for `imagesPdf`, rotated by `turns` quarter turns. */
export function scanPage(document, page, turns = 0) {
  const { bytes, width, height } = drawForOcr(document, page, turns);
  const [header, columns, rows] = /^P5 (\d+) (\d+) 255\n/.exec(Buffer.from(bytes.subarray(0, 30)).toString('latin1'));
  return { width, height, columns, rows, packed: deflateSync(bytes.subarray(header.length), { level: 1 }) };
}

/** A scan of a PDF's first page. */
export async function scanFile(pdf, turns = 0) {
  return imagesPdf([scanPage(openDocument(await loadPdfium(), pdf), 1, turns)]);
}
