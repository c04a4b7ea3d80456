// What is printed on a page but is no part of its text: running heads, page and line numbers, stamps and watermarks.
import { isCaption } from '../wording.js';
import { commonest, difference, type Line, type Page, usualSize } from './line.js';

/** Running heads and feet are among the first and last few rows, in this share of the page's height at either end. */
const MARGIN_SHARE = 0.2;
const MARGIN_ROWS = 3;
const PAGE_NUMBER = /^(?:page\s)?[-–(]?\s?(?:\d{1,5}|[ivx]{1,5})\s?[-–)]?(?:\s?(?:of|\/)\s?\d{1,4})?$/i;

/** Lines of the outermost rows, each with how many rows lie further out. */
function marginLines({ lines, height }: Page): Map<Line, number> {
  const found = new Map<Line, number>();
  const downwards = lines.toSorted((a, b) => a.baseline - b.baseline);
  for (const inwards of [downwards, downwards.toReversed()]) {
    let row = 0;
    for (const [i, line] of inwards.entries()) {
      if (i > 0 && Math.abs(line.baseline - inwards[i - 1].baseline) > 0.5 * line.size) row++;
      if (row >= MARGIN_ROWS || Math.min(line.baseline, height - line.baseline) > MARGIN_SHARE * height) break;
      found.set(line, Math.min(row, found.get(line) ?? row));
    }
  }
  return found;
}

/** The same words at the same size and height, whatever the page number in them. */
function signature({ text, size, baseline }: Line, typeset: boolean): string {
  return `${text.replace(/[\d\s]+/g, '')} ${Math.round(size)} ${typeset ? Math.round(baseline / 4) : ''}`;
}

/** Numbers that count up, one under another, outside the text. Those of a list or a table have text to their left or skip rows. */
function lineNumbers({ lines }: Page): Line[] {
  const numbers = lines.filter(({ text }) => /^\d{1,4}$/.test(text));
  const prose = lines.filter(({ text, turned }) => text.length > 30 && !turned);
  const left = prose.reduce((edge, line) => Math.min(edge, line.left), Number.POSITIVE_INFINITY);
  const right = prose.reduce((edge, line) => Math.max(edge, line.right), 0);
  // Those of a second column stand in the gutter, and are known by their small type.
  const size =
    commonest(
      prose,
      (line) => line.size,
      () => 1,
    ) ?? 0;
  const inner = numbers.filter((line) => line.right >= left && line.left <= right && line.size < 0.75 * size);
  const edge =
    commonest(
      inner,
      (line) => Math.round(line.right),
      () => 1,
    ) ?? 0;
  const gutter = inner.filter((line) => Math.abs(line.right - edge) < 2);
  const sides = [numbers.filter((line) => line.right < left), numbers.filter((line) => line.left > right), gutter];
  return sides.flatMap((side) => {
    const values = side.toSorted((a, b) => a.baseline - b.baseline).map(({ text }) => Number(text));
    const steps = values.slice(1).filter((value, i) => value - values[i] === 1 || value - values[i] === 5).length;
    return side.length >= 5 && steps >= 0.7 * (side.length - 1) && isEvenlySpread(side, prose) ? side : [];
  });
}

/** Line numbers count every line, or every fifth. The numbers of a reference list count entries. */
function isEvenlySpread(numbers: readonly Line[], prose: readonly Line[]): boolean {
  const sorted = numbers.toSorted((a, b) => a.baseline - b.baseline);
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const across = prose.filter(({ baseline }) => baseline >= first.baseline && baseline <= last.baseline);
  const distance = ({ left, right }: Line): number =>
    Math.min(Math.abs(left - first.right), Math.abs(first.left - right) + 30);
  const least = across.reduce((most, line) => Math.min(most, distance(line)), Number.POSITIVE_INFINITY);
  // The lines of the column that the numbers stand next to.
  const beside = new Set(
    across.filter((line) => distance(line) < least + 25).map(({ baseline }) => Math.round(baseline)),
  );
  return beside.size <= 1.15 * (Number(last.text) - Number(first.text) + 1);
}

function isWatermark(line: Line, textSize: number): boolean {
  return (
    line.size > 3.5 * textSize &&
    /^(?:draft|preprint|confidential|proof|for peer review|accepted manuscript)/i.test(line.text)
  );
}

