import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../../core/paper/errors.js';
import { MOST_LISTED_LABELS } from '../../core/paper/label.js';
import { SuggestedOption, Warning } from '../../core/paper/paper.js';
import { nullable } from '../../core/paper/schema.js';

/** How many problems, warnings and ids a report lists. */
export const MOST_LISTED = 100;

export const ImportReport = Type.Object({
  importId: nullable(Type.Integer(), 'Null for a dry run.'),
  added: Type.Integer(),
  updated: Type.Integer({ description: 'Rows for papers that the corpus, or an earlier row, already had.' }),
  relabelled: Type.Integer({ description: 'Papers that the corpus already had, and whose labels changed.' }),
  skipped: Type.Integer(),
  columns: Type.Record(Type.String(), Type.String(), {
    description: 'Maps each part of a record, such as the title, to the field that it was read from.',
  }),
  preview: Type.Optional(
    Type.Array(
      Type.Object({
        title: Type.String(),
        abstract: Type.String(),
        labels: Type.Array(Type.String()),
        otherFields: Type.Array(Type.String()),
      }),
      { description: 'For a dry run: the start of its first rows.' },
    ),
  ),
  revision: Type.Optional(
    Type.String({ description: 'For a dry run: the revision of the corpus that the report describes.' }),
  ),
  labelCount: Type.Integer({ description: 'How many different labels the import gave.' }),
  labelCounts: Type.Record(Type.String(), Type.Integer(), {
    description: `How many papers the import gave each label, for the ${MOST_LISTED_LABELS} commonest labels.`,
  }),
  ids: Type.Array(Type.String(), { description: `The ids of the first ${MOST_LISTED} papers.` }),
  problemCount: Type.Integer(),
  problems: Type.Array(
    Type.Object({
      file: Type.Optional(Type.String()),
      line: Type.Integer(),
      reason: Type.String(),
      option: SuggestedOption,
    }),
    { description: `The first ${MOST_LISTED} problems.` },
  ),
  warnings: Type.Array(Warning, { description: `The first ${MOST_LISTED} of each code, and how many more there are.` }),
});
export type ImportReport = Static<typeof ImportReport>;
export type Problem = ImportReport['problems'][number];
export type RowPosition = Pick<Problem, 'file' | 'line'>;

/** Formats a position for a message, as in "papers.csv, line 3" or "Line 3". */
export function formatRowPosition({ file, line }: RowPosition): string {
  return `${file ? `${file}, line` : 'Line'} ${line}`;
}

export function noGoodRow(first: Problem | undefined, rows: number): PapersiftError {
  const detail = first
    ? `No row of ${rows} can be used. ${formatRowPosition(first)}: ${first.reason}`
    : 'There are no rows. Give a table with a header, or one record a line: {"title": "...", "abstract": "...", "labels": ["..."]}.';
  return new PapersiftError('invalid_corpus', detail, { option: first?.option });
}

/** Keeps the first warnings of each code, and counts the rest. */
export class WarningList {
  readonly #byCode = new Map<string, { listed: Warning[]; count: number }>();

  add(code: string, message: string, option?: string): void {
    const kind = this.#byCode.get(code) ?? { listed: [], count: 0 };
    this.#byCode.set(code, kind);
    if (++kind.count <= MOST_LISTED) kind.listed.push({ code, message, option });
  }

  all(): Warning[] {
    return [...this.#byCode].flatMap(([code, { listed, count }]) =>
      count > MOST_LISTED ? [...listed, { code, message: `The same holds for ${count - MOST_LISTED} more.` }] : listed,
    );
  }
}
