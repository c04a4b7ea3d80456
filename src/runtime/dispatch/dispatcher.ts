// Chooses where work runs: a PDF in a reader, a long text or a large batch in a text worker, the rest on the event loop.

import { pMapIterable } from 'p-map';
import type { Answers, ClassifyAnswer, Route } from '../../core/analyze/answers.js';
import { phraseOptionsOf } from '../../core/analyze/phrases.js';
import {
  depthFor,
  mapModels,
  type Question,
  type QuestionOf,
  type Version,
  versionName,
} from '../../core/analyze/question.js';
import { abstentionOf, type PaperResult, type WrittenResults, writeResults } from '../../core/analyze/results.js';
import type { BylineText, PaperView, RecordAnswer, ReferencesView } from '../../core/analyze/written.js';
import { type BatchLine, type PackedLines, packLines } from '../../core/input/ndjson.js';
import { idOfFile } from '../../core/input/paper-record.js';
import type { Upload } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import type { OcrOptions } from '../../core/paper/ocr-options.js';
import type { Id, Paper } from '../../core/paper/paper.js';
import { ProcessPool } from '../processes/process-pool.js';
import type { PageRange } from '../readers/pdfium-document.js';
import { createReaders, type Readers } from '../readers/readers.js';
import type { Settings } from '../settings.js';
import {
  OPERATIONS,
  type Operation,
  type RecordRequest,
  type RecordRoute,
  type TextTask,
  type WrittenRecord,
} from './text-work.js';
import { TEXT_WORKER_SCRIPT } from './text-worker-child.js';
import { sizeOfLines, sizeOfReading, sizeOfReferences, sizeOfText, sizeOfWriting } from './work-size.js';

interface UploadOptions extends OcrOptions {
  signal?: AbortSignal;
}

interface RunOptions {
  /** The size of the work in characters. If it is absent, the work counts as large. */
  size?: number;
  signal?: AbortSignal;
}

/** Text of this size takes the slowest route some tens of milliseconds, which is as long as other requests should wait. */
const INLINE_CHARACTERS = 16_384;
/** Far more than a text at the default size limit needs. */
const TEXT_WORKER_LIMITS = { timeoutSeconds: 300, memoryBytes: 4 * 2 ** 30 };

function tooMuchWork(): PapersiftError {
  return new PapersiftError(
    'too_large',
    'The text took more time or memory than one paper may. Send less of it: the title and the abstract are enough for a verdict.',
  );
}

function endedItsWorker(error: unknown): boolean {
  return error instanceof PapersiftError && error.code === 'too_large';
}

export class Dispatcher {
  readonly readers: Readers;
  readonly textWorkers: ProcessPool<TextTask, unknown>;
  readonly #workers: number;
  /** Called with the reason for each paper on which a model abstains. */
  onAbstention: (code: string) => void = () => {};

  constructor(settings: Settings) {
    this.#workers = settings.workers;
    this.readers = createReaders(settings);
    this.textWorkers = new ProcessPool({
      ...TEXT_WORKER_LIMITS,
      script: TEXT_WORKER_SCRIPT,
      size: settings.workers,
      explain: tooMuchWork,
    });
  }

  /** An `id` in the paper's own JSON wins over the one given here. */
  async answer<R extends Route>(
    upload: Upload,
    question: QuestionOf<R>,
    { id, range, signal, ...ocr }: UploadOptions & { id?: Id; range?: PageRange } = {},
  ): Promise<Answers[R]> {
    const { kind, bytes } = upload;
    let answer: Answers[R];
    if (kind === 'pdf') {
      const task = { bytes, depth: depthFor(question), ...ocr, range, phrases: phraseOptionsOf(question) };
      const reading = await this.readers.read(task, signal);
      const size = sizeOfReading(reading, question);
      answer = await this.#run(OPERATIONS.answerReading<R>, reading, question, { size, signal });
    } else {
      const size = sizeOfText(bytes.length, question);
      answer = await this.#run(OPERATIONS.answerUpload<R>, upload, question, { size, signal });
    }
    const abstention = abstentionOf(answer);
    if (abstention) this.onAbstention(abstention);
    return id === undefined ? answer : { id, ...answer };
  }

  /** For a paper's own file, which gets the id that an import would give it. */
  async classifyFile(
    upload: Upload,
    question: QuestionOf<'classify'>,
    options: UploadOptions,
  ): Promise<ClassifyAnswer> {
    const answer = await this.answer<'classify'>(upload, question, options);
    return { id: idOfFile(upload, answer.identifiers), ...answer };
  }