function stampsOf(page: Page): Line[] {
  const numbers = new Set(lineNumbers(page));
  const size = usualSize(page);
  return page.lines.filter((line) => line.turned || numbers.has(line) || isWatermark(line, size));
}

/** Finds the furniture of pages that are added one by one. */
export class FurnitureFinder {
  readonly #typeset: boolean;
  readonly #pages = new Map<number, { stamps: Line[]; margin: [line: Line, row: number][]; size: number }>();
  readonly #pagesWith = new Map<string, Set<number>>();

  constructor(typeset: boolean) {
    this.#typeset = typeset;
  }

  add(page: Page): void {
    if (this.#pages.has(page.number)) return;
    const stamps = this.#typeset ? stampsOf(page) : [];
    const rest = { ...page, lines: stamps.length > 0 ? difference(page.lines, stamps) : page.lines };
    const margin = [...marginLines(rest)];
    this.#pages.set(page.number, { stamps, margin, size: usualSize(rest) });
    for (const [line] of margin) {
      const key = signature(line, this.#typeset);
      this.#pagesWith.set(key, (this.#pagesWith.get(key) ?? new Set<number>()).add(page.number));
    }
  }

  /** Running heads are known by coming back, so the more pages have been added, the more are found. */
  of(number: number): Line[] {
    const { stamps = [], margin = [], size = 0 } = this.#pages.get(number) ?? {};
    const isFirst = number === this.#pages.keys().next().value;
    const isRunning = ([line, row]: [Line, number]): boolean => {
      if (!PAGE_NUMBER.test(line.text))
        return this.#recurs(line, row) && !isCaption(line.text) && !(isFirst && mayBeTitle(line, size, this.#typeset));
      const numbersHeading = margin.some(([other]) => follows(other, line) && !this.#recurs(other, row));
      return (row === 0 || this.#recurs(line, row)) && (!numbersHeading || this.#countsPages(line));
    };
    const running = margin.filter(isRunning);
    // A running head that names the current section changes, but shares the outermost row with what does not.
    const heights = running.filter(([, row]) => row === 0).map(([line]) => line.baseline);
    const beside = margin.filter(
      ([line, row]) =>
        row === 0 && heights.some((y) => Math.abs(y - line.baseline) < 2) && !isInParagraph(line, margin),
    );
    return [...stamps, ...new Set([...running, ...beside].map(([line]) => line))];
  }

  /** Whether the page before or after has the next number at the same height. */
  #countsPages({ text, page, baseline }: Line): boolean {
    return [-1, 1].some((step) =>
      this.#pages
        .get(page + step)
        ?.margin.some(([other]) => other.text === `${Number(text) + step}` && Math.abs(other.baseline - baseline) < 2),
    );
  }

  #recurs(line: Line, row: number): boolean {
    const count = this.#pagesWith.get(signature(line, this.#typeset))?.size ?? 0;
    return count >= Math.max(2, this.#pages.size / 3) || (count >= 2 + row && line.text.length > 12);
  }
}

/** Whether a long line has another one like it right above or below it. A label in a figure may stand level with it. */
function isInParagraph(line: Line, margin: readonly [Line, number][]): boolean {
  const isNext = ({ text, size, font, left, baseline }: Line): boolean =>
    text.length > 30 &&
    font === line.font &&
    size === line.size &&
    Math.abs(left - line.left) < 2 * size &&
    Math.abs(baseline - line.baseline) < 1.4 * size;
  return line.text.length > 30 && margin.some(([other, row]) => row === 1 && isNext(other));
}

/** A title on the first page may come back as the running head, at the same size in a manuscript. */
function mayBeTitle({ size, bold, text }: Line, textSize: number, typeset: boolean): boolean {
  return !typeset || size > 1.15 * textSize || (bold && size >= textSize && text.length > 25);
}

/** Whether a line stands close to the right of another, as a heading does of its number. */
function follows(line: Line, before: Line): boolean {
  const gap = line.left - before.right;
  return Math.abs(line.baseline - before.baseline) < 1 && gap > 0 && gap < 2.5 * line.size;
}
