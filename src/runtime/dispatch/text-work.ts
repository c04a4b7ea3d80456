// The operations on all input other than a PDF's bytes. Each runs on the event loop for small input, and in a text
// worker for large input.

import { answer } from '../../core/analyze/answer.js';
import type { Answer, Answers, Route } from '../../core/analyze/answers.js';
import { type PaperWithPhrases, requiredPhraseOptions, withPhrases } from '../../core/analyze/phrases.js';
import { depthFor, type RouteQuestion } from '../../core/analyze/question.js';
import { answerReferences } from '../../core/analyze/references.js';
import {
  answerWithId,
  findAbstention,
  type PaperResult,
  type WrittenResults,
  writeResults,
} from '../../core/analyze/results.js';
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
import { fullRecordFromFields } from '../../core/segment/full-record.js';
import { packageVersion } from '../package-files.js';
import { LEARNED_PARTS, PREDICTORS } from '../readers/learned-parts.js';

const VERSION = packageVersion();

/** An operation's input. A pool sends the question's models to each worker only once. */
type WithQuestion<Input, R extends Route = Route> = Input & { question: RouteQuestion<R> };

/** The routes whose answers grow with the paper. */
export type RecordRoute = 'segment' | 'classify';

export interface RecordRequest {
  upload: Upload;
  view: PaperView;
  id?: Id;
}

function answerPaper<R extends Route>({ id, paper }: IdentifiedPaper, question: RouteQuestion<R>): Answers[R] {
  if (depthFor(question) === 'full')
    paper.full ??= fullRecordFromFields(paper.sections, paper.references, LEARNED_PARTS);
  const result = answer<R>(withPhrases(paper, requiredPhraseOptions(question), LEARNED_PARTS), question, PREDICTORS);
  return answerWithId(result, id);
}

/** The id of a line that failed, if it has a valid one. */
function readValidId(value: unknown): Id | undefined {
  const id = (value as { id?: unknown } | null | undefined)?.id;
  return typeof id === 'string' || Number.isSafeInteger(id) ? (id as Id) : undefined;
}

function answerLine<R extends Route>(input: BatchLine, question: RouteQuestion<R>): PaperResult<Answers[R]> {
  const { line } = input;
  if ('failure' in input) return { line, error: input.failure };
  let value: unknown;
  try {
    value = 'record' in input ? input.record : parseJson(decodeText(input.bytes));
    const read = 'record' in input ? readRecord : readFields;
    const identified = read(value, depthFor(question), LEARNED_PARTS);
    if ('record' in input && input.warnings) identified.paper.warnings.push(...input.warnings);
    return { line, ...answerPaper<R>(identified, question) };
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return { line, id: readValidId(value), error: toFailure(error) };
  }
}

/** Reads a whole paper from an upload that is not a PDF. */
export function paper(upload: Upload): Paper {
  return readUpload(upload, 'whole', LEARNED_PARTS).paper;
}

export function answerUpload<R extends Route>({ question, ...upload }: WithQuestion<Upload, R>): Answers[R] {
  return answerPaper<R>(readUpload(upload, depthFor(question), LEARNED_PARTS), question);
}

export function answerReading({ question, ...reading }: WithQuestion<PaperWithPhrases>): Answer {
  return answer<Route>(reading, question, PREDICTORS);
}

/** Parses references, and serialises them in the format of the view. */
export function references({ texts, view }: { texts: readonly string[]; view: ReferencesView }): Buffer {
  return Buffer.from(writeReferences(answerReferences(texts, LEARNED_PARTS), view));
}

/** Parses a byline, and serialises the result. */
export function byline(text: BylineText): Buffer {
  return Buffer.from(writeByline(text, LEARNED_PARTS));
}

export function serializeAnswer({ answer: result, view }: { answer: RecordAnswer; view: PaperView }): Buffer {
  const writer = { parts: LEARNED_PARTS, version: VERSION, when: new Date().toISOString() };
  return Buffer.from(writePaper(result, view, writer));
}

/** Answers a question about an upload, and serialises the answer in the format of the view. */
export function answerAndSerialize({ upload, view, id, question }: WithQuestion<RecordRequest, RecordRoute>): {
  bytes: Buffer;
  abstention?: string;
} {
  const result = answerUpload<RecordRoute>({ ...upload, question });
  return {
    bytes: serializeAnswer({ answer: answerWithId(result, id), view }),
    abstention: findAbstention(result),
  };
}

/** Answers a group of lines as NDJSON, since one string is far faster to send between processes than many objects. */
export function results({ question, file, ...packed }: WithQuestion<PackedLines & { file?: string }>): WrittenResults {
  return writeResults(
    unpackLines(packed).map((line) => answerLine<Route>(line, question)),
    file,
  );
}
