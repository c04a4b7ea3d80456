// Finds what belongs to a range of a block's text: its cross-references, and its boxes on the page.
import type { Box, CrossReference, LinkedBlock } from '../paper/body.js';

/** Offsets in UTF-16 units of a block's text. `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
}

/** Counts the leading items that pass a test, by binary search. All items that pass must come before all that fail. */
export function countLeading<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The cross-references that start in the range. An empty one, such as a footnote's mark, belongs to the text before it.
 */
export function crossReferencesIn(all: readonly CrossReference[], { start, end }: TextRange): CrossReference[] {
  const countBefore = (at: number): number =>
    at === 0 ? 0 : countLeading(all, (link) => link.start < at || link.end === at);
  return all.slice(countBefore(start), countBefore(end));
}

/**
 * A box for each printed line of the range, or the block's boxes if its lines are not known. Where the range starts or
 * ends inside a line, the position is estimated as if all characters had the same width.
 */
export function lineBoxes({ text, lines, boxes }: LinkedBlock, { start, end }: TextRange): Box[] {
  if (lines.length === 0) return boxes;
  const first = Math.max(0, countLeading(lines, (line) => line.start <= start) - 1);
  const last = Math.max(first, countLeading(lines, (line) => line.start < end) - 1);
  return lines.slice(first, last + 1).map(({ start: lineStart, box }, i) => {
    const length = text.slice(lineStart, lines[first + i + 1]?.start).trimEnd().length || 1;
    const [from, to] = [start, end].map((at) => Math.min(1, Math.max(0, (at - lineStart) / length)));
    return { ...box, x: box.x + from * box.width, width: (to - from) * box.width };
  });
}

function holdsMiddle(column: Box, { page, x, y, width, height }: Box): boolean {
  const [across, down] = [x + width / 2 - column.x, y + height / 2 - column.y];
  return page === column.page && across >= 0 && across <= column.width && down >= 0 && down <= column.height;
}

/** The block's boxes, cropped to the lines of the range. */
export function columnBoxes(block: LinkedBlock, stretch: TextRange): Box[] {
  if (stretch.end - stretch.start >= block.text.length || block.lines.length === 0) return block.boxes;
  const lines = lineBoxes(block, stretch);
  return block.boxes.flatMap((column) => {
    const held = lines.filter((line) => holdsMiddle(column, line));
    const top = held.reduce((least, { y }) => Math.min(least, y), column.y + column.height);
    const bottom = held.reduce((most, { y, height }) => Math.max(most, y + height), top);
    return held.length > 0 ? { ...column, y: top, height: Number((bottom - top).toFixed(2)) } : [];
  });
}
