// One page of a PDF to positioned lines.
import { type Glyph, linesOf } from '../segment/glyphs.js';
import { commonest, type Page, type Style } from '../segment/line.js';
import { type Pdfium, readString } from './pdfium.js';

/** Fonts state their weight and slant unreliably, but their names follow a few conventions. */
const BOLD_NAME =
  /bold|black|heavy|demi|medi(?!cal)|^(?:CM|SF|EC)(?:SS)?(?:BX|B\d|SX)|[-.+,](?:B|BI|Bd|Sb|Smbd)(?:It)?(?:\+\w+)?$/i;
const BOLD_SUFFIX = /[a-z]{3}[A-Z]?[BZ]I?\d*$/;
const ITALIC_NAME = /ital|obli|slant|^(?:CM|SF|EC)(?:BX)?(?:TI|SL)|[-.,](?:B?I|(?:Bold|Bd)?It)(?:\+\w+)?$/i;
const ITALIC_SUFFIX = /[a-z]{3}[A-Z]?[BZ]?I\d*$/;

/** What TeX's two font encodings keep at control codes, for fonts that come with no map to Unicode. */
const UNMAPPED: ReadonlyMap<number, string> = new Map([
  ...['ff', 'fi', 'fl', 'ffi', 'ffl'].flatMap((ligature, i): [number, string][] => [
    [0x0b + i, ligature],
    [0x1b + i, ligature],
  ]),
  [0x15, '–'],
  [0x16, '—'],
  // PDFium's own marks for a hyphen at the end of a line.
  [0x02, '-'],
  [0xfffe, '-'],
  [0xad, '-'],
]);

interface Setting {
  style: Style;
  /** Quarter turns anticlockwise, or −1 for text at a slant. */
  turns: number;
}

interface Drawn extends Setting {
  text: string;
  spaced: boolean;
  x: number;
  y: number;
  /** The far end of the glyph along its direction, as the x or y of the file. */
  end: number;
}

function readSetting(pdfium: Pdfium, text: number, index: number, styles: Map<string, Style>): Setting {
  const { api, scratch } = pdfium;
  const name = readString(pdfium, 'utf8', (buffer, bytes) => api.FPDFText_GetFontInfo(text, index, buffer, bytes, 0));
  api.FPDFText_GetMatrix(text, index, scratch);
  const memory = pdfium.memory();
  const [a, b, c, d] = [0, 4, 8, 12].map((offset) => memory.getFloat32(scratch + offset, true));
  const stated = api.FPDFText_GetFontSize(text, index);
  const size = Math.round((10 * Math.abs(stated * (a * d - b * c))) / (Math.hypot(a, b) || 1)) / 10;
  const quarters = Math.atan2(b * stated, a * stated) / (Math.PI / 2);
  const turns = Math.abs(quarters - Math.round(quarters)) < 0.06 ? (Math.round(quarters) + 4) % 4 : -1;

  const key = `${name || api.FPDFTextObj_GetFont(api.FPDFText_GetTextObject(text, index))} ${size}`;
  let style = styles.get(key);
  if (!style) {
    const font = name.replace(/^[A-Z]{6}\+/, '');
    const bold = BOLD_NAME.test(font) || BOLD_SUFFIX.test(font);
    style = { font, size, bold, italic: ITALIC_NAME.test(font) || ITALIC_SUFFIX.test(font) };
    styles.set(key, style);
  }
  return { style, turns };
}

/** Where in an FS_RECTF (left, top, right, bottom) a glyph ends, for each number of quarter turns. */
const END_OFFSETS: readonly number[] = [8, 4, 0, 12];

