// The PDFium WebAssembly module, through its raw exports: its JavaScript wrappers triple the time of a page.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';

type Call = (...args: number[]) => number;

export interface Pdfium {
  /** The C functions of PDFium's public headers, and `malloc` and `free`. */
  api: Record<Exclude<keyof WrappedPdfiumModule, 'pdfium'> | 'malloc' | 'free', Call>;
  /** Any call may grow the memory and so detach an earlier view. */
  memory(): DataView;
  /** Room for the results that calls write. */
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

/** The string that a call writes into the scratch space. Such calls return its length with the terminator. */
export function readString(
  pdfium: Pdfium,
  encoding: 'utf8' | 'utf16le',
  write: (buffer: number, bytes: number) => number,
): string {
  const length = write(pdfium.scratch, SCRATCH_BYTES);
  if (length > SCRATCH_BYTES) return '';
  return Buffer.from(pdfium.memory().buffer, pdfium.scratch, length).toString(encoding).replace(/\0$/, '');
}
