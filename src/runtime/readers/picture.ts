// Renders a page of a PDF, or a box on it, as a PNG. The page is rotated upright, to match the boxes of a paper's
// blocks.
import type { PageSize } from '../../core/paper/body.js';
import { DEFAULT_DPI, type PictureOptions } from '../../core/paper/picture.js';
import { findOcrTurns, type OcrContext } from './ocr.js';
import { isReadByOcr, trimToEndMarker } from './pdf.js';
import { boxOffPage, encrypted, noSuchPage, tooManyPixels, unreadable } from './pdf-errors.js';
import type { Pdfium } from './pdfium.js';
import { openDocument, type PdfiumDocument } from './pdfium-document.js';
import { turnedSize, type View } from './pdfium-render.js';
import { encodePng } from './png.js';

export interface PictureTask {
  bytes: Uint8Array;
  picture: PictureOptions;
}

const POINTS_PER_INCH = 72;
/** An A4 page at 400 dots an inch. */
const MOST_PIXELS = 16e6;
/** PDFium takes the size of the whole page in pixels as a 32-bit integer, even to draw a small box. */
const LONGEST_PAGE_PIXELS = 2 ** 30;

/** Converts the requested box, by default the whole page, to pixels. Any part outside the page is cut off. */
function partInPixels(size: PageSize, { box = { x: 0, y: 0, ...size } }: PictureOptions, scale: number): View['part'] {
  const [left, right] = [Math.max(0, box.x), Math.min(size.width, box.x + box.width)];
  const [top, bottom] = [Math.max(0, box.y), Math.min(size.height, box.y + box.height)];
  if (left >= right || top >= bottom) throw boxOffPage(size);
  const [width, height] = [right - left, bottom - top].map((side) => Math.max(1, Math.round(side * scale)));
  const excess = Math.max(
    Math.sqrt((width * height) / MOST_PIXELS),
    (Math.max(size.width, size.height) * scale) / LONGEST_PAGE_PIXELS,
  );
  if (excess > 1) throw tooManyPixels({ width, height }, MOST_PIXELS, (scale * POINTS_PER_INCH) / excess);
  return { x: Math.round(left * scale), y: Math.round(top * scale), width, height };
}

async function drawPicture(document: PdfiumDocument, picture: PictureOptions, ocr?: OcrContext): Promise<Buffer> {
  const { page = 1, dpi = DEFAULT_DPI } = picture;
  if (page > document.pageCount) throw noSuchPage(page, document.pageCount);
  const isScan = isReadByOcr(document, page);
  const scanTurns = isScan && ocr ? await findOcrTurns(document, page, ocr) : 0;
  const textTurns = document.page(page).turns;
  const raster = document.render(page, (shown) => {
    // OCR's turns are relative to the page's /Rotate, whereas the text layer's turns ignore /Rotate.
    const turns = isScan ? scanTurns : (textTurns - shown.rotation + 4) % 4;
    const scale = dpi / POINTS_PER_INCH;
    return { turns, scale, part: partInPixels(turnedSize(shown, turns), picture, scale), channels: 3 };
  });
  if (!raster) throw unreadable();
  return encodePng(raster.view.part, raster.pixels);
}

/** Renders a PNG. With `ocr`, a scan that is sideways or upside down is rotated as OCR would rotate it. */
export async function renderPicture(
  pdfium: Pdfium,
  { bytes, picture }: PictureTask,
  ocr?: OcrContext,
): Promise<Buffer> {
  const document = openDocument(pdfium, trimToEndMarker(bytes));
  if (document === 'encrypted') throw encrypted();
  if (document === 'refused') throw unreadable();
  try {
    return await drawPicture(document, picture, ocr);
  } finally {
    document.close();
  }
}
