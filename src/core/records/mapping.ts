// Maps a row's cells, whatever its file calls them, to a paper's fields and labels.

import { PapersiftError } from '../paper/errors.js';
import type { Warning } from '../paper/paper.js';
import { type Columns, chooseColumns, plainName, type RecordPart } from './columns.js';
import { FIRST_COLUMNS, NOT_LABELS_COLUMN } from './export/cells.js';
import { unescapeFormula } from './export/formulas.js';
import {
  chosenLabels,
  detectReturnedRow,
  parseLabelsCell,
  type ReturnedRow,
  restoreCellNames,
  returnedCellsToFields,
} from './export/returned.js';
import { type ExportFormat, ExportState } from './export/state.js';
import { cleanExportedText, splitAuthors } from './exported-text.js';
import { type Fields, isAccessionField, isBlank, KEYWORD_FIELD } from './fields.js';
import { warnAboutHeader, warnAboutUnusedText } from './guesses.js';
import type { IncomingRow } from './identity.js';
import { hashRowValues } from './ids.js';
import { parseLabelField } from './labels.js';
import type { ReadOptions } from './read-options.js';

/** One row or record, under the names that its file gives. */
export interface NamedRow {
  names: readonly string[];
  values: readonly unknown[];
}

/** How a file format's values are to be interpreted. */
export interface FormatTraits {
  /** True if every value is text that a database or a spreadsheet wrote, and an empty value means a missing one. */
  isExport: boolean;
  /** True where an entry's id is a key that its author or exporter made up. */
  hasKeys?: boolean;
  /** True where the names are a header that a person may have written. */
  isTable?: boolean;
  /** The papersift export format that such a file may be in. */
  returns?: ExportFormat;
  /** The format's keyword fields. */
  keywords?: readonly string[];
}

/** Why a row cannot be used, and the option that would fix that. */
export interface RowRejection {
  reason: string;
  option?: string;
}

/** A row after its columns have been mapped to a paper's parts. */
export interface MappedRow {
  /** The paper's parts under papersift's field names, and the file's other fields unchanged. */
  fields: Fields;
  idSource?: IncomingRow['idSource'];
  /** From each part of the record to the column that gave it. */
  columns: Record<string, string>;
  /** Parses the row's labels. Throws if they are malformed, or could be in any of several columns. */
  labels(): string[];
  /** Why the record cannot be a new paper if it has no labels. Absent where unlabelled papers are wanted. */
  unlabelled?: RowRejection;
  /** True for `"labels": null`, which removes a stored paper's labels. */
  clearsLabels?: boolean;
  /** Problems that came up in reading a paper's file. */
  warnings?: Warning[];
  /** True for a paper's file, which may get its labels from a subject file with the same base name. */
  takesSubjects?: boolean;
  /** For a link in an archive, the file that it points to. The link's labels go to that file's paper. */
  target?: string;
  /** True where the labels are the file's keywords. */
  areKeywords?: boolean;
  /** The labels that the paper is known not to have. Only a papersift export states these. */
  not?: string[];
  /** Set for a row of a papersift export, which is merged cell by cell if the corpus has its paper. */
  returned?: ReturnedRow;
  /** True for a row of any other table, which holds only text. */
  isOfTable?: boolean;
  rowHash?: IncomingRow['rowHash'];
  /** Warnings about the choice of columns. Each is reported once, with the first row that triggers it. */
  guesses?: Warning[];
}

/** The most distinct lists of field names whose columns are cached. One file seldom has more. */
const MOST_SHAPES = 1000;

function tidy(target: RecordPart, value: unknown, { isExport }: FormatTraits): unknown {
  if (target === 'authors') return typeof value === 'string' ? splitAuthors(value) : value;
  if (!isExport) return value;
  return cleanExportedText([value].flat().join(' '), target);
}

function classifyIdColumn(column: string | undefined, format: FormatTraits): MappedRow['idSource'] {
  if (column === undefined) return undefined;
  if (isAccessionField(column)) return 'accession';
  return format.hasKeys || plainName(column) === 'key' ? 'key' : undefined;
}

