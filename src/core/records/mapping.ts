// The cells of a row, under whatever names its file gives them, to a paper's fields and labels.

import { PapersiftError } from '../paper/errors.js';
import type { Warning } from '../paper/paper.js';
import { type Columns, chooseColumns, plainName, type RecordPart } from './columns.js';
import { exportedText, splitAuthors } from './exported-text.js';
import { type Fields, isAccessionField, isBlank } from './fields.js';
import { guessesOfHeader, guessOfRow } from './guesses.js';
import type { Incoming } from './identity.js';
import { labelsIn } from './labels.js';
import type { ReadOptions } from './read-options.js';
import { FIRST_COLUMNS, type SheetFormat } from './sheet.js';

/** One row or record, under the names that its file gives. */
export interface Cells {
  names: readonly string[];
  values: readonly unknown[];
}

/** What is particular to the values of a file format. */
export interface FormatTraits {
  /** True where every value is text that a database or a spreadsheet wrote, and an empty one means none. */
  isExport: boolean;
  /** True where an entry's id is a key that its author or exporter made up. */
  hasKeys?: boolean;
  /** True where the names are a header that a person may have written. */
  isTable?: boolean;
  /** For a format other than a table: the export of ours that it also reads. */
  sheet?: SheetFormat;
  /** Its own fields for keywords. */
  keywords?: readonly string[];
}

export interface Entry {
  /** Under the design's names, with the file's other fields as they came. */
  fields: Fields;
  idSource?: Incoming['idSource'];
  /** From each part of the record to the column that gave it. */
  columns: Record<string, string>;
  /** Throws if they are malformed, or could be in any of several columns. */
  labels(): string[];
  /** Why the record cannot be a new paper if it has no labels. Absent where unlabelled papers are wanted. */
  unlabelled?: string;
  /** True for `"labels": null`, which removes a stored paper's labels. */
  clearsLabels?: boolean;
  /** What went wrong in reading a paper's own file. */
  warnings?: Warning[];
  /** True for a paper's own file, which a list of subjects of the same name may label. */
  takesSubjects?: boolean;
  /** For a row that may have come from an export: its format, and whether it has the marks of one. */
  sheet?: { format: SheetFormat; isOwn: boolean };
  /** What may be wrong in the choice of the file's columns. Each is given once, with the first row that shows it. */
  guesses?: Warning[];
}

/** Our own sheets put an apostrophe before a cell that a spreadsheet would take for a formula. */
const FORMULA_ESCAPE = /^'(?=[=+\-@])/;
/** Records of one file seldom come in more shapes than this. */
const MOST_SHAPES = 1000;

function tidy(target: RecordPart, value: unknown, { isExport }: FormatTraits): unknown {
  if (target === 'authors') return typeof value === 'string' ? splitAuthors(value) : value;
  if (!isExport) return value;
  return exportedText([value].flat().join(' '), target);
}

function idSourceOf(column: string | undefined, format: FormatTraits): Entry['idSource'] {
  if (column === undefined) return undefined;
  if (isAccessionField(column)) return 'accession';
  return format.hasKeys || plainName(column) === 'key' ? 'key' : undefined;
}

function fieldsOf({ names, values }: Cells, columns: Columns, format: FormatTraits): Pick<Entry, 'fields' | 'columns'> {
  const fields = new Map<string, unknown>();
  const chosen: Entry['columns'] = {};
  const used = new Set(columns.labels);
  for (const [target, indexes] of columns.parts) {
    const at = indexes.find((index) => !isBlank(values[index])) ?? indexes[0];
    // The other columns of ids are identifiers in their own right, and stay.
    for (const index of target === 'id' ? [at] : indexes) used.add(index);
    const value = tidy(target, values[at], format);
    if (format.isExport && (isBlank(values[at]) || isBlank(value))) continue;
    fields.set(target, value);
    if (!isBlank(value)) chosen[target] = names[at];
  }
  for (const [at, name] of names.entries()) {
    const isEmpty = format.isExport && !(name && values[at]);
    // In an export a name such as "id" or "structure" may mean something else, and would be misread on the way back.
    const isReserved =
      name === 'labels' ||
      OWN_ID.test(name) ||
      fields.has(name) ||
      (format.isExport && /^(?:id|structure|opening)$/.test(name));
    if (!used.has(at) && !isEmpty && !isReserved) fields.set(name, values[at]);
  }
  return { fields: Object.fromEntries(fields), columns: chosen };
}

