// Reads the rules, shaded rectangles and pictures of a page, which help to find its tables, figures and fractions.
import { areaAround, type Drawing, overlapAcross, overlapDown } from '../../core/tables/area.js';
import type { Pdfium } from './pdfium.js';
import {
  boxAround,
  type PageObject,
  type PageObjects,
  type PdfBox,
  readClippedBounds,
  readPageMatrix,
  readUnclippedBounds,
} from './pdfium-objects.js';
import { shapePaint } from './visibility.js';

// Lengths are in points.
const THICKEST_RULE = 3;
const SHORTEST_RULE = 2;
/** A smaller shape is a marker in a plot, or a letter that is drawn as an outline. */
const SMALLEST_RECTANGLE = 6;
/** Shapes that are drawn one after another, and this close together, are one picture. */
const PICTURE_GAP = 10;
/** A longer path is a plotted curve. */
const MOST_SEGMENTS = 1000;
/** Drawings beyond this many are all merged into a picture. No real table has so many rules. */
const MOST_DRAWINGS = 5000;
const [LINE_TO, MOVE_TO] = [0, 2];

/** Returns the corner points of each subpath, or undefined unless every segment is horizontal or vertical. */
function readAxisAlignedSubpaths({ api, scratch, memory }: Pdfium, path: number): number[][][] | undefined {
  const count = api.FPDFPath_CountSegments(path);
  if (count < 2 || count > MOST_SEGMENTS) return undefined;
  const parts: number[][][] = [];
  for (let at = 0; at < count; at++) {
    const segment = api.FPDFPath_GetPathSegment(path, at);
    const type = api.FPDFPathSegment_GetType(segment);
    api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
    const point = [memory().getFloat32(scratch, true), memory().getFloat32(scratch + 4, true)];
    const last = parts.at(-1)?.at(-1);
    if (type === MOVE_TO || !last) parts.push([point]);
    else if (type === LINE_TO && point.some((value, axis) => Math.abs(value - last[axis]) < 0.3))
      parts[parts.length - 1].push(point);
    else return undefined;
  }
  return parts;
}

/** Returns a box for each stroke of a frame or grid, and for each filled rectangle. Undefined for any other shape. */
function readRectangles(pdfium: Pdfium, shape: PageObject, unit: number): PdfBox[] | undefined {
  const { api, scratch, memory } = pdfium;
  const parts = readAxisAlignedSubpaths(pdfium, shape.handle);
  if (!parts) return undefined;
  const matrix = readPageMatrix(pdfium, shape);
  api.FPDFPath_GetDrawMode(shape.handle, scratch, scratch + 4);
  const isStroked = memory().getInt32(scratch + 4, true) !== 0;
  const strokes = isStroked
    ? parts.flatMap((points) => points.slice(1).map((point, i) => boxAround([points[i], point], matrix)))
    : [];
  return shapePaint(pdfium, shape, unit) === 'ink'
    ? [...strokes, ...parts.map((points) => boxAround(points, matrix))]
    : strokes;
}

/**
 * Reads a page's drawings, in points from the top left of the unrotated page. `page` is the page's box in PDF units,
 * and `unit` is the number of points per unit.
 */
export function readDrawings(pdfium: Pdfium, { shapes, images }: PageObjects, page: PdfBox, unit: number): Drawing[] {
  const drawings: Drawing[] = [];
  const measureSides = ({ left, top, right, bottom }: PdfBox): [thickness: number, length: number] => [
    unit * Math.min(right - left, top - bottom),
    unit * Math.max(right - left, top - bottom),
  ];
  let picture: Drawing | undefined;
  const add = (box: PdfBox, fallbackKind: Drawing['kind']): void => {
    const [thickness, length] = measureSides(box);
    if (thickness < 0 || length < SHORTEST_RULE) return;
    const isFull = drawings.length >= MOST_DRAWINGS;
    const drawing: Drawing = {
      kind: isFull ? 'picture' : thickness <= THICKEST_RULE && length > 1.8 * thickness ? 'rule' : fallbackKind,
      left: unit * (box.left - page.left),
      top: unit * (page.top - box.top),
      right: unit * (box.right - page.left),
      bottom: unit * (page.top - box.bottom),
    };
    if (drawing.kind !== 'picture') drawings.push(drawing);
    else if (
      picture &&
      (isFull || Math.min(overlapAcross(picture, drawing), overlapDown(picture, drawing)) > -PICTURE_GAP)
    )
      Object.assign(picture, areaAround([picture, drawing]));
    else {
      picture = drawing;
      drawings.push(drawing);
    }
  };
  for (const shape of shapes) {
    const box = readUnclippedBounds(pdfium, shape);
    const [thickness] = measureSides(box);
    const isLarge = thickness >= SMALLEST_RECTANGLE && drawings.length < MOST_DRAWINGS;
    const rectangles = isLarge ? readRectangles(pdfium, shape, unit) : undefined;
    if (rectangles) for (const rectangle of rectangles) add(rectangle, 'shade');
    else add(isLarge ? readClippedBounds(pdfium, shape) : box, 'picture');
  }
  for (const image of images) add(readClippedBounds(pdfium, image), 'picture');
  return drawings;
}
