// Routes each input to its operation. PDFs go to the pool of readers. Everything else goes to the pool of workers,
// which runs small work in this process.

import { pMapIterable } from 'p-map';
import type { Answer, Answers, ClassifyAnswer, Route } from '../../core/analyze/answers.js';
import { requiredPhraseOptions } from '../../core/analyze/phrases.js';
import { depthFor, listQuestionModels, type Question, type RouteQuestion } from '../../core/analyze/question.js';
import {
  answerWithId,
  findAbstention,
  joinResults,
  type WrittenResults,
  writeResults,
} from '../../core/analyze/results.js';
import type { BylineText, PaperView, RecordAnswer, ReferencesView } from '../../core/analyze/written.js';
import { type BatchLine, packLines } from '../../core/input/ndjson.js';
import { deriveFileId } from '../../core/input/paper-record.js';
import type { Upload } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import type { OcrOptions } from '../../core/paper/ocr-options.js';
import type { Id, Paper } from '../../core/paper/paper.js';
import type { PictureOptions } from '../../core/paper/picture.js';
import type { runHere } from '../operations.js';
import { workerPolicy } from '../processes/policies.js';
import { ProcessPool, type RunOptions } from '../processes/process-pool.js';
import { PREDICTORS } from '../readers/learned-parts.js';
import type { PageRange } from '../readers/pdfium-document.js';
import type { Settings } from '../settings.js';
import { createReaders } from './readers.js';
import type { RecordRequest, RecordRoute } from './text-work.js';
import {
  estimateLinesWork,
  estimateReadingWork,
  estimateReferencesWork,
  estimateTextWork,
  estimateWritingWork,
} from './work-size.js';

interface UploadOptions extends OcrOptions {
  signal?: AbortSignal;
}

function tooMuchWork(): PapersiftError {
  return new PapersiftError(
    'too_large',
    'The text took more time or memory than one paper may. Send less of it: the title and the abstract are enough for a verdict.',
  );
}

export class Dispatcher {
  readonly readers: ProcessPool;
  readonly workers: ProcessPool;
  /** Called with the reason for each paper on which a model abstains. */
  onAbstention: (code: string) => void = () => {};

  constructor(settings: Settings, run: typeof runHere) {
    this.readers = createReaders(settings);
    this.workers = new ProcessPool(workerPolicy(tooMuchWork), { size: settings.workers, runHere: run });
  }

  /** Answers a question about one paper. An `id` in the paper's JSON takes precedence over the `id` option. */
  async answer<R extends Route>(
    upload: Upload,
    question: RouteQuestion<R>,
    { id, range, signal, ...ocr }: UploadOptions & { id?: Id; range?: PageRange } = {},
  ): Promise<Answers[R]> {
    const { kind, bytes } = upload;
    let answer: Answer;
    if (kind === 'pdf') {
      const task = { bytes, depth: depthFor(question), ...ocr, range, phrases: requiredPhraseOptions(question) };
      const read = this.readers.run('pdf.read', task, { signal });
      // Build the predictors of models that are used for the first time while the PDF is being read.
      for (const { model } of listQuestionModels(question)) PREDICTORS.get(model);
      const reading = await read;
      const size = estimateReadingWork(reading, question);
      answer = await this.workers.run('text.answerReading', { ...reading, question }, { size, signal });
    } else {
      const size = estimateTextWork(bytes.length, question);
      answer = await this.workers.run('text.answerUpload', { ...upload, question }, { size, signal });
    }
    const abstention = findAbstention(answer);
    if (abstention) this.onAbstention(abstention);
    return answerWithId(answer, id) as Answers[R];
  }

  /** Classifies a file that holds one paper. The answer has the id that an import would give the file. */
  async classifyFile(
    upload: Upload,
    question: RouteQuestion<'classify'>,
    options: UploadOptions,
  ): Promise<ClassifyAnswer> {
    const answer = await this.answer<'classify'>(upload, question, options);
    return { id: deriveFileId(upload, answer.identifiers), ...answer };
  }