function entryOf(cells: Cells, columns: Columns, format: FormatTraits, options: ReadOptions): Entry {
  const { names } = cells;
  const values = format.isExport
    ? cells.values.map((value) => (typeof value === 'string' ? value.replace(FORMULA_ESCAPE, '') : value))
    : cells.values;
  const { fields, columns: chosen } = fieldsOf({ names, values }, columns, format);
  const entry = { fields, columns: chosen, idSource: idSourceOf(chosen.id, format) };
  const { label, labelSeparator } = options;
  if (label !== undefined) return { ...entry, labels: () => labelsIn(label, 'label', labelSeparator) };

  const [first] = columns.labels;
  if (first !== undefined) chosen.labels = names[first];
  const labels = (): string[] => {
    if (columns.unlabelled?.ambiguous) throw new PapersiftError('invalid_request', columns.unlabelled.reason);
    return columns.labels
      .filter((at) => !isBlank(values[at]))
      .flatMap((at) => labelsIn(values[at], names[at], labelSeparator));
  };
  // `"labels": []` is how an export writes an unlabelled paper.
  const saysUnlabelled = !format.isExport && chosen.labels === 'labels' && Array.isArray(values[first]);
  const reason =
    columns.unlabelled?.reason ??
    `It has no labels in "${chosen.labels}". To keep such papers, add --unlabelled or ?unlabelled=true.`;
  return {
    ...entry,
    labels,
    unlabelled: options.unlabelled || saysUnlabelled ? undefined : reason,
    clearsLabels: values[first] === null || undefined,
  };
}

const OWN_ID = /^papersiftid$/i;
/** The only names in our own RIS and BibTeX that are parts of the paper. A column such as `subject` is just a column there. */
const OWN_PARTS = /^(?:id|title|abstract|author|keywords|ID|TI|AB|AU|KW)$/;

function shapeOf(names: readonly string[], format: FormatTraits, options: ReadOptions): Columns & Pick<Entry, 'sheet'> {
  if (format.sheet && names.some((name) => OWN_ID.test(name))) {
    const columns = chooseColumns(
      names.map((name) => (OWN_PARTS.test(name) ? name : '')),
      { ...options, unlabelled: false },
      format.keywords,
    );
    return { ...columns, sheet: { format: format.sheet, isOwn: true } };
  }
  const isOwn =
    FIRST_COLUMNS.every((name) => names.includes(name)) && names.some((name) => /^(?:note|papersiftNote)$/.test(name));
  return {
    ...chooseColumns(names, options, format.keywords),
    ...(format.isTable && { sheet: { format: 'csv', isOwn } }),
  };
}

export function createMapper(format: FormatTraits, options: ReadOptions): (cells: Cells) => Entry {
  const shapes = new Map<string, ReturnType<typeof shapeOf>>();
  const given = new Set<string>();
  return (cells) => {
    const { names, values } = cells;
    const shape = names.join('\n');
    if (shapes.size > MOST_SHAPES) shapes.clear();
    const known = shapes.get(shape);
    const columns = known ?? shapeOf(names, format, options);
    if (!known) shapes.set(shape, columns);
    const entry = entryOf(cells, columns, format, options);
    entry.sheet = columns.sheet;
    // An export's ids are the corpus's own, and its unlabelled papers are meant.
    if (entry.sheet?.isOwn) Object.assign(entry, { idSource: undefined, unlabelled: undefined });
    const guesses = [
      ...(known ? [] : guessesOfHeader(names, columns, options, format.isTable ?? false)),
      (format.isTable && guessOfRow(names, values, columns)) || [],
    ]
      .flat()
      .filter(({ message }) => !given.has(message) && given.add(message));
    return guesses.length > 0 ? { ...entry, guesses } : entry;
  };
}
