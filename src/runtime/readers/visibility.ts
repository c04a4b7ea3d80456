// Finds the text on a page that a person cannot see: white on white, unpainted, clipped or in a layer that is off.
import type { Pdfium } from './pdfium.js';
import {
  boxArea,
  contains,
  findLayer,
  type PageObject,
  type PageObjects,
  type PdfBox,
  readClipBox,
  readClippedBounds,
  readStrokeWidth,
} from './pdfium-objects.js';

/**
 * Maps the handle of a text object to the boxes in which its glyphs are visible. Wholly visible objects may be absent.
 */
export type VisibleParts = ReadonlyMap<number, readonly PdfBox[]>;

export interface LoadedPage {
  document: number;
  page: number;
  objects: PageObjects;
  /** Points per PDF unit of the page. */
  unit: number;
}

/** Text render modes. The others draw an outline. */
const [FILL, INVISIBLE, FILL_AND_CLIP, CLIP] = [0, 3, 4, 7];
/** Out of 255. A colour at least as light as `WHITE`, or an opacity below `FAINTEST`, cannot be told from the paper. */
const WHITE = 247;
const FAINTEST = 5;
const SHADING = 4;
/** A stroke this wide, in points, can be a coloured bar behind text. */
const BAR_WIDTH = 5;
/** In square points. A smaller image is a badge, and unpainted text on it is a typesetter's mark, not an OCR layer. */
const SMALLEST_SCAN = 50 * 50;
/** Checking a layer costs a small rendering. Layers beyond this many are assumed to be visible. */
const MOST_LAYERS = 40;
const PROBE_PIXELS = 160;
/**
 * The side of the bitmap for checking colours. At about one pixel per point, the strokes of small letters still show.
 */
const COLOUR_PIXELS = 800;
const GREY_BITMAP = 1;

/**
 * How an object is painted. PDFium reports a gradient as white, so only rendering shows whether `white` is really
 * white.
 */
type Paint = 'ink' | 'white' | 'none';

function readPaint({ memory, scratch }: Pdfium, getColour: Pdfium['api']['malloc'], handle: number): Paint {
  if (!getColour(handle, scratch, scratch + 4, scratch + 8, scratch + 12)) return 'ink';
  const view = memory();
  if (view.getUint32(scratch + 12, true) < FAINTEST) return 'none';
  const darkest = Math.min(
    view.getUint32(scratch, true),
    view.getUint32(scratch + 4, true),
    view.getUint32(scratch + 8, true),
  );
  return darkest >= WHITE ? 'white' : 'ink';
}

function textPaint(pdfium: Pdfium, handle: number): Paint {
  const { api } = pdfium;
  const mode = api.FPDFTextObj_GetTextRenderMode(handle);
  if (mode === INVISIBLE) return 'none';
  // Like white text, text that clips shows only where a shape or an image is painted.
  if (mode === CLIP) return 'white';
  const fill = readPaint(pdfium, api.FPDFPageObj_GetFillColor, handle);
  if (fill === 'ink' || mode === FILL || mode === FILL_AND_CLIP) return fill;
  return readPaint(pdfium, api.FPDFPageObj_GetStrokeColor, handle);
}

/**
 * The background that a shape gives to text on top of it. A wide stroke counts as `white`, so that it is checked by
 * rendering, since its bounding box does not say where its ink is.
 */
export function shapePaint(pdfium: Pdfium, shape: PageObject, unit: number): Paint {
  const { api, scratch, memory } = pdfium;
  if (api.FPDFPageObj_GetType(shape.handle) === SHADING) return 'ink';
  api.FPDFPath_GetDrawMode(shape.handle, scratch, scratch + 4);
  const [isFilled, isStroked] = [0, 4].map((offset) => memory().getInt32(scratch + offset, true) !== 0);
  const fill = isFilled ? readPaint(pdfium, api.FPDFPageObj_GetFillColor, shape.handle) : 'none';
  return fill === 'none' && isStroked && unit * readStrokeWidth(pdfium, shape) >= BAR_WIDTH ? 'white' : fill;
}

