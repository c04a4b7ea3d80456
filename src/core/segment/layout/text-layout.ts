// Turns plain text into lines with made-up positions, so that it is segmented by the same rules as a PDF.
import { asPrinted, printedCharacters } from '../../text/normalise.js';
import type { Layout, Line, Page, Style } from './line.js';

const PLAIN: Style = { font: 'plain', size: 10, bold: false, italic: false };
const LEADING = 1.2 * PLAIN.size;
const CHARACTER_WIDTH = 0.5 * PLAIN.size;

interface PlainTextRow {
  text: string;
  style: Style;
  afterBlank: boolean;
}

function markdownHeading(level: number): Style {
  return { font: 'heading', size: 24 - 2 * level, bold: true, italic: false };
}

function withoutMarkup(text: string): string {
  return text.replace(/(\*\*|__)(\S[^*_]{0,300})\1/g, '$2').replace(/!?\[([^[\]]{1,300})\]\([^()\s]{1,500}\)/g, '$1');
}

/** Mends small capitals, in which pdftotext puts a space after each large first letter: "II. R ELATED W ORK". */
function mendSmallCapitals(text: string): string {
  if (
    text.length > 100 ||
    !/^(?:[\dIVXA-H.]{1,6} )?(?:[B-HJ-Z]|I(?= [NM][TPV])|A(?= [BCLNPR][A-Z]{4})) [A-Z]{2}[^a-z]*$/.test(text)
  )
    return text;
  return text.replace(/(?<=^|[ -])([A-Z]) (?=[A-Z]{2})/g, '$1');
}

function readRow(text: string, afterBlank: boolean): PlainTextRow {
  const hashes = /^(#{1,6}) (?=\S)/.exec(text)?.[1].length;
  if (hashes)
    return {
      text: withoutMarkup(text.slice(hashes + 1).replace(/ #{1,6}$/, '')),
      style: markdownHeading(hashes),
      afterBlank,
    };
  const bold = /^\*\*[^*]{1,200}\*\*$/.test(text);
  return { text: withoutMarkup(text), style: bold ? { ...PLAIN, font: 'bold', bold } : PLAIN, afterBlank };
}

/**
 * Parses a page's lines. Indents and the number of blank lines are ignored, so they cannot change how a text is read.
 */
function parseRows(page: string, number: number): PlainTextRow[] {
  const rows: PlainTextRow[] = [];
  let afterBlank = true;
  let inCode = false;
  for (const text of page
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map(asPrinted)
    .map(mendSmallCapitals)) {
    const above = rows.at(-1);
    const isRule = /^(?:={3,}|-{3,})$/.test(text);
    const isFence = text.startsWith('```');
    if (isFence) inCode = !inCode;
    if (isRule && !afterBlank && above?.afterBlank) above.style = markdownHeading(text[0] === '=' ? 1 : 2);
    if (!text || isRule || isFence) {
      afterBlank = true;
      continue;
    }
    // pdftotext sets a heading's number on a line of its own.
    const isNumber =
      (rows.length > 1 || number > 1) &&
      above?.afterBlank &&
      /^(?:\d{1,2}(?:\.\d{1,2}){0,3}|[IVX]{1,4}|[A-H](?:\.\d)?)\.?$/.test(above.text);
    if (above && isNumber && /^\p{Lu}.{2,70}$/u.test(text)) above.text += ` ${text}`;
    else rows.push(inCode ? { text, style: PLAIN, afterBlank } : readRow(text, afterBlank));
    afterBlank = false;
  }
  return rows;
}

function toPage(text: string, number: number): Page {
  let baseline = 0;
  const lines = parseRows(text, number).map(({ text, style, afterBlank }, index): Line => {
    baseline += (afterBlank || style.font === 'heading' ? 2 * LEADING : LEADING) * (style.size / PLAIN.size);
    const { font, size, bold, italic } = style;
    const right = text.length * CHARACTER_WIDTH;
    const runs = [{ font, size, bold, italic, text, raised: false, left: 0, right, baseline }];
    return {
      font,
      size,
      bold,
      italic,
      text,
      runs,
      page: number,
      index,
      left: 0,
      right,
      baseline,
      turned: false,
    };
  });
  return { number, width: 600, height: baseline + 2 * LEADING, lines };
}

/** The layout of plain text. A form feed ends a page, as in the output of `pdftotext`. */
export function textLayout(text: string): Layout {
  const pages = printedCharacters(text).trim().split('\f');
  const pageCache = new Map<number, Page>();
  return {
    typeset: false,
    pageCount: pages.length,
    metadata: {},
    bookmarks: () => [],
    page(number: number): Page {
      if (!pageCache.has(number)) pageCache.set(number, toPage(pages[number - 1], number));
      return pageCache.get(number) as Page;
    },
  };
}
