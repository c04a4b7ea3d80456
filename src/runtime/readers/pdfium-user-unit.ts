// Finds a page's /UserUnit, the number of points per PDF unit. PDFium ignores this entry and has no call that reads it.
import { viewAsBuffer } from '../../core/paper/typed-json.js';
import type { Pdfium } from './pdfium.js';

/** Returns the points per unit of a loaded page. `index` is the page's index in the file. */
export type UserUnits = (page: number, index: number) => number;

/** The normal range for a page's longer side, in points: from a small book to A3. */
const [SHORTEST_SIDE, LONGEST_SIDE] = [500, 1200];
/** The most page sizes whose unit is read. Each read costs a copy of a page. */
const MOST_SIZES = 8;

/** Saves the page as a separate PDF and searches that, since the original's page dictionary may be compressed. */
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

/**
 * Reads the unit only if the file contains "/UserUnit" or the page has an unusual size. Pages of the same size are
 * assumed to have the same unit.
 */
export function createUserUnits(pdfium: Pdfium, document: number, bytes: Uint8Array): UserUnits {
  const isNamed = viewAsBuffer(bytes).includes('/UserUnit');
  const bySize = new Map<number, number>();
  return (page, index) => {
    const side = Math.max(pdfium.api.FPDF_GetPageWidthF(page), pdfium.api.FPDF_GetPageHeightF(page));
    const isOdd = side < SHORTEST_SIDE || side > LONGEST_SIDE;
    if ((isNamed || isOdd) && !bySize.has(side) && bySize.size < MOST_SIZES)
      bySize.set(side, readUserUnit(pdfium, document, index));
    return bySize.get(side) ?? 1;
  };
}
