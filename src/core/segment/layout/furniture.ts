// Finds furniture, which is printed on a page but is not part of its text: running heads, page and line numbers, stamps
// and watermarks.
import { isCaption } from '../wording.js';
import { commonest, difference, type Line, mainFontSize, type Page } from './line.js';

/** Running heads and feet are among the first and last few rows, in this share of the page's height at either end. */
const MARGIN_SHARE = 0.2;
const MARGIN_ROWS = 3;
const PAGE_NUMBER = /^(?:page\s)?[-–(]?\s?(?:\d{1,5}|[ivx]{1,5})\s?[-–)]?(?:\s?(?:of|\/)\s?\d{1,4})?$/i;

/** The lines of the top and bottom rows, each with the number of rows between it and the edge of the page. */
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

/** A key that is equal for lines with the same words, size and vertical position, whatever page number they hold. */
function repetitionKey({ text, size, baseline }: Line, typeset: boolean): string {
  return `${text.replace(/[\d\s]+/g, '')} ${Math.round(size)} ${typeset ? Math.round(baseline / 4) : ''}`;
}

/**
 * Finds line numbers: numbers that count up, one under another, outside the text. The numbers of a list or a table
 * differ in that they have text to their left or skip rows.
 */
function lineNumbers({ lines }: Page): Line[] {
  const numbers = lines.filter(({ text }) => /^\d{1,4}$/.test(text));
  const prose = lines.filter(({ text, turned }) => text.length > 30 && !turned);
  const left = prose.reduce((edge, line) => Math.min(edge, line.left), Number.POSITIVE_INFINITY);
  const right = prose.reduce((edge, line) => Math.max(edge, line.right), 0);
  // The line numbers of a second column stand in the gutter, and are recognised by their small font.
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
    return side.length >= 5 && steps >= 0.7 * (side.length - 1) && countsEveryLine(side, prose) ? side : [];
  });
}

/**
 * Whether the numbers keep pace with the lines beside them. Line numbers do, even if only every fifth is printed. The
 * numbers of a reference list count entries, so there are more lines than they account for.
 */
function countsEveryLine(numbers: readonly Line[], prose: readonly Line[]): boolean {
  const sorted = numbers.toSorted((a, b) => a.baseline - b.baseline);
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const across = prose.filter(({ baseline }) => baseline >= first.baseline && baseline <= last.baseline);
  const distance = ({ left, right }: Line): number =>
    Math.min(Math.abs(left - first.right), Math.abs(first.left - right) + 30);
  const least = across.reduce((most, line) => Math.min(most, distance(line)), Number.POSITIVE_INFINITY);
  // The baselines of the column that the numbers stand next to.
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

function findStamps(page: Page): Line[] {
  const numbers = new Set(lineNumbers(page));
  const size = mainFontSize(page);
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
    const stamps = this.#typeset ? findStamps(page) : [];
    const rest = { ...page, lines: stamps.length > 0 ? difference(page.lines, stamps) : page.lines };
    const margin = [...marginLines(rest)];
    this.#pages.set(page.number, { stamps, margin, size: mainFontSize(rest) });
    for (const [line] of margin) {
      const key = repetitionKey(line, this.#typeset);
      this.#pagesWith.set(key, (this.#pagesWith.get(key) ?? new Set<number>()).add(page.number));
    }
  }

  /** The furniture of a page. Running heads are recognised by repetition, so adding more pages may reveal more. */
  findOnPage(number: number): Line[] {
    const { stamps = [], margin = [], size = 0 } = this.#pages.get(number) ?? {};
    const isFirst = number === this.#pages.keys().next().value;
    const isRunningHeader = ([line, row]: [Line, number]): boolean => {
      if (!PAGE_NUMBER.test(line.text))
        return this.#recurs(line, row) && !isCaption(line.text) && !(isFirst && mayBeTitle(line, size, this.#typeset));
      const numbersHeading = margin.some(([other]) => isJustRightOf(other, line) && !this.#recurs(other, row));
      return (row === 0 || this.#recurs(line, row)) && (!numbersHeading || this.#countsPages(line));
    };
    const running = margin.filter(isRunningHeader);
    // A running head that names the current section does not repeat, but shares the outermost row with text that does.
    const heights = running.filter(([, row]) => row === 0).map(([line]) => line.baseline);
    const beside = margin.filter(
      ([line, row]) =>
        row === 0 && heights.some((y) => Math.abs(y - line.baseline) < 2) && !isInParagraph(line, margin),
    );
    return [...stamps, ...new Set([...running, ...beside].map(([line]) => line))];
  }

  /** Whether the previous or the next page has the neighbouring number at the same height. */
  #countsPages({ text, page, baseline }: Line): boolean {
    return [-1, 1].some((step) =>
      this.#pages
        .get(page + step)
        ?.margin.some(([other]) => other.text === `${Number(text) + step}` && Math.abs(other.baseline - baseline) < 2),
    );
  }

  #recurs(line: Line, row: number): boolean {
    const count = this.#pagesWith.get(repetitionKey(line, this.#typeset))?.size ?? 0;
    return count >= Math.max(2, this.#pages.size / 3) || (count >= 2 + row && line.text.length > 12);
  }
}

/**
 * Whether a long line has a similar line directly above or below it. Such a line is text, even if a repeated label of a
 * figure stands level with it.
 */
function isInParagraph(line: Line, margin: readonly [Line, number][]): boolean {
  const isNext = ({ text, size, font, left, baseline }: Line): boolean =>
    text.length > 30 &&
    font === line.font &&
    size === line.size &&
    Math.abs(left - line.left) < 2 * size &&
    Math.abs(baseline - line.baseline) < 1.4 * size;
  return line.text.length > 30 && margin.some(([other, row]) => row === 1 && isNext(other));
}

/**
 * Whether a line of the first page may be the title, which a manuscript may repeat as its running head at the same
 * size.
 */
function mayBeTitle({ size, bold, text }: Line, textSize: number, typeset: boolean): boolean {
  return !typeset || size > 1.15 * textSize || (bold && size >= textSize && text.length > 25);
}

/** Whether `line` stands just to the right of `before`, as a heading stands after its number. */
function isJustRightOf(line: Line, before: Line): boolean {
  const gap = line.left - before.right;
  return Math.abs(line.baseline - before.baseline) < 1 && gap > 0 && gap < 2.5 * line.size;
}
