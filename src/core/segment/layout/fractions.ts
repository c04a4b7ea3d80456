// Finds stacked fractions by their bars, and writes them inline.
import { type Area, centreX, centreY, type Drawing, isLevelRule, overlapAcross } from '../../tables/area.js';
import { asFraction } from '../../text/scripts.js';
import { type Glyph, GlyphTable } from './glyph-table.js';

// Distances are in ems of the numerator.
/** The furthest from the bar that a glyph of the numerator or denominator may stand, scripts included. */
const REACH = 1.5;
/** A bar is as long as the longer part, and both parts are centred on it, to within this distance. */
const TOLERANCE = 0.45;
/** The bar stands this far above the baseline of the text around it. */
const AXIS = 0.25;
/** TeX leaves this much room on each side of a bar. It must not be read as a space. */
const PADDING = 0.12;
/** A fraction of more glyphs than this needs a neighbouring glyph that is aligned with its bar, not merely near it. */
const SHORT_FRACTION = 8;
const MOST_GLYPHS = 100;
const MOST_BARS_IN_A_ROW = 60;

/** The horizontal rules of a page, keyed by their vertical position rounded down to whole points. */
function barsByHeight(drawings: readonly Drawing[]): Map<number, Area[]> {
  const bars = new Map<number, Area[]>();
  for (const bar of drawings.filter(isLevelRule)) {
    const row = bars.get(Math.floor(centreY(bar))) ?? [];
    if (row.length < MOST_BARS_IN_A_ROW) bars.set(Math.floor(centreY(bar)), [...row, bar]);
  }
  return bars;
}

/**
 * The fraction bar between two glyphs. A rule that touches another is a table's rule, drawn cell by cell, and is not a
 * bar.
 */
function barBetween(above: Glyph, below: Glyph, bars: ReadonlyMap<number, Area[]>): Area | undefined {
  for (let y = Math.floor(above.baseline); y < below.baseline; y++) {
    const row = bars.get(y);
    const bar = row?.find((it) => [above, below].every((glyph) => overlapAcross(it, glyph) >= 0));
    if (bar && !row?.some((other) => other !== bar && overlapAcross(other, bar) > -0.5 && other.left !== bar.left))
      return bar;
  }
  return undefined;
}

/** Collects the glyphs over a bar (`step` −1) or under it (`step` 1), starting at the index `from`. */
function collectPart(glyphs: GlyphTable, from: number, step: 1 | -1, bar: Area, em: number): Glyph[] {
  const part: Glyph[] = [];
  for (let at = from; at >= 0 && at < glyphs.length && part.length < MOST_GLYPHS; at += step) {
    const glyph = glyphs.at(at);
    const [x, distance] = [centreX(glyph), step * (glyph.baseline - centreY(bar))];
    if (x < bar.left || x > bar.right || distance < 0 || distance > REACH * em) break;
    part.push(glyph);
  }
  return step > 0 ? part : part.reverse();
}

function fitsBar(parts: readonly Glyph[][], bar: Area, em: number): boolean {
  const spans = parts.map((part) => ({
    left: Math.min(...part.map(({ left }) => left)),
    right: Math.max(...part.map(({ right }) => right)),
  }));
  return (
    spans.every((span) => Math.abs(centreX(span) - centreX(bar)) < TOLERANCE * em) &&
    spans.some(({ left, right }) => bar.right - bar.left - (right - left) < 2 * TOLERANCE * em)
  );
}

interface Fraction {
  glyph: Glyph;
  /** How many glyphs the numerator has. `below` counts those of the denominator. */
  above: number;
  below: number;
}

/** The fraction whose numerator ends at `last` and whose denominator begins at `at`, if they make one. */
function fractionAt(
  glyphs: GlyphTable,
  last: number,
  at: number,
  bar: Area,
  write: (part: Glyph[], mayHoldFractions?: boolean) => string,
): Fraction | undefined {
  const em = Math.max(glyphs.style[last].size, glyphs.style[at].size);
  const parts = [collectPart(glyphs, last, -1, bar, em), collectPart(glyphs, at, 1, bar, em)];
  const isNear = (other: Glyph | undefined): other is Glyph =>
    other !== undefined &&
    Math.abs(overlapAcross(other, bar) + 0.5 * em) < 0.8 * em &&
    Math.abs(other.baseline - centreY(bar)) < REACH * em;
  const isBeside = (other: Glyph | undefined): other is Glyph =>
    isNear(other) && Math.abs(other.baseline - AXIS * other.style.size - centreY(bar)) < 0.2 * other.style.size;
  const [above, below] = parts.map(({ length }) => length);
  const [before, after] = [last - above, at + below].map((i) =>
    i >= 0 && i < glyphs.length ? glyphs.at(i) : undefined,
  );
  // A fraction needs text beside its bar. Without any, this is a table's header with a rule under it.
  if (
    ![before, after].some(parts.flat().length > SHORT_FRACTION ? isBeside : isNear) ||
    parts.some(({ length }) => length === 0) ||
    !fitsBar(parts, bar, em)
  )
    return undefined;
  const style = [before, after].find(isBeside)?.style ?? glyphs.style[at];
  const text = asFraction(write(parts[0]), write(parts[1], true));
  // "2½" must not become "21/2", nor "½x" become "1/2x".
  const isFactor =
    isBeside(after) &&
    /^(?:[\p{Lu}\p{sc=Greek}\d(⟨√]|\p{L}$)/u.test(after.text) &&
    overlapAcross(after, bar) > -0.55 * em;
  if (isBeside(after)) glyphs.spaced[at + below] = 0;
  const glyph = {
    text: isFactor ? `(${text})` : text,
    style,
    left: bar.left - PADDING * style.size,
    right: bar.right + PADDING * style.size,
    baseline: centreY(bar) + AXIS * style.size,
    turned: false,
    spaced: isBeside(before) ? /[\p{L}\d]$/u.test(before.text) : parts[0][0].spaced,
  };
  return { glyph, above, below };
}

/** Writes the numerator or the denominator of a fraction as text. */
type PartWriter = (part: GlyphTable) => string;

function joinAtBars(glyphs: GlyphTable, bars: ReadonlyMap<number, Area[]>, writePart: PartWriter): void {
  const { baseline, turned } = glyphs;
  const write = (part: Glyph[], mayHoldFractions = false): string => {
    const table = GlyphTable.of(part);
    if (mayHoldFractions) joinAtBars(table, bars, writePart);
    return writePart(table);
  };
  let kept = 0;
  for (let at = 0; at < glyphs.length; at++) {
    const drop = kept > 0 ? (baseline[at] - baseline[kept - 1]) / glyphs.style[at].size : 0;
    const isStacked = drop > 0.4 && drop < 2 * REACH && !turned[at];
    const bar = isStacked ? barBetween(glyphs.at(kept - 1), glyphs.at(at), bars) : undefined;
    const fraction = bar && fractionAt(glyphs, kept - 1, at, bar, write);
    if (!fraction) {
      glyphs.copy(kept++, at);
      continue;
    }
    kept -= fraction.above;
    at += fraction.below - 1;
    glyphs.set(kept++, fraction.glyph);
  }
  glyphs.length = kept;
}

/** Makes each fraction of a page one glyph, such as "1/10". */
export function joinFractions(glyphs: GlyphTable, drawings: readonly Drawing[], writePart: PartWriter): void {
  const bars = barsByHeight(drawings);
  if (bars.size > 0) joinAtBars(glyphs, bars, writePart);
}
