// Converts a result to a row of a spreadsheet. The web page loads this module too, so it imports only types.

import type { ClassifyAnswer } from './answers.js';
import type { PaperResult } from './results.js';

export type FileResult = { file: string } & PaperResult<ClassifyAnswer>;

/** For csv-stringify. A cell that begins like a formula gets an apostrophe first, so that it stays text. */
export const CSV_OPTIONS = {
  columns:
    'file id title authors doi isResearchPaper isCs csProbability labels keyphrases error labelProbabilities language warnings'.split(
      ' ',
    ),
  escape_formulas: true,
  record_delimiter: '\r\n',
  quoted_match: /[\r\n;\t]/,
  cast: { boolean: String },
};

/** The labels that all category models gave, in one list. */
export function listAssignedLabels({ categories }: ClassifyAnswer): string[] {
  return Object.values(categories).flatMap((list) => list.map(({ label }) => label));
}

export function resultToCsvRow(result: FileResult): Record<string, unknown> {
  if ('error' in result) return { ...result, error: `${result.error.code}: ${result.error.detail}` };
  return {
    ...result,
    authors: result.authors.join('; '),
    doi: result.identifiers.doi,
    csProbability: result.csProbability?.toFixed(4),
    labels: listAssignedLabels(result).join('; '),
    labelProbabilities: Object.values(result.categories)
      .flat()
      .map(({ probability }) => probability.toFixed(2))
      .join('; '),
    warnings: result.warnings.map(({ code }) => code).join('; '),
    keyphrases: result.keyphrases.map(({ phrase }) => phrase).join('; '),
  };
}
