// Turns a document's pages into its lines in reading order.
import { comparisonKey } from '../wording.js';
import { groupIntoBlocks, type LineBlock, measureBodyStyle, type RunningTextStyle } from './blocks.js';
import { isCoverSheet } from './cover.js';
import { withDropCapitals } from './drop-capitals.js';
import { FurnitureFinder } from './furniture.js';
import { createJoiner, type Joiner, type WordList } from './joiner.js';
import { difference, type Layout, type Line, type Page, type Style } from './line.js';
import { inReadingOrder } from './reading-order.js';

/** The text of some pages in reading order. Each line is in exactly one of `lines`, `furniture` and `cover`. */
export interface Flow {
  lines: Line[];
  furniture: Line[];
  cover: Line[];
  /** The same lines as `lines`, grouped into blocks. */
  blocks: LineBlock[];
  body: RunningTextStyle;
  join: Joiner;
}

/** The opening is two pages. It grows, as after sparse title pages, until it has about a full page's characters. */
const OPENING_PAGES = { fewest: 2, most: 6, characters: 3000 };
/** An archive may put its cover sheet in front of the publisher's. */
const MOST_COVERS = 2;

/**
 * Evens out the font sizes of a scan's text layer, in which nearly every line has a different size. Sizes near the
 * median become the median. A typeset page has only a few sizes, and is left unchanged.
 */
function withEvenSizes(page: Page): Page {
  const long = page.lines
    .filter(({ text }) => text.length > 30)
    .map(({ size }) => size)
    .sort((a, b) => a - b);
  const size = long[long.length >> 1];
  const isNear = (other: number): boolean => Math.abs(other - size) < 0.2 * size;
  if (new Set(long.filter(isNear)).size < 7) return page;
  const evenOut = <T extends Style>(styled: T): T => (isNear(styled.size) ? { ...styled, size } : styled);
  return { ...page, lines: page.lines.map((line) => ({ ...evenOut(line), runs: line.runs.map(evenOut) })) };
}

/** The number of the first page after any cover sheets. */
export function firstPageAfterCovers(layout: Layout): number {
  let first = 1;
  while (first <= MOST_COVERS && first < layout.pageCount && isCoverSheet(layout.page(first))) first++;
  return first;
}

/** The number of the last page of the opening, which holds the front matter. */
export function openingPageCount(layout: Layout): number {
  const covers = firstPageAfterCovers(layout) - 1;
  let count = covers;
  let characters = 0;
  while (count < Math.min(layout.pageCount, covers + OPENING_PAGES.most)) {
    for (const { text } of layout.page(++count).lines) characters += text.length;
    if (count >= covers + OPENING_PAGES.fewest && characters >= OPENING_PAGES.characters) break;
  }
  return count;
}

/** Whether a line in reading order is a given line of furniture, perhaps joined with more text on its right. */
function coincides(line: Line, piece: Line): boolean {
  return line.baseline === piece.baseline && line.left === piece.left && line.text.startsWith(piece.text);
}

/**
 * Returns a function that gives a document's flow up to a page. Each page is laid out once, so a longer flow has the
 * same `Line` objects as a shorter one, and their labels can be reused.
 */
export function createFlows(layout: Layout, words: WordList): (lastPage: number) => Flow {
  const { typeset } = layout;
  const first = firstPageAfterCovers(layout);
  const finder = new FurnitureFinder(typeset);
  const laidOut = new Map<number, Pick<Flow, 'lines' | 'furniture'>>();
  const ordered = (page: Page): Line[] =>
    typeset
      ? [
          ...inReadingOrder(withDropCapitals(withEvenSizes(page)).lines),
          ...(page.sideways ? ordered(page.sideways) : []),
        ]
      : page.lines;
  const layOut = (page: Page): Pick<Flow, 'lines' | 'furniture'> => {
    const furniture = finder.findOnPage(page.number);
    const cached = laidOut.get(page.number);
    if (!cached) return { furniture, lines: ordered({ ...page, lines: difference(page.lines, furniture) }) };
    const newFurniture = difference(furniture, cached.furniture);
    const running = cached.lines.filter((line) => newFurniture.some((piece) => coincides(line, piece)));
    return { furniture: [...cached.furniture, ...running], lines: difference(cached.lines, running) };
  };
  const cover = Array.from({ length: first - 1 }, (_, i) => layout.page(i + 1).lines).flat();
  return (lastPage) => {
    const pages = Array.from({ length: lastPage - first + 1 }, (_, i) => layout.page(first + i));
    for (const page of pages) finder.add(page);
    for (const page of pages) laidOut.set(page.number, layOut(page));
    const lines = pages.flatMap(({ number }) => laidOut.get(number)?.lines ?? []);
    const furniture = pages.flatMap(({ number }) => laidOut.get(number)?.furniture ?? []);
    const body = measureBodyStyle(lines, typeset);
    return { lines, furniture, cover, body, blocks: groupIntoBlocks(lines, body), join: createJoiner(lines, words) };
  };
}

/** The `comparisonKey` of the cover sheet and the first running heads, which often repeat the title and authors. */
export function repeatedText({ cover, furniture }: Flow): string {
  return comparisonKey([...cover, ...furniture].slice(0, 80).reduce((all, { text }) => all + text.slice(0, 200), ''));
}
