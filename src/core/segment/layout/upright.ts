// Turns the glyphs and drawings of a page, at whatever angle the file has them, into lines that run left to right.
import type { Drawing } from '../../tables/area.js';
import { isCaption } from '../wording.js';
import { GlyphTable } from './glyph-table.js';
import { joinIntoLines } from './glyphs.js';
import { type Line, type Page, turnedArea } from './line.js';

export interface DrawnPage extends Pick<Page, 'number' | 'width' | 'height'> {
  /**
   * A glyph's `left` and `baseline` are the x and y of its start on the unrotated page. Its `right` is the coordinate
   * of its end along the direction of writing: an x for horizontal text, and a y for vertical text.
   */
  glyphs: GlyphTable;
  /** For each glyph, its quarter turns anticlockwise, or −1 for text at a slant. */
  glyphTurns: Int8Array;
  drawings: Drawing[];
}

/** With fewer glyphs, text at an angle is a stamp or the label of an axis. */
const FEWEST_SIDEWAYS_GLYPHS = 60;
const FEWEST_COLUMN_LINES = 6;

/**
 * The page after some quarter turns clockwise. `takes` selects glyphs by their rotation, and the selected glyphs are
 * written to `glyphs`.
 */
function turnedPage(page: DrawnPage, turns: number, glyphs: GlyphTable, takes: (turns: number) => boolean): Page {
  const isSideways = turns % 2 === 1;
  const [width, height] = isSideways ? [page.height, page.width] : [page.width, page.height];
  // The origin and the sign of each axis of the turned page: along the lines, and down the page.
  const [start, forwards] = turns === 1 || turns === 2 ? [width, -1] : [0, 1];
  const [head, downwards] = turns >= 2 ? [height, -1] : [0, 1];
  const { length, style, left, right, baseline } = page.glyphs;
  let kept = 0;
  for (let i = 0; i < length; i++) {
    const along = start + forwards * (isSideways ? baseline[i] : left[i]);
    const down = head + downwards * (isSideways ? left[i] : baseline[i]);
    // Printers' marks lie outside the visible page.
    const isOnPage = along > -style[i].size && along < width && down > 0 && down < height + style[i].size;
    if (!isOnPage || !takes(page.glyphTurns[i])) continue;
    const isTurned = page.glyphTurns[i] !== turns;
    glyphs.copy(kept, i, page.glyphs);
    glyphs.turned[kept] = Number(isTurned);
    glyphs.right[kept] = isTurned ? along : Math.max(along, start + forwards * right[i]);
    glyphs.left[kept] = along;
    glyphs.baseline[kept++] = down;
  }
  glyphs.length = kept;
  const drawings =
    turns === 0 ? page.drawings : page.drawings.map((it) => ({ kind: it.kind, ...turnedArea(it, page, turns) }));
  return { number: page.number, width, height, drawings, lines: joinIntoLines(glyphs, page.number, drawings) };
}

/** The most frequent rotation of the glyphs, apart from those `ignored`. A tie goes to the first to reach the count. */
function commonestTurns(
  { glyphs, glyphTurns }: DrawnPage,
  ignored: readonly number[],
): { turns: number; count: number } {
  const counts = [-1, 0, 1, 2, 3].map((turns) => (ignored.includes(turns) ? -glyphs.length : 0));
  let [turns, count] = [0, 0];
  for (let i = 0; i < glyphs.length; i++) {
    if (++counts[glyphTurns[i] + 1] <= count) continue;
    turns = glyphTurns[i];
    count++;
  }
  return { turns: Math.max(0, turns), count };
}

/** Whether lines at an angle to the rest are a table or a figure with its caption, or a column of text. */
function isPartOfPaper(lines: readonly Line[]): boolean {
  return (
    lines.some(({ text }) => isCaption(text)) ||
    lines.filter(({ text }) => text.length > 40 && /( \p{Ll}+){4}/u.test(text)).length >= FEWEST_COLUMN_LINES
  );
}

/** Turns a page so that most of its text runs left to right. `turns` are the quarter turns clockwise that this took. */
export function uprightPage(page: DrawnPage): Page & { turns: number } {
  const { turns } = commonestTurns(page, []);
  const { turns: otherTurns, count } = commonestTurns(page, [turns, -1]);
  const part =
    count >= FEWEST_SIDEWAYS_GLYPHS && turnedPage(page, otherTurns, new GlyphTable(count), (it) => it === otherTurns);
  if (!part || !isPartOfPaper(part.lines)) return { ...turnedPage(page, turns, page.glyphs, () => true), turns };
  const lines = part.lines.map((line) => ({ ...line, isSideways: true }));
  return {
    ...turnedPage(page, turns, page.glyphs, (it) => it !== otherTurns),
    turns,
    sideways: { ...part, lines, quarterTurns: (otherTurns - turns + 4) % 4 },
  };
}
