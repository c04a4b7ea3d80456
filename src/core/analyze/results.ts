// The results of a batch or a bulk job: an answer or an error for each paper.

import type { Failure } from '../paper/errors.js';
import { toJson } from '../paper/json.js';
import type { Id } from '../paper/paper.js';
import type { Answer, Answers, Route } from './answers.js';

/** `line` is absent for a paper that is a whole file. */
export type PaperResult<Success = Answer> = { line?: number; id?: Id } & (Success | { error: Failure });

/** Results serialised as NDJSON, with counts that would otherwise have to be parsed out of the text again. */
export interface WrittenResults {
  ndjson: string;
  errors: number;
  /** The warning code for each paper on which a model abstained. */
  abstentions: string[];
}

export const ABSTENTIONS: readonly string[] = ['no_usable_words', 'unsupported_language'];

/** Why a model abstained on a paper, if one did. */
export function findAbstention({ warnings }: Answer): string | undefined {
  return warnings.find(({ code }) => ABSTENTIONS.includes(code))?.code;
}

/** Serialises results as NDJSON. If `file` is given, each line names it. */
export function writeResults(results: readonly PaperResult[], file?: string): WrittenResults {
  const written: WrittenResults = { ndjson: '', errors: 0, abstentions: [] };
  for (const result of results) {
    written.ndjson += `${toJson(file === undefined ? result : { file, ...result })}\n`;
    const abstention = 'error' in result ? undefined : findAbstention(result);
    if ('error' in result) written.errors++;
    if (abstention) written.abstentions.push(abstention);
  }
  return written;
}

export function joinResults(parts: readonly WrittenResults[]): WrittenResults {
  return {
    ndjson: parts.map(({ ndjson }) => ndjson).join(''),
    errors: parts.reduce((sum, { errors }) => sum + errors, 0),
    abstentions: parts.flatMap(({ abstentions }) => abstentions),
  };
}

/** Parses serialised results. `R` is the route that produced them. */
export function parseResults<R extends Route>({ ndjson }: WrittenResults): PaperResult<Answers[R]>[] {
  return ndjson
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** Puts the client's id for a paper first in its answer, if the client gave one. */
export function answerWithId<T extends object>(answer: T, id: Id | undefined): T {
  return id === undefined ? answer : { id, ...answer };
}
