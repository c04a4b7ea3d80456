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
    'The PDF has no text to read, and OCR found none. Send a sharper scan, or the text itself.',
  );
}

export function noTesseract(): PapersiftError {
  return new PapersiftError(
    'pdf_no_text',
    'The PDF needs OCR, and Tesseract is not on the PATH of papersift. Install it, on Debian with "apt-get install tesseract-ocr".',
  );
}

const QUOTED_CHARACTERS = 600;

export function tesseractFailed(complaints: string): PapersiftError {
  const said = complaints.replace(/\s+/g, ' ').trim().slice(0, QUOTED_CHARACTERS);
  return new PapersiftError(
    'pdf_no_text',
    `The PDF needs OCR, and Tesseract failed. Check its installation and the limit on memory. It said: ${said}`,
    { option: 'pdfMemoryMb' },
  );
}

export function noSuchPages(): PapersiftError {
  return new PapersiftError('invalid_request', 'The PDF has no page from "start" to "end". Pages count from 1.');
}
