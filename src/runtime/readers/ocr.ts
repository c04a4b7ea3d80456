// Reads the pages of a scan with the Tesseract on PATH.
import { execFile } from 'node:child_process';
import type { Layout, Page } from '../../core/segment/layout/line.js';
import { readHocr } from './hocr.js';
import { noTesseract, tesseractFailed } from './pdf-errors.js';
import type { PdfiumDocument } from './pdfium-document.js';
import type { PageImage } from './pdfium-render.js';

export interface OcrLimits {
  memoryMb: number;
  /** By `performance.now()`. No page after the first is read beyond it. */
  deadline: number;
  /**
   * Called with each Tesseract's process id, and with null when it has ended, so that Tesseract cannot outlive the
   * reader.
   */
  trackProgram(pid: number | null): void;
}

/** Below this a page may be lying on its side or its head. */
const CONFIDENT = 0.6;
const COMMAND_NOT_FOUND = 127;

/** What Tesseract prints, or nothing if it is stopped at the deadline. */
function tesseract(
  image: PageImage,
  options: readonly string[],
  { memoryMb, deadline, trackProgram }: OcrLimits,
): Promise<string> {
  const dpi = String(Math.max(70, Math.round(72 * image.scale)));
  // Only a shell can set a child's memory limit. Its script is fixed, and the rest reaches it as arguments.
  const script = 'ulimit -d "$0" 2>/dev/null; exec tesseract "$@"';
  const timeout = Number.isFinite(deadline) ? Math.max(1, Math.round(deadline - performance.now())) : 0;
  return new Promise((resolve, reject) => {
    const child = execFile(
      '/bin/sh',
      ['-c', script, String(1024 * memoryMb), 'stdin', 'stdout', '--dpi', dpi, ...options],
      // Its threads only slow it down when other readers use the other cores.
      { env: { ...process.env, OMP_THREAD_LIMIT: '1' }, maxBuffer: 2 ** 26, timeout, killSignal: 'SIGKILL' },
      (error, output, complaints) => {
        trackProgram(null);
        if (error?.code === COMMAND_NOT_FOUND || error?.code === 'ENOENT') reject(noTesseract());
        else if (error?.killed && performance.now() >= deadline - 1) resolve('');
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

export interface OcrLayout extends Layout {
  /** The pages that OCR has read. Each other page is as the file has it, or empty if it was to be read. */
  recognised: number[];
}

/** Reads some pages in order, until `isEnough` says so or time runs out. */
export async function readByOcr(
  document: PdfiumDocument,
  numbers: readonly number[],
  limits: OcrLimits,
  isEnough: (layout: OcrLayout) => boolean,
): Promise<OcrLayout> {
  const pages = new Map(numbers.map((number): [number, Page] => [number, { number, width: 1, height: 1, lines: [] }]));
  const { typeset, pageCount, metadata, bookmarks } = document;
  const page = (number: number): Page => pages.get(number) ?? document.page(number);
  const layout: OcrLayout = { typeset, pageCount, metadata, bookmarks, page, recognised: [] };
  for (const [i, number] of numbers.entries()) {
    // With no page there is no answer, so the first may take all of the time.
    const read = await recognise(
      document,
      number,
      i === 0 ? { ...limits, deadline: Number.POSITIVE_INFINITY } : limits,
    );
    const isLate = performance.now() >= limits.deadline - 1;
    if (read && (!isLate || read.lines.length > 0)) {
      pages.set(number, read);
      layout.recognised.push(number);
    }
    if (isLate || isEnough(layout)) break;
  }
  return layout;
}
