// The size of a page's unit in points, which is its /UserUnit. PDFium ignores the entry and has no call that reads it.
import type { Pdfium } from './pdfium.js';

/** Gives the unit of a loaded page, which has this index in the file. */
export type UserUnits = (page: number, index: number) => number;

/** In points: the longer side of a paper's page, from a small book's to A3's. */
const [SHORTEST_SIDE, LONGEST_SIDE] = [500, 1200];
/** Each costs a copy of a page. */
const MOST_SIZES = 8;

/** A page's entries may be compressed. PDFium writes them plainly when it saves the page as a file of its own. */
function readUserUnit({ api, memory, scratch }: Pdfium, document: number, index: number): number {
  const [copy, writer] = [api.FPDF_CreateNewDocument(), api.PDFiumExt_OpenFileWriter()];
  memory().setInt32(scratch, index, true);
  if (api.FPDF_ImportPagesByIndex(copy, document, scratch, 1, 0)) api.PDFiumExt_SaveAsCopy(copy, writer);
  const length = api.PDFiumExt_GetFileWriterSize(writer);
  const address = api.malloc(length);
  if (address) api.PDFiumExt_GetFileWriterData(writer, address, length);
  const file = Buffer.from(memory().buffer, address, address && length);
  const at = file.indexOf('/UserUnit ');
  const unit = at < 0 ? 1 : Number(/^\S+ ([\d.]+)[/>]/.exec(file.toString('latin1', at, at + 40))?.[1]);
  api.free(address);
  api.PDFiumExt_CloseFileWriter(writer);
  api.FPDF_CloseDocument(copy);
  return unit > 0 ? unit : 1;
}

/** Looks only where the file names the entry or a page has an odd size. Pages of one size are taken to have one unit. */
export function createUserUnits(pdfium: Pdfium, document: number, bytes: Uint8Array): UserUnits {
  const isNamed = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('/UserUnit');
  const bySize = new Map<number, number>();
  return (page, index) => {
    const side = Math.max(pdfium.api.FPDF_GetPageWidthF(page), pdfium.api.FPDF_GetPageHeightF(page));
    const isOdd = side < SHORTEST_SIDE || side > LONGEST_SIDE;
    if ((isNamed || isOdd) && !bySize.has(side) && bySize.size < MOST_SIZES)
      bySize.set(side, readUserUnit(pdfium, document, index));
    return bySize.get(side) ?? 1;
  };
}
