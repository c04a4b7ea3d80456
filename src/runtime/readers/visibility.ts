// Which of a page's text a person cannot see: white on white, unpainted, clipped away or in a layer that is off.
import type { Pdfium } from './pdfium.js';
import {
  areaOf,
  type Box,
  boundsOf,
  clipOf,
  contains,
  type Drawn,
  layerOf,
  type PageObjects,
  strokeWidthOf,
} from './pdfium-objects.js';

/** For each text object that may not be wholly visible, by its handle, the boxes inside which its glyphs are. */
export type VisibleParts = ReadonlyMap<number, readonly Box[]>;

export interface LoadedPage {
  document: number;
  page: number;
  objects: PageObjects;
  /** Points to a unit of the page. */
  unit: number;
}

/** Text render modes. The others draw an outline. */
const [FILL, INVISIBLE, FILL_AND_CLIP, CLIP] = [0, 3, 4, 7];
/** Of 255. The eye cannot tell a lighter colour from the paper, or see through so little opacity. */
const WHITE = 247;
const FAINTEST = 5;
const SHADING = 4;
/** A stroke this wide, in points, is a bar that text can stand on. */
const BAR_WIDTH = 5;
/** In square points. A smaller image is a badge, whose unpainted text is a typesetter's mark and no OCR. */
const SMALLEST_SCAN = 50 * 50;
/** Each layer costs a small rendering. Later ones are taken to be visible. */
const MOST_LAYERS = 40;
const PROBE_PIXELS = 160;
/** About one to a point, at which the strokes of small letters still show. */
const COLOUR_PIXELS = 800;
const GREY_BITMAP = 1;

/** PDFium calls a gradient white, so only drawing tells whether a white object is. */
type Paint = 'ink' | 'white' | 'none';

function paintOf({ memory, scratch }: Pdfium, getColour: Pdfium['api']['malloc'], handle: number): Paint {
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
  const fill = paintOf(pdfium, api.FPDFPageObj_GetFillColor, handle);
  if (fill === 'ink' || mode === FILL || mode === FILL_AND_CLIP) return fill;
  return paintOf(pdfium, api.FPDFPageObj_GetStrokeColor, handle);
}

/** What a shape lays under text. A wide stroke counts as white, since its box does not say where its ink is. */
export function shapePaint(pdfium: Pdfium, shape: Drawn, unit: number): Paint {
  const { api, scratch, memory } = pdfium;
  if (api.FPDFPageObj_GetType(shape.handle) === SHADING) return 'ink';
  api.FPDFPath_GetDrawMode(shape.handle, scratch, scratch + 4);
  const [isFilled, isStroked] = [0, 4].map((offset) => memory().getInt32(scratch + offset, true) !== 0);
  const fill = isFilled ? paintOf(pdfium, api.FPDFPageObj_GetFillColor, shape.handle) : 'none';
  return fill === 'none' && isStroked && unit * strokeWidthOf(pdfium, shape) >= BAR_WIDTH ? 'white' : fill;
}

function liesOn(text: Box, backdrop: Box): boolean {
  const [x, y] = [(text.left + text.right) / 2, (text.bottom + text.top) / 2];
  return contains(backdrop, x, y) && areaOf(backdrop) > areaOf(text) / 4;
}

/** The texts that lie on none of some backdrops. */
function apartFrom(pdfium: Pdfium, texts: readonly Drawn[], backdrops: readonly Drawn[]): Drawn[] {
  const boxes = texts.length > 0 ? backdrops.map((backdrop) => boundsOf(pdfium, backdrop)) : [];
  return texts.filter((text) => {
    const bounds = boundsOf(pdfium, text);
    return !boxes.some((box) => liesOn(bounds, box));
  });
}

/** PDFium draws only the objects that are active. */
function activate({ api }: Pdfium, some: readonly Drawn[], isActive: boolean): void {
  for (const { handle } of some) api.FPDFPageObj_SetIsActive(handle, Number(isActive));
}

/** The texts whose place stays white when they are drawn with some shapes alone. This leaves the page's objects inactive. */
function stayingWhite(pdfium: Pdfium, { page, objects }: LoadedPage, texts: Drawn[], shapes: Drawn[]): Drawn[] {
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
    const box = boundsOf(pdfium, text);
    const [[x1, y1], [x2, y2]] = [pixelAt(box.left, box.top), pixelAt(box.right, box.bottom)];
    const pixels = new Uint8Array(memory().buffer, api.FPDFBitmap_GetBuffer(bitmap), size * size);
    for (let row = Math.min(y1, y2) * size; row < Math.max(y1, y2) * size; row += size)
      if (pixels.subarray(row + Math.min(x1, x2), row + Math.max(x1, x2)).some((grey) => grey < WHITE)) return false;
    return true;
  });
  api.FPDFBitmap_Destroy(bitmap);
  return white;
}

