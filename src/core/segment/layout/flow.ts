// A document's pages to its lines in reading order.
import { bare } from '../wording.js';
import { type Block, type Body, blocksOf, bodyOf } from './blocks.js';
import { isCoverSheet } from './cover.js';
import { withDropCapitals } from './drop-capitals.js';
import { FurnitureFinder } from './furniture.js';
import { createJoiner, type Joiner, type WordList } from './joiner.js';
import { difference, type Layout, type Line, type Page, type Style } from './line.js';
import { inReadingOrder } from './reading-order.js';

/** Some pages as they are read. Each of their lines is in one of the three lists. */
export interface Flow {
  lines: Line[];
  furniture: Line[];
  cover: Line[];
  /** The lines, grouped. */
  blocks: Block[];
  body: Body;
  join: Joiner;
}

/** The opening is two pages, and more while title pages keep it from having a page's worth of text. */
const OPENING_PAGES = { fewest: 2, most: 6, characters: 3000 };
/** An archive may put its sheet in front of the publisher's. */
const MOST_COVERS = 2;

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
  let first = 1;
  while (first <= MOST_COVERS && first < layout.pageCount && isCoverSheet(layout.page(first))) first++;
  return first;
}

/** The number of the last page of the opening, which holds the front matter. */
export function openingPageCount(layout: Layout): number {
  const covers = firstPageOf(layout) - 1;
  let count = covers;
  let characters = 0;
  while (count < Math.min(layout.pageCount, covers + OPENING_PAGES.most)) {
    for (const { text } of layout.page(++count).lines) characters += text.length;
    if (count >= covers + OPENING_PAGES.fewest && characters >= OPENING_PAGES.characters) break;
  }
  return count;
}

/** Whether a line in reading order is the same print as a piece of furniture. */
function coincides(line: Line, piece: Line): boolean {
  return line.baseline === piece.baseline && line.left === piece.left && line.text.startsWith(piece.text);
}

/**
 * Gives the flow of a document up to some page. Each page is laid out once, so a longer flow has the very lines of a
 * shorter one.
 */
export function createFlows(layout: Layout, words: WordList): (lastPage: number) => Flow {
  const { typeset } = layout;
  const first = firstPageOf(layout);
  const finder = new FurnitureFinder(typeset);
  const laidOut = new Map<number, Pick<Flow, 'lines' | 'furniture'>>();
  const ordered = (page: Page): Line[] =>
    typeset
      ? [
          ...inReadingOrder(withDropCapitals(withSteadySizes(page)).lines),
          ...(page.sideways ? ordered(page.sideways) : []),
        ]
      : page.lines;
  const layOut = (page: Page): Pick<Flow, 'lines' | 'furniture'> => {
    const furniture = finder.of(page.number);
    const known = laidOut.get(page.number);
    if (!known) return { furniture, lines: ordered({ ...page, lines: difference(page.lines, furniture) }) };
    const fresh = difference(furniture, known.furniture);
    const running = known.lines.filter((line) => fresh.some((piece) => coincides(line, piece)));
    return { furniture: [...known.furniture, ...running], lines: difference(known.lines, running) };
  };
  const cover = Array.from({ length: first - 1 }, (_, i) => layout.page(i + 1).lines).flat();
  return (lastPage) => {
    const pages = Array.from({ length: lastPage - first + 1 }, (_, i) => layout.page(first + i));
    for (const page of pages) finder.add(page);
    for (const page of pages) laidOut.set(page.number, layOut(page));
    const lines = pages.flatMap(({ number }) => laidOut.get(number)?.lines ?? []);
    const furniture = pages.flatMap(({ number }) => laidOut.get(number)?.furniture ?? []);
    const body = bodyOf(lines, typeset);
    return { lines, furniture, cover, body, blocks: blocksOf(lines, body), join: createJoiner(lines, words) };
  };
}

/** The cover sheet and the first running heads, `bare`. They often repeat the title and the authors. */
export function repeatedText({ cover, furniture }: Flow): string {
  return bare([...cover, ...furniture].slice(0, 80).reduce((all, { text }) => all + text.slice(0, 200), ''));
}
