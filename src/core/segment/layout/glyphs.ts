// Joins positioned characters into lines.
import type { Drawing } from '../../tables/area.js';
import { asPrinted, printedCharacters } from '../../text/normalise.js';
import { joinFractions } from './fractions.js';
import { attachAccents, mendSoftHyphens, SAME_LINE, straighten, WORD_GAP } from './glyph-repairs.js';
import type { GlyphTable } from './glyph-table.js';
import { type Line, mainStyle, type TextRun } from './line.js';
import { scriptedText } from './scripted-text.js';

// Distances are in ems.
/** Wider than any space of justified text, and narrower than most gutters. */
const WIDE_GAP = 1.1;
/** Wider than a space that has not been stretched. */
export const CELL_GAP = 0.42;
/** Replaces `WORD_GAP` between two lower-case letters, where justification may squeeze a space further. */
const SMALL_LETTER_GAP = 0.12;
/** Narrower than any space. */
const TOUCHING = 0.04;

/** Keeps a call of `String.fromCharCode` within the limit on the number of arguments. */
const MOST_ARGUMENTS = 10_000;

/** Chinese has no spaces, however far apart justification sets its characters. */
const HAN = /\p{sc=Han}/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** The indexes of a line's glyphs, from `start` up to `end`. `anchor` is the largest glyph, which sets the baseline. */
interface GlyphSpan {
  start: number;
  end: number;
  anchor: number;
}

function continuesLine({ text, style, left, right, baseline, turned }: GlyphTable, anchor: number, i: number): boolean {
  const { size } = style[i];
  if (turned[i] || turned[i - 1])
    return turned[i] === turned[i - 1] && Math.hypot(left[i] - left[i - 1], baseline[i] - baseline[i - 1]) < 3 * size;
  const em = Math.max(style[anchor].size, size);
  if (Math.abs(baseline[i] - baseline[anchor]) > SAME_LINE * em) return false;
  if (left[i] - right[i - 1] > WIDE_GAP * Math.max(style[i - 1].size, size)) return false;
  return left[i] > left[i - 1] - 1.5 * em || RIGHT_TO_LEFT.test(text[i] + text[i - 1]);
}

/** The gap between the letters of a line that is letter-spaced for show ("A B S T R A C T"), and otherwise 0. */
function measureLetterSpacing(glyphs: GlyphTable, { start, end }: GlyphSpan): number {
  const length = end - start;
  if (length < 5 || length > 80) return 0;
  const quarter = Math.floor((length - 1) / 4);
  for (let i = start + 1, tight = 0; i < end; i++)
    if (glyphs.gapBefore(i) <= 0.08 * glyphs.style[start].size && ++tight > quarter) return 0;
  const texts = glyphs.text.slice(start, end);
  const letters = texts.filter((text) => /\p{L}/u.test(text)).length;
  if (letters <= 0.7 * length || !texts.every((text) => /^[\p{L}\d.:,&-]/u.test(text))) return 0;
  return Array.from({ length: length - 1 }, (_, i) => glyphs.gapBefore(start + i + 1)).sort((a, b) => a - b)[quarter];
}

/** Some files draw a space after a hyphen or a ligature, or inside the ligature, and then step back over the space. */
function isSteppedOver(glyphs: GlyphTable, start: number, i: number): boolean {
  const { text, style, left, turned, spaced } = glyphs;
  const gap = glyphs.gapBefore(i);
  if ('-‐–—'.includes(text[i - 1]) && !spaced[i - 1] && !turned[i]) return Math.abs(gap) < TOUCHING * style[i].size;
  if (turned[i] || style[i].italic) return false;
  if (text[i - 1] === 'f' && /[il]/.test(text[i]) && gap < 0) return true;
  return i - 2 >= start && text[i - 2] === 'f' && left[i - 2] === left[i - 1] && gap < TOUCHING * style[i].size;
}

function isSmallLetter(text: string): boolean {
  return text.length === 1 && text >= 'a' && text <= 'z';
}

/** Whether a space comes before glyph `i`, which must not be the first of its line. */
function followsSpace(glyphs: GlyphTable, start: number, i: number, letterSpacing: number): boolean {
  const { text, style, spaced } = glyphs;
  const gap = glyphs.gapBefore(i);
  const em = style[i].size;
  const isApart =
    gap > letterSpacing + WORD_GAP * em ||
    (letterSpacing === 0 &&
      ((gap > SMALL_LETTER_GAP * em && isSmallLetter(text[i - 1]) && isSmallLetter(text[i])) ||
        (spaced[i] === 1 && !isSteppedOver(glyphs, start, i))));
  return isApart && !(text[i].charCodeAt(0) > 127 && HAN.test(text[i]) && HAN.test(text[i - 1]));
}

