import type { Pdfium } from './pdfium.js';

export interface PageImage {
  /** A greyscale PGM file. */
  bytes: Uint8Array;
  /** Pixels to a point. */
  scale: number;
  /** In points. */
  width: number;
  height: number;
}

/** Tesseract reads best at 300 dots an inch. */
const SCALE = 300 / 72;
/** An A4 page at that scale. Larger pages are drawn smaller, which bounds the time and memory of OCR. */
const MOST_PIXELS = 9e6;
const GREY_BITMAP = 1;
const WHITE = 0xffffffff;

/** A page as an image, after some quarter turns clockwise. Null for a page that will not load. */
export function renderPage(pdfium: Pdfium, document: number, number: number, turns: number): PageImage | null {
  const { api } = pdfium;
  const page = api.FPDF_LoadPage(document, number - 1);
  if (!page) return null;
  const sides = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const [width, height] = turns % 2 === 1 ? sides.reverse() : sides;
  const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / (width * height)));
  // Rows of a multiple of four pixels have no padding.
  const [columns, rows] = [4 * Math.ceil((width * scale) / 4), Math.ceil(height * scale)];
  const bitmap = api.FPDFBitmap_CreateEx(columns, rows, GREY_BITMAP, 0, 0);
  try {
    if (!bitmap) return null;
    api.FPDFBitmap_FillRect(bitmap, 0, 0, columns, rows, WHITE);
    api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, columns, rows, turns, 0);
    const address = api.FPDFBitmap_GetBuffer(bitmap);
    const pixels = new Uint8Array(pdfium.memory().buffer, address, columns * rows);
    return { bytes: Buffer.concat([Buffer.from(`P5 ${columns} ${rows} 255\n`), pixels]), scale, width, height };
  } finally {
    api.FPDFBitmap_Destroy(bitmap);
    api.FPDF_ClosePage(page);
  }
}
