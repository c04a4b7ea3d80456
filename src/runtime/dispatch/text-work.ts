// The work on everything but a PDF's bytes. Each operation runs on the event loop for small input, and in a text worker
// for large.

import { answer } from '../../core/analyze/answer.js';
import type { Answer, Answers, Route } from '../../core/analyze/answers.js';
import { phraseOptionsOf, type Reading, withPhrases } from '../../core/analyze/phrases.js';
import { depthFor, type QuestionOf } from '../../core/analyze/question.js';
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
import { LEARNED_PARTS, PREDICTORS } from '../readers/learned-parts.js';

const VERSION = packageVersion();

/** An operation's input. A pool sends the question's models to each worker only once. */
type Asked<Input, R extends Route = Route> = Input & { question: QuestionOf<R> };

/** The routes whose answers grow with the paper. */
export type RecordRoute = 'segment' | 'classify';

export interface RecordRequest {
  upload: Upload;
  view: PaperView;
  id?: Id;
}

function answerPaper<R extends Route>({ id, paper }: IdentifiedPaper, question: QuestionOf<R>): Answers[R] {
  if (depthFor(question) === 'full') paper.full ??= fullRecordOfFields(paper.sections, paper.references, LEARNED_PARTS);
  const given = answer<R>(withPhrases(paper, phraseOptionsOf(question), LEARNED_PARTS), question, PREDICTORS);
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

export function paper(upload: Upload): Paper {
  return readUpload(upload, 'whole', LEARNED_PARTS).paper;
}

export function answerOfUpload<R extends Route>({ question, ...upload }: Asked<Upload, R>): Answers[R] {
  return answerPaper<R>(readUpload(upload, depthFor(question), LEARNED_PARTS), question);
}

export function answerOfReading({ question, ...reading }: Asked<Reading>): Answer {
  return answer<Route>(reading, question, PREDICTORS);
}

export function references({ texts, view }: { texts: readonly string[]; view: ReferencesView }): Buffer {
  return Buffer.from(writeReferences(answerReferences(texts, LEARNED_PARTS), view));
}

export function byline(text: BylineText): Buffer {
  return Buffer.from(writeByline(text, LEARNED_PARTS));
}

export function recordOfAnswer({ answer: given, view }: { answer: RecordAnswer; view: PaperView }): Buffer {
  const writer = { parts: LEARNED_PARTS, version: VERSION, when: new Date().toISOString() };
  return Buffer.from(writePaper(given, view, writer));
}

export function recordOfUpload({ upload, view, id, question }: Asked<RecordRequest, RecordRoute>): {
  bytes: Buffer;
  abstention?: string;
} {
  const given = answerOfUpload<RecordRoute>({ ...upload, question });
  return {
    bytes: recordOfAnswer({ answer: id === undefined ? given : { id, ...given }, view }),
    abstention: abstentionOf(given),
  };
}

/** The results are NDJSON, since one string crosses to another process far faster than the objects would. */
export function results({ question, file, ...packed }: Asked<PackedLines & { file?: string }>): WrittenResults {
  return writeResults(
    unpackLines(packed).map((line) => answerLine<Route>(line, question)),
    file,
  );
}
