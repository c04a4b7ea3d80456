import { type Body, bodyOf } from './blocks.js';
import { isCoverSheet } from './cover.js';
import { withDropCapitals } from './drop-capitals.js';
import { withoutFurniture } from './furniture.js';
import { createJoiner, type Joiner } from './joiner.js';
import type { Layout, Line, Page, Style } from './line.js';
import { inReadingOrder } from './reading-order.js';

/** The text of some pages as it is read. */
export interface Flow {
  lines: Line[];
  body: Body;
  join: Joiner;
}

/** A scan's text layer gives each line a size of its own, where a typeset page has a few. Those near the usual one are it. */
function withSteadySizes(page: Page): Page {
  const long = page.lines
    .filter(({ text }) => text.length > 30)
    .map(({ size }) => size)
    .sort((a, b) => a - b);
  const size = long[long.length >> 1];
  const isNear = (other: number): boolean => Math.abs(other - size) < 0.2 * size;
  if (new Set(long.filter(isNear)).size < 7) return page;
  const steady = <T extends Style>(styled: T): T => (isNear(styled.size) ? { ...styled, size } : styled);
  return { ...page, lines: page.lines.map((line) => ({ ...steady(line), runs: line.runs.map(steady) })) };
}

/** The first page that is the paper's own. */
export function firstPageOf(layout: Layout): number {
  return layout.pageCount > 1 && isCoverSheet(layout.page(1)) ? 2 : 1;
}

export function flowOf(layout: Layout, pageCount: number): Flow {
  const first = firstPageOf(layout);
  const pages = withoutFurniture(
    Array.from({ length: pageCount - first + 1 }, (_, i) => layout.page(first + i)),
    layout.typeset,
  );
  const lines = pages.flatMap((page) =>
    layout.typeset ? inReadingOrder(withDropCapitals(withSteadySizes(page)).lines) : page.lines,
  );
  return { lines, body: bodyOf(lines, layout.typeset), join: createJoiner(lines) };
}
