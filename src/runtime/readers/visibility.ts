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
} from './pdfium-objects.js';

/** For each text object that may not be wholly visible, by its handle, the boxes inside which its glyphs are. */
export type VisibleParts = ReadonlyMap<number, readonly Box[]>;

export interface LoadedPage {
  document: number;
  page: number;
  objects: PageObjects;
}

/** Text render modes. The others draw an outline. */
const [FILL, INVISIBLE, FILL_AND_CLIP, CLIP] = [0, 3, 4, 7];
/** Of 255. The eye cannot tell a lighter colour from the paper, or see through so little opacity. */
const WHITE = 247;
const FAINTEST = 5;
const SHADING = 4;
/** A stroke this wide, in points, is a bar that text can stand on. */
const BAR_WIDTH = 5;
/** Each layer costs a small rendering. Later ones are taken to be visible. */
const MOST_LAYERS = 40;
const PROBE_PIXELS = 160;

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
  if (mode === INVISIBLE || mode === CLIP) return 'none';
  const fill = paintOf(pdfium, api.FPDFPageObj_GetFillColor, handle);
  if (fill === 'ink' || mode === FILL || mode === FILL_AND_CLIP) return fill;
  return paintOf(pdfium, api.FPDFPageObj_GetStrokeColor, handle);
}

/** Whether white text on a shape would show. */
function isBackdrop(pdfium: Pdfium, { handle }: Drawn): boolean {
  const { api, scratch, memory } = pdfium;
  if (api.FPDFPageObj_GetType(handle) === SHADING) return true;
  api.FPDFPath_GetDrawMode(handle, scratch, scratch + 4);
  const [isFilled, isStroked] = [0, 4].map((offset) => memory().getInt32(scratch + offset, true) !== 0);
  if (isFilled && paintOf(pdfium, api.FPDFPageObj_GetFillColor, handle) === 'ink') return true;
  api.FPDFPageObj_GetStrokeWidth(handle, scratch);
  return isStroked && memory().getFloat32(scratch, true) >= BAR_WIDTH;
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
  const activate = (some: readonly Drawn[], isActive: boolean): void => {
    for (const { handle } of some) api.FPDFPageObj_SetIsActive(handle, Number(isActive));
  };
  const showsOnPage = (some: readonly Drawn[]): boolean => {
    const bitmap = api.FPDFBitmap_Create(PROBE_PIXELS, PROBE_PIXELS, 1);
    api.FPDFBitmap_FillRect(bitmap, 0, 0, PROBE_PIXELS, PROBE_PIXELS, 0);
    activate(some, true);
    api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, PROBE_PIXELS, PROBE_PIXELS, 0, 0);
    activate(some, false);
    return hasInk(pdfium, bitmap);
  };
  // A font that PDFium lacks draws nothing anywhere, which says nothing of the layer.
  const canBeDrawn = ({ handle }: Drawn): boolean =>
    hasInk(pdfium, api.FPDFTextObj_GetRenderedBitmap(document, page, handle, 1));
  for (const kind of Object.values(objects)) activate(kind, false);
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
  const hideUnlessOver = (some: readonly Drawn[], backdrops: () => Drawn[]): void => {
    const boxes = some.length > 0 ? backdrops().map((backdrop) => boundsOf(pdfium, backdrop)) : [];
    for (const text of some) {
      const own = boundsOf(pdfium, text);
      const [x, y] = [(own.left + own.right) / 2, (own.bottom + own.top) / 2];
      if (!boxes.some((box) => contains(box, x, y) && areaOf(box) > areaOf(own) / 4)) parts.set(text.handle, []);
    }
  };
  // Unpainted text is an OCR layer where it lies on an image, or is most of the text of a page that has graphics.
  const isOcrLayer = painted.none.length > painted.ink.length && images.length + shapes.length > 0;
  if (!isOcrLayer) hideUnlessOver(painted.none, () => images);
  hideUnlessOver(painted.white, () => images.concat(shapes.filter((shape) => isBackdrop(pdfium, shape))));
  for (const { handle } of inHiddenLayers(pdfium, loaded, painted.ink.concat(painted.white))) parts.set(handle, []);
  return parts;
}
