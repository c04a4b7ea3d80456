// The columns of the Read tab's table that show each paper's answer.
import type { FileResult } from '../src/core/analyze/answer-row.js';
import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import type { SortableColumn } from './table.js';
import { languageName, percent } from './wording.js';

/** A row has no result while its file is being read. */
type AnswerRow = { result?: FileResult };

/** Makes a column's getter, which applies `pick` to a row's answer, or gives `otherwise` if the row has no answer. */
export function answered<Value>(pick: (answer: ClassifyAnswer) => Value, otherwise: Value): (row: AnswerRow) => Value {
  return ({ result }) => (!result || 'error' in result ? otherwise : pick(result));
}

function formatRemarks({ isResearchPaper, language, warnings }: ClassifyAnswer): string {
  const has = (wanted: string): boolean => warnings.some(({ code }) => code === wanted);
  const foreign = language && language !== 'en' && `in ${languageName(language)}`;
  return [
    isResearchPaper === false && 'no research paper',
    foreign,
    has('ocr_used') && 'read by OCR',
    has('doubtful_record') && 'doubtful record',
  ]
    .filter(Boolean)
    .join(', ');
}

function formatVerdict({ isCs, csProbability }: ClassifyAnswer): string {
  if (csProbability === null) return 'no verdict';
  return isCs ? `yes, ${percent(csProbability)} sure` : `no, ${percent(1 - csProbability)} sure`;
}

export const ANSWER_COLUMNS: SortableColumn<AnswerRow>[] = [
  { name: 'CS', value: answered(({ csProbability }) => csProbability ?? -1, -1), show: answered(formatVerdict, '') },
  {
    name: 'Categories',
    value: answered(
      ({ categories }) =>
        Object.values(categories)
          .flat()
          .map(({ name, probability }) => `${name} ${percent(probability)}`)
          .join('; '),
      '',
    ),
  },
  { name: 'Remarks', value: answered(formatRemarks, '') },
];
