// Mends a page's glyphs, in place, before they are joined into lines.
import type { GlyphTable } from './glyph-table.js';

// Distances are in ems.
/** Wider than any kerning, and narrower than a tight space. */
export const WORD_GAP = 0.17;
/** Superscripts and subscripts leave the baseline by less than this. */
export const SAME_LINE = 0.62;

/** Each spacing accent, and the combining mark that it means when it is drawn over a letter. */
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
/** How many glyphs from its letter an accent may be, since PDF readers reorder a line's glyphs. */
const ACCENT_REACH = 100;

function isUnder(glyphs: GlyphTable, letter: number, accent: number): boolean {
  if (letter < 0 || letter >= glyphs.length) return false;
  const { text, style, left, right, baseline } = glyphs;
  const middle = (left[accent] + right[accent]) / 2;
  const near = Math.abs(baseline[letter] - baseline[accent]) < SAME_LINE * style[letter].size;
  return (
    near &&
    middle > left[letter] &&
    middle < right[letter] &&
    /^\p{L}/u.test(text[letter]) &&
    !ACCENTS.has(text[letter])
  );
}

/** If a glyph is an accent, adds it to the glyph under it. Returns whether it did. */
function attachAccent(glyphs: GlyphTable, i: number): boolean {
  const { text, spaced, length } = glyphs;
  // TeX draws "≠" as a stroke and then the sign that it crosses out.
  if (text[i].charCodeAt(0) === 0x338 && i + 1 < length && /^[=∈⊂⊆≡<>≤≥]$/.test(text[i + 1])) {
    text[i + 1] += text[i];
    return true;
  }
  const mark = ACCENTS.get(text[i]);
  for (let distance = 1; mark && distance <= ACCENT_REACH; distance++) {
    const letter = [i + distance, i - distance].find((other) => isUnder(glyphs, other, i));
    if (letter === undefined) continue;
    text[letter] = text[letter].replace('ı', 'i') + mark;
    // The PDF reader mistakes the step back to the letter for a space. A real space is still found by its gap.
    spaced[i + 1] = 0;
    spaced[letter] = 0;
    return true;
  }
  return false;
}

/**
 * Joins separate accents to their letters. TeX and old typesetters draw "é" as an accent and an "e" in the same place.
 */
export function attachAccents(glyphs: GlyphTable): void {
  const attached: number[] = [];
  for (let i = 0; i < glyphs.length; i++) {
    const code = glyphs.text[i].charCodeAt(0);
    if ((code > 125 || code === 0x5e || code === 0x60) && attachAccent(glyphs, i)) attached.push(i);
  }
  for (const [dropped, accent] of attached.entries())
    for (let i = accent + 1; i < (attached[dropped + 1] ?? glyphs.length); i++) glyphs.copy(i - dropped - 1, i);
  glyphs.length -= attached.length;
}

const SOFT_HYPHEN = '\u00ad';

/**
 * Turns visible soft hyphens into ordinary hyphens, and drops the invisible ones. Some files encode every printed
 * hyphen as a soft hyphen. Others put a soft hyphen of no width wherever a word might break, even after a real hyphen.
 */
export function mendSoftHyphens(glyphs: GlyphTable): void {
  const { text, left, right, turned } = glyphs;
  let kept = 0;
  for (let i = 0; i < glyphs.length; i++) {
    // The PDF reader reports a soft hyphen at a line's end as a "-" of no width, and may place it anywhere in the line.
    if (text[i] !== SOFT_HYPHEN && !(left[i] === right[i] && text[i] === '-' && !turned[i])) {
      glyphs.copy(kept++, i);
      continue;
    }
    const glyph = glyphs.at(i);
    const before = kept > 0 ? glyphs.at(kept - 1) : undefined;
    const after = i + 1 < glyphs.length ? glyphs.at(i + 1) : undefined;
    const { size } = glyph.style;
    const endsLine = !after || Math.abs(after.baseline - glyph.baseline) > SAME_LINE * size;
    const takesRoom =
      endsLine ||
      (after.left - glyph.left > WORD_GAP * size && (!glyph.spaced || after.spaced || !/\p{L}/u.test(after.text)));
    const isMoved = endsLine && before?.baseline === glyph.baseline && glyph.left < before.left;
    if (takesRoom && !(isMoved && glyph.spaced) && !/[-‐–—/]/.test(before?.text ?? ''))
      glyphs.set(kept++, { ...glyph, text: '-', ...(isMoved && { left: before.right, right: before.right }) });
    else if (after && !takesRoom) glyphs.spaced[i + 1] = glyphs.spaced[i];
  }
  glyphs.length = kept;
}

/** A slope is measured between glyphs that are this many apart, which is several words. */
const SLOPE_STRIDE = 20;
const LEAST_SLOPE = 0.002;

/** Moves the glyphs of a page that was scanned askew, so that its lines are level. */
export function straighten({ length, style, left, right, baseline }: GlyphTable): void {
  const slopes: number[] = [];
  for (let i = SLOPE_STRIDE; i < length; i += SLOPE_STRIDE) {
    const run = left[i] - left[i - SLOPE_STRIDE];
    const rise = baseline[i] - baseline[i - SLOPE_STRIDE];
    if (run > 5 * style[i].size && Math.abs(rise) < 0.1 * run) slopes.push(rise / run);
  }
  const slope = Float64Array.from(slopes).sort()[slopes.length >> 1];
  if (slopes.length < 5 || Math.abs(slope) < LEAST_SLOPE) return;
  for (let i = 0; i < length; i++) {
    const shift = slope * baseline[i];
    baseline[i] -= slope * left[i];
    left[i] += shift;
    right[i] += shift;
  }
}
