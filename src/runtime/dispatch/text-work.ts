// The work on everything but a PDF's bytes. Each operation runs on the event loop for small input, and in a text worker
// for large.

import { answer } from '../../core/analyze/answer.js';
import type { Answers, Route } from '../../core/analyze/answers.js';
import { phraseOptionsOf, type Reading, withPhrases } from '../../core/analyze/phrases.js';
import { depthFor, mapModels, type Question, type QuestionOf, type Version } from '../../core/analyze/question.js';
import { answerReferences } from '../../core/analyze/references.js';
import { abstentionOf, type PaperResult, type WrittenResults, writeResults } from '../../core/analyze/results.js';
import {
  type BylineText,
  type PaperView,
  type RecordAnswer,
  type ReferencesView,
  writeByline,
  writePaper,
  writeReferences,
} from '../../core/analyze/written.js';
import { decodeText } from '../../core/input/decode.js';
import { parseJson } from '../../core/input/fields.js';
import { type BatchLine, type PackedLines, unpackLines } from '../../core/input/ndjson.js';
import { type IdentifiedPaper, readFields, readRecord, readUpload } from '../../core/input/text-upload.js';
import type { Upload } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import type { Id, Paper } from '../../core/paper/paper.js';
import { fullRecordOfFields } from '../../core/segment/full-record.js';
import { packageVersion } from '../package-files.js';
import type { TaskContext } from '../processes/child.js';
import { LEARNED_PARTS, WORD_VECTORS } from '../readers/learned-parts.js';

const VERSION = packageVersion();

export type Operation<R extends Route, Input, Output> = (input: Input, question: QuestionOf<R>) => Output;

export interface TextTask {
  /** The name of one of `OPERATIONS`. */
  operation: string;
  input: unknown;
  /** Its models are keys of the pool's shared values. */
  question: Question<string>;
}

/** The routes whose answers grow with the paper. */
export type RecordRoute = 'segment' | 'classify';

export interface RecordRequest {
  upload: Upload;
  view: PaperView;
  id?: Id;
}

export interface WrittenRecord {
  bytes: Buffer;
  abstention: string | undefined;
}

function answerPaper<R extends Route>({ id, paper }: IdentifiedPaper, question: QuestionOf<R>): Answers[R] {
  if (depthFor(question) === 'full') paper.full ??= fullRecordOfFields(paper.sections, paper.references, LEARNED_PARTS);
  const given = answer<R>(withPhrases(paper, phraseOptionsOf(question), LEARNED_PARTS), question, WORD_VECTORS);
  return id === undefined ? given : { id, ...given };
}

/** The id of a line that failed, if it has a valid one. */
function idIn(value: unknown): Id | undefined {
  const id = (value as { id?: unknown } | null | undefined)?.id;
  return typeof id === 'string' || Number.isSafeInteger(id) ? (id as Id) : undefined;
}

function answerLine<R extends Route>(given: BatchLine, question: QuestionOf<R>): PaperResult<Answers[R]> {
  const { line } = given;
  if ('failure' in given) return { line, error: given.failure };
  let value: unknown;
  try {
    value = 'record' in given ? given.record : parseJson(decodeText(given.bytes));
    const read = 'record' in given ? readRecord : readFields;
    const identified = read(value, depthFor(question), LEARNED_PARTS);
    if ('record' in given && given.warnings) identified.paper.warnings.push(...given.warnings);
    return { line, ...answerPaper<R>(identified, question) };
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return { line, id: idIn(value), error: toFailure(error) };
  }
}

export const OPERATIONS = {
  read(upload: Upload): Paper {
    return readUpload(upload, 'whole', LEARNED_PARTS).paper;
  },
  writeReferences({ texts, view }: { texts: readonly string[]; view: ReferencesView }): Buffer {
    return Buffer.from(writeReferences(answerReferences(texts, LEARNED_PARTS), view));
  },
  writeAnswer({ answer: given, view }: { answer: RecordAnswer; view: PaperView }): Buffer {
    const writer = { parts: LEARNED_PARTS, version: VERSION, when: new Date().toISOString() };
    return Buffer.from(writePaper(given, view, writer));
  },
  writeByline(byline: BylineText): Buffer {
    return Buffer.from(writeByline(byline, LEARNED_PARTS));
  },
  writeRecord({ upload, view, id }: RecordRequest, question: QuestionOf<RecordRoute>): WrittenRecord {
    const given = OPERATIONS.answerUpload<RecordRoute>(upload, question);
    return {
      bytes: OPERATIONS.writeAnswer({ answer: id === undefined ? given : { id, ...given }, view }),
      abstention: abstentionOf(given),
    };
  },
  answerUpload<R extends Route>(upload: Upload, question: QuestionOf<R>): Answers[R] {
    return answerPaper<R>(readUpload(upload, depthFor(question), LEARNED_PARTS), question);
  },
  answerReading<R extends Route>(reading: Reading, question: QuestionOf<R>): Answers[R] {
    return answer<R>(reading, question, WORD_VECTORS);
  },
  answerLines<R extends Route>(lines: readonly BatchLine[], question: QuestionOf<R>): PaperResult<Answers[R]>[] {
    return lines.map((line) => answerLine<R>(line, question));
  },
  /** One string crosses to another process far faster than the objects would. */
  writeLines({ lines, file }: { lines: PackedLines; file?: string }, question: Question): WrittenResults {
    return writeResults(OPERATIONS.answerLines<Route>(unpackLines(lines), question), file);
  },
};

export function runTextTask({ operation, input, question }: TextTask, { shared }: TaskContext): unknown {
  const run: Operation<Route, unknown, unknown> = Reflect.get(OPERATIONS, operation);
  return run(
    input,
    mapModels(question, (key) => shared.get(key) as Version),
  );
}
