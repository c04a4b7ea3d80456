import type { Style } from './line.js';

export interface Glyph {
  text: string;
  style: Style;
  left: number;
  right: number;
  baseline: number;
  turned: boolean;
  /** Whether the file, or its reader, puts a space before it. */
  spaced: boolean;
}

/**
 * A page's glyphs, with an array for each field of `Glyph`. An object for each of thousands of glyphs takes twice the
 * time.
 */
export class GlyphTable {
  length = 0;
  readonly text: string[];
  readonly style: Style[];
  readonly left: Float64Array;
  readonly right: Float64Array;
  readonly baseline: Float64Array;
  readonly turned: Uint8Array;
  readonly spaced: Uint8Array;

  constructor(capacity: number) {
    this.text = Array(capacity);
    this.style = Array(capacity);
    const buffer = new ArrayBuffer(26 * capacity);
    this.left = new Float64Array(buffer, 0, capacity);
    this.right = new Float64Array(buffer, 8 * capacity, capacity);
    this.baseline = new Float64Array(buffer, 16 * capacity, capacity);
    this.turned = new Uint8Array(buffer, 24 * capacity, capacity);
    this.spaced = new Uint8Array(buffer, 25 * capacity, capacity);
  }

  static of(glyphs: readonly Glyph[]): GlyphTable {
    const table = new GlyphTable(glyphs.length);
    for (const glyph of glyphs) table.set(table.length++, glyph);
    return table;
  }

  /** A copy of one glyph as an object, for code that examines only a few glyphs. */
  at(i: number): Glyph {
    return {
      text: this.text[i],
      style: this.style[i],
      left: this.left[i],
      right: this.right[i],
      baseline: this.baseline[i],
      turned: this.turned[i] === 1,
      spaced: this.spaced[i] === 1,
    };
  }

  set(i: number, { text, style, left, right, baseline, turned, spaced }: Glyph): void {
    this.text[i] = text;
    this.style[i] = style;
    this.left[i] = left;
    this.right[i] = right;
    this.baseline[i] = baseline;
    this.turned[i] = Number(turned);
    this.spaced[i] = Number(spaced);
  }

  /**
   * Copies the glyph at `from`, in this table or in `source`, to the index `to`. Passes that delete glyphs use it to
   * move the later glyphs up.
   */
  copy(to: number, from: number, source: GlyphTable = this): void {
    if (to === from && source === this) return;
    this.text[to] = source.text[from];
    this.style[to] = source.style[from];
    this.left[to] = source.left[from];
    this.right[to] = source.right[from];
    this.baseline[to] = source.baseline[from];
    this.turned[to] = source.turned[from];
    this.spaced[to] = source.spaced[from];
  }

  /** The horizontal distance between a glyph and the one before it. */
  gapBefore(i: number): number {
    return this.left[i] - this.right[i - 1];
  }
}
