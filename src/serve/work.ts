// Answering everything but a PDF's bytes. The same function runs on the event loop for small work and in a child for large.
import { answer } from '../analyze/answer.js';
import type { Answers } from '../analyze/answers.js';
import { depthFor, type Question } from '../analyze/question.js';
import { formatBytes, PapersiftError, toFailure } from '../paper/errors.js';
import { type Paper, textOf } from '../paper/paper.js';
import { createDecoder } from '../read/decode.js';
import { checkFields, paperFromFields, parseJson } from '../read/fields.js';
import { paperFromHtml } from '../read/html.js';
import type { NumberedLine } from '../read/ndjson.js';
import type { Upload } from '../read/upload.js';

export type Answer = Answers[keyof Answers];

export type Work = { paper: Paper } | { upload: Upload } | { lines: NumberedLine[]; maxLineBytes: number };

/** About how many characters the work must go through. */
export function sizeOf(work: Work, question: Question): number {
  if ('upload' in work) return work.upload.bytes.length;
  if ('lines' in work) return work.lines.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);
  const { paper } = work;
  if (question.route === 'segment') return 0;
  const chosen = textOf(paper, 'introduction').length + textOf(paper, 'conclusion').length;
  return textOf(paper, 'abstract').length + (chosen || textOf(paper, 'body').length);
}

function answerJson(value: unknown, question: Question): Answer {
  const fields = checkFields(value);
  return { id: fields.id ?? undefined, ...answer(paperFromFields(fields, depthFor(question)), question) };
}

function answerUpload({ kind, bytes, charset }: Upload, question: Question): Answer {
  const text = createDecoder(charset)(bytes);
  if (kind === 'html') return answer(paperFromHtml(text), question);
  return answerJson(kind === 'json' ? parseJson(text) : { text }, question);
}

function answerLine({ line, bytes }: NumberedLine, maxLineBytes: number, question: Question): object {
  let id: unknown;
  try {
    if (!bytes)
      throw new PapersiftError(
        'too_large',
        `The line is over the limit of ${formatBytes(maxLineBytes)}. Leave out the full text, or raise --max-text-bytes.`,
      );
    const value = parseJson(createDecoder()(bytes));
    id = (value as { id?: unknown } | null)?.id;
    return { line, ...answerJson(value, question) };
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return { line, id: typeof id === 'string' || Number.isSafeInteger(id) ? id : undefined, error: toFailure(error) };
  }
}

/** One answer, or for lines their answers as NDJSON. */
export function doWork(work: Work, question: Question): Answer | string {
  if ('paper' in work) return answer(work.paper, question);
  if ('upload' in work) return answerUpload(work.upload, question);
  return work.lines.map((line) => `${JSON.stringify(answerLine(line, work.maxLineBytes, question))}\n`).join('');
}