function liesOn(text: PdfBox, backdrop: PdfBox): boolean {
  const [x, y] = [(text.left + text.right) / 2, (text.bottom + text.top) / 2];
  return contains(backdrop, x, y) && boxArea(backdrop) > boxArea(text) / 4;
}

/** Keeps the text objects that do not lie on any of the backdrops. */
function keepOffBackdrops(
  pdfium: Pdfium,
  texts: readonly PageObject[],
  backdrops: readonly PageObject[],
): PageObject[] {
  const boxes = texts.length > 0 ? backdrops.map((backdrop) => readClippedBounds(pdfium, backdrop)) : [];
  return texts.filter((text) => {
    const bounds = readClippedBounds(pdfium, text);
    return !boxes.some((box) => liesOn(bounds, box));
  });
}

/** PDFium draws only the objects that are active. */
function activate({ api }: Pdfium, objects: readonly PageObject[], isActive: boolean): void {
  for (const { handle } of objects) api.FPDFPageObj_SetIsActive(handle, Number(isActive));
}

/**
 * Renders only the given texts and shapes, and keeps the texts whose area is still white. This leaves the page's
 * objects inactive.
 */
function keepRenderedWhite(
  pdfium: Pdfium,
  { page, objects }: LoadedPage,
  texts: PageObject[],
  shapes: PageObject[],
): PageObject[] {
  const { api, memory, scratch } = pdfium;
  const size = COLOUR_PIXELS;
  const bitmap = api.FPDFBitmap_CreateEx(size, size, GREY_BITMAP, 0, 0);
  if (!bitmap) return texts;
  api.FPDFBitmap_FillRect(bitmap, 0, 0, size, size, 0xffffffff);
  for (const kind of Object.values(objects)) activate(pdfium, kind, false);
  activate(pdfium, texts.concat(shapes), true);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, size, size, 0, 0);
  activate(pdfium, texts.concat(shapes), false);
  const pixelAt = (x: number, y: number): number[] => {
    api.FPDF_PageToDevice(page, 0, 0, size, size, 0, x, y, scratch, scratch + 4);
    return [0, 4].map((offset) => Math.min(size, Math.max(0, memory().getInt32(scratch + offset, true))));
  };
  const white = texts.filter((text) => {
    const box = readClippedBounds(pdfium, text);
    const [[x1, y1], [x2, y2]] = [pixelAt(box.left, box.top), pixelAt(box.right, box.bottom)];
    const pixels = new Uint8Array(memory().buffer, api.FPDFBitmap_GetBuffer(bitmap), size * size);
    for (let row = Math.min(y1, y2) * size; row < Math.max(y1, y2) * size; row += size)
      if (pixels.subarray(row + Math.min(x1, x2), row + Math.max(x1, x2)).some((grey) => grey < WHITE)) return false;
    return true;
  });
  api.FPDFBitmap_Destroy(bitmap);
  return white;
}

/** Given the texts that PDFium reports as white, finds those on a white background. */
function findWhiteOnWhite(pdfium: Pdfium, loaded: LoadedPage, texts: readonly PageObject[]): PageObject[] {
  if (texts.length === 0) return [];
  const shapes: Record<Paint, PageObject[]> = { ink: [], white: [], none: [] };
  for (const shape of loaded.objects.shapes) shapes[shapePaint(pdfium, shape, loaded.unit)].push(shape);
  const doubtful = keepOffBackdrops(pdfium, texts, loaded.objects.images.concat(shapes.ink));
  if (doubtful.length === 0) return [];
  const textBoxes = doubtful.map((text) => readClippedBounds(pdfium, text));
  const beneath = shapes.white.filter((shape) => {
    const box = readClippedBounds(pdfium, shape);
    return textBoxes.some((textBox) => liesOn(textBox, box));
  });
  return keepRenderedWhite(pdfium, loaded, doubtful, beneath);
}

