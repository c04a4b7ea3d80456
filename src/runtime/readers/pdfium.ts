// Loads the PDFium WebAssembly module. Its raw exports are used, since its JavaScript wrappers triple the time per
// page.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';

type WasmFunction = (...args: number[]) => number;

export interface Pdfium {
  /** The C functions of PDFium's public headers, and `malloc` and `free`. */
  api: Record<Exclude<keyof WrappedPdfiumModule, 'pdfium'> | 'malloc' | 'free', WasmFunction>;
  /** A view of PDFium's memory. Get it again after each call, since a call may grow the memory and detach old views. */
  memory(): DataView;
  /** The address of a buffer for the output parameters of calls. */
  scratch: number;
}

const SCRATCH_BYTES = 2048;

export async function loadPdfium(): Promise<Pdfium> {
  const wasm = await readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
  const module = await init({ wasmBinary: wasm.buffer.slice(wasm.byteOffset, wasm.byteOffset + wasm.length) });
  module.PDFiumExt_Init();
  const api = module.pdfium.wasmExports as unknown as Pdfium['api'];
  const heap = module.pdfium as unknown as { HEAPU8: Uint8Array };
  let bytes = heap.HEAPU8;
  let view = new DataView(bytes.buffer);
  return {
    api,
    memory(): DataView {
      if (bytes !== heap.HEAPU8) [bytes, view] = [heap.HEAPU8, new DataView(heap.HEAPU8.buffer)];
      return view;
    },
    scratch: api.malloc(SCRATCH_BYTES),
  };
}

/**
 * Reads the string that `write` puts in the scratch buffer. `write` must return the length in bytes, including the
 * terminator, as PDFium's calls do. A string that does not fit is returned as empty.
 */
export function readString(
  pdfium: Pdfium,
  encoding: 'utf8' | 'utf16le',
  write: (buffer: number, bytes: number) => number,
): string {
  const length = write(pdfium.scratch, SCRATCH_BYTES);
  if (length > SCRATCH_BYTES) return '';
  return Buffer.from(pdfium.memory().buffer, pdfium.scratch, length).toString(encoding).replace(/\0$/, '');
}
