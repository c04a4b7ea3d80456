/** How text is set. Sizes and all positions are in points, from the top left of the page as it is read. */
export interface Style {
  font: string;
  size: number;
  bold: boolean;
  italic: boolean;
}

/** A stretch of a line in one style. */
export interface Run extends Style {
  text: string;
  /** A superscript, which in front matter is a footnote or affiliation mark. */
  raised: boolean;
  left: number;
  right: number;
}

/** Text on one baseline. Its own style is that of most of its letters. */
export interface Line extends Style {
  /** Normalised. A tab stands for a gap far wider than a space. */
  text: string;
  runs: Run[];
  page: number;
  /** Its place among the page's lines in the order in which the file draws them. */
  index: number;
  left: number;
  right: number;
  baseline: number;
  /** Set at an angle to the rest of the page, like a margin stamp or a watermark. */
  turned: boolean;
}

/** A place on a page that leads to an address when it is clicked. `middle` is half-way down it. */
export interface Link {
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
  links?: Link[];
}

/** What a file says of itself, beside what it prints. Each value is a hint, and often a wrong one. */
export type Metadata = Partial<
  Record<'title' | 'authors' | 'subject' | 'venue' | 'volume' | 'issue' | 'page' | 'date' | 'doi' | 'created', string>
>;

export interface Bookmark {
  title: string;
  level: number;
  page: number | null;
}

/** A document as the segmenter sees it. Pages are read on demand, so that a verdict can stop at the opening. */
export interface Layout {
  /** False for plain text, whose lines have made-up positions and no fonts. */
  typeset: boolean;
  pageCount: number;
  /** From 1. */
  page(number: number): Page;
  metadata: Metadata;
  bookmarks(): Bookmark[];
}

/** Sizes that differ by rounding alone. */
export function sameSize(a: number, b: number): boolean {
  return Math.abs(a - b) <= 0.035 * Math.max(a, b);
}

/** The commonest of some values, each counted by its weight. */
export function commonest<Item, Value>(
  items: Iterable<Item>,
  pick: (item: Item) => Value,
  weigh: (item: Item) => number,
): Value | undefined {
  const totals = new Map<Value | undefined, number>();
  let best: Value | undefined;
  let most = -1;
  // Most items have the value of the one before, whose total stays out of the map.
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

/** Finding a run's style among the others takes longer the more there are. */
const MOST_RUNS = 500;
const NOT_LETTERS = /\P{L}+/gu;

/** In UTF-16 units. ASCII is counted without a regular expression, which would take several times as long. */
export function letterCount(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127) return count + text.slice(at).replace(NOT_LETTERS, '').length;
    if (((code | 32) - 97) >>> 0 < 26) count++;
  }
  return count;
}

/** The style of most of the letters. */
export function mainStyle(runs: readonly Run[]): Style {
  const firstAlike = (run: Run): Run | undefined =>
    runs.find(({ font, size, bold }) => font === run.font && size === run.size && bold === run.bold);
  const isPlain = runs.every((run) => firstAlike(run) === runs[0]);
  const main = isPlain
    ? undefined
    : commonest(runs.slice(0, MOST_RUNS), firstAlike, ({ text, raised }) => (raised ? 0 : letterCount(text) + 0.1));
  const { font, size, bold, italic } = main ?? runs[0];
  return { font, size, bold, italic };
}

/** The size of most of a page's text. */
export function usualSize({ lines }: Page): number {
  return (
    commonest(
      lines,
      ({ size }) => size,
      ({ text }) => text.length,
    ) ?? 0
  );
}

/** Some lines without some others. */
export function difference(lines: readonly Line[], others: Iterable<Line>): Line[] {
  const leftOut = new Set(others);
  return lines.filter((line) => !leftOut.has(line));
}
