// A bulk job's unit of work, one file or some lines, and the queue that it goes through.

import { setTimeout as sleep } from 'node:timers/promises';
import type { QuestionOf, VersionKey } from '../../core/analyze/question.js';
import { type WrittenResults, writeResults } from '../../core/analyze/results.js';
import { decodeText } from '../../core/input/decode.js';
import type { BatchLine } from '../../core/input/ndjson.js';
import type { Upload } from '../../core/input/upload.js';
import { type Failure, PapersiftError, toFailure } from '../../core/paper/errors.js';
import type { OcrOptions } from '../../core/paper/ocr-options.js';
import type { Warning } from '../../core/paper/paper.js';
import type { Reader } from '../corpora/import-rows.js';
import { linkRefusal, piecesOf } from '../corpora/pieces.js';
import { linesOfRows, type Source } from '../corpora/sources.js';
import type { Dispatcher } from '../dispatch/dispatcher.js';
import type { StoredTask } from '../store/bulk.js';

export interface BulkPlan extends OcrOptions {
  /** The question, with the model versions that were active when the job was sent. */
  question: QuestionOf<'classify', VersionKey>;
  papers: number;
}

type StoredLine = { line: number } & (
  | { length: number; isRecord?: boolean; warnings?: Warning[] }
  | { failure: Failure }
);

/** What a task's bytes are: a file, nothing, or some lines end to end. */
export type Header = { file?: string } & (Omit<Upload, 'bytes'> | { failure: Failure } | { lines: StoredLine[] });
export type BulkTask = Omit<StoredTask<Header>, 'start'>;

export interface TaskQueue {
  /** How many of a job's tasks may be running or queued at once. */
  window: number;
  /** Throws `busy` while no job should be taken. */
  checkReady(): Promise<void>;
  run(job: { id: string; plan: BulkPlan }, task: StoredTask<Header>, signal: AbortSignal): Promise<WrittenResults>;
  /** Drops what is left of a job. */
  forget(id: string): Promise<void>;
  close(): Promise<void>;
}

const BUSY_MS = 200;

export function papersIn(header: Header): number {
  return 'lines' in header ? header.lines.length : 1;
}

export function taskOfLines(lines: readonly BatchLine[], file?: string): BulkTask {
  const pieces: Uint8Array[] = [];
  const stored = lines.map((given): StoredLine => {
    if ('failure' in given) return given;
    const bytes = 'record' in given ? Buffer.from(JSON.stringify(given.record)) : given.bytes;
    pieces.push(bytes);
    return {
      line: given.line,
      length: bytes.length,
      ...('record' in given && { isRecord: true, warnings: given.warnings }),
    };
  });
  return { header: { file, lines: stored }, bytes: Buffer.concat(pieces) };
}

function linesOfTask(stored: readonly StoredLine[], all: Uint8Array): BatchLine[] {
  let end = 0;
  return stored.map((given) => {
    if ('failure' in given) return given;
    const { line, length, isRecord, warnings } = given;
    end += length;
    const bytes = all.subarray(end - length, end);
    return isRecord ? { line, record: JSON.parse(decodeText(bytes)), warnings } : { line, bytes };
  });
}

/** A file that is bad, or cut short, gives an error as its result. Lists of subjects are no papers, and give none. */
export async function* tasksOfSources(
  sources: Iterable<Source>,
  { limits, scratchFolder }: Reader,
): AsyncGenerator<BulkTask> {
  for await (const piece of piecesOf(sources, { limits, scratchFolder, options: {}, orPaper: true })) {
    const { file } = piece;
    if ('rows' in piece) yield taskOfLines(linesOfRows(piece.rows), file);
    else if ('upload' in piece) {
      const { bytes, ...upload } = piece.upload;
      yield { header: { file, ...upload }, bytes };
    } else if (!('subjects' in piece)) {
      const error = 'error' in piece ? piece.error : linkRefusal(piece.target);
      if (file === undefined) throw error;
      yield { header: { file, failure: toFailure(error) }, bytes: new Uint8Array() };
    }
  }
}

/** A paper that is a request's whole body has no file name, and counts as its first line. */
function lineOfWholeFile({ file }: Header): number | undefined {
  return file === undefined ? 1 : undefined;
}

/** The same error for each paper of a task. */
export function failedResults(header: Header, error: Failure): WrittenResults {
  const lines = 'lines' in header ? header.lines.map(({ line }) => line) : [lineOfWholeFile(header)];
  return writeResults(
    lines.map((line) => ({ line, error })),
    header.file,
  );
}

/** A bad paper gets an error as its result. This throws only for faults that another try might not meet. */
export async function answerTask(
  dispatcher: Dispatcher,
  { header, bytes }: BulkTask,
  question: QuestionOf<'classify'>,
  options: OcrOptions & { signal?: AbortSignal },
): Promise<WrittenResults> {
  const { file } = header;
  if ('failure' in header) return failedResults(header, header.failure);
  try {
    if ('lines' in header)
      return await dispatcher.answerLines(linesOfTask(header.lines, bytes), question, {
        file,
        signal: options.signal,
        // A job's tasks follow each other without a pause, so even small ones stay off the event loop.
        size: Number.POSITIVE_INFINITY,
      });
    const answer = await dispatcher.classifyFile({ ...header, bytes }, question, options);
    return writeResults([{ line: lineOfWholeFile(header), ...answer }], file);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof PapersiftError) || error.code === 'not_ready') throw error;
    if (error.code !== 'busy') return failedResults(header, toFailure(error));
    await sleep(BUSY_MS, undefined, options);
    return answerTask(dispatcher, { header, bytes }, question, options);
  }
}
