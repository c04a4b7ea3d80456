import type { Area, Drawing } from '../../tables/area.js';

/** The font of some text. Sizes and all positions are in points, from the top left of the upright page. */
export interface Style {
  font: string;
  size: number;
  bold: boolean;
  italic: boolean;
}

/** A part of a line in one style and on one baseline, with no gap wide enough to separate two cells of a table. */
export interface TextRun extends Style {
  text: string;
  /** A superscript, which in front matter is a footnote or affiliation mark. */
  raised: boolean;
  left: number;
  right: number;
  baseline: number;
}

/** Text on one baseline. The line's style is that of most of its letters. */
export interface Line extends Style {
  /** Normalised. A tab stands for a gap far wider than a space. */
  text: string;
  runs: TextRun[];
  page: number;
  /** The line's index among the page's lines, in the order in which the file draws them. */
  index: number;
  left: number;
  right: number;
  baseline: number;
  /** Set at an angle to the rest of the page, like a margin stamp or a watermark. */
  turned: boolean;
  /** True for the lines of a page's `sideways` part. Their positions are relative to that part. */
  isSideways?: boolean;
}

/** A clickable area of a page, with the URL that it leads to. `middle` is its vertical centre. */
export interface PageLink {
  address: string;
  left: number;
  right: number;
  middle: number;
}

export interface Page {
  number: number;
  width: number;
  height: number;
  lines: Line[];
  /** Read only on a PDF's first few pages. */
  links?: PageLink[];
  drawings?: Drawing[];
  /** A table or a column that is rotated against the rest of the page, as a separate page that is turned upright. */
  sideways?: Page & { quarterTurns: number };
}

/** The metadata that a file stores apart from its pages. Each value is only a hint, and is often wrong. */
export type Metadata = Partial<
  Record<'title' | 'authors' | 'subject' | 'venue' | 'volume' | 'issue' | 'pages' | 'date' | 'doi' | 'created', string>
>;

export interface Bookmark {
  title: string;
  level: number;
  page: number | null;
}

/** A document as the segmenter sees it. Pages are read on demand, so that a verdict needs only the opening pages. */
export interface Layout {
  /** False for plain text, whose lines have made-up positions and no fonts. */
  typeset: boolean;
  pageCount: number;
  /** Pages are numbered from 1. */
  page(number: number): Page;
  metadata: Metadata;
  bookmarks(): Bookmark[];
}

/** The page that a line's positions are relative to: the line's page, or that page's `sideways` part. */
export function coordinatePage({ page: number, isSideways }: Line, layout: Layout): Page {
  const page = layout.page(number);
  return (isSideways && page.sideways) || page;
}

/** The bounding box of some text, from the top of a capital to the foot of a "p". */
export function textArea({ left, right, baseline, size }: Pick<TextRun, 'left' | 'right' | 'baseline' | 'size'>): Area {
  return { left, right, top: baseline - 0.8 * size, bottom: baseline + 0.22 * size };
}

/** Where an area of a page lies once the page has had some quarter turns clockwise. */
export function turnedArea(area: Area, { width, height }: Pick<Page, 'width' | 'height'>, quarterTurns: number): Area {
  if (quarterTurns % 4 === 0) return area;
  const once = { left: height - area.bottom, right: height - area.top, top: area.left, bottom: area.right };
  return turnedArea(once, { width: height, height: width }, quarterTurns - 1);
}

/** Whether two font sizes are equal apart from rounding. */
export function sameSize(a: number, b: number): boolean {
  return Math.abs(a - b) <= 0.035 * Math.max(a, b);
}

/** The value with the greatest total weight among the items (the weighted mode). */
export function commonest<Item, Value>(
  items: Iterable<Item>,
  pick: (item: Item) => Value,
  weigh: (item: Item) => number,
): Value | undefined {
  const totals = new Map<Value | undefined, number>();
  let best: Value | undefined;
  let most = -1;
  // Most items have the same value as the item before, so that value's total is kept in a variable, not in the map.
  let last: Value | undefined;
  let total = 0;
  for (const item of items) {
    const value = pick(item);
    if (value !== last) {
      totals.set(last, total);
      total = totals.get(value) ?? 0;
      last = value;
    }
    total += weigh(item);
    if (total > most) {
      best = value;
      most = total;
    }
  }
  return best;
}

/** `mainStyle` is quadratic in the number of runs, so it counts only this many. */
const MOST_RUNS = 500;
const NOT_LETTERS = /\P{L}+/gu;

/** Counts letters in UTF-16 units. ASCII is counted without a regular expression, which is several times slower. */
export function letterCount(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128) count += Number(((code | 32) - 97) >>> 0 < 26);
    // General punctuation (dashes, quotation marks) is common and has no letters, so it stays on the fast path.
    else if (code < 0x2000 || code > 0x206f) return count + text.slice(at).replace(NOT_LETTERS, '').length;
  }
  return count;
}

/** The style of most of the letters. */
export function mainStyle(runs: readonly TextRun[]): Style {
  const firstAlike = (run: TextRun): TextRun | undefined =>
    runs.find(({ font, size, bold }) => font === run.font && size === run.size && bold === run.bold);
  const isPlain = runs.every((run) => firstAlike(run) === runs[0]);
  const main = isPlain
    ? undefined
    : commonest(runs.slice(0, MOST_RUNS), firstAlike, ({ text, raised }) => (raised ? 0 : letterCount(text) + 0.1));
  const { font, size, bold, italic } = main ?? runs[0];
  return { font, size, bold, italic };
}

/** The font size of most of a page's text. */
export function mainFontSize({ lines }: { lines: readonly Line[] }): number {
  return (
    commonest(
      lines,
      ({ size }) => size,
      ({ text }) => text.length,
    ) ?? 0
  );
}

/** The lines that are not among `others`, in their order. */
export function difference(lines: readonly Line[], others: Iterable<Line>): Line[] {
  const leftOut = new Set(others);
  return lines.filter((line) => !leftOut.has(line));
}
