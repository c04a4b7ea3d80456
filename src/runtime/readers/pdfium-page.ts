// Reads one page of a PDF as positioned lines.

import { GlyphTable } from '../../core/segment/layout/glyph-table.js';
import type { Page, PageLink, Style } from '../../core/segment/layout/line.js';
import { type DrawnPage, uprightPage } from '../../core/segment/layout/upright.js';
import { findSymbolTable, HANGING_FONT, UNMAPPED } from './font-codes.js';
import { type Pdfium, readString } from './pdfium.js';
import { readDrawings } from './pdfium-drawings.js';
import { boxArea, contains, intersection, type PdfBox, readClippedBounds, readObjects } from './pdfium-objects.js';
import type { UserUnits } from './pdfium-user-unit.js';
import { largeSign, smallSign } from './sign-shapes.js';
import { findVisibleParts, type VisibleParts } from './visibility.js';

/** Fonts state their weight and slant unreliably, but their names follow a few conventions. */
const BOLD_NAME =
  /bold|black|heavy|demi|medi(?!cal)|^(?:CM|SF|EC)(?:SS)?(?:BX|B\d|SX)|[-.+,](?:B|BI|Bd|Sb|Smbd|Hv|Blk)(?:Cn|Ex)?(?:It|O)?(?:\+\w+)?$/i;
const BOLD_SUFFIX = /[a-z]{3}[A-Z]?[BZ]I?\d*$/;
const ITALIC_NAME = /ital|obli|slant|^(?:CM|SF|EC)(?:BX)?(?:TI|SL)|[-.,](?:B?I|(?:Bold|Bd)?It)(?:\+\w+)?$/i;
const ITALIC_SUFFIX = /[a-z]{3}[A-Z]?[BZ]?I\d*$/;

/**
 * Images must cover more than this share of a scanned page. It is well below 1, since a scan may not cover the margins.
 */
const SCANNED_SHARE = 0.5;

/** A font at one size, with what is needed to decode and place its glyphs. */
interface Face {
  style: Style;
  signs: ReadonlyMap<number, string> | undefined;
  isHanging: boolean;
}

/** The font and rotation of a text object. */
interface TextSetting {
  face: Face;
  /** Quarter turns anticlockwise, or −1 for text at a slant. */
  turns: number;
}

/** The fonts that have been seen on a page so far. */
interface PageFonts {
  /** Points per PDF unit of the page. */
  unit: number;
  /** Font names, by PDFium's font handle. */
  fonts: Map<number, string>;
  /** Faces, by font name (or by handle, for a font with no name) and then by size. */
  faces: Map<string | number, Map<number, Face>>;
}

function readSetting(
  pdfium: Pdfium,
  text: number,
  index: number,
  object: number,
  { unit, fonts, faces }: PageFonts,
): TextSetting {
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
  const stated = unit * api.FPDFText_GetFontSize(text, index);
  const size = Math.round((10 * Math.abs(stated * (a * d - b * c))) / (Math.hypot(a, b) || 1)) / 10;
  const quarters = Math.atan2(b * stated, a * stated) / (Math.PI / 2);
  const turns = Math.abs(quarters - Math.round(quarters)) < 0.06 ? (Math.round(quarters) + 4) % 4 : -1;

  const sizes = faces.get(name || handle) ?? new Map<number, Face>();
  let face = sizes.get(size);
  if (!face) {
    const font = name.replace(/^[A-Z]{6}\+/, '');
    const bold = BOLD_NAME.test(font) || BOLD_SUFFIX.test(font);
    const style = { font, size, bold, italic: ITALIC_NAME.test(font) || ITALIC_SUFFIX.test(font) };
    face = { style, signs: findSymbolTable(font), isHanging: HANGING_FONT.test(font) };
    faces.set(name || handle, sizes.set(size, face));
  }
  return { face, turns };
}

/** In ems. Brackets, operators and the bars of fractions are centred this far above the baseline. */
const AXIS = 0.25;

/** The y of the centre of a glyph's tight bounding box, in PDF coordinates. */
function readGlyphCentreY({ api, scratch, memory }: Pdfium, text: number, index: number): number {
  api.FPDFText_GetCharBox(text, index, scratch + 32, scratch + 40, scratch + 48, scratch + 56);
  return (memory().getFloat64(scratch + 48, true) + memory().getFloat64(scratch + 56, true)) / 2;
}

/**
 * Guesses from a glyph's shape which symbol a control code in a symbol font stands for. An unrecognised glyph is
 * dropped, except before a digit, where "12×10" would become "1210": there it becomes U+FFFD, the replacement
 * character. The scratch memory must already hold the glyph's origin and loose box.
 */
