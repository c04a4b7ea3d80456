// A bulk job's unit of work, the task, which is one file or a group of lines. Also the interface of the task queues.

import { setTimeout as sleep } from 'node:timers/promises';
import type { RouteQuestion, VersionKey } from '../../core/analyze/question.js';
import { type WrittenResults, writeResults } from '../../core/analyze/results.js';
import { decodeText } from '../../core/input/decode.js';
import type { BatchLine } from '../../core/input/ndjson.js';
import type { Upload } from '../../core/input/upload.js';
import { type Failure, PapersiftError, toFailure } from '../../core/paper/errors.js';
import type { OcrOptions } from '../../core/paper/ocr-options.js';
import type { Warning } from '../../core/paper/paper.js';
import type { ImportReader } from '../corpora/import-rows.js';
import { linkRefusal, readPieces } from '../corpora/pieces.js';
import { rowsToBatchLines, type Source } from '../corpora/sources.js';
import type { Dispatcher } from '../dispatch/dispatcher.js';
import type { StoredTask } from '../store/bulk.js';

export interface BulkPlan extends OcrOptions {
  /** The question, with the model versions that were active when the job was sent. */
  question: RouteQuestion<'classify', VersionKey>;
  papers: number;
}

type StoredLine = { line: number } & (
  | { length: number; isRecord?: boolean; warnings?: Warning[] }
  | { failure: Failure }
);

/** Describes a task's bytes: a file, concatenated lines, or nothing if the file could not be read. */
export type TaskHeader = { file?: string } & (Omit<Upload, 'bytes'> | { failure: Failure } | { lines: StoredLine[] });
export type BulkTask = Omit<StoredTask<TaskHeader>, 'start'>;

export interface TaskQueue {
  /** How many of a job's tasks may be running or queued at once. */
  window: number;
  /** Throws `busy` while no job should be taken. */
  checkReady(): Promise<void>;
  run(job: { id: string; plan: BulkPlan }, task: StoredTask<TaskHeader>, signal: AbortSignal): Promise<WrittenResults>;
  /** Removes anything that the queue still holds for a job. */
  forget(id: string): Promise<void>;
  close(): Promise<void>;
}

const BUSY_MS = 200;

export function papersIn(header: TaskHeader): number {
  return 'lines' in header ? header.lines.length : 1;
}

export function linesToTask(lines: readonly BatchLine[], file?: string): BulkTask {
  const pieces: Uint8Array[] = [];
  const stored = lines.map((batchLine): StoredLine => {
    if ('failure' in batchLine) return batchLine;
    const bytes = 'record' in batchLine ? Buffer.from(JSON.stringify(batchLine.record)) : batchLine.bytes;
    pieces.push(bytes);
    return {
      line: batchLine.line,
      length: bytes.length,
      ...('record' in batchLine && { isRecord: true, warnings: batchLine.warnings }),
    };
  });
  return { header: { file, lines: stored }, bytes: Buffer.concat(pieces) };
}

function taskToLines(stored: readonly StoredLine[], all: Uint8Array): BatchLine[] {
  let end = 0;
  return stored.map((storedLine) => {
    if ('failure' in storedLine) return storedLine;
    const { line, length, isRecord, warnings } = storedLine;
    end += length;
    const bytes = all.subarray(end - length, end);
    return isRecord ? { line, record: JSON.parse(decodeText(bytes)), warnings } : { line, bytes };
  });
}

/**
 * Splits files into tasks. A bad or truncated file becomes a task whose result is an error. Lists of subjects are
 * skipped.
 */
export async function* readBulkTasks(
  sources: Iterable<Source>,
  { limits, scratchFolder }: ImportReader,
): AsyncGenerator<BulkTask> {
  for await (const piece of readPieces(sources, { limits, scratchFolder, options: {}, orPaper: true })) {
    const { file } = piece;
    if ('rows' in piece) yield linesToTask(rowsToBatchLines(piece.rows), file);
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

/** A paper that is a request's whole body has no file name, so its result is reported as line 1. */
function wholeFileLineNumber({ file }: TaskHeader): number | undefined {
  return file === undefined ? 1 : undefined;
}

/** The same error for each paper of a task. */
export function failedResults(header: TaskHeader, error: Failure): WrittenResults {
  const lines = 'lines' in header ? header.lines.map(({ line }) => line) : [wholeFileLineNumber(header)];
  return writeResults(
    lines.map((line) => ({ line, error })),
    header.file,
  );
}

/** Answers a task. A bad paper gets an error as its result. Throws only for faults that a retry might avoid. */
export async function answerTask(
  dispatcher: Dispatcher,
  { header, bytes }: BulkTask,
  question: RouteQuestion<'classify'>,
  options: OcrOptions & { signal?: AbortSignal },
): Promise<WrittenResults> {
  const { file } = header;
  if ('failure' in header) return failedResults(header, header.failure);
  try {
    if ('lines' in header)
      return await dispatcher.answerLines(taskToLines(header.lines, bytes), question, {
        file,
        signal: options.signal,
        // A job's tasks follow each other without a pause, so even small ones stay off the event loop.
        size: Number.POSITIVE_INFINITY,
      });
    const answer = await dispatcher.classifyFile({ ...header, bytes }, question, options);
    return writeResults([{ line: wholeFileLineNumber(header), ...answer }], file);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof PapersiftError) || error.code === 'not_ready') throw error;
    if (error.code !== 'busy') return failedResults(header, toFailure(error));
    await sleep(BUSY_MS, undefined, options);
    return answerTask(dispatcher, { header, bytes }, question, options);
  }
}
