// Answering everything but a PDF's bytes. The same function runs on the event loop for small work and in a child for large.

import { answer } from '../../core/analyze/answer.js';
import type { Answers } from '../../core/analyze/answers.js';
import { findPhrases, phraseOptionsOf } from '../../core/analyze/phrases.js';
import { depthFor, modelsOf, type Question } from '../../core/analyze/question.js';
import { createDecoder } from '../../core/input/decode.js';
import { parseJson } from '../../core/input/fields.js';
import type { NumberedLine } from '../../core/input/ndjson.js';
import { type Read, readFields, readRecord, readUpload } from '../../core/input/text-upload.js';
import type { Upload } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import { toJson } from '../../core/paper/json.js';
import { type Paper, textOf } from '../../core/paper/paper.js';
import { shippedRanker } from '../readers/learned-parts.js';
import type { Reading } from '../readers/readers.js';

export type Answer = Answers[keyof Answers];

export type Work = Reading | { upload: Upload } | { lines: NumberedLine[] };

/** Answering or refusing the shortest line takes as long as reading this many characters. */
const LINE_CHARACTERS = 200;
/** The models that `/classify` asks by default. */
const USUAL_MODELS = 4;

function charactersOf(work: Work, question: Question): number {
  if ('upload' in work) return work.upload.bytes.length;
  if ('lines' in work)
    return work.lines.reduce(
      (sum, line) => sum + Math.max(LINE_CHARACTERS, 'bytes' in line ? line.bytes.length : 0),
      0,
    );
  const parts = new Set(modelsOf(question).flatMap(({ model }) => model.card.recipe.features.parts));
  return [...parts].reduce((sum, part) => sum + textOf(work.paper, part).length, 0);
}

/** About how many characters the work must go through, counting each again for more models than usual. */
export function sizeOf(work: Work, question: Question): number {
  const models = question.route === 'classify' ? modelsOf(question).length : 1;
  return charactersOf(work, question) * Math.max(1, models / USUAL_MODELS);
}

function answerRead({ id, paper }: Read, question: Question): Answer {
  const options = phraseOptionsOf(question);
  const given = answer(paper, question, options && findPhrases(paper, options, shippedRanker()));
  return id === undefined ? given : { id, ...given };
}

function answerLine(given: NumberedLine, question: Question): object {
  const { line } = given;
  if ('failure' in given) return { line, error: given.failure };
  let id: unknown;
  try {
    const value = parseJson(createDecoder()(given.bytes));
    id = (value as { id?: unknown } | null)?.id;
    const read = given.isRecord ? readRecord : readFields;
    return { line, ...answerRead(read(value, depthFor(question)), question) };
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return { line, id: typeof id === 'string' || Number.isSafeInteger(id) ? id : undefined, error: toFailure(error) };
  }
}

/** One answer, or for lines their answers as NDJSON. With no question, an upload's paper. */
export function doWork(work: Work, question: Question | null): Answer | string | Paper {
  if (!question) return readUpload((work as { upload: Upload }).upload, 'whole').paper;
  if ('paper' in work) return answer(work.paper, question, work.phrases);
  if ('upload' in work) return answerRead(readUpload(work.upload, depthFor(question)), question);
  return work.lines.map((line) => `${toJson(answerLine(line, question))}\n`).join('');
}
