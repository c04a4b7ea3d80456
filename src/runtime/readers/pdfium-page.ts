// One page of a PDF to positioned lines.
import { type Glyph, linesOf } from '../../core/segment/layout/glyphs.js';
import { commonest, type Link, type Page, type Style } from '../../core/segment/layout/line.js';
import { type Pdfium, readString } from './pdfium.js';
import { areaOf, type Box, boundsOf, contains, intersection, readObjects } from './pdfium-objects.js';
import { findVisibleParts, type VisibleParts } from './visibility.js';

/** Fonts state their weight and slant unreliably, but their names follow a few conventions. */
const BOLD_NAME =
  /bold|black|heavy|demi|medi(?!cal)|^(?:CM|SF|EC)(?:SS)?(?:BX|B\d|SX)|[-.+,](?:B|BI|Bd|Sb|Smbd|Hv|Blk)(?:Cn|Ex)?(?:It|O)?(?:\+\w+)?$/i;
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
]);

/** A scan may leave the margins of its page bare. */
const SCANNED_SHARE = 0.5;

interface Setting {
  style: Style;
  /** Quarter turns anticlockwise, or −1 for text at a slant. */
  turns: number;
}

/** Until it is set upright, `left` and `baseline` are the file's x and y, and `right` is the one of them at its far end. */
interface DrawnGlyph extends Glyph {
  turns: number;
}

interface Known {
  /** By PDFium's handle. */
  fonts: Map<number, string>;
  /** By the font's name, or its handle where it has none, and then the size. */
  styles: Map<string | number, Map<number, Style>>;
}

function readSetting(pdfium: Pdfium, text: number, index: number, object: number, { fonts, styles }: Known): Setting {
  const { api, scratch } = pdfium;
  const handle = api.FPDFTextObj_GetFont(object);
  const name =
    fonts.get(handle) ??
    readString(pdfium, 'utf8', (buffer, bytes) => api.FPDFText_GetFontInfo(text, index, buffer, bytes, 0));
  fonts.set(handle, name);
  api.FPDFText_GetMatrix(text, index, scratch);
  const memory = pdfium.memory();
  const a = memory.getFloat32(scratch, true);
  const b = memory.getFloat32(scratch + 4, true);
  const c = memory.getFloat32(scratch + 8, true);
  const d = memory.getFloat32(scratch + 12, true);
  const stated = api.FPDFText_GetFontSize(text, index);
  const size = Math.round((10 * Math.abs(stated * (a * d - b * c))) / (Math.hypot(a, b) || 1)) / 10;
  const quarters = Math.atan2(b * stated, a * stated) / (Math.PI / 2);
  const turns = Math.abs(quarters - Math.round(quarters)) < 0.06 ? (Math.round(quarters) + 4) % 4 : -1;

  const sizes = styles.get(name || handle) ?? new Map<number, Style>();
  let style = sizes.get(size);
  if (!style) {
    const font = name.replace(/^[A-Z]{6}\+/, '');
    const bold = BOLD_NAME.test(font) || BOLD_SUFFIX.test(font);
    style = { font, size, bold, italic: ITALIC_NAME.test(font) || ITALIC_SUFFIX.test(font) };
    styles.set(name || handle, sizes.set(size, style));
  }
  return { style, turns };
}

/** Where in an FS_RECTF (left, top, right, bottom) a glyph ends, for each number of quarter turns. */
const END_OFFSETS: readonly number[] = [8, 4, 0, 12];

/** Whether the middle of the FS_RECTF at an address lies in one of some boxes. */
function isInside(boxes: readonly Box[], memory: DataView, address: number): boolean {
  const x = (memory.getFloat32(address, true) + memory.getFloat32(address + 8, true)) / 2;
  const y = (memory.getFloat32(address + 4, true) + memory.getFloat32(address + 12, true)) / 2;
  return boxes.some((box) => contains(box, x, y));
}

/** The visible glyphs, and the number of the others. */
function readGlyphs(pdfium: Pdfium, text: number, visible: VisibleParts): { glyphs: DrawnGlyph[]; hidden: number } {
  const { api, scratch } = pdfium;
  const known: Known = { fonts: new Map(), styles: new Map() };
  const glyphs: DrawnGlyph[] = [];
  let object = 0;
  let setting: Setting | undefined;
  let boxes: readonly Box[] | undefined;
  let spaced = false;
  let hidden = 0;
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
    if (owner !== object || !setting) {
      setting = readSetting(pdfium, text, index, owner, known);
      boxes = visible.get(owner);
    }
    object = owner;
    api.FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
    api.FPDFText_GetLooseCharBox(text, index, scratch + 16);
    const memory = pdfium.memory();
    if (boxes && !isInside(boxes, memory, scratch + 16)) {
      hidden++;
      continue;
    }
    glyphs.push({
      style: setting.style,
      turns: setting.turns,
      text: code > 0x20 && code < 0x7f ? String.fromCharCode(code) : (UNMAPPED.get(code) ?? String.fromCodePoint(code)),
      turned: false,
      spaced,
      left: memory.getFloat64(scratch, true),
      baseline: memory.getFloat64(scratch + 8, true),
      right: memory.getFloat32(scratch + 16 + END_OFFSETS[Math.max(0, setting.turns)], true),
    });
    spaced = false;
  }
  return { glyphs, hidden };
}