function signByShape({ api, scratch, memory }: Pdfium, text: number, index: number, face: Face, unit: number): string {
  api.FPDFText_GetCharBox(text, index, scratch + 32, scratch + 40, scratch + 48, scratch + 56);
  const em = face.style.size / unit;
  const [origin, left, right, bottom, top] = [0, 32, 40, 48, 56].map(
    (at) => memory().getFloat64(scratch + at, true) / em,
  );
  const end = memory().getFloat32(scratch + 16 + END_OFFSETS[0], true) / em;
  const ink = { width: right - left, height: top - bottom, lean: left - origin - (end - right) };
  const [code, ...next] = [0, 1, 2].map((step) => api.FPDFText_GetUnicode(text, index + step));
  const sign = face.isHanging ? largeSign(ink, code) : smallSign(ink);
  return sign ?? (!face.isHanging && /^ ?\d/.test(String.fromCharCode(...next)) ? '\ufffd' : '');
}

/**
 * For each number of quarter turns, the byte offset in an FS_RECTF (left, top, right, bottom) of a glyph's far edge.
 */
const END_OFFSETS: readonly number[] = [8, 4, 0, 12];

/** Whether the centre of the FS_RECTF at `address` lies in any of the boxes. */
function isInside(boxes: readonly PdfBox[], memory: DataView, address: number): boolean {
  const x = (memory.getFloat32(address, true) + memory.getFloat32(address + 8, true)) / 2;
  const y = (memory.getFloat32(address + 4, true) + memory.getFloat32(address + 12, true)) / 2;
  return boxes.some((box) => contains(box, x, y));
}

type DrawnGlyphs = Pick<DrawnPage, 'glyphs' | 'glyphTurns'>;

/** Reads the visible glyphs, in points from the top left of the page, and counts the hidden glyphs. */
function readGlyphs(
  pdfium: Pdfium,
  text: number,
  visible: VisibleParts,
  { left, top }: PdfBox,
  unit: number,
): DrawnGlyphs & { hidden: number } {
  const { api, scratch } = pdfium;
  // PDFium has a thousand functions, and looking one up for each character takes as long as calling it.
  const { FPDFText_GetUnicode, FPDFText_GetTextObject, FPDFText_GetCharOrigin, FPDFText_GetLooseCharBox } = api;
  const pageFonts: PageFonts = { unit, fonts: new Map(), faces: new Map() };
  const count = Math.max(0, api.FPDFText_CountChars(text));
  const [glyphs, glyphTurns] = [new GlyphTable(count), new Int8Array(count)];
  let object = 0;
  let setting: TextSetting | undefined;
  let boxes: readonly PdfBox[] | undefined;
  let spaced = false;
  let hidden = 0;
  for (let index = 0; index < count; index++) {
    const code = FPDFText_GetUnicode(text, index);
    const isBreak = code === 0x0a || (code === 0x0d && api.FPDFText_IsGenerated(text, index));
    if (isBreak) continue;
    if (code === 0x20 || code === 0xa0 || code === 0x09) {
      spaced = true;
      continue;
    }
    // Skip the pieces from which tall brackets are built, which have private-use codes.
    if (code < 0 || code > 0x10ffff || (code >= 0xf8e6 && code <= 0xf8fe)) continue;
    const owner = FPDFText_GetTextObject(text, index);
    if (owner !== object || !setting) {
      setting = readSetting(pdfium, text, index, owner, pageFonts);
      boxes = visible.get(owner);
    }
    object = owner;
    if (code === 0 && !setting.face.signs) continue;
    FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
    FPDFText_GetLooseCharBox(text, index, scratch + 16);
    const memory = pdfium.memory();
    if (boxes && !isInside(boxes, memory, scratch + 16)) {
      hidden++;
      continue;
    }
    const end = memory.getFloat32(scratch + 16 + END_OFFSETS[Math.max(0, setting.turns)], true);
    const { style, signs, isHanging } = setting.face;
    const sign =
      signs?.get(code) ?? (signs && code < 0x20 ? signByShape(pdfium, text, index, setting.face, unit) : undefined);
    if (sign === '') continue;
    const isCentred = setting.turns === 0 && (isHanging || code === 0x221a || sign === '√');
    const at = glyphs.length++;
    glyphTurns[at] = setting.turns;
    glyphs.style[at] = style;
    glyphs.text[at] =
      sign ??
      (code > 0x20 && code < 0x7f ? String.fromCharCode(code) : (UNMAPPED.get(code) ?? String.fromCodePoint(code)));
    glyphs.spaced[at] = Number(spaced);
    glyphs.left[at] = unit * (memory.getFloat64(scratch, true) - left);
    glyphs.baseline[at] = isCentred
      ? unit * (top - readGlyphCentreY(pdfium, text, index)) + AXIS * style.size
      : unit * (top - memory.getFloat64(scratch + 8, true));
    glyphs.right[at] = unit * (setting.turns % 2 === 1 ? top - end : end - left);
    spaced = false;
  }
  return { glyphs, glyphTurns, hidden };
}

