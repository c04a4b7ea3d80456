// Reads the opening pages of a scan with the Tesseract on PATH.
import { execFile } from 'node:child_process';
import type { Layout, Page } from '../../core/segment/layout/line.js';
import { readHocr } from './hocr.js';
import { noTesseract, tesseractFailed } from './pdf-errors.js';
import type { PdfiumDocument } from './pdfium-document.js';
import type { PageImage } from './pdfium-render.js';

export interface OcrLimits {
  memoryMb: number;
  /**
   * Called with each Tesseract's process id, and with null when it has ended, so that Tesseract cannot outlive the
   * reader.
   */
  trackProgram(pid: number | null): void;
}

/** A page takes seconds, so this is as many as the time-out of a PDF is sure to allow. */
export const OCR_PAGES = 2;
/** Below this a page may be lying on its side or its head. */
const CONFIDENT = 0.6;
const COMMAND_NOT_FOUND = 127;

/** What Tesseract prints. */
function tesseract(
  image: PageImage,
  options: readonly string[],
  { memoryMb, trackProgram }: OcrLimits,
): Promise<string> {
  const dpi = String(Math.max(70, Math.round(72 * image.scale)));
  // Only a shell can set a child's memory limit. Its script is fixed, and the rest reaches it as arguments.
  const script = 'ulimit -d "$0" 2>/dev/null; exec tesseract "$@"';
  return new Promise((resolve, reject) => {
    const child = execFile(
      '/bin/sh',
      ['-c', script, String(1024 * memoryMb), 'stdin', 'stdout', '--dpi', dpi, ...options],
      // Its threads only slow it down when other readers use the other cores.
      { env: { ...process.env, OMP_THREAD_LIMIT: '1' }, maxBuffer: 2 ** 26 },
      (error, output, complaints) => {
        trackProgram(null);
        if (error?.code === COMMAND_NOT_FOUND || error?.code === 'ENOENT') reject(noTesseract());
        else if (error) reject(tesseractFailed(complaints || `It ended with ${error.signal ?? error.code}.`));
        else resolve(output);
      },
    );
    trackProgram(child.pid ?? null);
    // A write error is ignored: if Tesseract is missing or dies early, its exit status says so.
    child.stdin?.on('error', () => {}).end(image.bytes);
  });
}

async function recognise(
  document: PdfiumDocument,
  number: number,
  limits: OcrLimits,
  turns = 0,
): Promise<Page | undefined> {
  const image = document.render(number, turns);
  if (!image) return undefined;
  // The short form, `hocr`, names a file that a custom data folder may lack.
  const { lines, confidence } = readHocr(
    await tesseract(image, ['-c', 'tessedit_create_hocr=1'], limits),
    number,
    image.scale,
  );
  if (confidence < CONFIDENT && lines.length > 0 && turns === 0) {
    // Orientation detection fails on a page with few letters, and where its data for orientation is not installed.
    const orientation = await tesseract(image, ['--psm', '0'], limits).catch(() => '');
    const degrees = Number(/Rotate: (\d+)/.exec(orientation)?.[1] ?? 0);
    if (degrees > 0) return recognise(document, number, limits, degrees / 90);
  }
  return { number, width: image.width, height: image.height, lines };
}

/** The document with its opening pages as Tesseract reads them, and the others empty. */
export async function readByOcr(document: PdfiumDocument, limits: OcrLimits): Promise<Layout> {
  const pages: (Page | undefined)[] = [];
  for (let number = 1; number <= Math.min(OCR_PAGES, document.pageCount); number++)
    pages.push(await recognise(document, number, limits));
  return {
    typeset: true,
    pageCount: document.pageCount,
    metadataTitle: document.metadataTitle,
    bookmarks: () => [],
    page: (number) => pages[number - 1] ?? { number, width: 1, height: 1, lines: [] },
  };
}