function mapFields(
  { names, values }: NamedRow,
  columns: Columns,
  format: FormatTraits,
): Pick<MappedRow, 'fields' | 'columns'> {
  const fields = new Map<string, unknown>();
  const chosen: MappedRow['columns'] = {};
  const used = new Set(columns.labels);
  for (const [target, indexes] of columns.parts) {
    const at = indexes.find((index) => !isBlank(values[index])) ?? indexes[0];
    // The other id columns are identifiers in their own right, so they are kept as fields.
    for (const index of target === 'id' ? [at] : indexes) used.add(index);
    const value = tidy(target, values[at], format);
    if (format.isExport && (isBlank(values[at]) || isBlank(value))) continue;
    fields.set(target, value);
    if (!isBlank(value)) chosen[target] = names[at];
  }
  for (const [at, name] of names.entries()) {
    const isEmpty = format.isExport && !(name && values[at]);
    // In a database's export, a name such as "id" or "structure" may mean something else, and would later be misread as
    // papersift's field.
    const isReserved =
      name === 'labels' || fields.has(name) || (format.isExport && /^(?:id|structure|opening)$/.test(name));
    if (!used.has(at) && !isEmpty && !isReserved) fields.set(name, values[at]);
  }
  return { fields: Object.fromEntries(fields), columns: chosen };
}

function mapRow({ names, values }: NamedRow, columns: Columns, format: FormatTraits, options: ReadOptions): MappedRow {
  const { fields, columns: chosen } = mapFields({ names, values }, columns, format);
  const entry = {
    fields,
    columns: chosen,
    idSource: classifyIdColumn(chosen.id, format),
    isOfTable: format.isTable,
    rowHash: hashRowValues(values),
  };
  const { label, labelSeparator } = options;
  if (label !== undefined) return { ...entry, labels: () => parseLabelField(label, 'label', labelSeparator) };

  const [first] = columns.labels;
  if (first !== undefined) chosen.labels = names[first];
  const labels = (): string[] => {
    if (columns.unlabelled?.ambiguous)
      throw new PapersiftError('invalid_request', columns.unlabelled.reason, { option: 'labelField' });
    return columns.labels
      .filter((at) => !isBlank(values[at]))
      .flatMap((at) => parseLabelField(values[at], names[at], labelSeparator));
  };
  // `"labels": []` is how an export writes an unlabelled paper.
  const saysUnlabelled = !format.isExport && chosen.labels === 'labels' && Array.isArray(values[first]);
  const rejection = columns.unlabelled
    ? { reason: columns.unlabelled.reason, option: 'labelField' }
    : {
        reason: `It has no labels in "${chosen.labels}". To store such papers, keep the unlabelled ones.`,
        option: 'unlabelled',
      };
  return {
    ...entry,
    labels,
    unlabelled: options.unlabelled || saysUnlabelled ? undefined : rejection,
    areKeywords: KEYWORD_FIELD.test(chosen.labels ?? '') || undefined,
    clearsLabels: values[first] === null || undefined,
  };
}

/** Maps a row of a papersift export. Its ids and text need no cleaning, and a row without labels is deliberate. */
function mapReturnedRow(returned: ReturnedRow): MappedRow {
  const state = ExportState.parse(returned.format, returned.mark);
  const cells = restoreCellNames(returned, state);
  return {
    fields: returnedCellsToFields(returned.format, cells, state),
    columns: Object.fromEntries(FIRST_COLUMNS.filter((name) => !isBlank(cells.get(name))).map((name) => [name, name])),
    labels: () => chosenLabels(returned, cells) ?? parseLabelsCell('labels', cells, returned, state),
    not: parseLabelsCell(NOT_LABELS_COLUMN, cells, returned, state),
    returned,
  };
}

/** Creates the function that maps the rows of one file. It chooses the columns once for each list of names. */
export function createMapper(format: FormatTraits, options: ReadOptions): (cells: NamedRow) => MappedRow {
  const shapes = new Map<string, Columns>();
  const reported = new Set<string>();
  return ({ names, values: written }) => {
    const values = format.isTable ? written.map((value) => unescapeFormula(String(value))) : written;
    const returned = format.returns && detectReturnedRow(format.returns, names, values, options);
    if (returned) return mapReturnedRow(returned);
    const shape = names.join('\n');
    if (shapes.size > MOST_SHAPES) shapes.clear();
    const known = shapes.get(shape);
    const columns = known ?? chooseColumns(names, options, format.keywords);
    if (!known) shapes.set(shape, columns);
    const entry = mapRow({ names, values }, columns, format, options);
    const guesses = [
      ...(known ? [] : warnAboutHeader(names, columns, options, format.isTable ?? false)),
      (format.isTable && warnAboutUnusedText(names, values, columns)) || [],
    ]
      .flat()
      .filter(({ message }) => !reported.has(message) && reported.add(message));
    return guesses.length > 0 ? { ...entry, guesses } : entry;
  };
}
