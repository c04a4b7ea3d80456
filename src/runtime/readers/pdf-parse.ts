// The fallback reader, for complete files that PDFium refuses. It gives text with no positions or fonts.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { encrypted, unreadable } from './pdf-errors.js';

/**
 * Returns the text of each page. The library takes half a second and 100 MB to load, so it is imported on first use.
 */
export async function readWithPdfParse(bytes: Uint8Array): Promise<string[]> {
  const { PDFParse, PasswordException } = await import('pdf-parse');
  const library = createRequire(createRequire(import.meta.url).resolve('pdf-parse')).resolve('pdfjs-dist/package.json');
  const parser = new PDFParse({
    data: new Uint8Array(bytes),
    // Chinese and Japanese text needs these character maps.
    cMapUrl: `${join(dirname(library), 'cmaps')}/`,
    cMapPacked: true,
    isEvalSupported: false,
  });
  try {
    return (await parser.getText()).pages.map(({ text }) => text);
  } catch (error) {
    throw error instanceof PasswordException ? encrypted() : unreadable();
  } finally {
    await parser.destroy();
  }
}
