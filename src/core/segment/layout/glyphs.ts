// Positioned characters to lines.
import type { Drawing } from '../../tables/area.js';
import { asPrinted, printedCharacters } from '../../text/normalise.js';
import { withFractions } from './fractions.js';
import { type Glyph, type Line, mainStyle, type Run, type Style } from './line.js';
import { scriptedText } from './scripted-text.js';

// Distances are in ems.
/** Wider than any space of justified text, and narrower than most gutters. */
const WIDE_GAP = 1.1;
/** Wider than a space that has not been stretched. */
export const CELL_GAP = 0.42;
/** Wider than any kerning, and narrower than a tight space. */
const WORD_GAP = 0.17;
/** The same between two small letters, where justification may squeeze a space further. */
const SMALL_LETTER_GAP = 0.12;
/** Narrower than any space. */
const TOUCHING = 0.04;
/** Superscripts and subscripts leave the baseline by less than this. */
const SAME_LINE = 0.62;

const MOST_ARGUMENTS = 10_000;

/** Each accent that stands alone, and the combining mark that it means when it is drawn over a letter. */
const ACCENTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '`': '\u0300',
    '´': '\u0301',
    ˆ: '\u0302',
    '^': '\u0302',
    '˜': '\u0303',
    '~': '\u0303',
    '¯': '\u0304',
    '˘': '\u0306',
    '˙': '\u0307',
    '¨': '\u0308',
    // The fonts of some typesetting systems keep the diaeresis at the code of the euro sign.
    '€': '\u0308',
    '˚': '\u030a',
    '˝': '\u030b',
    ˇ: '\u030c',
    '¸': '\u0327',
    '˛': '\u0328',
  }),
);
/** Readers reorder a line's glyphs, so an accent may come some way from its letter. */
const ACCENT_REACH = 100;

function isUnder(letter: Glyph | undefined, accent: Glyph): letter is Glyph {
  if (!letter) return false;
  const middle = (accent.left + accent.right) / 2;
  const near = Math.abs(letter.baseline - accent.baseline) < SAME_LINE * letter.style.size;
  return (
    near && middle > letter.left && middle < letter.right && /^\p{L}/u.test(letter.text) && !ACCENTS.has(letter.text)
  );
}

/** TeX and old typesetters draw "é" as an accent and then an "e" in the same place. */
function attachAccents(glyphs: readonly Glyph[]): Glyph[] {
  return glyphs.filter((glyph, i) => {
    const code = glyph.text.charCodeAt(0);
    // TeX draws "≠" as a stroke and then the sign that it crosses out.
    if (code === 0x338 && /^[=∈⊂⊆≡<>≤≥]$/.test(glyphs[i + 1]?.text ?? '')) {
      glyphs[i + 1].text += glyph.text;
      return false;
    }
    const mark = code > 125 || code === 0x5e || code === 0x60 ? ACCENTS.get(glyph.text) : undefined;
    for (let distance = 1; mark && distance <= ACCENT_REACH; distance++) {
      const letter = [glyphs[i + distance], glyphs[i - distance]].find((other) => isUnder(other, glyph));
      if (!letter) continue;
      letter.text = letter.text.replace('ı', 'i') + mark;
      // A reader takes the step back to the letter for a space. A true one still shows as a gap.
      if (glyphs[i + 1]) glyphs[i + 1].spaced = false;
      letter.spaced = false;
      return false;
    }
    return true;
  });
}

const SOFT_HYPHEN = '\u00ad';

/**
 * Some files call every printed hyphen a soft one. Others put a soft hyphen of no width wherever a word might break,
 * even after a true hyphen.
 */
function withSoftHyphens(glyphs: readonly Glyph[]): readonly Glyph[] {
  // A reader gives a soft hyphen at the end of a line as a true one of no width, and may place it anywhere in the line.
  const isSoft = ({ text, left, right, turned }: Glyph): boolean =>
    text === SOFT_HYPHEN || (text === '-' && !turned && left === right);
  if (!glyphs.some(isSoft)) return glyphs;
  const kept: Glyph[] = [];
  for (const [i, glyph] of glyphs.entries()) {
    if (!isSoft(glyph)) {
      kept.push(glyph);
      continue;
    }
    const [before, after, { size }] = [kept.at(-1), glyphs[i + 1], glyph.style];
    const endsLine = !after || Math.abs(after.baseline - glyph.baseline) > SAME_LINE * size;
    const takesRoom =
      endsLine ||
      (after.left - glyph.left > WORD_GAP * size && (!glyph.spaced || after.spaced || !/\p{L}/u.test(after.text)));
    const isMoved = endsLine && before?.baseline === glyph.baseline && glyph.left < before.left;
    if (takesRoom && !(isMoved && glyph.spaced) && !/[-‐–—/]/.test(before?.text ?? ''))
      kept.push({ ...glyph, text: '-', ...(isMoved && { left: before.right, right: before.right }) });
    else if (after && !takesRoom) after.spaced = glyph.spaced;
  }
  return kept;
}

