// What is printed on a page but is no part of its text: running heads, page and line numbers, stamps and watermarks.
import { commonest, type Line, type Page, usualSize } from './line.js';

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
  const beside = new Set(
    prose
      .filter(
        ({ baseline, left }) =>
          baseline >= first.baseline && baseline <= last.baseline && Math.abs(left - prose[0].left) < 100,
      )
      .map(({ baseline }) => Math.round(baseline)),
  );
  return beside.size <= 1.15 * (Number(last.text) - Number(first.text) + 1);
}

function isWatermark(line: Line, textSize: number): boolean {
  return (
    line.size > 3.5 * textSize &&
    /^(?:draft|preprint|confidential|proof|for peer review|accepted manuscript)/i.test(line.text)
  );
}

function withoutStamps(page: Page): Page {
  const numbers = new Set(lineNumbers(page));
  const size = usualSize(page);
  return {
    ...page,
    lines: page.lines.filter((line) => !line.turned && !numbers.has(line) && !isWatermark(line, size)),
  };
}

/** The pages with their text alone. Running heads are known by coming back, so more pages give a cleaner result. */
export function withoutFurniture(printed: readonly Page[], typeset: boolean): Page[] {
  const pages = typeset ? printed.map(withoutStamps) : printed;
  const margins = pages.map(marginLines);
  const pagesWith = new Map<string, Set<number>>();
  for (const line of margins.flatMap((margin) => [...margin.keys()])) {
    const key = signature(line, typeset);
    pagesWith.set(key, (pagesWith.get(key) ?? new Set<number>()).add(line.page));
  }
  const recurs = (line: Line, row: number): boolean => {
    const count = pagesWith.get(signature(line, typeset))?.size ?? 0;
    return count >= Math.max(2, pages.length / 3) || (count >= 2 + row && line.text.length > 12);
  };
  return pages.map((page, i) => {
    const margin = [...margins[i]];
    const size = usualSize(page);
    const isRunning = ([line, row]: [Line, number]): boolean => {
      if (!PAGE_NUMBER.test(line.text)) return recurs(line, row) && !mayBeTitle(line, size, typeset);
      const numbersHeading = margin.some(([other]) => follows(other, line) && !recurs(other, row));
      return (row === 0 || recurs(line, row)) && !numbersHeading;
    };
    const running = margin.filter(isRunning);
    // A running head that names the current section changes, but shares the outermost row with what does not.
    const heights = running.filter(([, row]) => row === 0).map(([line]) => line.baseline);
    const beside = margin.filter(([line, row]) => row === 0 && heights.some((y) => Math.abs(y - line.baseline) < 2));
    const dropped = new Set([...running, ...beside].map(([line]) => line));
    return { ...page, lines: page.lines.filter((line) => !dropped.has(line)) };
  });
}

/** A title on the first page may come back as the running head, at the same size in a manuscript. */
function mayBeTitle({ page, size }: Line, textSize: number, typeset: boolean): boolean {
  return page === 1 && (!typeset || size > 1.15 * textSize);
}

/** Whether a line stands close to the right of another, as a heading does of its number. */
function follows(line: Line, before: Line): boolean {
  const gap = line.left - before.right;
  return Math.abs(line.baseline - before.baseline) < 1 && gap > 0 && gap < 2.5 * line.size;
}
