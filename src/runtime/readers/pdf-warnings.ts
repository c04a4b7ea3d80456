// Warnings about the parts of a PDF that were left out, or read by OCR or the fallback reader.

import type { Warning } from '../../core/paper/paper.js';
import type { OcrLayout } from './ocr.js';
import type { PdfiumDocument } from './pdfium-document.js';

/** Less hidden text than this on a page is usually a clipped label in a figure, or a typesetter's mark. */
const FEWEST_HIDDEN_CHARACTERS = 20;
const MOST_RANGES = 10;

/** Formats ascending page numbers, as in "page 2" or "pages 1 to 4, 7". */
function formatPages(pages: readonly number[]): string {
  const starts = pages.filter((page, i) => pages[i - 1] !== page - 1);
  const ends = pages.filter((page, i) => pages[i + 1] !== page + 1);
  const ranges = starts.map((start, i) => (start === ends[i] ? `${start}` : `${start} to ${ends[i]}`));
  return `${pages.length > 1 ? 'pages' : 'page'} ${ranges.slice(0, MOST_RANGES).join(', ')}${ranges.length > MOST_RANGES ? ' and others' : ''}`;
}

/** Warns of damaged pages and hidden text, among the pages that have been read so far. */
export function leftOutWarnings(document: PdfiumDocument): Warning[] {
  const { brokenPages } = document;
  const hiding = document.readPages().filter(({ hiddenCharacters }) => hiddenCharacters >= FEWEST_HIDDEN_CHARACTERS);
  const warnings: Warning[] = [];
  if (brokenPages.length > 0)
    warnings.push({
      code: 'page_unreadable',
      message: `Damaged pages were left out: ${formatPages(brokenPages.toSorted((a, b) => a - b))}.`,
    });
  if (hiding.length > 0)
    warnings.push({
      code: 'hidden_text',
      message: `Text that a person cannot see was left out of ${formatPages(hiding.map(({ number }) => number))}.`,
    });
  return warnings;
}

export function scannedPages(pages: readonly number[]): Warning {
  const message = `There is only a picture on ${formatPages(pages)}. If that is scanned text, have it read with OCR.`;
  return { code: 'pages_scanned', message, option: 'ocr' };
}

/** The warning that OCR was used. `late` lists the pages that were wanted but not read before the deadline. */
export function ocrUsed({ recognised, illegible, pageCount }: OcrLayout, late: readonly number[]): Warning {
  const leftOut =
    illegible.length > 0 ? ` Lines that it could not read were left out of ${formatPages(illegible)}.` : '';
  const rest = late.length > 0 ? ` Time ran out before ${formatPages(late)}: raise the time limit for those.` : '';
  return {
    code: 'ocr_used',
    message: `OCR read ${formatPages(recognised)} of ${pageCount}, so expect some wrong letters.${leftOut}${rest}`,
    ...(rest && { option: 'pdfTimeout' }),
  };
}

export const LAYOUT_UNAVAILABLE: Warning = {
  code: 'layout_unavailable',
  message: 'The PDF is malformed, so its text was read without its layout. The title and sections are less sure.',
};
