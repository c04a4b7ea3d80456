// Estimates the size of some work, in characters of text. The size decides whether the work may run on the event loop.
import type { PaperWithPhrases } from '../../core/analyze/phrases.js';
import { listQuestionModels, type Question } from '../../core/analyze/question.js';
import { isBodyFormat, type PaperView, type RecordAnswer } from '../../core/analyze/written.js';
import { TEXT_FIELDS } from '../../core/input/fields.js';
import type { BatchLine } from '../../core/input/ndjson.js';
import { normalisedPartText } from '../../core/paper/paper.js';
import { sumTextLengths } from '../../core/paper/repeats.js';
import { type Fields, fieldText } from '../../core/records/fields.js';

/** Answering or refusing the shortest line takes as long as reading this many characters. */
const LINE_CHARACTERS = 200;
/** How many models `/classify` uses by default. */
const DEFAULT_MODEL_COUNT = 5;

/** The size of answering a question about a text. It is scaled up if more models are used than by default. */
export function estimateTextWork(characters: number, question: Question): number {
  const models = question.route === 'classify' ? listQuestionModels(question).length : 1;
  return characters * Math.max(1, models / DEFAULT_MODEL_COUNT);
}

export function estimateReadingWork({ paper }: PaperWithPhrases, question: Question): number {
  const parts = new Set(listQuestionModels(question).flatMap(({ model }) => model.card.recipe.features.parts));
  const characters = [...parts].reduce((sum, part) => sum + normalisedPartText(paper, part).length, 0);
  return estimateTextWork(characters, question);
}

export function estimateRecordsWork(records: readonly Fields[]): number {
  let characters = 0;
  for (const record of records) for (const name of TEXT_FIELDS) characters += fieldText(record, name).length;
  return characters;
}

function countCharacters(line: BatchLine): number {
  if ('record' in line) return estimateRecordsWork([line.record]);
  return 'bytes' in line ? line.bytes.length : 0;
}

/** A subject index takes this many times as long over a record as other models do. */
const INDEX_COST = 5;

export function estimateLinesWork(lines: readonly BatchLine[], question: Question): number {
  const characters = lines.reduce((sum, line) => sum + Math.max(LINE_CHARACTERS, countCharacters(line)), 0);
  const hasIndex = listQuestionModels(question).some(({ model }) => model.index);
  return estimateTextWork(characters, question) * (hasIndex ? INDEX_COST : 1);
}

/** Parsing one character of a reference or a byline takes about as long as reading this many characters of a paper. */
const REFERENCE_COST = 3;

export function estimateReferencesWork(texts: readonly string[]): number {
  return texts.reduce((sum, { length }) => sum + REFERENCE_COST * length + LINE_CHARACTERS, 0);
}

/** The time to write a character of a paper's body, relative to the time to read a character. */
const WRITING_COST = 0.1;

/**
 * The size of serialising an answer. It is zero unless the format includes the body: JSON takes no longer to write than
 * to send to a worker, and an entry for a reference manager is short.
 */
export function estimateWritingWork({ blocks = [], authorDetails }: RecordAnswer, { format }: PaperView): number {
  if (!isBodyFormat(format)) return 0;
  const parsed = format === 'tei' ? [...new Set(authorDetails.flatMap(({ affiliations }) => affiliations))] : [];
  return WRITING_COST * sumTextLengths(blocks.map(({ text }) => text)) + estimateReferencesWork(parsed);
}
