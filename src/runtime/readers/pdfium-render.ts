// Draws a page, or a part of one, as pixels.
import type { Box, PageSize } from '../../core/paper/body.js';
import type { Pdfium } from './pdfium.js';
import type { UserUnits } from './pdfium-user-unit.js';

/** A page's size in points and its `/Rotate` in quarter turns, as a viewer shows it. */
export interface ShownPage extends PageSize {
  rotation: number;
}

export interface View {
  /** Quarter turns clockwise, on top of the page's `/Rotate`. */
  turns: number;
  /** Pixels per point. */
  scale: number;
  /** The part to draw, in whole pixels from the top left of the turned page. */
  part: Omit<Box, 'page'>;
  channels: keyof typeof BITMAP_FORMATS;
}

export interface Raster {
  /** Row after row, with no padding. A pixel is one grey byte, or three bytes: red, green and blue. */
  pixels: Uint8Array;
  view: View;
  /** The size of the whole turned page, in points. */
  size: PageSize;
}

/** FPDFBitmap_Gray and FPDFBitmap_BGR, by their numbers of channels. */
const BITMAP_FORMATS = { 1: 1, 3: 2 } as const;
/** FPDF_REVERSE_BYTE_ORDER, which puts red before blue. */
const RED_FIRST = 0x10;
const WHITE = 0xffffffff;

export function turnedSize({ width, height }: PageSize, turns: number): PageSize {
  return turns % 2 === 1 ? { width: height, height: width } : { width, height };
}

function draw({ api, memory }: Pdfium, page: number, size: PageSize, view: View): Uint8Array {
  const { turns, scale, part, channels } = view;
  const bitmap = api.FPDFBitmap_CreateEx(part.width, part.height, BITMAP_FORMATS[channels], 0, 0);
  if (!bitmap) throw new RangeError('PDFium is out of memory');
  api.FPDFBitmap_FillRect(bitmap, 0, 0, part.width, part.height, WHITE);
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * scale)));
  api.FPDF_RenderPageBitmap(bitmap, page, -part.x, -part.y, width, height, turns, channels === 3 ? RED_FIRST : 0);
  const [address, stride] = [api.FPDFBitmap_GetBuffer(bitmap), api.FPDFBitmap_GetStride(bitmap)];
  const rowBytes = part.width * channels;
  const pixels = new Uint8Array(rowBytes * part.height);
  for (let row = 0; row < part.height; row++)
    pixels.set(new Uint8Array(memory().buffer, address + row * stride, rowBytes), row * rowBytes);
  api.FPDFBitmap_Destroy(bitmap);
  return pixels;
}

/**
 * Draws the view that `chooseView` picks for a page. Null for a page that will not load. The page is loaded afresh,
 * since reading its text may leave its objects inactive.
 */
export function renderPage(
  pdfium: Pdfium,
  document: number,
  number: number,
  units: UserUnits,
  chooseView: (page: ShownPage) => View,
): Raster | null {
  const { api } = pdfium;
  const page = api.FPDF_LoadPage(document, number - 1);
  if (!page) return null;
  try {
    const unit = units(page, number - 1);
    const shown = { width: unit * api.FPDF_GetPageWidthF(page), height: unit * api.FPDF_GetPageHeightF(page) };
    const view = chooseView({ ...shown, rotation: api.FPDFPage_GetRotation(page) });
    const size = turnedSize(shown, view.turns);
    return { pixels: draw(pdfium, page, size, view), view, size };
  } finally {
    api.FPDF_ClosePage(page);
  }
}
