// Converts Tesseract's hOCR output to positioned lines.
import { Parser } from 'htmlparser2';
import { total } from '../../core/metrics/sums.js';
import { CELL_GAP } from '../../core/segment/layout/glyphs.js';
import { commonest, type Line } from '../../core/segment/layout/line.js';
import { asPrinted } from '../../core/text/normalise.js';

export interface Recognised {
  /** The legible lines. Lines that Tesseract only guessed at are left out. */
  lines: Line[];
  /** Whether any lines were left out as guesses. */
  hasGuesses: boolean;
  /** The share of the characters that are in upright words of which Tesseract is sure. */
  confidence: number;
}

interface OcrWord {
  text: string;
  left: number;
  right: number;
  isSure: boolean;
}

/** One of Tesseract's lines. It may run across all the cells of a table's row. */
interface OcrRow {
  baseline: number;
  size: number;
  turned: boolean;
  /** Whether it is upright and wider than it is high. Tesseract's confidence counts only in such a row. */
  isLevel: boolean;
  words: OcrWord[];
}

const LINE_CLASS = /^ocr_(?:line|header|caption|textfloat)$/;
/** The least `x_wconf`, out of 100, at which Tesseract counts as sure of a word. */
const SURE_CONFIDENCE = 70;
/**
 * Thresholds on the share of characters that Tesseract is sure of. It turns a script that it was not trained on into
 * meaningless Latin letters, with low confidence. A page below `anyOfPage` is dropped, and a page that reaches
 * `wholePage` is kept whole. Between the two, only the lines that reach `line` are kept.
 */
const LEGIBLE = { anyOfPage: 0.35, wholePage: 0.85, line: 0.7 };
/** The measured font size varies by this share, depending on which letters a line happens to have. */
const SIZE_NOISE = 0.2;
/** In ems. As in a PDF's text layer, a gap wider than any space ends a line, since it may separate cells or columns. */
const WIDE_GAP = 1.1;
/** Tesseract puts spaces between Chinese or Japanese words, which are printed without them. */
const UNPRINTED_SPACE =
  /(?<=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}，：；！？]) (?=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}，：；！？])/gu;

function property(title: string, name: string): number[] {
  return new RegExp(`${name} ([^;]+)`).exec(title)?.[1].split(' ').map(Number) ?? [];
}

function parseRows(hocr: string, scale: number): OcrRow[] {
  const rows: OcrRow[] = [];
  new Parser({
    onopentag(_element, { class: kind = '', title = '' }): void {
      const [left, top, right, bottom] = property(title, 'bbox').map((pixels) => pixels / scale);
      if (kind === 'ocrx_word')
        rows.at(-1)?.words.push({ text: '', left, right, isSure: property(title, 'x_wconf')[0] >= SURE_CONFIDENCE });
      if (!LINE_CLASS.test(kind)) return;
      const baseline = bottom + (property(title, 'baseline')[1] ?? 0) / scale;
      const size = property(title, 'x_size')[0] / scale || bottom - top;
      const turned = title.includes('textangle');
      rows.push({ baseline, size, turned, isLevel: !turned && right - left > bottom - top, words: [] });
    },
    ontext(text): void {
      const word = rows.at(-1)?.words.at(-1);
      if (word) word.text += text.trim();
    },
  }).end(hocr);
  return rows
    .map((row) => ({ ...row, words: row.words.filter(({ text }) => text) }))
    .filter(({ words }) => words.length > 0);
}

function countCharacters({ words }: OcrRow): number {
  return total(words, ({ text }) => text.length);
}

function countSureCharacters({ words, isLevel }: OcrRow): number {
  return total(words, ({ text, isSure }) => (isSure && isLevel ? text.length : 0));
}

/**
 * Removes noise from font sizes: snaps each row's size to that of the row above, or else to the page's commonest size.
 */
function withSteadySizes(rows: readonly OcrRow[]): OcrRow[] {
  const commonestSize = commonest(rows, ({ size }) => Math.round(size), countCharacters) ?? 10;
  const steady: OcrRow[] = [];
  for (const row of rows) {
    const last = steady.at(-1);
    const above = last && Math.abs(row.baseline - last.baseline) < 1.5 * row.size ? last.size : commonestSize;
    const size = [above, commonestSize].find((candidate) => Math.abs(row.size - candidate) < SIZE_NOISE * candidate);
    steady.push({ ...row, size: size ?? Math.round(row.size) });
  }
  return steady;
}

function splitAtGaps(words: readonly OcrWord[], widestSpace: number): OcrWord[][] {
  const groups: OcrWord[][] = [];
  for (const [i, word] of words.entries()) {
    // Check both directions, since words may run from right to left, as in Arabic.
    if (i === 0 || Math.max(word.left - words[i - 1].right, words[i - 1].left - word.right) > widestSpace)
      groups.push([]);
    groups[groups.length - 1].push(word);
  }
  return groups;
}

function joinWords(words: readonly OcrWord[]): Pick<Line, 'text' | 'left' | 'right'> {
  const text = words.map((word) => word.text).join(' ');
  return {
    text: asPrinted(text.replace(UNPRINTED_SPACE, '')),
    left: Math.min(...words.map(({ left }) => left)),
    right: Math.max(...words.map(({ right }) => right)),
  };
}

function toLine(words: readonly OcrWord[], { size, baseline, turned }: OcrRow, page: number, index: number): Line {
  const style = { font: 'scanned', size, bold: false, italic: false, baseline };
  const runs = splitAtGaps(words, CELL_GAP * size).map((group) => ({ ...style, ...joinWords(group), raised: false }));
  for (let i = 1; i < runs.length; i++)
    runs[i - 1].text += `${runs[i - 1].text.at(-1)} ${runs[i].text[0]}`.search(UNPRINTED_SPACE) < 0 ? ' ' : '';
  return { ...style, ...joinWords(words), runs, page, index, turned };
}

export function readHocr(hocr: string, page: number, scale: number): Recognised {
  const rows = withSteadySizes(parseRows(hocr, scale));
  const confidence = total(rows, countSureCharacters) / Math.max(1, total(rows, countCharacters));
  const legible = rows.filter(
    (row) =>
      confidence >= LEGIBLE.wholePage ||
      (confidence >= LEGIBLE.anyOfPage && countSureCharacters(row) >= LEGIBLE.line * countCharacters(row)),
  );
  const lines = legible
    .flatMap((row) => splitAtGaps(row.words, WIDE_GAP * row.size).map((words) => ({ words, row })))
    .map(({ words, row }, index) => toLine(words, row, page, index));
  return { lines: lines.filter(({ text }) => text), hasGuesses: legible.length < rows.length, confidence };
}