  /** The whole paper, with no model asked. */
  async read(upload: Upload, { signal, ...ocr }: UploadOptions = {}): Promise<Paper> {
    const { kind, bytes } = upload;
    if (kind === 'pdf') return (await this.readers.read({ bytes, depth: 'whole', ...ocr }, signal)).paper;
    return this.#run<'segment', Upload, Paper>(
      OPERATIONS.read,
      upload,
      { route: 'segment' },
      { size: bytes.length, signal },
    );
  }

  /** A long answer is written where it is made, since writing it would take the event loop as long. */
  async writeRecord(
    request: RecordRequest,
    question: QuestionOf<RecordRoute>,
    options: UploadOptions,
  ): Promise<Buffer> {
    const { upload, view, id } = request;
    if (upload.kind === 'pdf')
      return this.writeAnswer(
        await this.answer<RecordRoute>(upload, question, { ...options, id }),
        view,
        options.signal,
      );
    const size = sizeOfText(upload.bytes.length, question);
    const { bytes, abstention } = await this.#run<RecordRoute, RecordRequest, WrittenRecord>(
      OPERATIONS.writeRecord,
      request,
      question,
      { size, signal: options.signal },
    );
    if (abstention) this.onAbstention(abstention);
    return bytes;
  }

  writeAnswer(answer: RecordAnswer, view: PaperView, signal?: AbortSignal): Promise<Buffer> {
    return this.#run<'segment', { answer: RecordAnswer; view: PaperView }, Buffer>(
      OPERATIONS.writeAnswer,
      { answer, view },
      { route: 'segment' },
      { size: sizeOfWriting(answer, view), signal },
    );
  }

  writeByline(byline: BylineText, signal?: AbortSignal): Promise<Buffer> {
    return this.#run<'segment', BylineText, Buffer>(
      OPERATIONS.writeByline,
      byline,
      { route: 'segment' },
      { size: sizeOfReferences([byline.text]), signal },
    );
  }

  writeReferences(texts: readonly string[], view: ReferencesView, signal?: AbortSignal): Promise<Buffer> {
    return this.#run<'segment', { texts: readonly string[]; view: ReferencesView }, Buffer>(
      OPERATIONS.writeReferences,
      { texts, view },
      { route: 'segment' },
      { size: sizeOfReferences(texts), signal },
    );
  }

  /** Answers the groups of lines of one batch. Only the batch's start runs on the event loop. */
  batchAnswerer<R extends Route>(
    question: QuestionOf<R>,
    signal?: AbortSignal,
  ): (lines: BatchLine[]) => Promise<PaperResult<Answers[R]>[]> {
    let size = 0;
    return (lines) => {
      size += sizeOfLines(lines, question);
      return this.#answerLines<R>(lines, question, { size, signal });
    };
  }

  /** The results of each group of lines, in order. */
  answerBatch<R extends Route>(
    groups: AsyncIterable<BatchLine[]>,
    question: QuestionOf<R>,
  ): AsyncIterable<PaperResult<Answers[R]>[]> {
    return pMapIterable(groups, this.batchAnswerer<R>(question), { concurrency: this.#workers + 1 });
  }

  /** `answerBatch`, for results that are to be sent as NDJSON. */
  writeBatch(
    groups: AsyncIterable<BatchLine[]>,
    question: Question,
    signal: AbortSignal,
  ): AsyncIterable<WrittenResults> {
    return this.#mapGroups(groups, question, (lines, size) => this.writeLines(lines, question, { size, signal }));
  }

  async writeLines(
    lines: readonly BatchLine[],
    question: Question,
    { file, ...options }: RunOptions & { file?: string },
  ): Promise<WrittenResults> {
    const written = await this.#run<Route, { lines: PackedLines; file?: string }, WrittenResults>(
      OPERATIONS.writeLines,
      { lines: packLines(lines), file },
      question,
      options,
    ).catch(async (error) => writeResults(await this.#answerEach<Route>(error, lines, question, options), file));
    for (const abstention of written.abstentions) this.onAbstention(abstention);
    return written;
  }

  async close(): Promise<void> {
    await Promise.all([this.readers.close(), this.textWorkers.close()]);
  }

  /** Keeps every text worker busy. The size is that of the batch so far, so only its start runs on the event loop. */
  #mapGroups<Output>(
    groups: AsyncIterable<BatchLine[]>,
    question: Question,
    answerGroup: (lines: BatchLine[], size: number) => Promise<Output>,
  ): AsyncIterable<Output> {
    let size = 0;
    const mapper = (lines: BatchLine[]): Promise<Output> => {
      size += sizeOfLines(lines, question);
      return answerGroup(lines, size);
    };
    return pMapIterable(groups, mapper, { concurrency: this.#workers + 1 });
  }

  #answerLines<R extends Route>(
    lines: readonly BatchLine[],
    question: QuestionOf<R>,
    options: RunOptions,
  ): Promise<PaperResult<Answers[R]>[]> {
    return this.#run(OPERATIONS.answerLines<R>, lines, question, options).catch((error) =>
      this.#answerEach<R>(error, lines, question, options),
    );
  }

  /** After some lines have ended their worker, each is tried alone, so that only the line at fault gets an error. */
  async #answerEach<R extends Route>(
    error: unknown,
    lines: readonly BatchLine[],
    question: QuestionOf<R>,
    options: RunOptions,
  ): Promise<PaperResult<Answers[R]>[]> {
    if (!endedItsWorker(error)) throw error;
    if (lines.length === 1) return [{ line: lines[0].line, error: toFailure(error) }];
    const results: PaperResult<Answers[R]>[] = [];
    for (const line of lines) results.push(...(await this.#answerLines<R>([line], question, options)));
    return results;
  }

  /** Takes one of `OPERATIONS`. */
  async #run<R extends Route, Input, Output>(
    operation: Operation<R, Input, Output>,
    input: Input,
    question: QuestionOf<R>,
    { size = Number.POSITIVE_INFINITY, signal }: RunOptions,
  ): Promise<Output> {
    if (size <= INLINE_CHARACTERS) return operation(input, question);
    const shared = new Map<string, Version>();
    const byKey = mapModels(question, (version: Version) => {
      const key = `${versionName(version)} ${version.digest}`;
      shared.set(key, version);
      return key;
    });
    // The worker runs the same function, so its result has the same type.
    return (await this.textWorkers.run(
      { operation: operation.name, input, question: byKey },
      { shared, signal },
    )) as Output;
  }
}
