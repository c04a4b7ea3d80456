// Renders a page as an image for Tesseract.
import type { PageSize } from '../../core/paper/body.js';
import type { PdfiumDocument } from './pdfium-document.js';
import { turnedSize } from './pdfium-render.js';

/** A rendered page. `width` and `height` are in points. */
export interface OcrImage extends PageSize {
  /** A greyscale PGM file. */
  bytes: Uint8Array;
  /** Pixels per point. */
  scale: number;
}

/** Tesseract reads best at 300 dots an inch. */
const SCALE = 300 / 72;
/** About an A4 page at 300 dpi. Larger pages are drawn at a lower resolution, to bound the time and memory of OCR. */
const MOST_PIXELS = 9e6;

/**
 * Renders a page, rotated by `turns` quarter turns clockwise on top of its `/Rotate`. Null if the page will not load.
 */
export function drawForOcr(document: PdfiumDocument, number: number, turns: number): OcrImage | null {
  const raster = document.render(number, (page) => {
    const { width, height } = turnedSize(page, turns);
    const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / (width * height)));
    const part = { x: 0, y: 0, width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
    return { turns, scale, part, channels: 1 };
  });
  if (!raster) return null;
  const { part, scale } = raster.view;
  const header = Buffer.from(`P5 ${part.width} ${part.height} 255\n`);
  return { ...raster.size, bytes: Buffer.concat([header, raster.pixels]), scale };
}
