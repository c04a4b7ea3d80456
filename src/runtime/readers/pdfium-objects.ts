// Lists the text, image and shape objects of a page, with its form XObjects flattened.
import { type Pdfium, readString } from './pdfium.js';

/** A box in the page's PDF coordinates, in which y grows upwards. */
export interface PdfBox {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** A PDF matrix: a, b, c, d, e, f. */
type PdfMatrix = readonly number[];

/** What an object inherits from the form XObjects that contain it. */
export interface FormContext {
  matrix: PdfMatrix;
  /** The clipping box. Nothing is painted outside it. */
  clip: PdfBox | undefined;
  /** The handle of the innermost form or marked content, or 0. Either may belong to a layer that is switched off. */
  layer: number;
}

/** A page object: PDFium's handle for it, and what it inherits from its forms. */
export interface PageObject {
  handle: number;
  frame: FormContext;
}

export interface PageObjects {
  texts: PageObject[];
  images: PageObject[];
  /** Paths and shadings. */
  shapes: PageObject[];
}

const [TEXT, IMAGE, FORM] = [1, 3, 5];
const DEEPEST_FORM = 16;
/** A longer clipping path is a figure's outline, and is not worth reading for each piece of text. */
const MOST_CLIP_SEGMENTS = 16;

function readFloats({ memory, scratch }: Pdfium, count: number): number[] {
  const view = memory();
  const values: number[] = [];
  for (let i = 0; i < count; i++) values.push(view.getFloat32(scratch + 4 * i, true));
  return values;
}

/** The bounding box of some [x, y] points after a matrix has transformed them. */
export function boxAround(points: readonly number[][], [a, b, c, d, e, f]: PdfMatrix): PdfBox {
  const [xs, ys] = [points.map(([x, y]) => a * x + c * y + e), points.map(([x, y]) => b * x + d * y + f)];
  return { left: Math.min(...xs), bottom: Math.min(...ys), right: Math.max(...xs), top: Math.max(...ys) };
}

export function intersection(a: PdfBox, b: PdfBox | undefined): PdfBox {
  if (!b) return a;
  return {
    left: Math.max(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.min(a.right, b.right),
    top: Math.min(a.top, b.top),
  };
}

export function boxArea({ left, bottom, right, top }: PdfBox): number {
  return Math.max(0, right - left) * Math.max(0, top - bottom);
}

export function contains({ left, bottom, right, top }: PdfBox, x: number, y: number): boolean {
  return x >= left && x <= right && y >= bottom && y <= top;
}

/** The intersection of the bounding boxes of an object's clipping paths and those of its forms. */
export function readClipBox(pdfium: Pdfium, { handle, frame }: PageObject): PdfBox | undefined {
  const { api, scratch } = pdfium;
  const clipPath = api.FPDFPageObj_GetClipPath(handle);
  let { clip } = frame;
  for (let path = 0, paths = api.FPDFClipPath_CountPaths(clipPath); path < paths; path++) {
    const length = api.FPDFClipPath_CountPathSegments(clipPath, path);
    if (length < 1 || length > MOST_CLIP_SEGMENTS) continue;
    const points = Array.from({ length }, (_, segment) => {
      api.FPDFPathSegment_GetPoint(api.FPDFClipPath_GetPathSegment(clipPath, path, segment), scratch, scratch + 4);
      return readFloats(pdfium, 2);
    });
    clip = intersection(boxAround(points, frame.matrix), clip);
  }
  return clip;
}

export function readUnclippedBounds(pdfium: Pdfium, { handle, frame }: PageObject): PdfBox {
  const { api, scratch } = pdfium;
  api.FPDFPageObj_GetBounds(handle, scratch, scratch + 4, scratch + 8, scratch + 12);
  const [left, bottom, right, top] = readFloats(pdfium, 4);
  const [a, b, c, d, e, f] = frame.matrix;
  // A plot may have a hundred thousand shapes, so the corners are transformed without allocating an array.
  return {
    left: Math.min(a * left, a * right) + Math.min(c * bottom, c * top) + e,
    bottom: Math.min(b * left, b * right) + Math.min(d * bottom, d * top) + f,
    right: Math.max(a * left, a * right) + Math.max(c * bottom, c * top) + e,
    top: Math.max(b * left, b * right) + Math.max(d * bottom, d * top) + f,
  };
}

/** An object's bounding box after clipping. */
export function readClippedBounds(pdfium: Pdfium, drawn: PageObject): PdfBox {
  return intersection(readUnclippedBounds(pdfium, drawn), readClipBox(pdfium, drawn));
}

/** Finds an object's layer: the handle of its innermost optional-content mark, or else the layer that it inherits. */
export function findLayer(pdfium: Pdfium, { handle, frame }: PageObject): number {
  const { api, scratch } = pdfium;
  for (let index = api.FPDFPageObj_CountMarks(handle) - 1; index >= 0; index--) {
    const mark = api.FPDFPageObj_GetMark(handle, index);
    const name = readString(pdfium, 'utf16le', (buffer, bytes) => {
      api.FPDFPageObjMark_GetName(mark, buffer, bytes - 4, scratch + bytes - 4);
      return pdfium.memory().getUint32(scratch + bytes - 4, true);
    });
    if (name === 'OC') return mark;
  }
  return frame.layer;
}

/** An object's matrix multiplied by the matrices of its forms, which maps the object to page coordinates. */
export function readPageMatrix(pdfium: Pdfium, { handle, frame }: PageObject): PdfMatrix {
  pdfium.api.FPDFPageObj_GetMatrix(handle, pdfium.scratch);
  const [a, b, c, d, e, f] = readFloats(pdfium, 6);
  const [p, q, r, s, t, u] = frame.matrix;
  return [a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u];
}

/** The width of a path's stroke on the page, along the axis that its matrix stretches most. */
export function readStrokeWidth(pdfium: Pdfium, path: PageObject): number {
  const [a, b, c, d] = readPageMatrix(pdfium, path);
  pdfium.api.FPDFPageObj_GetStrokeWidth(path.handle, pdfium.scratch);
  return readFloats(pdfium, 1)[0] * Math.max(Math.hypot(a, b), Math.hypot(c, d));
}

function enterForm(pdfium: Pdfium, form: PageObject): FormContext {
  return { matrix: readPageMatrix(pdfium, form), clip: readClipBox(pdfium, form), layer: form.handle };
}

export function readObjects(pdfium: Pdfium, page: number): PageObjects {
  const { api } = pdfium;
  const objects: PageObjects = { texts: [], images: [], shapes: [] };
  const visit = (handle: number, frame: FormContext, depth: number): void => {
    const type = api.FPDFPageObj_GetType(handle);
    if (type === TEXT) objects.texts.push({ handle, frame });
    else if (type === IMAGE) objects.images.push({ handle, frame });
    else if (type !== FORM) objects.shapes.push({ handle, frame });
    else if (depth < DEEPEST_FORM) {
      const inside = enterForm(pdfium, { handle, frame });
      for (let i = 0, count = api.FPDFFormObj_CountObjects(handle); i < count; i++)
        visit(api.FPDFFormObj_GetObject(handle, i), inside, depth + 1);
    }
  };
  const frame = { matrix: [1, 0, 0, 1, 0, 0], clip: undefined, layer: 0 };
  for (let i = 0, count = api.FPDFPage_CountObjects(page); i < count; i++)
    visit(api.FPDFPage_GetObject(page, i), frame, 0);
  return objects;
}
