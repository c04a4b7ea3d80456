// Whether a PDF's text layer is worth reading.

import { firstPageAfterCovers, openingPageCount } from '../../core/segment/layout/flow.js';
import { type Layout, type Line, letterCount } from '../../core/segment/layout/line.js';
import type { PdfPage } from './pdfium-page.js';

/** Shorter text has too few letters to judge by their frequencies. */
const FEWEST_JUDGED_CHARACTERS = 150;
const MOST_JUDGED_CHARACTERS = 6000;
/**
 * Matches all but the 17 rarer letters. The other nine, "aeinorstl", make up more than half the letters of every
 * language in Latin script, but only a third of random letters.
 */
const ALL_BUT_RARE_LETTERS = /[^bcdfghjkmpquvwxyz]+/gi;
const LEAST_COMMON_SHARE = 0.45;
const LEAST_WORD_SHARE = 0.35;

/**
 * Detects text from a font with no correct mapping to Unicode, which yields symbols, accented letters or wrong letters.
 */
export function isGibberish(text: string): boolean {
  const characters = text.replace(/(?<!\S)[-–(+$€]?\d[\d.,:/–-]*[%)]{0,2}(?!\S)|[._…·•-]{2,}|\s/g, '');
  if (characters.length < FEWEST_JUDGED_CHARACTERS) return false;
  const count = (pattern: RegExp): number => text.length - text.replace(pattern, '').length;
  const latin = count(/\p{sc=Latin}+/gu);
  if (
    latin > characters.length / 2 &&
    text.normalize('NFD').replace(ALL_BUT_RARE_LETTERS, '').length > (1 - LEAST_COMMON_SHARE) * latin
  )
    return true;
  return (
    count(/[\p{L}\p{M}]{3,}|\p{Lo}+/gu) < LEAST_WORD_SHARE * characters.length ||
    count(/[À-ÿ]+/g) > characters.length / 2
  );
}

/** Words in the notices that libraries and publishers stamp on the scans they distribute. */
const STAMP =
  /\b(?:download|deliver|suppli|licen[sc]|digiti[sz]|scann|reproduc|copyright|rights|permission|personal use|terms|https?:|www\.)|©/i;
/** Text within this share of the page's height from its top or bottom edge counts as a stamp. */
const STAMP_MARGIN = 0.1;
const MOST_STAMP_CHARACTERS = 500;

/** Whether a page is an image with no text over it other than stamps. */
export function isScanned({ isImage, lines, height }: PdfPage): boolean {
  const isStamp = ({ text, turned, baseline }: Line): boolean =>
    turned ||
    letterCount(text) < 2 ||
    Math.min(baseline, height - baseline) < STAMP_MARGIN * height ||
    STAMP.test(text);
  return (
    isImage && lines.reduce((sum, { text }) => sum + text.length, 0) < MOST_STAMP_CHARACTERS && lines.every(isStamp)
  );
}

/**
 * Says whether the opening pages, after any cover sheet, have real text, no text or gibberish. A stamp that is repeated
 * on every page does not count as text.
 */
export function classifyTextLayer(
  layout: Layout,
  hasNoText: (page: number) => boolean = () => false,
): 'text' | 'none' | 'gibberish' {
  const first = firstPageAfterCovers(layout);
  const numbers = Array.from({ length: openingPageCount(layout) - first + 1 }, (_, i) => first + i);
  const pages = numbers.map((number) =>
    hasNoText(number)
      ? ''
      : layout
          .page(number)
          .lines.map(({ text }) => text)
          .join(' '),
  );
  const isStamp =
    pages.length > 1 && pages[0].length < 300 && new Set(pages.map((text) => text.replace(/\P{L}+/gu, ''))).size === 1;
  const text = pages.join(' ').slice(0, MOST_JUDGED_CHARACTERS);
  if (isGibberish(text)) return 'gibberish';
  return isStamp || letterCount(text) < 2 ? 'none' : 'text';
}

/** Four or more letters in lower case, title case or capitals, or two characters of a script that has no case. */
const WORD = /(?<![\p{L}\d])(?:\p{L}\p{Ll}{3,}|\p{Lu}{4,})(?![\p{L}\d])|(?:\p{Lo}\p{M}*){2}/gu;
const FEWEST_WORDS = 2;

/** Whether the opening pages have words in any language. OCR turns drawings and noise into stray letters and digits. */
export function hasWords(layout: Layout): boolean {
  const lines = Array.from({ length: openingPageCount(layout) }, (_, i) => layout.page(i + 1).lines).flat();
  return lines.flatMap(({ text }) => text.match(WORD) ?? []).length >= FEWEST_WORDS;
}
