// Handles two layouts of a caption that would mislead the search for columns: a caption in the margin beside its table,
// and a caption in two columns under a wide figure.
import { highest } from '../../metrics/sums.js';
import { isCaption } from '../wording.js';
import { difference, type Line, sameSize } from './line.js';

// Distances are in ems.
const WIDEST_LEADING = 1.45;
const WIDEST_SIDE_CAPTION = 18;
const WIDEST_GAP_BESIDE = 8;
/** Bounds the work on a page of scattered words, which may have any number of lines that look like captions. */
const MOST_CAPTIONS = 12;
const LONGEST_CELL = 25;

function isNextLine(line: Line, above: Line): boolean {
  const step = (line.baseline - above.baseline) / above.size;
  return (
    sameSize(line.size, above.size) &&
    step > 0.8 &&
    step < WIDEST_LEADING &&
    Math.abs(line.left - above.left) < 0.5 * line.size
  );
}

/** The line at `start`, and the following lines for as long as each stands directly under the one before. */
function stackAt(lines: readonly Line[], start: number): Line[] {
  let end = start + 1;
  while (end < lines.length && isNextLine(lines[end], lines[end - 1])) end++;
  return lines.slice(start, end);
}

function captionStarts(lines: readonly Line[]): Line[] {
  return lines.filter(({ text }) => isCaption(text)).slice(0, MOST_CAPTIONS);
}

function rightEdge(lines: readonly Line[]): number {
  return highest(lines, ({ right }) => right);
}

/** Finds the narrow captions that have a table's cells beside them. Takes a page's lines in drawing order. */
export function sideCaptions(drawn: readonly Line[]): Line[][] {
  return captionStarts(drawn).flatMap((first) => {
    const { left, baseline, size } = first;
    // The label ("Table 1") may be drawn as a separate line from the words after it.
    const at = drawn.indexOf(first);
    const next = drawn[at + 1];
    const rest =
      next?.baseline === baseline && next.left - first.right < 2 * size && first.text.length < 12 ? [next] : [];
    const stack = [first, ...rest, ...stackAt([first, ...drawn.slice(at + 1 + rest.length)], 0).slice(1)];
    const [right, bottom] = [rightEdge(stack), stack[stack.length - 1].baseline];
    if (bottom === baseline || right - left > WIDEST_SIDE_CAPTION * size) return [];
    const beside = drawn.filter(
      (line) => line.left > right && line.baseline > baseline - size && line.baseline < bottom + 2 * size,
    );
    const isTable =
      beside.filter(({ text }) => text.length < LONGEST_CELL).length > Math.max(1, beside.length / 2) &&
      beside.some((line) => line.left < left + (WIDEST_SIDE_CAPTION + WIDEST_GAP_BESIDE) * size);
    return isTable ? [stack] : [];
  });
}

/** Moves the right half of each two-column caption to just after its left half. Takes lines in reading order. */
export function withCaptionHalvesTogether(ordered: Line[]): Line[] {
  let lines = ordered;
  for (const first of captionStarts(ordered)) {
    const half = stackAt(lines, lines.indexOf(first));
    const [edge, end] = [rightEdge(half), lines.indexOf(first) + half.length];
    const start = lines.findIndex(
      (line, at) =>
        at >= end &&
        Math.abs(line.baseline - first.baseline) < 0.3 * first.size &&
        line.left > edge &&
        line.left < edge + WIDEST_GAP_BESIDE * first.size &&
        sameSize(line.size, first.size) &&
        !isCaption(line.text) &&
        !isNextLine(line, lines[at - 1]),
    );
    const other = start > end ? stackAt(lines, start) : [];
    // The halves are balanced: the right one is as long as the left, or a line or two shorter.
    const isBalanced = other.length > 0 && other.length <= half.length && other.length >= half.length - 2;
    if (!isBalanced || half.length < 2 || other.some(({ text }) => text.includes('\t'))) continue;
    lines = [...lines.slice(0, end), ...other, ...difference(lines.slice(end), other)];
  }
  return lines;
}