/** A slope is measured between glyphs that are this many apart, which is several words. */
const SLOPE_STRIDE = 20;
const LEAST_SLOPE = 0.002;

/** The glyphs of a page that was scanned askew, moved so that its lines are level. */
function straightened(glyphs: readonly Glyph[]): readonly Glyph[] {
  const slopes: number[] = [];
  for (let i = SLOPE_STRIDE; i < glyphs.length; i += SLOPE_STRIDE) {
    const [from, to] = [glyphs[i - SLOPE_STRIDE], glyphs[i]];
    const [run, rise] = [to.left - from.left, to.baseline - from.baseline];
    if (run > 5 * to.style.size && Math.abs(rise) < 0.1 * run) slopes.push(rise / run);
  }
  const slope = slopes.sort((a, b) => a - b)[slopes.length >> 1];
  if (slopes.length < 5 || Math.abs(slope) < LEAST_SLOPE) return glyphs;
  return glyphs.map((glyph) => ({
    ...glyph,
    left: glyph.left + slope * glyph.baseline,
    right: glyph.right + slope * glyph.baseline,
    baseline: glyph.baseline - slope * glyph.left,
  }));
}

/** Chinese has no spaces, however far apart justification sets its characters. */
const HAN = /\p{sc=Han}/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** `anchor` is the line's largest glyph so far, which gives its baseline. */
function continuesLine(anchor: Glyph, last: Glyph, glyph: Glyph): boolean {
  if (glyph.turned || last.turned) {
    return (
      glyph.turned === last.turned &&
      Math.hypot(glyph.left - last.left, glyph.baseline - last.baseline) < 3 * glyph.style.size
    );
  }
  const em = Math.max(anchor.style.size, glyph.style.size);
  if (Math.abs(glyph.baseline - anchor.baseline) > SAME_LINE * em) return false;
  const gap = glyph.left - last.right;
  if (gap > WIDE_GAP * Math.max(last.style.size, glyph.style.size)) return false;
  return glyph.left > last.left - 1.5 * em || RIGHT_TO_LEFT.test(glyph.text + last.text);
}

/** The gap between the letters of a line that is letter-spaced for show ("A B S T R A C T"), and otherwise 0. */
function tracking(glyphs: readonly Glyph[]): number {
  if (glyphs.length < 5 || glyphs.length > 80) return 0;
  const gapBefore = (i: number): number => glyphs[i].left - glyphs[i - 1].right;
  const quarter = Math.floor((glyphs.length - 1) / 4);
  for (let i = 1, tight = 0; i < glyphs.length; i++)
    if (gapBefore(i) <= 0.08 * glyphs[0].style.size && ++tight > quarter) return 0;
  const letters = glyphs.filter(({ text }) => /\p{L}/u.test(text)).length;
  if (letters <= 0.7 * glyphs.length || !glyphs.every(({ text }) => /^[\p{L}\d.:,&-]/u.test(text))) return 0;
  return glyphs
    .slice(1)
    .map((_, i) => gapBefore(i + 1))
    .sort((a, b) => a - b)[quarter];
}

/** Some files draw a space after a hyphen or a ligature, or inside the ligature, and then step back over the space. */
function isSteppedOver(glyphs: readonly Glyph[], i: number): boolean {
  const [first, second, glyph] = [glyphs[i - 2], glyphs[i - 1], glyphs[i]];
  const gap = glyph.left - second.right;
  if ('-‐–—'.includes(second.text) && !second.spaced && !glyph.turned)
    return Math.abs(gap) < TOUCHING * glyph.style.size;
  if (glyph.turned || glyph.style.italic) return false;
  if (second.text === 'f' && /[il]/.test(glyph.text) && gap < 0) return true;
  return first?.text === 'f' && first.left === second.left && gap < TOUCHING * glyph.style.size;
}

