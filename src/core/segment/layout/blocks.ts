// Groups lines in reading order into blocks: paragraphs, headings, captions and the like, not yet told apart.

import { splitNumber } from '../numbering.js';
import {
  ABSTRACT_LABEL,
  ARTICLE_TYPE,
  COPYRIGHT,
  endsMidPhrase,
  endsSentence,
  FRONT_LABEL,
  isCapitals,
  isCaption,
  isStandardHeading,
  KEYWORDS_LABEL,
} from '../wording.js';
import { commonest, type Line, letterCount, mainStyle, type Style, sameSize, type TextRun } from './line.js';

export interface LineBlock extends Style {
  lines: Line[];
  /** The lines joined by spaces, for pattern matching. Hyphens at the ends of lines are left in. */
  text: string;
  page: number;
  left: number;
  right: number;
  /** The distance from the line above, in lines of running text. Infinite at the top of a column. */
  spaceAbove: number;
}

/** The font and spacing of a document's running text. */
export interface RunningTextStyle extends Style {
  /** The distance between consecutive baselines. */
  leading: number;
  /** The width of a full line. */
  measure: number;
  typeset: boolean;
}

/**
 * Finds the style of the running text. The reference list can have more characters than a short paper's text, so lines
 * are weighted by the square of their size: a larger size wins if it is nearly as common.
 */
export function measureBodyStyle(lines: readonly Line[], typeset: boolean): RunningTextStyle {
  const long = lines.filter(({ text }) => text.length > 30 && !text.includes('\t'));
  const sample = long.length > 0 ? long : lines;
  const weigh = (line: Line): number => line.text.length * line.size ** 2;
  const size = commonest(sample, (line) => line.size, weigh) ?? 10;
  const sized = sample.filter((line) => sameSize(line.size, size));
  const font = commonest(sized, (line) => line.font, weigh) ?? '';
  const { bold = false, italic = false } = sized.find((line) => line.font === font) ?? {};
  const steps = sized.slice(1).map((line, i) => Math.round(2 * (line.baseline - sized[i].baseline)) / 2);
  const leading = commonest(
    steps.filter((step) => step > 0.8 * size && step < 2.6 * size),
    (step) => step,
    () => 1,
  );
  const widths = sized.map(({ left, right }) => right - left).sort((a, b) => a - b);
  const measure = widths[Math.floor(0.7 * widths.length)] ?? 0;
  return { font, size, bold, italic, typeset, measure, leading: typeset && leading ? leading : 1.2 * size };
}

/** The share of a line's letters that are set in its main font. */
export function mainFontShare(line: Line): number {
  if (line.runs.length === 1) return 1;
  const same = line.runs.filter(({ font, bold }) => font === line.font || (bold && line.bold));
  return letterCount(same.map(({ text }) => text).join('')) / Math.max(1, letterCount(line.text));
}

/**
 * A line's font size, allowing for small capitals. These are often ordinary capitals at a smaller size, after a first
 * letter at the true size.
 */
export function fullSize(line: Line): number {
  if (line.runs.length === 1) return line.size;
  if (line.runs.some(({ font, size, text }) => font === line.font && size === line.size && /\p{Ll}{2}/u.test(text)))
    return line.size;
  return line.runs.reduce(
    (size, run) => (letterCount(run.text) > 0 && run.font === line.font ? Math.max(size, run.size) : size),
    line.size,
  );
}

/** Whether `line` is lower than `above` on the same page, and in about the same column. */
export function isBelow(line: Line, above: Line): boolean {
  return (
    line.page === above.page &&
    line.isSideways === above.isSideways &&
    line.baseline > above.baseline &&
    line.left < above.right + 8 * line.size &&
    line.right > above.left - 8 * line.size
  );
}

function startsWithFrontLabel(text: string): boolean {
  return (
    /^[\p{Lu}\p{Lo}\d]/u.test(text) &&
    (ABSTRACT_LABEL.test(text) || KEYWORDS_LABEL.test(text) || FRONT_LABEL.test(text))
  );
}

function isShortAndNumbered(text: string): boolean {
  if (text.length > 90) return false;
  const { numbering, words } = splitNumber(text);
  return numbering !== null && /^\p{Lu}/u.test(words) && (numbering.label !== 'A' || text[1] === '.');
}

/** Whether a line ends early: the first word of the next line would easily have fitted before the right `edge`. */
function stopsShort(line: Line, next: Line, edge: number): boolean {
  const firstWord = ((next.right - next.left) * (`${next.text} `.indexOf(' ') + 1)) / next.text.length;
  return line.right + firstWord + 2 * line.size < edge;
}

