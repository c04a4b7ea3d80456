// Runs the Tesseract that is on PATH.
import { execFile } from 'node:child_process';
import type { TaskContext } from '../processes/protocol.js';
import type { OcrImage } from './ocr-image.js';
import { missingLanguage, noTesseract, tesseractFailed } from './pdf-errors.js';

export interface TesseractOptions extends Pick<TaskContext, 'trackProgram'> {
  /** Tesseract's language codes, separated by plus signs or spaces. The default is English. */
  language?: string;
  memoryMb: number;
  /** When Tesseract is stopped, on the clock of `performance.now()`. */
  deadline: number;
  signal?: AbortSignal;
}

const COMMAND_NOT_FOUND = 127;
/** Tesseract lists its data for finding a page's orientation among its languages. */
const ORIENTATION_DATA = 'osd';

export function isPast(deadline: number): boolean {
  // A timer may fire up to a millisecond early.
  return performance.now() >= deadline - 1;
}

/** Runs Tesseract and returns its output, or an empty string if it is stopped at the deadline. */
function run(
  parameters: readonly string[],
  { memoryMb, deadline, trackProgram, signal }: TesseractOptions,
  input?: Uint8Array,
): Promise<string> {
  // Only a shell can set a child's memory limit. The script is constant, and all values are passed as arguments.
  const script = 'ulimit -d "$0" 2>/dev/null; exec tesseract "$@"';
  const timeout = Number.isFinite(deadline) ? Math.max(1, Math.round(deadline - performance.now())) : 0;
  return new Promise((resolve, reject) => {
    const child = execFile(
      '/bin/sh',
      ['-c', script, String(1024 * memoryMb), ...parameters],
      // Running one page on each core is quicker than letting Tesseract use several threads for a page.
      { env: { ...process.env, OMP_THREAD_LIMIT: '1' }, maxBuffer: 2 ** 26, timeout, signal, killSignal: 'SIGKILL' },
      (error, output, stderr) => {
        if (error?.code === COMMAND_NOT_FOUND || error?.code === 'ENOENT') reject(noTesseract());
        else if (error?.killed && isPast(deadline)) resolve('');
        else if (error) reject(tesseractFailed(stderr || `It ended with ${error.signal ?? error.code}.`));
        else resolve(output);
      },
    );
    trackProgram(child);
    // A write error is ignored: if Tesseract is missing or dies early, its exit status says so.
    child.stdin?.on('error', () => {}).end(input);
  });
}

function runOnImage(image: OcrImage, parameters: readonly string[], options: TesseractOptions): Promise<string> {
  const dpi = String(Math.max(70, Math.round(72 * image.scale)));
  return run(['stdin', 'stdout', '--dpi', dpi, ...parameters], options, image.bytes);
}

function splitCodes(language: string | undefined): string[] {
  return language?.split(/[+ ]/) ?? [];
}

/** Throws if a language is not installed. Tesseract itself would silently go on with the other languages. */
export async function checkLanguage(options: TesseractOptions): Promise<void> {
  if (options.language === undefined) return;
  const [_heading, ...listed] = (await run(['--list-langs'], { ...options, deadline: Number.POSITIVE_INFINITY }))
    .trim()
    .split(/\r?\n/);
  const installed = listed.filter((code) => code !== ORIENTATION_DATA);
  const missing = splitCodes(options.language).find((code) => !installed.includes(code));
  if (missing) throw missingLanguage(missing, installed);
}

/** Recognises the words in an image, and returns them with their positions as hOCR. */
export function recogniseText(image: OcrImage, options: TesseractOptions): Promise<string> {
  const language = options.language === undefined ? [] : ['-l', splitCodes(options.language).join('+')];
  // The usual short form, `hocr`, names a config file that a custom data folder may lack.
  return runOnImage(image, [...language, '-c', 'tessedit_create_hocr=1'], options);
}

/** The quarter turns clockwise that seem to set an image's text upright. */
export async function detectTurns(image: OcrImage, options: TesseractOptions): Promise<number> {
  // Detection fails if the page has few letters, or if the orientation data is not installed.
  const orientation = await runOnImage(image, ['--psm', '0'], options).catch(() => '');
  return Number(/Rotate: (\d+)/.exec(orientation)?.[1] ?? 0) / 90;
}