/** Bitmap fonts state a size in units of their own, so theirs is taken from the width of their letters: half an em. */
function mendSizes(glyphs: readonly DrawnGlyph[]): void {
  const widths = new Map<Style, number[]>();
  for (const { style, turns, left: x, baseline: y, right: end } of glyphs) {
    if (style.size >= 2) continue;
    if (!widths.has(style)) widths.set(style, []);
    widths.get(style)?.push(Math.abs(end - (turns % 2 === 1 ? y : x)));
  }
  for (const [style, all] of widths)
    style.size = Math.max(1, Math.round(2 * all.sort((a, b) => a - b)[all.length >> 1]));
}

/** Turns the page so that most of its text runs left to right, whatever rotation the file states. */
function upright(drawn: readonly DrawnGlyph[], { left, top, right, bottom }: Box, number: number): Page {
  const main = Math.max(
    0,
    commonest(
      drawn,
      ({ turns }) => turns,
      () => 1,
    ) ?? 0,
  );
  const sideways = main % 2 === 1;
  const [width, height] = sideways ? [top - bottom, right - left] : [right - left, top - bottom];
  // For each number of turns: the edge that a line starts from and its direction, and the same down the page.
  const [start, forwards, head, downwards] = [
    [left, 1, top, -1],
    [bottom, 1, left, 1],
    [right, -1, bottom, 1],
    [top, -1, right, -1],
  ][main];
  const glyphs: Glyph[] = [];
  for (const glyph of drawn) {
    const along = forwards * ((sideways ? glyph.baseline : glyph.left) - start);
    const down = downwards * ((sideways ? glyph.left : glyph.baseline) - head);
    // Printers' marks lie outside the visible page.
    if (!(along > -glyph.style.size && along < width && down > 0 && down < height + glyph.style.size)) continue;
    glyph.turned = glyph.turns !== main;
    glyph.right = glyph.turned ? along : Math.max(along, forwards * (glyph.right - start));
    glyph.left = along;
    glyph.baseline = down;
    glyphs.push(glyph);
  }
  return { number, width, height, lines: linesOf(glyphs, number) };
}

/** The links of the front matter give authors' ORCID iDs and addresses, and the paper's DOI. */
const PAGES_WITH_LINKS = 3;
const MOST_LINKS = 300;

/** The links to addresses outside the file, placed as on a page that is not turned. */
function readLinks(pdfium: Pdfium, document: number, page: number, { left, top }: Box): Link[] {
  const { api, scratch, memory } = pdfium;
  const links: Link[] = [];
  for (let next = 0; next < MOST_LINKS; ) {
    memory().setInt32(scratch, next, true);
    if (!api.FPDFLink_Enumerate(page, scratch, scratch + 4)) break;
    next = memory().getInt32(scratch, true);
    const link = memory().getUint32(scratch + 4, true);
    const action = api.FPDFLink_GetAction(link);
    if (!action || !api.FPDFLink_GetAnnotRect(link, scratch)) continue;
    const [x1, y1, x2, y2] = [0, 4, 8, 12].map((offset) => memory().getFloat32(scratch + offset, true));
    const address = readString(pdfium, 'utf8', (buffer, bytes) =>
      api.FPDFAction_GetURIPath(document, action, buffer, bytes),
    );
    if (address) links.push({ address, left: x1 - left, right: x2 - left, middle: top - (y1 + y2) / 2 });
  }
  return links;
}

export interface PdfPage extends Page {
  /** Whether images cover most of it, as they do a scanned page. */
  isImage: boolean;
  /** How many characters were left out because a person cannot see them. */
  hiddenCharacters: number;
}

/** Null for a page that will not load. Its number does not count the pages that are skipped. */
export function readPage(pdfium: Pdfium, document: number, number: number, skipped: number): PdfPage | null {
  const { api, scratch } = pdfium;
  const page = api.FPDF_LoadPage(document, skipped + number - 1);
  if (!page) return null;
  const text = api.FPDFText_LoadPage(page);
  try {
    if (!text) return null;
    api.FPDF_GetPageBoundingBox(page, scratch);
    const [left, top, right, bottom] = [0, 4, 8, 12].map((offset) =>
      pdfium.memory().getFloat32(scratch + offset, true),
    );
    const box = { left, top, right, bottom };
    const objects = readObjects(pdfium, page);
    const covered = objects.images.reduce((sum, image) => sum + areaOf(intersection(boundsOf(pdfium, image), box)), 0);
    const { glyphs, hidden } = readGlyphs(pdfium, text, findVisibleParts(pdfium, { document, page, objects }));
    mendSizes(glyphs);
    return {
      ...upright(glyphs, box, number),
      links: number <= PAGES_WITH_LINKS ? readLinks(pdfium, document, page, box) : [],
      isImage: covered > SCANNED_SHARE * areaOf(box),
      hiddenCharacters: hidden,
    };
  } finally {
    api.FPDFText_ClosePage(text);
    api.FPDF_ClosePage(page);
  }
}
