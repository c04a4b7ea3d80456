// Tells a sign by the size of its ink. Many programs number a font's signs from 1 in the order of their use, so a
// control code says nothing of which sign it draws.

/** In ems. */
export interface Ink {
  width: number;
  height: number;
  /** The room before the ink, less the room after it. An opening bracket has more before it. */
  lean: number;
}

/** TeX's large brackets and roots are a whole number of these steps high, and its operators are not. */
const BRACKET_STEP = 0.6;

/** A large operator, root or bracket. Braces lean neither way, so they go by TeX's own codes, in which an even one opens. */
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

/** A minus, a prime or an angle bracket, which are the commonest signs that PDFium knows by no name. */
export function smallSign({ width, height, lean }: Ink): string | undefined {
  if (height > 0 && width > 5 * height) return '−';
  if (width < 0.17 || width > 0.3) return undefined;
  if (height > 0.45 && height < 0.56) return '′';
  return height > 0.95 && height < 1.05 ? '⟨⟩'[lean > 0 ? 0 : 1] : undefined;
}
