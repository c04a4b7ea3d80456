// Converts the positions of lines and areas into the boxes that answers give.
import type { Box } from '../../paper/body.js';
import { type Area, areaAround, overlapAcross } from '../../tables/area.js';
import { coordinatePage, type Layout, type Line, textArea, turnedArea } from '../layout/line.js';

/** A line's bounding box, including its superscripts and subscripts. */
export function lineArea(line: Line): Area {
  const { top, bottom } = areaAround(line.runs.map(textArea));
  return { left: line.left, right: line.right, top, bottom };
}

/**
 * Converts an area into a box on its page, rounded outwards to tenths of a point. `line` is any line on the same page
 * as the area and at the same angle.
 */
export function toPageBox(area: Area, line: Line, layout: Layout): Box {
  const { width, height, sideways } = layout.page(line.page);
  const upright = turnedArea(
    area,
    coordinatePage(line, layout),
    line.isSideways && sideways ? 4 - sideways.quarterTurns : 0,
  );
  const tenths = (value: number, most: number, round: (value: number) => number): number =>
    Math.max(0, Math.min(round(10 * value), Math.floor(10 * most)));
  const [left, top] = [tenths(upright.left, width, Math.floor), tenths(upright.top, height, Math.floor)];
  const [right, bottom] = [tenths(upright.right, width, Math.ceil), tenths(upright.bottom, height, Math.ceil)];
  return { page: line.page, x: left / 10, y: top / 10, width: (right - left) / 10, height: (bottom - top) / 10 };
}

/** In ems. Lines of one block that are further apart have a figure or a table between them. */
const WIDEST_GAP = 2.5;

/** One box for each column that the lines are in. */
export function boxesByColumn(lines: readonly Line[], layout: Layout): Box[] {
  const columns: { line: Line; area: Area }[] = [];
  for (const line of lines) {
    const [open, area, reach] = [columns.at(-1), lineArea(line), WIDEST_GAP * line.size];
    const continuesColumn =
      open?.line.page === line.page &&
      open.line.isSideways === line.isSideways &&
      area.bottom > open.area.top &&
      area.top < open.area.bottom + reach &&
      overlapAcross(area, open.area) > -line.size / 2;
    if (continuesColumn) open.area = areaAround([open.area, area]);
    else columns.push({ line, area });
  }
  return columns.map(({ line, area }) => toPageBox(area, line, layout));
}