  /** Reads the whole paper, without running any category model. */
  async read(upload: Upload, { signal, ...ocr }: UploadOptions = {}): Promise<Paper> {
    const { kind, bytes } = upload;
    if (kind !== 'pdf') return this.workers.run('text.paper', upload, { size: bytes.length, signal });
    return (await this.readers.run('pdf.read', { bytes, depth: 'whole', ...ocr }, { signal })).paper;
  }

  /** Renders a page of a PDF, or a box on it, as a PNG. */
  async render({ kind, bytes }: Upload, picture: PictureOptions, signal?: AbortSignal): Promise<Buffer> {
    if (kind !== 'pdf')
      throw new PapersiftError('unsupported_type', 'This is no PDF, and only the pages of a PDF can be drawn.');
    return this.readers.run('pdf.render', { bytes, picture }, { signal });
  }

  /** Answers and serialises the answer in a worker, since serialising a long answer would block the event loop too. */
  async writeRecord(
    request: RecordRequest,
    question: RouteQuestion<RecordRoute>,
    options: UploadOptions,
  ): Promise<Buffer> {
    const { upload, view, id } = request;
    const { signal } = options;
    if (upload.kind === 'pdf')
      return this.writeAnswer(await this.answer<RecordRoute>(upload, question, { ...options, id }), view, signal);
    const size = estimateTextWork(upload.bytes.length, question);
    const written = await this.workers.run('text.answerAndSerialize', { ...request, question }, { size, signal });
    if (written.abstention) this.onAbstention(written.abstention);
    return written.bytes;
  }

  writeAnswer(answer: RecordAnswer, view: PaperView, signal?: AbortSignal): Promise<Buffer> {
    return this.workers.run(
      'text.serializeAnswer',
      { answer, view },
      { size: estimateWritingWork(answer, view), signal },
    );
  }

  writeByline(byline: BylineText, signal?: AbortSignal): Promise<Buffer> {
    return this.workers.run('text.byline', byline, { size: estimateReferencesWork([byline.text]), signal });
  }

  writeReferences(texts: readonly string[], view: ReferencesView, signal?: AbortSignal): Promise<Buffer> {
    return this.workers.run('text.references', { texts, view }, { size: estimateReferencesWork(texts), signal });
  }

  /**
   * Yields the results of each group of lines, in order, keeping every worker busy. The size is cumulative, so only the
   * start of a batch runs on the event loop.
   */
  answerBatch(
    groups: AsyncIterable<BatchLine[]>,
    question: Question,
    signal?: AbortSignal,
  ): AsyncIterable<WrittenResults> {
    let size = 0;
    const answerGroup = (lines: BatchLine[]): Promise<WrittenResults> => {
      size += estimateLinesWork(lines, question);
      return this.answerLines(lines, question, { size, signal });
    };
    return pMapIterable(groups, answerGroup, { concurrency: this.workers.size + 1 });
  }

  /** Answers a group of lines. If `file` is given, each result includes it. */
  async answerLines(
    lines: readonly BatchLine[],
    question: Question,
    options: RunOptions & { file?: string } = {},
  ): Promise<WrittenResults> {
    const { file, signal, size = estimateLinesWork(lines, question) } = options;
    try {
      const written = await this.workers.run('text.results', { ...packLines(lines), question, file }, { size, signal });
      for (const abstention of written.abstentions) this.onAbstention(abstention);
      return written;
    } catch (error) {
      if (!(error instanceof PapersiftError && error.code === 'too_large')) throw error;
      if (lines.length === 1) return writeResults([{ line: lines[0].line, error: toFailure(error) }], file);
      // The group exceeded the worker's limits. Retry each line alone, so that only the line at fault gets an error.
      const each: WrittenResults[] = [];
      for (const line of lines) each.push(await this.answerLines([line], question, { ...options, size }));
      return joinResults(each);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.readers.close(), this.workers.close()]);
  }
}
