import { PapersiftError } from '../paper/errors.js';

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

export function noText(): PapersiftError {
  return new PapersiftError(
    'pdf_no_text',
    'The PDF has no text to read, so it is probably a scan. Run it through OCR, such as ocrmypdf, and send the result.',
  );
}
