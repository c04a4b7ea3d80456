// Stacked fractions, which are known by their bars.
import { type Area, centreOf, type Drawing, isLevelRule, middleOf, overlapAcross } from '../../tables/area.js';
import { asFraction } from '../../text/scripts.js';
import type { Glyph } from './line.js';

// Distances are in ems of the numerator.
/** How far from the bar the glyphs of either part may stand, with their scripts. */
const REACH = 1.5;
/** A bar is as long as the longer part, and the parts are centred on it, within this. */
const TOLERANCE = 0.45;
/** The bar stands this far above the baseline of the text around it. */
const AXIS = 0.25;
/** TeX leaves this much room on each side of a bar, which is no space. */
const PADDING = 0.12;
/** In glyphs. */
const SHORT_FRACTION = 8;
const MOST_GLYPHS = 100;
const MOST_BARS_IN_A_ROW = 60;

/** The level rules of a page by the whole points of their height. */
function barsByHeight(drawings: readonly Drawing[]): Map<number, Area[]> {
  const bars = new Map<number, Area[]>();
  for (const bar of drawings.filter(isLevelRule)) {
    const row = bars.get(Math.floor(middleOf(bar))) ?? [];
    if (row.length < MOST_BARS_IN_A_ROW) bars.set(Math.floor(middleOf(bar)), [...row, bar]);
  }
  return bars;
}

/** The bar between two glyphs. A rule of a table that is drawn cell by cell touches the next cell's, and is no bar. */
function barBetween(above: Glyph, below: Glyph, bars: ReadonlyMap<number, Area[]>): Area | undefined {
  for (let y = Math.floor(above.baseline); y < below.baseline; y++) {
    const row = bars.get(y);
    const bar = row?.find((it) => [above, below].every((glyph) => overlapAcross(it, glyph) >= 0));
    if (bar && !row?.some((other) => other !== bar && overlapAcross(other, bar) > -0.5 && other.left !== bar.left))
      return bar;
  }
  return undefined;
}

/** The glyphs from one on, forwards or backwards, that stand over or under a bar. */
function partFrom(glyphs: readonly Glyph[], from: number, step: 1 | -1, bar: Area, em: number): Glyph[] {
  const part: Glyph[] = [];
  for (let at = from; at >= 0 && at < glyphs.length && part.length < MOST_GLYPHS; at += step) {
    const [x, distance] = [centreOf(glyphs[at]), step * (glyphs[at].baseline - middleOf(bar))];
    if (x < bar.left || x > bar.right || distance < 0 || distance > REACH * em) break;
    part.push(glyphs[at]);
  }
  return step > 0 ? part : part.reverse();
}

function fitsBar(parts: readonly Glyph[][], bar: Area, em: number): boolean {
  const spans = parts.map((part) => ({
    left: Math.min(...part.map(({ left }) => left)),
    right: Math.max(...part.map(({ right }) => right)),
  }));
  return (
    spans.every((span) => Math.abs(centreOf(span) - centreOf(bar)) < TOLERANCE * em) &&
    spans.some(({ left, right }) => bar.right - bar.left - (right - left) < 2 * TOLERANCE * em)
  );
}

function joinFractions(
  glyphs: readonly Glyph[],
  bars: ReadonlyMap<number, Area[]>,
  textOf: (part: Glyph[]) => string,
): Glyph[] {
  const joined: Glyph[] = [];
  for (let at = 0; at < glyphs.length; at++) {
    const [glyph, last] = [glyphs[at], joined[joined.length - 1]];
    const drop = last ? (glyph.baseline - last.baseline) / glyph.style.size : 0;
    const bar = drop > 0.4 && drop < 2 * REACH && !glyph.turned ? barBetween(last, glyph, bars) : undefined;
    if (!bar) {
      joined.push(glyph);
      continue;
    }
    const em = Math.max(last.style.size, glyph.style.size);
    const parts = [partFrom(joined, joined.length - 1, -1, bar, em), partFrom(glyphs, at, 1, bar, em)];
    const isNear = (other: Glyph | undefined): other is Glyph =>
      other !== undefined &&
      Math.abs(overlapAcross(other, bar) + 0.5 * em) < 0.8 * em &&
      Math.abs(other.baseline - middleOf(bar)) < REACH * em;
    const isBeside = (other: Glyph | undefined): other is Glyph =>
      isNear(other) && Math.abs(other.baseline - AXIS * other.style.size - middleOf(bar)) < 0.2 * other.style.size;
    const [before, after] = [joined[joined.length - 1 - parts[0].length], glyphs[at + parts[1].length]];
    // A header that is ruled off from its table has nothing beside its rule.
    if (
      ![before, after].some(parts.flat().length > SHORT_FRACTION ? isBeside : isNear) ||
      parts.some(({ length }) => length === 0) ||
      !fitsBar(parts, bar, em)
    ) {
      joined.push(glyph);
      continue;
    }
    joined.length -= parts[0].length;
    at += parts[1].length - 1;
    const { style } = [before, after].find(isBeside) ?? glyph;
    const text = asFraction(textOf(parts[0]), textOf(joinFractions(parts[1], bars, textOf)));
    // "2½" must not become "21/2", nor "½x" become "1/2x".
    const isFactor =
      isBeside(after) &&
      /^(?:[\p{Lu}\p{sc=Greek}\d(⟨√]|\p{L}$)/u.test(after.text) &&
      overlapAcross(after, bar) > -0.55 * em;
    if (isBeside(after)) after.spaced = false;
    joined.push({
      text: isFactor ? `(${text})` : text,
      style,
      left: bar.left - PADDING * style.size,
      right: bar.right + PADDING * style.size,
      baseline: middleOf(bar) + AXIS * style.size,
      turned: false,
      spaced: isBeside(before) ? /[\p{L}\d]$/u.test(before.text) : parts[0][0].spaced,
    });
  }
  return joined;
}

/** The glyphs of a page with each fraction as one glyph, such as "1/10". `textOf` writes out one of its parts. */
export function withFractions(
  glyphs: readonly Glyph[],
  drawings: readonly Drawing[],
  textOf: (part: Glyph[]) => string,
): readonly Glyph[] {
  const bars = barsByHeight(drawings);
  return bars.size > 0 ? joinFractions(glyphs, bars, textOf) : glyphs;
}
