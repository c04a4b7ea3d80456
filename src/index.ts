// The library's public API.
import type { ClassifyAnswer } from './core/analyze/answers.js';
import type { PaperFields } from './core/input/fields.js';
import { identifyUpload } from './core/input/upload.js';
import { PapersiftError } from './core/paper/errors.js';
import { OcrOptions } from './core/paper/ocr-options.js';
import { PictureOptions } from './core/paper/picture.js';
import { checker } from './core/paper/schema.js';
import { openService } from './runtime/service.js';
import { resolveSettings, type Settings } from './runtime/settings.js';

export type { BodyBlock, Box, PageSize, PaperTable } from './core/paper/body.js';
export type { ErrorCode } from './core/paper/errors.js';
export type {
  AuthorDetails,
  Caption,
  Citation,
  Footnote,
  Person,
  Publication,
  Reference,
} from './core/paper/record.js';
export type { ClassifyAnswer as Analysis, PaperFields };
export { PapersiftError };

export type AnalyzerSettings = Partial<
  Pick<
    Settings,
    | 'dataDir'
    | 'workers'
    | 'categories'
    | 'maxPdfBytes'
    | 'maxTextBytes'
    | 'pdfTimeout'
    | 'pdfMemoryMb'
    | 'maxQueuedPdfs'
  >
>;

export interface AnalyzeOptions {
  /** The category models, each `name` or `name@version`. */
  models?: readonly string[];
  /** Adds the sections' text and citations, the references, the captions, the footnotes and the tables. */
  full?: boolean;
  /** Adds all that `full` does, and the body's blocks with the sizes of the pages. */
  blocks?: boolean;
  /** Reads a scan with Tesseract. */
  ocr?: boolean;
  /** Reads a scan in this language, by Tesseract's code, as in `deu` or `chi_sim+eng`. */
  ocrLanguage?: string;
  /** Adds the words that most influenced each verdict. */
  explain?: boolean;
  id?: string | number;
}

export interface RenderOptions extends Pick<AnalyzeOptions, 'ocr' | 'ocrLanguage'> {
  /** Counted from 1. The default is the box's page, or else the first page. */
  page?: number;
  /** In points from the top left of the upright page. */
  box?: { page?: number; x: number; y: number; width: number; height: number };
  /** Pixels to an inch, by default 110. */
  dpi?: number;
}

export interface Analyzer {
  /**
   * Answers as `POST /classify` does. Bytes are a file of any kind that the route accepts, and a string is a paper's
   * text. Bad input rejects with a `PapersiftError`.
   */
  analyze(input: Uint8Array | string | PaperFields, options?: AnalyzeOptions): Promise<ClassifyAnswer>;
  /** Renders a page of a PDF, or a box on it, as a PNG, like `POST /render`. A block's box can be passed unchanged. */
  render(pdf: Uint8Array, options?: RenderOptions): Promise<Uint8Array>;
  /** Ends the child processes, so that the program can exit. */
  close(): Promise<void>;
}

const checkOcrOptions = checker(OcrOptions, { subject: 'the options', hasOptions: true });
const checkPictureOptions = checker(PictureOptions, { subject: 'the options', hasOptions: true });

function toBytes(input: Uint8Array | string | PaperFields): [Uint8Array, string | undefined] {
  if (input instanceof Uint8Array) return [input, undefined];
  return typeof input === 'string'
    ? [Buffer.from(input), 'text/plain']
    : [Buffer.from(JSON.stringify(input ?? null)), 'application/json'];
}

/** Opens an analyzer with the data folder's models, or else the shipped ones. It never writes to the data folder. */
export async function openAnalyzer(settings: AnalyzerSettings = {}): Promise<Analyzer> {
  // The caller's requests are queued without limit. The variable PORT belongs to the calling program, so it is ignored.
  const resolved = resolveSettings({ maxQueuedPdfs: Number.MAX_SAFE_INTEGER, port: 0, ...settings }, process.env);
  const service = await openService(resolved, { readOnly: true });
  let closing: Promise<void> | undefined;
  const checkOpen = (): void => {
    if (closing) throw new PapersiftError('not_ready', 'This analyzer has been closed. Open another.');
  };
  return {
    async analyze(input, { id, ocr, ocrLanguage, ...options } = {}): Promise<ClassifyAnswer> {
      checkOpen();
      const [bytes, type] = toBytes(input);
      const question = service.classifyQuestion(options);
      return service.dispatcher.answer<'classify'>(await identifyUpload(bytes, { type }, resolved), question, {
        id,
        ...checkOcrOptions({ ocr, ocrLanguage }),
      });
    },
    async render(pdf, options = {}): Promise<Uint8Array> {
      checkOpen();
      const picture = checkPictureOptions({ ...options, page: options.page ?? options.box?.page });
      const [bytes, type] = toBytes(pdf);
      return service.dispatcher.render(await identifyUpload(bytes, { type }, resolved), picture);
    },
    close(): Promise<void> {
      closing ??= service.close();
      return closing;
    },
  };
}