/** Of the texts that PDFium calls white, those that are white on white. */
function whiteOnWhite(pdfium: Pdfium, loaded: LoadedPage, texts: readonly Drawn[]): Drawn[] {
  if (texts.length === 0) return [];
  const shapes: Record<Paint, Drawn[]> = { ink: [], white: [], none: [] };
  for (const shape of loaded.objects.shapes) shapes[shapePaint(pdfium, shape, loaded.unit)].push(shape);
  const doubtful = apartFrom(pdfium, texts, loaded.objects.images.concat(shapes.ink));
  if (doubtful.length === 0) return [];
  const places = doubtful.map((text) => boundsOf(pdfium, text));
  const beneath = shapes.white.filter((shape) => {
    const box = boundsOf(pdfium, shape);
    return places.some((place) => liesOn(place, box));
  });
  return stayingWhite(pdfium, loaded, doubtful, beneath);
}

/** Takes a bitmap with an alpha channel, and destroys it. */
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
 * The texts of layers that are off. PDFium does not say which those are, but leaves them out when it draws, so a few
 * texts of each layer are drawn alone. This leaves the page's objects inactive.
 */
function inHiddenLayers(pdfium: Pdfium, { document, page, objects }: LoadedPage, texts: readonly Drawn[]): Drawn[] {
  const { api } = pdfium;
  const layers = new Map<number, Drawn[]>();
  for (const text of texts) {
    const layer = layerOf(pdfium, text);
    if (layer && !layers.get(layer)?.push(text)) layers.set(layer, [text]);
  }
  if (layers.size === 0) return [];
  const showsOnPage = (some: readonly Drawn[]): boolean => {
    const bitmap = api.FPDFBitmap_Create(PROBE_PIXELS, PROBE_PIXELS, 1);
    api.FPDFBitmap_FillRect(bitmap, 0, 0, PROBE_PIXELS, PROBE_PIXELS, 0);
    activate(pdfium, some, true);
    api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, PROBE_PIXELS, PROBE_PIXELS, 0, 0);
    activate(pdfium, some, false);
    return hasInk(pdfium, bitmap);
  };
  // A font that PDFium lacks draws nothing anywhere, which says nothing of the layer.
  const canBeDrawn = ({ handle }: Drawn): boolean =>
    hasInk(pdfium, api.FPDFTextObj_GetRenderedBitmap(document, page, handle, 1));
  for (const kind of Object.values(objects)) activate(pdfium, kind, false);
  return [...layers.values()]
    .slice(0, MOST_LAYERS)
    .filter(
      (layer) => !showsOnPage([layer[layer.length >> 1]]) && !showsOnPage(layer) && layer.slice(0, 5).some(canBeDrawn),
    )
    .flat();
}

/** Call it after the page's text has been loaded. */
export function findVisibleParts(pdfium: Pdfium, loaded: LoadedPage): VisibleParts {
  const { texts, images, shapes } = loaded.objects;
  const parts = new Map<number, readonly Box[]>();
  const painted: Record<Paint, Drawn[]> = { ink: [], white: [], none: [] };
  for (const text of texts) {
    painted[textPaint(pdfium, text.handle)].push(text);
    const clip = clipOf(pdfium, text);
    if (clip) parts.set(text.handle, [clip]);
  }
  // Unpainted text is an OCR layer where it lies on an image, or is most of the text of a page that has graphics.
  const isOcrLayer = painted.none.length > painted.ink.length && images.length + shapes.length > 0;
  const isScan = (image: Drawn): boolean => areaOf(boundsOf(pdfium, image)) * loaded.unit ** 2 >= SMALLEST_SCAN;
  const hidden = [
    isOcrLayer || painted.none.length === 0 ? [] : apartFrom(pdfium, painted.none, images.filter(isScan)),
    whiteOnWhite(pdfium, loaded, painted.white),
    inHiddenLayers(pdfium, loaded, painted.ink.concat(painted.white)),
  ];
  for (const { handle } of hidden.flat()) parts.set(handle, []);
  return parts;
}
