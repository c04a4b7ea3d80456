// Tesseract's hOCR output to positioned lines.
import { Parser } from 'htmlparser2';
import { commonest, type Line } from '../../core/segment/layout/line.js';
import { asPrinted } from '../../core/text/normalise.js';

export interface Recognised {
  lines: Line[];
  /** The share of the characters that are in upright words of which Tesseract is sure. */
  confidence: number;
}

interface OcrLine {
  box: number[];
  baseline: number;
  size: number;
  turned: boolean;
  text: string;
}

const LINE_CLASS = /^ocr_(?:line|header|caption|textfloat)$/;
const SURE = 70;
/** The measured height of type varies this much with the letters that a line happens to have. */
const SIZE_NOISE = 0.2;

function property(title: string, name: string): number[] {
  return new RegExp(`${name} ([^;]+)`).exec(title)?.[1].split(' ').map(Number) ?? [];
}

export function readHocr(hocr: string, page: number, scale: number): Recognised {
  const rows: OcrLine[] = [];
  let isSure = false;
  let [sure, all] = [0, 0];
  new Parser({
    onopentag(_element, { class: kind = '', title = '' }): void {
      if (kind === 'ocrx_word') isSure = property(title, 'x_wconf')[0] >= SURE;
      if (!LINE_CLASS.test(kind)) return;
      const box = property(title, 'bbox').map((pixels) => pixels / scale);
      const baseline = box[3] + (property(title, 'baseline')[1] ?? 0) / scale;
      const size = property(title, 'x_size')[0] / scale || box[3] - box[1];
      rows.push({ box, baseline, size, turned: title.includes('textangle'), text: '' });
    },
    ontext(text): void {
      const row = rows.at(-1);
      if (!row) return;
      row.text += text;
      all += text.trim().length;
      if (isSure && !row.turned && row.box[2] - row.box[0] > row.box[3] - row.box[1]) sure += text.trim().length;
    },
  }).end(hocr);

  const usual =
    commonest(
      rows,
      ({ size }) => Math.round(size),
      ({ text }) => text.trim().length,
    ) ?? 10;
  const lines: Line[] = [];
  for (const [index, row] of rows.entries()) {
    const isNext = index > 0 && Math.abs(row.baseline - rows[index - 1].baseline) < 1.5 * row.size;
    const above = isNext ? lines[index - 1].size : usual;
    const size =
      [above, usual].find((known) => Math.abs(row.size - known) < SIZE_NOISE * known) ?? Math.round(row.size);
    const style = { font: 'scanned', size, bold: false, italic: false };
    const text = asPrinted(row.text);
    const { box, baseline, turned } = row;
    lines.push({
      ...style,
      text,
      runs: [{ ...style, text, raised: false, left: box[0], right: box[2] }],
      page,
      index,
      left: box[0],
      right: box[2],
      baseline,
      turned,
    });
  }
  return { lines: lines.filter(({ text }) => text), confidence: sure / Math.max(1, all) };
}
