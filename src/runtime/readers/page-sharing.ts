// A long PDF's pages are read from both ends: by its own reader from the first, and by idle readers from the last. Its
// reader waits for nobody, so a helper that is slow or fails costs no time and changes no answer.
import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { TaskContext } from '../processes/child.js';
import { upToItsEnd } from './pdf.js';
import type { Pdfium } from './pdfium.js';
import { openDocument, type PageRange, type PdfiumDocument } from './pdfium-document.js';

/** What a helper is asked for. `share` is counted within `range`. */
export interface ShareTask {
  bytes: Uint8Array;
  range?: PageRange;
  share: PageRange;
}

/** A shorter document is read before a helper has started. */
const FEWEST_PAGES = 48;

/** The pages as one buffer, which the server passes on without unpacking it. Broken pages are left out. */
export function readShare(pdfium: Pdfium, { bytes, range, share }: ShareTask): Uint8Array {
  const document = openDocument(pdfium, upToItsEnd(bytes), range);
  if (typeof document === 'string') return serialize([]);
  try {
    for (let number = share.first; number <= share.last; number++) document.page(number);
    return serialize(document.readPages().filter(({ number }) => !document.brokenPages.includes(number)));
  } finally {
    document.close();
  }
}

/** Reads a long document's pages in order. It reports each, and takes in the shares that helpers have finished. */
export async function readWithHelp(document: PdfiumDocument, { progress, inbox }: TaskContext): Promise<void> {
  if (document.pageCount < FEWEST_PAGES) return;
  for (let number = 1; number <= document.pageCount; number++) {
    progress(number, document.pageCount);
    await setImmediate();
    for (const share of inbox.splice(0)) document.adopt(deserialize(share as Uint8Array));
    document.page(number);
  }
}