/**
 * Fixes the sizes of bitmap fonts, which state them in arbitrary units. The median glyph is taken to be half an em
 * wide.
 */
function fixBitmapFontSizes({ glyphs, glyphTurns }: DrawnGlyphs): void {
  const widths = new Map<Style, number[]>();
  for (let i = 0; i < glyphs.length; i++) {
    const style = glyphs.style[i];
    if (style.size >= 2) continue;
    if (!widths.has(style)) widths.set(style, []);
    widths
      .get(style)
      ?.push(Math.abs(glyphs.right[i] - (glyphTurns[i] % 2 === 1 ? glyphs.baseline[i] : glyphs.left[i])));
  }
  for (const [style, all] of widths)
    style.size = Math.max(1, Math.round(2 * all.sort((a, b) => a - b)[all.length >> 1]));
}

/** Links are read only on the first pages, where they give authors' ORCID iDs and addresses, and the paper's DOI. */
const PAGES_WITH_LINKS = 3;
const MOST_LINKS = 300;

/** Reads the links to external addresses, in points from the top left of the unrotated page. */
function readLinks(pdfium: Pdfium, document: number, page: number, { left, top }: PdfBox, unit: number): PageLink[] {
  const { api, scratch, memory } = pdfium;
  const links: PageLink[] = [];
  for (let next = 0; next < MOST_LINKS; ) {
    memory().setInt32(scratch, next, true);
    if (!api.FPDFLink_Enumerate(page, scratch, scratch + 4)) break;
    next = memory().getInt32(scratch, true);
    const link = memory().getUint32(scratch + 4, true);
    const action = api.FPDFLink_GetAction(link);
    if (!action || !api.FPDFLink_GetAnnotRect(link, scratch)) continue;
    const [x1, y1, x2, y2] = [0, 4, 8, 12].map((offset) => unit * memory().getFloat32(scratch + offset, true));
    const address = readString(pdfium, 'utf8', (buffer, bytes) =>
      api.FPDFAction_GetURIPath(document, action, buffer, bytes),
    );
    if (address) links.push({ address, left: x1 - left, right: x2 - left, middle: top - (y1 + y2) / 2 });
  }
  return links;
}

export interface PdfPage extends Page {
  /** The quarter turns clockwise that set the page upright, counted from its PDF coordinates and ignoring `/Rotate`. */
  turns: number;
  /** Whether images cover most of the page, as in a scan. */
  isImage: boolean;
  /** How many characters were left out because a person cannot see them. */
  hiddenCharacters: number;
}

/** Reads a page, or returns null if it will not load. `number` counts from 1, after the first `skipped` pages. */
export function readPage(
  pdfium: Pdfium,
  document: number,
  number: number,
  skipped: number,
  units: UserUnits,
): PdfPage | null {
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
    const unit = units(page, skipped + number - 1);
    const inPoints = { left: unit * left, top: unit * top, right: unit * right, bottom: unit * bottom };
    const objects = readObjects(pdfium, page);
    const covered = objects.images.reduce(
      (sum, image) => sum + boxArea(intersection(readClippedBounds(pdfium, image), box)),
      0,
    );
    const { hidden, ...drawn } = readGlyphs(
      pdfium,
      text,
      findVisibleParts(pdfium, { document, page, objects, unit }),
      box,
      unit,
    );
    fixBitmapFontSizes(drawn);
    return {
      ...uprightPage({
        number,
        width: unit * (right - left),
        height: unit * (top - bottom),
        ...drawn,
        drawings: readDrawings(pdfium, objects, box, unit),
      }),
      links: number <= PAGES_WITH_LINKS ? readLinks(pdfium, document, page, inPoints, unit) : [],
      isImage: covered > SCANNED_SHARE * boxArea(box),
      hiddenCharacters: hidden,
    };
  } finally {
    api.FPDFText_ClosePage(text);
    api.FPDF_ClosePage(page);
  }
}
