// A small typesetter for the layout tests: it wraps text itself, so that a test knows and can move every line.

import { labelPages, segment } from '../../src/core/segment/segment.js';
import { LEARNED_PARTS } from '../../src/runtime/readers/learned-parts.js';
import { loadPdfium } from '../../src/runtime/readers/pdfium.js';
import { openDocument } from '../../src/runtime/readers/pdfium-document.js';
import { CONCLUSION, INTRODUCTION, METHOD, PARSING } from './papers.js';
import { drawPdf } from './pdfs.js';

const pdfium = await loadPdfium();

export const ROMAN = 'Times-Roman';
export const BOLD = 'Times-Bold';
export const ITALIC = 'Times-Italic';

/** Draws a line: a string, or runs of `[text, style]`. A style's `rise` lifts its run, and `gap` adds space before. */
export function put(pdf, runs, x, baseline, style = {}) {
  let left = x;
  for (const [text, runStyle] of typeof runs === 'string' ? [[runs, {}]] : runs) {
    const { font = ROMAN, size = 10, rise = 0, gap = 0, tracking = 0 } = { ...style, ...runStyle };
    left += gap;
    pdf
      .font(font)
      .fontSize(size)
      .text(text, left, baseline - rise, { lineBreak: false, baseline: 'alphabetic', characterSpacing: tracking });
    left += pdf.widthOfString(text, { characterSpacing: tracking });
  }
}

export const mark = (text) => [text, { size: 7, rise: 4 }];

function wrap(pdf, text, width, { font = ROMAN, size = 10 }) {
  pdf.font(font).fontSize(size);
  const lines = [''];
  for (const word of text.split(' ')) {
    if (lines.at(-1) && pdf.widthOfString(`${lines.at(-1)} ${word}`) > width) lines.push(word);
    else lines[lines.length - 1] = `${lines.at(-1)} ${word}`.trim();
  }
  return lines;
}

/**
 * Flows items through frames of {page?, x, y, width, bottom?}, and returns the placed lines. An item has `text` to wrap
 * or ready `lines`, a style, and perhaps `space` above and a `hanging` indent.
 */
export function flow(pdf, items, frames) {
  const placed = [];
  let frame = 0;
  let y = frames[0].y;
  for (const { text, lines, space = 6, hanging = 0, ...style } of items) {
    if (y > frames[frame].y) y += space;
    for (const [i, runs] of (lines ?? wrap(pdf, text, frames[frame].width - hanging, style)).entries()) {
      if (y > (frames[frame].bottom ?? 720)) y = frames[++frame].y;
      placed.push({ runs, style, y, page: frames[frame].page ?? 0, x: frames[frame].x + (i > 0 ? hanging : 0) });
      y += 1.2 * (style.size ?? 10);
    }
  }
  return placed;
}

export const WIDE = [{ x: 72, y: 100, width: 468 }];
export const title = (text = PARSING.title) => ({ text, font: BOLD, size: 18 });
export const heading = (text, style = {}) => ({ text, font: BOLD, size: 12, space: 14, ...style });
export const prose = (text) => ({ text });
export const FRONT = [
  title(),
  { text: 'Jane Doe and John Roe', size: 12 },
  heading('Abstract'),
  prose(PARSING.abstract),
];
export const BODY = [
  heading('1 Introduction'),
  prose(INTRODUCTION),
  heading('2 Method'),
  prose(METHOD),
  heading('3 Conclusion'),
  prose(CONCLUSION),
];

/** `before` and `after` draw on each page, around its lines. `arrange` may reorder or change the lines. */
export function typesetPdf(items, { frames = WIDE, before, after, arrange = (lines) => lines, options = {} } = {}) {
  return drawPdf((pdf) => {
    const placed = arrange(flow(pdf, items, frames));
    for (let page = 0; page <= Math.max(...placed.map((line) => line.page)); page++) {
      if (page > 0) pdf.addPage();
      before?.(pdf, page, placed);
      for (const { runs, x, y, style } of placed.filter((line) => line.page === page)) put(pdf, runs, x, y, style);
      after?.(pdf, page, placed);
    }
  }, options);
}

function withDocument(bytes, use) {
  const document = openDocument(pdfium, bytes);
  try {
    return use(document);
  } finally {
    document.close();
  }
}

export const segmentPdf = (bytes, depth = 'whole') =>
  withDocument(bytes, (document) => segment(document, depth, LEARNED_PARTS));
export const labelledLines = (bytes) =>
  withDocument(bytes, (document) => labelPages(document, LEARNED_PARTS).flatMap(({ lines }) => lines));

export const read = async (items, settings?) => segmentPdf(await typesetPdf(items, settings));
export const outline = ({ sections }) =>
  sections.map(({ level, number, heading }) => `${level}|${number ?? ''}|${heading}`);
export const texts = ({ sections }) => sections.map(({ text }) => text);