function splitIntoRuns(glyphs: GlyphTable, span: GlyphSpan): TextRun[] {
  const { start, end, anchor } = span;
  const { text, style, left, right, baseline } = glyphs;
  const letterSpacing = measureLetterSpacing(glyphs, span);
  const anchorSize = style[anchor].size;
  const isRaised = (i: number): boolean =>
    style[i].size < 0.9 * anchorSize && baseline[anchor] - baseline[i] > 0.2 * anchorSize;
  const runs: TextRun[] = [];
  // The UTF-16 units of the current run. Appending each to a string would allocate a new string every time.
  const units: number[] = [];
  let earlier = '';
  for (let i = start, first = start; i < end; i++) {
    for (let at = 0; at < text[i].length; at++) units.push(text[i].charCodeAt(at));
    const next = i + 1;
    if (next < end) {
      if (followsSpace(glyphs, start, next, letterSpacing)) units.push(0x20);
      const em = style[next].size;
      const movesScript =
        em < 0.9 * anchorSize &&
        (Math.abs(baseline[next] - baseline[i]) > 0.1 * em || isRaised(next) !== isRaised(first));
      if (style[next] === style[i] && !movesScript && !(glyphs.gapBefore(next) > letterSpacing + CELL_GAP * em)) {
        if (units.length > MOST_ARGUMENTS) earlier += String.fromCharCode.apply(null, units.splice(0));
        continue;
      }
    }
    // The fields are listed by hand, because spreading the style costs a tenth of the time to read a PDF.
    const { font, size, bold, italic } = style[first];
    runs.push({
      font,
      size,
      bold,
      italic,
      text: printedCharacters(earlier + String.fromCharCode.apply(null, units)),
      raised: isRaised(first),
      left: left[first],
      right: right[i],
      baseline: baseline[first],
    });
    units.length = 0;
    earlier = '';
    first = next;
  }
  return runs;
}

function toLine(glyphs: GlyphTable, span: GlyphSpan, page: number, index: number): Line {
  const runs = splitIntoRuns(glyphs, span);
  let left = glyphs.left[span.start];
  let right = glyphs.right[span.start];
  for (let i = span.start + 1; i < span.end; i++) {
    if (glyphs.left[i] < left) left = glyphs.left[i];
    if (glyphs.right[i] > right) right = glyphs.right[i];
  }
  const text = asPrinted(runs.length === 1 ? runs[0].text : runs.map((run) => run.text).join(''));
  const { font, size, bold, italic } = mainStyle(runs);
  const [baseline, turned] = [glyphs.baseline[span.anchor], glyphs.turned[span.anchor] === 1];
  return { font, size, bold, italic, text, runs, page, index, left, right, baseline, turned };
}

function writeFractionPart(part: GlyphTable): string {
  let anchor = 0;
  for (let i = 1; i < part.length; i++) if (part.style[i].size > 1.05 * part.style[anchor].size) anchor = i;
  return scriptedText(splitIntoRuns(part, { start: 0, end: part.length, anchor })).trim();
}

/**
 * Whether the glyphs before `end` are a number that is set apart at the start of a line. It may be a line number, which
 * can be dropped only if it is a separate line.
 */
function endsLeadingNumber(glyphs: GlyphTable, start: number, end: number): boolean {
  if (end - start > 4 || glyphs.gapBefore(end) < 0.55 * glyphs.style[end].size) return false;
  return glyphs.text.slice(start, end).every((text) => /\d/.test(text));
}

/** The glyphs of the line that begins at `start`. A wide gap ends it, since it may be the gutter between two columns. */
function spanFrom(glyphs: GlyphTable, start: number): GlyphSpan {
  const { text, style, length } = glyphs;
  let anchor = start;
  let end = start + 1;
  for (; end < length && continuesLine(glyphs, anchor, end) && !endsLeadingNumber(glyphs, start, end); end++) {
    if (style[end].size > 1.05 * style[anchor].size && /[\p{L}\d]/u.test(text[end])) anchor = end;
    // The first letter of a paragraph may be a drop capital, which stands on a later line's baseline.
    else if (end === start + 1 && style[anchor].size > 1.8 * style[end].size) break;
  }
  return { start, end, anchor };
}

/** Joins a page's glyphs into lines, in drawing order. Modifies `glyphs`. */
export function joinIntoLines(glyphs: GlyphTable, page: number, drawings: readonly Drawing[] = []): Line[] {
  straighten(glyphs);
  mendSoftHyphens(glyphs);
  attachAccents(glyphs);
  joinFractions(glyphs, drawings, writeFractionPart);
  const lines: Line[] = [];
  for (let start = 0; start < glyphs.length; ) {
    const span = spanFrom(glyphs, start);
    const line = toLine(glyphs, span, page, lines.length);
    if (line.text) lines.push(line);
    start = span.end;
  }
  return lines;
}
