// The library.
import type { ClassifyAnswer } from './core/analyze/answers.js';
import type { PaperFields } from './core/input/fields.js';
import { identify } from './core/input/upload.js';
import { PapersiftError } from './core/paper/errors.js';
import { openService } from './runtime/service.js';
import { resolveSettings, type Settings } from './runtime/settings.js';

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
  /** Adds the sections' text and citations, the references, the captions and the footnotes. */
  full?: boolean;
  /** Reads a scan with Tesseract. */
  ocr?: boolean;
  /** Adds the words that decided. */
  explain?: boolean;
  id?: string | number;
}

export interface Analyzer {
  /**
   * Answers as `POST /classify` does. Bytes are a file of any kind that it takes, and a string is a paper's text.
   * Bad input rejects with a `PapersiftError`.
   */
  analyze(input: Uint8Array | string | PaperFields, options?: AnalyzeOptions): Promise<ClassifyAnswer>;
  /** Ends the child processes, so that the program can exit. */
  close(): Promise<void>;
}

function toBytes(input: Uint8Array | string | PaperFields): [Uint8Array, string | undefined] {
  if (input instanceof Uint8Array) return [input, undefined];
  return typeof input === 'string'
    ? [Buffer.from(input), 'text/plain']
    : [Buffer.from(JSON.stringify(input ?? null)), 'application/json'];
}

/** Uses the models of the data folder if there is one, and otherwise the shipped ones. It changes nothing there. */
export async function openAnalyzer(settings: AnalyzerSettings = {}): Promise<Analyzer> {
  // A program's own calls wait their turn, however many it makes. PORT is the program's, too.
  const resolved = resolveSettings({ maxQueuedPdfs: Number.MAX_SAFE_INTEGER, port: 0, ...settings }, process.env);
  const service = await openService(resolved, { readOnly: true });
  let closing: Promise<void> | undefined;
  return {
    async analyze(input, { id, ocr, ...options } = {}): Promise<ClassifyAnswer> {
      if (closing) throw new PapersiftError('not_ready', 'This analyzer has been closed. Open another.');
      const [bytes, type] = toBytes(input);
      const question = service.classifyQuestion(options);
      return service.dispatcher.answer<'classify'>(await identify(bytes, { type }, resolved), question, { id, ocr });
    },
    close(): Promise<void> {
      closing ??= service.close();
      return closing;
    },
  };
}
