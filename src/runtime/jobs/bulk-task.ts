// A bulk job's unit of work, one file or some lines, and the queue that it goes through.

import { setTimeout as sleep } from 'node:timers/promises';
import type { ClassifyQuestion, Question } from '../../core/analyze/question.js';
import type { NumberedLine } from '../../core/input/ndjson.js';
import type { SizeLimits, Upload } from '../../core/input/upload.js';
import { type Failure, PapersiftError, toFailure } from '../../core/paper/errors.js';
import { toJson } from '../../core/paper/json.js';
import { linesOfRows, openSource, type Source } from '../corpora/sources.js';
import type { Answerer } from '../dispatch/dispatcher.js';
import type { StoredTask } from '../store/bulk.js';
import type { VersionKey } from '../store/models.js';

export interface BulkPlan {
  /** With the versions that were active when the job was sent. */
  question: Question<VersionKey>;
  ocr: boolean;
  papers: number;
}

/** The bytes of lines stand end to end. */
export type Header = { file?: string } & (
  | Omit<Upload, 'bytes'>
  | { failure: Failure }
  | { lines: ({ line: number } & ({ length: number; isRecord?: boolean } | { failure: Failure }))[] }
);
export type Task = Omit<StoredTask<Header>, 'start'>;

export interface TaskQueue {
  /** How many of a job's tasks may be under way. */
  window: number;
  /** Throws `busy` while no job should be taken. */
  checkReady(): Promise<void>;
  /** The task's results as NDJSON. */
  run(job: { id: string; plan: BulkPlan }, task: StoredTask<Header>, signal: AbortSignal): Promise<string>;
  /** Drops what is left of a job. */
  forget(id: string): Promise<void>;
  close(): Promise<void>;
}

const BUSY_MS = 200;

export function papersIn(header: Header): number {
  return 'lines' in header ? header.lines.length : 1;
}

export function taskOfLines(lines: readonly NumberedLine[], file?: string): Task {
  return {
    header: {
      file,
      lines: lines.map((it) =>
        'bytes' in it ? { line: it.line, length: it.bytes.length, isRecord: it.isRecord } : it,
      ),
    },
    bytes: Buffer.concat(lines.flatMap((it) => ('bytes' in it ? [it.bytes] : []))),
  };
}

/** A file is one paper, or in a corpus format. One that is bad, or breaks off, gives an error in its place. */
export async function* tasksOfSource(source: Source, limits: SizeLimits): AsyncGenerator<Task> {
  const { file } = source;
  try {
    const opened = await openSource(source, limits, { orPaper: true });
    if ('upload' in opened) {
      const { bytes, ...upload } = await opened.upload();
      return yield { header: { file, ...upload }, bytes };
    }
    for await (const rows of opened.rows) if (rows.length > 0) yield taskOfLines(linesOfRows(rows), file);
  } catch (error) {
    if (!(error instanceof PapersiftError) || error.retryable || file === undefined) throw error;
    yield { header: { file, failure: toFailure(error) }, bytes: new Uint8Array() };
  }
}

/** The same error for each paper of a task. */
export function failedResults(header: Header, error: Failure): string {
  const places = 'lines' in header ? header.lines : [{ line: header.file === undefined ? 1 : undefined }];
  return places.map(({ line }) => `${toJson({ file: header.file, line, error })}\n`).join('');
}

/** A bad paper gets an error line. It throws only what another try might not meet. */
export async function answerTask(
  answerer: Answerer,
  { header, bytes }: Task,
  question: Question,
  options: { ocr: boolean; signal?: AbortSignal },
): Promise<string> {
  const { file } = header;
  if ('failure' in header) return failedResults(header, header.failure);
  try {
    if ('kind' in header) {
      const answer = await answerer.answerFile({ ...header, bytes }, question as ClassifyQuestion, options);
      return `${toJson({ ...(file === undefined ? { line: 1 } : { file }), ...answer })}\n`;
    }
    let at = 0;
    const lines = header.lines.map((it): NumberedLine => {
      if ('failure' in it) return it;
      at += it.length;
      return { line: it.line, isRecord: it.isRecord, bytes: bytes.subarray(at - it.length, at) };
    });
    const results = await answerer.answerLines(lines, question, Number.POSITIVE_INFINITY, options.signal);
    return file === undefined ? results : results.replace(/(?<=^|\n)\{/g, () => `{"file":${toJson(file)},`);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof PapersiftError) || error.code === 'not_ready') throw error;
    if (error.code !== 'busy') return failedResults(header, toFailure(error));
    await sleep(BUSY_MS, undefined, options);
    return answerTask(answerer, { header, bytes }, question, options);
  }
}