/** Whether a bitmap with an alpha channel has any painted pixel. Destroys the bitmap. */
function hasInk({ api, memory }: Pdfium, bitmap: number): boolean {
  if (!bitmap) return false;
  const [address, length] = [
    api.FPDFBitmap_GetBuffer(bitmap),
    api.FPDFBitmap_GetStride(bitmap) * api.FPDFBitmap_GetHeight(bitmap),
  ];
  const isInked = new Uint32Array(memory().buffer, address, length / 4).some((pixel) => pixel >>> 24 > 0);
  api.FPDFBitmap_Destroy(bitmap);
  return isInked;
}

/**
 * Finds the texts in layers that are switched off. PDFium does not say which layers are off, but omits them when it
 * renders, so each layer's texts are rendered alone to see whether they show. This leaves the page's objects inactive.
 */
function findInHiddenLayers(
  pdfium: Pdfium,
  { document, page, objects }: LoadedPage,
  texts: readonly PageObject[],
): PageObject[] {
  const { api } = pdfium;
  const layers = new Map<number, PageObject[]>();
  for (const text of texts) {
    const layer = findLayer(pdfium, text);
    if (layer && !layers.get(layer)?.push(text)) layers.set(layer, [text]);
  }
  if (layers.size === 0) return [];
  const showsOnPage = (probed: readonly PageObject[]): boolean => {
    const bitmap = api.FPDFBitmap_Create(PROBE_PIXELS, PROBE_PIXELS, 1);
    api.FPDFBitmap_FillRect(bitmap, 0, 0, PROBE_PIXELS, PROBE_PIXELS, 0);
    activate(pdfium, probed, true);
    api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, PROBE_PIXELS, PROBE_PIXELS, 0, 0);
    activate(pdfium, probed, false);
    return hasInk(pdfium, bitmap);
  };
  // Text in a font that PDFium lacks never renders, so its absence does not show that the layer is off.
  const canBeDrawn = ({ handle }: PageObject): boolean =>
    hasInk(pdfium, api.FPDFTextObj_GetRenderedBitmap(document, page, handle, 1));
  for (const kind of Object.values(objects)) activate(pdfium, kind, false);
  return [...layers.values()]
    .slice(0, MOST_LAYERS)
    .filter(
      (layer) => !showsOnPage([layer[layer.length >> 1]]) && !showsOnPage(layer) && layer.slice(0, 5).some(canBeDrawn),
    )
    .flat();
}

/** Must be called after the page's text has been loaded, since it may leave the page's objects inactive. */
export function findVisibleParts(pdfium: Pdfium, loaded: LoadedPage): VisibleParts {
  const { texts, images, shapes } = loaded.objects;
  const parts = new Map<number, readonly PdfBox[]>();
  const painted: Record<Paint, PageObject[]> = { ink: [], white: [], none: [] };
  for (const text of texts) {
    painted[textPaint(pdfium, text.handle)].push(text);
    const clip = readClipBox(pdfium, text);
    if (clip) parts.set(text.handle, [clip]);
  }
  // Unpainted text counts as an OCR layer if it lies on an image, or if it is most of the text on a page with graphics.
  const isOcrLayer = painted.none.length > painted.ink.length && images.length + shapes.length > 0;
  const isScan = (image: PageObject): boolean =>
    boxArea(readClippedBounds(pdfium, image)) * loaded.unit ** 2 >= SMALLEST_SCAN;
  const hidden = [
    isOcrLayer || painted.none.length === 0 ? [] : keepOffBackdrops(pdfium, painted.none, images.filter(isScan)),
    findWhiteOnWhite(pdfium, loaded, painted.white),
    findInHiddenLayers(pdfium, loaded, painted.ink.concat(painted.white)),
  ];
  for (const { handle } of hidden.flat()) parts.set(handle, []);
  return parts;
}