function readGlyphs(pdfium: Pdfium, text: number): Drawn[] {
  const { api, scratch } = pdfium;
  const styles = new Map<string, Style>();
  const glyphs: Drawn[] = [];
  let object = 0;
  let setting: Setting | undefined;
  let spaced = false;
  for (let index = 0, count = api.FPDFText_CountChars(text); index < count; index++) {
    const code = api.FPDFText_GetUnicode(text, index);
    const isBreak = code === 0x0a || (code === 0x0d && api.FPDFText_IsGenerated(text, index));
    if (isBreak) continue;
    if (code === 0x20 || code === 0xa0 || code === 0x09) {
      spaced = true;
      continue;
    }
    if (code <= 0 || code > 0x10ffff) continue;
    const owner = api.FPDFText_GetTextObject(text, index);
    if (owner !== object || !setting) [object, setting] = [owner, readSetting(pdfium, text, index, styles)];
    api.FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
    api.FPDFText_GetLooseCharBox(text, index, scratch + 16);
    const memory = pdfium.memory();
    glyphs.push({
      style: setting.style,
      turns: setting.turns,
      text: UNMAPPED.get(code) ?? String.fromCodePoint(code),
      spaced,
      x: memory.getFloat64(scratch, true),
      y: memory.getFloat64(scratch + 8, true),
      end: memory.getFloat32(scratch + 16 + END_OFFSETS[Math.max(0, setting.turns)], true),
    });
    spaced = false;
  }
  return glyphs;
}

/** Bitmap fonts state a size in units of their own, so theirs is taken from the width of their letters: half an em. */
function mendSizes(glyphs: readonly Drawn[]): void {
  const widths = new Map<Style, number[]>();
  for (const { style, turns, x, y, end } of glyphs) {
    if (style.size >= 2) continue;
    if (!widths.has(style)) widths.set(style, []);
    widths.get(style)?.push(Math.abs(end - (turns % 2 === 1 ? y : x)));
  }
  for (const [style, all] of widths)
    style.size = Math.max(1, Math.round(2 * all.sort((a, b) => a - b)[all.length >> 1]));
}

/** Turns the page so that most of its text runs left to right, whatever rotation the file states. */
function upright(drawn: readonly Drawn[], [left, top, right, bottom]: number[], number: number): Page {
  const main = Math.max(
    0,
    commonest(
      drawn,
      ({ turns }) => turns,
      () => 1,
    ) ?? 0,
  );
  const along = [(x: number) => x - left, (y: number) => y - bottom, (x: number) => right - x, (y: number) => top - y][
    main
  ];
  const down = [(y: number) => top - y, (x: number) => x - left, (y: number) => y - bottom, (x: number) => right - x][
    main
  ];
  const sideways = main % 2 === 1;
  const [width, height] = sideways ? [top - bottom, right - left] : [right - left, top - bottom];
  const glyphs: Glyph[] = [];
  for (const { text, style, turns, spaced, x, y, end } of drawn) {
    const start = along(sideways ? y : x);
    const baseline = down(sideways ? x : y);
    const turned = turns !== main;
    // Printers' marks lie outside the visible page.
    if (!(start > -style.size && start < width && baseline > 0 && baseline < height + style.size)) continue;
    glyphs.push({
      text,
      style,
      spaced,
      turned,
      baseline,
      left: start,
      right: turned ? start : Math.max(start, along(end)),
    });
  }
  return { number, width, height, lines: linesOf(glyphs, number) };
}

/** Null for a page that will not load. */
export function readPage(pdfium: Pdfium, document: number, number: number): Page | null {
  const { api, scratch } = pdfium;
  const page = api.FPDF_LoadPage(document, number - 1);
  if (!page) return null;
  const text = api.FPDFText_LoadPage(page);
  try {
    if (!text) return null;
    const glyphs = readGlyphs(pdfium, text);
    mendSizes(glyphs);
    api.FPDF_GetPageBoundingBox(page, scratch);
    const box = [0, 4, 8, 12].map((offset) => pdfium.memory().getFloat32(scratch + offset, true));
    return upright(glyphs, box, number);
  } finally {
    api.FPDFText_ClosePage(text);
    api.FPDF_ClosePage(page);
  }
}