function toLine(glyphs: readonly Glyph[], anchor: Glyph, page: number, index: number): Line {
  const tracked = tracking(glyphs);
  const runs: Run[] = [];
  let style: Style | undefined;
  let { left, right } = glyphs[0];
  // The units of the open run. Adding each to a string would make an object for each.
  const units: number[] = [];
  const closeRun = (): void => {
    if (runs.length > 0) runs[runs.length - 1].text += String.fromCharCode.apply(null, units);
    units.length = 0;
  };
  for (let i = 0; i < glyphs.length; i++) {
    const glyph = glyphs[i];
    const em = glyph.style.size;
    const gap = i === 0 ? 0 : glyph.left - glyphs[i - 1].right;
    const isSqueezed = gap > SMALL_LETTER_GAP * em && !tracked && /^[a-z]{2}$/.test(glyphs[i - 1].text + glyph.text);
    const spaced =
      i > 0 &&
      (gap > tracked + WORD_GAP * em || isSqueezed || (glyph.spaced && !tracked && !isSteppedOver(glyphs, i))) &&
      !(glyph.text.charCodeAt(0) > 127 && HAN.test(glyph.text) && HAN.test(glyphs[i - 1].text));
    const raised = anchor.baseline - glyph.baseline > 0.2 * anchor.style.size && em < 0.9 * anchor.style.size;
    if (spaced) units.push(0x20);
    const movesScript =
      i > 0 && em < 0.9 * anchor.style.size && Math.abs(glyph.baseline - glyphs[i - 1].baseline) > 0.1 * em;
    if (
      glyph.style !== style ||
      raised !== runs[runs.length - 1].raised ||
      movesScript ||
      gap > tracked + CELL_GAP * em
    ) {
      closeRun();
      // Written out: spreading the styles took a tenth of a PDF's whole time.
      const { font, size, bold, italic } = glyph.style;
      runs.push({
        font,
        size,
        bold,
        italic,
        text: '',
        raised,
        left: glyph.left,
        right: glyph.right,
        baseline: glyph.baseline,
      });
    } else if (units.length > MOST_ARGUMENTS) closeRun();
    style = glyph.style;
    runs[runs.length - 1].right = glyph.right;
    for (let at = 0; at < glyph.text.length; at++) units.push(glyph.text.charCodeAt(at));
    left = Math.min(left, glyph.left);
    right = Math.max(right, glyph.right);
  }
  closeRun();
  for (const run of runs) run.text = printedCharacters(run.text);
  const text = asPrinted(runs.length === 1 ? runs[0].text : runs.map((run) => run.text).join(''));
  const { font, size, bold, italic } = mainStyle(runs);
  return {
    font,
    size,
    bold,
    italic,
    text,
    runs,
    page,
    index,
    left,
    right,
    baseline: anchor.baseline,
    turned: anchor.turned,
  };
}

function textOfPart(glyphs: readonly Glyph[]): string {
  const largest = glyphs.reduce((a, b) => (b.style.size > 1.05 * a.style.size ? b : a));
  return scriptedText(toLine(glyphs, largest, 0, 0).runs).trim();
}

/** A number set apart at the start of a line may be a line number, which must be a line of its own to be dropped. */
function endsLeadingNumber(glyphs: readonly Glyph[], start: number, end: number): boolean {
  if (end - start > 4 || glyphs[end].left - glyphs[end - 1].right < 0.55 * glyphs[end].style.size) return false;
  return glyphs.slice(start, end).every(({ text }) => /\d/.test(text));
}

/** The lines of a page in drawing order. A wide gap ends a line, since it may be the gutter between two columns. */
export function linesOf(drawn: readonly Glyph[], page: number, drawings: readonly Drawing[] = []): Line[] {
  const glyphs = withFractions(attachAccents(withSoftHyphens(straightened(drawn))), drawings, textOfPart);
  const lines: Line[] = [];
  for (let start = 0, end = 0; start < glyphs.length; start = end) {
    let anchor = glyphs[start];
    for (end = start + 1; end < glyphs.length && continuesLine(anchor, glyphs[end - 1], glyphs[end]); end++) {
      const glyph = glyphs[end];
      if (endsLeadingNumber(glyphs, start, end)) break;
      if (glyph.style.size > 1.05 * anchor.style.size && /[\p{L}\d]/u.test(glyph.text)) anchor = glyph;
      // The first letter of a paragraph may be a drop capital, which stands on a later line's baseline.
      else if (end === start + 1 && anchor.style.size > 1.8 * glyph.style.size) break;
    }
    const line = toLine(glyphs.slice(start, end), anchor, page, lines.length);
    if (line.text) lines.push(line);
  }
  return lines;
}
