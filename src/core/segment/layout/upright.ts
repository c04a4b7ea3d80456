// The glyphs and drawings of a page, at whatever angle the file has them, to a page of lines that run left to right.
import type { Drawing } from '../../tables/area.js';
import { isCaption } from '../wording.js';
import { linesOf } from './glyphs.js';
import { commonest, type Glyph, type Line, type Page, turnedArea } from './line.js';

/**
 * `left` and `baseline` are where it starts on the page that is not turned. `right` is the one of the two, across or
 * down, that changes at its far end.
 */
export interface DrawnGlyph extends Glyph {
  /** Quarter turns anticlockwise, or −1 for text at a slant. */
  turns: number;
}

export interface DrawnPage extends Pick<Page, 'number' | 'width' | 'height'> {
  glyphs: readonly DrawnGlyph[];
  drawings: Drawing[];
}

/** With fewer glyphs, text at an angle is a stamp or the label of an axis. */
const FEWEST_SIDEWAYS_GLYPHS = 60;
const FEWEST_COLUMN_LINES = 6;

/** The page after some quarter turns clockwise. It moves the glyphs that it is given. */
function turnedPage(page: DrawnPage, turns: number): Page {
  const isSideways = turns % 2 === 1;
  const [width, height] = isSideways ? [page.height, page.width] : [page.width, page.height];
  // The edge that a line starts from and its direction, and the same down the page.
  const [start, forwards] = turns === 1 || turns === 2 ? [width, -1] : [0, 1];
  const [head, downwards] = turns >= 2 ? [height, -1] : [0, 1];
  const glyphs: Glyph[] = [];
  for (const glyph of page.glyphs) {
    const along = start + forwards * (isSideways ? glyph.baseline : glyph.left);
    const down = head + downwards * (isSideways ? glyph.left : glyph.baseline);
    // Printers' marks lie outside the visible page.
    if (!(along > -glyph.style.size && along < width && down > 0 && down < height + glyph.style.size)) continue;
    glyph.turned = glyph.turns !== turns;
    glyph.right = glyph.turned ? along : Math.max(along, start + forwards * glyph.right);
    glyph.left = along;
    glyph.baseline = down;
    glyphs.push(glyph);
  }
  const drawings =
    turns === 0 ? page.drawings : page.drawings.map((it) => ({ kind: it.kind, ...turnedArea(it, page, turns) }));
  return { number: page.number, width, height, drawings, lines: linesOf(glyphs, page.number, drawings) };
}

function commonestTurns(glyphs: readonly DrawnGlyph[]): number {
  return Math.max(
    0,
    commonest(
      glyphs,
      ({ turns }) => turns,
      () => 1,
    ) ?? 0,
  );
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
  const turns = commonestTurns(page.glyphs);
  const others = page.glyphs.filter((glyph) => glyph.turns !== turns && glyph.turns >= 0);
  const otherTurns = commonestTurns(others);
  const glyphs = others.filter((glyph) => glyph.turns === otherTurns).map((glyph) => ({ ...glyph }));
  const part = glyphs.length >= FEWEST_SIDEWAYS_GLYPHS ? turnedPage({ ...page, glyphs }, otherTurns) : undefined;
  if (!part || !isPartOfPaper(part.lines)) return { ...turnedPage(page, turns), turns };
  const lines = part.lines.map((line) => ({ ...line, isSideways: true }));
  return {
    ...turnedPage({ ...page, glyphs: page.glyphs.filter((glyph) => glyph.turns !== otherTurns) }, turns),
    turns,
    sideways: { ...part, lines, quarterTurns: (otherTurns - turns + 4) % 4 },
  };
}
