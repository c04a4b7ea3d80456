import type { PageSize } from '../../core/paper/body.js';
import { PapersiftError } from '../../core/paper/errors.js';

export function encrypted(): PapersiftError {
  return new PapersiftError(
    'pdf_encrypted',
    'The PDF needs a password. Remove it, for example with "qpdf --decrypt --password=...", and send that copy.',
  );
}

export function unreadable(): PapersiftError {
  return new PapersiftError(
    'pdf_damaged',
    'The PDF is damaged: its pages cannot be read. Download or export it again.',
  );
}

export function cutOff(): PapersiftError {
  return new PapersiftError(
    'pdf_damaged',
    'The PDF is cut off: its end is missing, as after a broken download. Fetch the whole file and send it again.',
  );
}

export function noText(layer: 'none' | 'gibberish'): PapersiftError {
  const cause =
    layer === 'none' ? 'has no text to read, so it is probably a scan' : 'has text whose fonts turn it into gibberish';
  return new PapersiftError('pdf_no_text', `The PDF ${cause}. Have it read with OCR.`, { option: 'ocr' });
}

export function noTextByOcr(): PapersiftError {
  return new PapersiftError(
    'pdf_no_text',
    "The PDF has no text to read, and OCR found none that it can read. Name the scan's language, or send a sharper scan or the text itself.",
    { option: 'ocrLanguage' },
  );
}

export function missingLanguage(code: string, installed: readonly string[]): PapersiftError {
  return new PapersiftError(
    'invalid_request',
    `Tesseract has no language "${code}". It has: ${installed.join(', ') || 'none'}. Name one of those, or install the language's data, as "apt-get install tesseract-ocr-deu" does for German on Debian.`,
    { option: 'ocrLanguage' },
  );
}

export function noTesseract(): PapersiftError {
  return new PapersiftError(
    'pdf_no_text',
    'The PDF needs OCR, and Tesseract is not on the PATH of papersift. Install it, on Debian with "apt-get install tesseract-ocr".',
  );
}

const QUOTED_CHARACTERS = 600;

export function tesseractFailed(stderr: string): PapersiftError {
  const excerpt = stderr.replace(/\s+/g, ' ').trim().slice(0, QUOTED_CHARACTERS);
  return new PapersiftError(
    'pdf_no_text',
    `The PDF needs OCR, and Tesseract failed. Check its installation and the limit on memory. It said: ${excerpt}`,
    { option: 'pdfMemoryMb' },
  );
}

export function noSuchPages(): PapersiftError {
  return new PapersiftError('invalid_request', 'The PDF has no page from "start" to "end". Pages count from 1.');
}

export function noSuchPage(page: number, pageCount: number): PapersiftError {
  return new PapersiftError('invalid_request', `There is no page ${page}. The PDF has ${pageCount}.`, {
    option: 'page',
  });
}

export function boxOffPage({ width, height }: PageSize): PapersiftError {
  return new PapersiftError(
    'invalid_request',
    `The box is empty or lies off the page, which is ${Math.round(width)} by ${Math.round(height)} points.`,
    { option: 'box' },
  );
}

export function tooManyPixels({ width, height }: PageSize, mostPixels: number, fittingDpi: number): PapersiftError {
  // Suggest slightly less, so that rounding the picture's sides up cannot take it over the limit again.
  const dpi = Math.floor(0.999 * fittingDpi);
  return new PapersiftError(
    'invalid_request',
    `The picture would be ${width} by ${height} pixels, and the limit is ${mostPixels / 1e6} million. Ask for a smaller box${dpi > 0 ? `, or for at most ${dpi} dpi` : ''}.`,
    { option: 'dpi' },
  );
}