/** Whether the line at `i` starts a new block. The current block began at the index `start`. */
function startsBlock(lines: readonly Line[], i: number, start: number, body: RunningTextStyle): boolean {
  const [above, line] = [lines[i - 1], lines[i]];
  if (!isBelow(line, above) || !sameSize(fullSize(line), fullSize(above))) return true;
  const size = fullSize(line);
  const blockLeading = i - start > 1 ? above.baseline - lines[i - 2].baseline : 0;
  const expectedLeading = Math.max(
    blockLeading,
    (body.leading * size) / body.size,
    size > 1.05 * body.size ? 1.25 * size : 0,
  );
  // A paragraph may have wider line spacing than the running text.
  const isLoose =
    blockLeading === 0 &&
    line.font === above.font &&
    above.text.length > 45 &&
    /^\p{Ll}/u.test(line.text) &&
    body.typeset;
  if (line.baseline - above.baseline > Math.max(1.19 * expectedLeading, isLoose ? 2.3 * size : 0)) return true;

  // A heading that ends mid-phrase continues even if the font changes, since its last line may be a name in italics.
  if (
    i - start < 3 &&
    body.typeset &&
    line.bold === above.bold &&
    /\p{Ll}$/u.test(above.text) &&
    endsMidPhrase(above.text)
  )
    return false;
  const finished = endsSentence(above.text);
  let edge = 0;
  for (let at = Math.max(start, i - 3); at < Math.min(lines.length, i + 3); at++) {
    const other = lines[at];
    if (other.page === line.page && Math.abs(other.left - line.left) < 4 * size) edge = Math.max(edge, other.right);
  }
  // In plain text a line's width is only its count of characters, so the widths of full lines vary more.
  const short = stopsShort(above, line, body.typeset ? edge : 0.9 * edge);
  const isEachInOneFont = (): boolean => mainFontShare(line) > 0.85 && mainFontShare(above) > 0.85;
  if (line.font !== above.font && (line.bold !== above.bold || short || finished) && isEachInOneFont()) return true;
  if (/^\p{Ll}/u.test(line.text)) return false;
  if (startsWithFrontLabel(line.text) && (finished || short || i - start < 3)) return true;

  // A title may stand directly under the article's type, and a subheading under its heading, in the same font.
  if (i - start === 1 && above.text.length < 30 && ARTICLE_TYPE.test(above.text)) return true;
  if (short && i - start === 1 && !endsMidPhrase(above.text) && isStandardHeading(splitNumber(above.text).words))
    return true;

  const displayed =
    body.typeset && (line.bold || size > 1.05 * body.size || line.font !== body.font) && isEachInOneFont();
  if (isShortAndNumbered(line.text) && (finished || short || displayed || isShortAndNumbered(above.text))) return true;
  const opensNumbered = i - start === 1 && isShortAndNumbered(above.text);
  if (opensNumbered && (endsMidPhrase(above.text) || (!short && isCapitals(above.text) && isCapitals(line.text))))
    return false;
  if (!body.typeset && opensNumbered && !finished) return !(isCapitals(above.text) && isCapitals(line.text));
  if (finished && i - start <= 4 && COPYRIGHT.test(lines[start].text.slice(0, 12)) && !COPYRIGHT.test(line.text))
    return true;
  if (finished && (isStandardHeading(line.text) || isCaption(line.text))) return true;
  if (finished && line.left > above.left + 0.6 * size && (i - start > 1 || short)) return true;
  // Plain text with a whole paragraph on each line has no short last lines to mark where paragraphs end.
  if (!body.typeset && finished && above.text.length > 160) return true;
  // A short line ends its block, except in a heading in display type, whose lines may have any length.
  return short && (finished || !displayed || line.font !== above.font);
}

export function toBlock(lines: Line[], spaceAbove: number): LineBlock {
  const runs: TextRun[] = [];
  for (const line of lines.slice(0, 12)) for (const run of line.runs) runs.push(run);
  const { font, size, bold, italic } = mainStyle(runs);
  return {
    font,
    size,
    bold,
    italic,
    lines,
    text: lines.map(({ text }) => text).join(' '),
    page: lines[0].page,
    left: lines.reduce((edge, { left }) => Math.min(edge, left), Number.POSITIVE_INFINITY),
    right: lines.reduce((edge, { right }) => Math.max(edge, right), 0),
    spaceAbove,
  };
}

export function groupIntoBlocks(lines: readonly Line[], body: RunningTextStyle): LineBlock[] {
  const blocks: LineBlock[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    while (end < lines.length && !startsBlock(lines, end, start, body)) end++;
    const above = lines[start - 1];
    const space =
      above && isBelow(lines[start], above) ? lines[start].baseline - above.baseline : Number.POSITIVE_INFINITY;
    blocks.push(toBlock(lines.slice(start, end), space / body.leading));
  }
  return blocks;
}

const LOWER_CASE = /\p{Ll}{2}/uy;

function opensInLowerCase(text: string, at: number): boolean {
  if (at + 2 > text.length) return false;
  const first = text.charCodeAt(at);
  const second = text.charCodeAt(at + 1);
  if ((first | second) < 0x80) return Math.min(first, second) >= 0x61 && Math.max(first, second) <= 0x7a;
  LOWER_CASE.lastIndex = at;
  return LOWER_CASE.test(text);
}

/** Whether a block reads as sentences, unlike a table, a formula or a list of names and places. */
export function isProse({ text, lines }: LineBlock, fewestWords: number): boolean {
  if (text.length < fewestWords) return false;
  const sample = text.slice(0, 1500);
  if (lines.filter((line) => line.text.includes('\t')).length > Math.max(1, lines.length / 2)) return false;
  if (/[\u0590-\ud7ff]{8}/.test(sample) && /\p{Lo}{8}/u.test(sample)) return sample.length >= 2 * fewestWords;
  let words = 0;
  let lowerCase = 0;
  for (let at = 0; at > 0 || words === 0; at = sample.indexOf(' ', at) + 1) {
    words++;
    if (opensInLowerCase(sample, at)) lowerCase++;
  }
  return words >= fewestWords && lowerCase >= 0.4 * words;
}
