import { type Body, bodyOf } from './blocks.js';
import { withDropCapitals } from './drop-capitals.js';
import { withoutFurniture } from './furniture.js';
import type { Layout, Line } from './line.js';
import { createJoiner, type Joiner } from './prose.js';
import { inReadingOrder } from './reading-order.js';

/** The text of some pages as it is read. */
export interface Flow {
  lines: Line[];
  body: Body;
  join: Joiner;
}

export function flowOf(layout: Layout, pageCount: number): Flow {
  const pages = withoutFurniture(
    Array.from({ length: pageCount }, (_, i) => layout.page(i + 1)),
    layout.typeset,
  );
  const lines = pages.flatMap((page) => (layout.typeset ? inReadingOrder(withDropCapitals(page).lines) : page.lines));
  return { lines, body: bodyOf(lines, layout.typeset), join: createJoiner(lines) };
}
