// Recognises a mathematical symbol by the size of its glyph. Many programs number a font's symbols from 1 in order of
// first use, so a control code says nothing about which symbol it draws.

/** The measurements of a glyph's tight bounding box, in ems. */
export interface Ink {
  width: number;
  height: number;
  /** The left side bearing minus the right side bearing. It is positive for an opening bracket. */
  lean: number;
}

/** TeX's large brackets and roots are a whole number of these steps high, and its operators are not. */
const BRACKET_STEP = 0.6;

/**
 * Recognises a large operator, root or bracket. Opening and closing braces have the same bearings, so they are told
 * apart by TeX's codes, in which the opening brace is even.
 */
export function largeSign({ width, height, lean }: Ink, code: number): string | undefined {
  if (height < 0.9) return undefined;
  const steps = height / BRACKET_STEP;
  if (Math.abs(steps - Math.round(steps)) > 0.08) {
    const proportion = width / height;
    return proportion > 0.88 ? '∑' : proportion > 0.78 ? '∏' : proportion < 0.6 ? '∫' : undefined;
  }
  if (width > 0.7) return '√';
  if (Math.abs(lean) < 0.03) return '{}'[code % 2];
  const pair = width < 0.13 + 0.07 * height ? '[]' : '()';
  return pair[lean > 0 ? 0 : 1];
}

/** Recognises a minus, a prime or an angle bracket, the commonest symbols that PDFium cannot map to Unicode. */
export function smallSign({ width, height, lean }: Ink): string | undefined {
  if (height > 0 && width > 5 * height) return '−';
  if (width < 0.17 || width > 0.3) return undefined;
  if (height > 0.45 && height < 0.56) return '′';
  return height > 0.95 && height < 1.05 ? '⟨⟩'[lean > 0 ? 0 : 1] : undefined;
}
