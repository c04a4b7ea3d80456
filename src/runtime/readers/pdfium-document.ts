import type { Bookmark, Layout, Metadata } from '../../core/segment/layout/line.js';
import { asPrinted } from '../../core/text/normalise.js';
import { type Pdfium, readString } from './pdfium.js';
import { type PdfPage, readPage } from './pdfium-page.js';
import { type Raster, renderPage, type ShownPage, type View } from './pdfium-render.js';
import { createUserUnits } from './pdfium-user-unit.js';
import { readXmp } from './xmp.js';

export interface PdfiumDocument extends Layout {
  page(number: number): PdfPage;
  /** The pages that have been asked for so far. */
  readPages(): PdfPage[];
  /** The pages that were asked for and would not load. They read as empty. */
  brokenPages: number[];
  render(number: number, chooseView: (page: ShownPage) => View): Raster | null;
  close(): void;
}

/** A range of a file's pages, counted from 1, which is read as if it were a separate document. */
export interface PageRange {
  first: number;
  last: number;
}

/** FPDF_ERR_PASSWORD and FPDF_ERR_SECURITY. */
const ENCRYPTION_ERRORS: readonly number[] = [4, 5];
/** A damaged outline can be a loop. */
const MOST_BOOKMARKS = 5000;
const DEEPEST_BOOKMARK = 5;

function readBookmarks(pdfium: Pdfium, document: number): Bookmark[] {
  const { api } = pdfium;
  const bookmarks: Bookmark[] = [];
  const visit = (parent: number, level: number): void => {
    let item = api.FPDFBookmark_GetFirstChild(document, parent);
    for (; item && bookmarks.length < MOST_BOOKMARKS; item = api.FPDFBookmark_GetNextSibling(document, item)) {
      const title = readString(pdfium, 'utf16le', (buffer, bytes) => api.FPDFBookmark_GetTitle(item, buffer, bytes));
      const target = api.FPDFBookmark_GetDest(document, item);
      const index = target ? api.FPDFDest_GetDestPageIndex(document, target) : -1;
      bookmarks.push({ title: asPrinted(title), level, page: index < 0 ? null : index + 1 });
      if (level < DEEPEST_BOOKMARK) visit(item, level + 1);
    }
  };
  visit(0, 1);
  return bookmarks;
}

function copyIn(pdfium: Pdfium, bytes: Uint8Array): number {
  const address = pdfium.api.malloc(bytes.length);
  if (!address) throw new RangeError('PDFium is out of memory');
  new Uint8Array(pdfium.memory().buffer).set(bytes, address);
  return address;
}

function readInfo(pdfium: Pdfium, document: number, tag: string): string {
  const name = copyIn(pdfium, Buffer.from(`${tag}\0`));
  const value = readString(pdfium, 'utf16le', (buffer, size) =>
    pdfium.api.FPDF_GetMetaText(document, name, buffer, size),
  );
  pdfium.api.free(name);
  return asPrinted(value);
}

/** Merges the file's XMP metadata with its older information dictionary, whose values take precedence. */
function readMetadata(pdfium: Pdfium, document: number, bytes: Uint8Array): Metadata {
  const tags = { title: 'Title', authors: 'Author', subject: 'Subject', doi: 'doi', created: 'CreationDate' };
  const info = Object.entries(tags).map(([field, tag]) => [field, readInfo(pdfium, document, tag)]);
  const xmp = readXmp(bytes);
  // For authors, XMP takes precedence, since the dictionary often has only the first author.
  return {
    ...xmp,
    ...Object.fromEntries(info.filter(([field, value]) => value && !(field === 'authors' && xmp.authors))),
  };
}

/** The open document, or the reason why PDFium refused it. */
export function openDocument(
  pdfium: Pdfium,
  bytes: Uint8Array,
  range?: PageRange,
): PdfiumDocument | 'encrypted' | 'refused' {
  const { api } = pdfium;
  const address = copyIn(pdfium, bytes);
  const document = api.FPDF_LoadMemDocument(address, bytes.length, 0);
  if (!document) {
    api.free(address);
    return ENCRYPTION_ERRORS.includes(api.FPDF_GetLastError()) ? 'encrypted' : 'refused';
  }
  const pages = new Map<number, PdfPage>();
  const brokenPages: number[] = [];
  const skipped = (range?.first ?? 1) - 1;
  const units = createUserUnits(pdfium, document, bytes);
  return {
    typeset: true,
    pageCount: Math.max(
      0,
      Math.min(api.FPDF_GetPageCount(document), range?.last ?? Number.POSITIVE_INFINITY) - skipped,
    ),
    // A range of pages may be one chapter of a book, which the file's metadata does not describe.
    metadata: skipped > 0 ? {} : readMetadata(pdfium, document, bytes),
    brokenPages,
    bookmarks: () => (skipped > 0 ? [] : readBookmarks(pdfium, document)),
    readPages: () => [...pages.values()],
    page(number: number): PdfPage {
      const page = pages.get(number) ?? readPage(pdfium, document, number, skipped, units);
      if (!page) brokenPages.push(number);
      pages.set(
        number,
        page ?? { number, width: 1, height: 1, turns: 0, lines: [], isImage: false, hiddenCharacters: 0 },
      );
      return pages.get(number) as PdfPage;
    },
    render: (number, chooseView) => renderPage(pdfium, document, skipped + number, units, chooseView),
    close(): void {
      api.FPDF_CloseDocument(document);
      api.free(address);
    },
  };
}
