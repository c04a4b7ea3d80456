// The cells of a row, under whatever names its file gives them, to a paper's fields and labels.

import { PapersiftError } from '../paper/errors.js';
import type { Warning } from '../paper/paper.js';
import { type Columns, chooseColumns, plainName, type RecordPart } from './columns.js';
import { type Fields, isAccessionField, isBlank } from './fields.js';
import type { Incoming } from './identity.js';
import { labelsIn } from './labels.js';
import type { ReadOptions } from './read-options.js';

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
  /** Its own field for keywords. */
  keywords?: string;
  /** What parts the labels of a field, where the format has a rule of its own. */
  separatorOf?(name: string, value: unknown): string | undefined;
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
}

const NO_ABSTRACT = /^\[No abstract available\]$/i;
/** Databases add the publisher's notice to an abstract, and a model would learn the publisher from it. */
const COPYRIGHT_NOTICE = /(?:\bCopyright:? ?)?(?:©|\([cC]\) (?=(?:19|20)\d\d\b)|\bCopyright (?:19|20)\d\d\b).{0,400}$/s;
/** Our own sheets put an apostrophe before a cell that a spreadsheet would take for a formula. */
const FORMULA_ESCAPE = /^'(?=[=+\-@])/;
/** Records of one file seldom come in more shapes than this. */
const MOST_SHAPES = 1000;

function splitAuthors(text: string): string[] {
  const names = text.split(/;|\|\|/.test(text) ? /;|\|\|/ : /,?\sand\s/).flatMap((piece) => {
    // "Jane Doe, John Roe" is two people, and "Doe, Jane" one.
    const parts = piece.split(',').map((part) => part.trim());
    return !/;|\|\|/.test(text) && parts.every((part) => /\s/.test(part)) ? parts : [piece];
  });
  return names.map((name) => name.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

function tidy(target: RecordPart, value: unknown, { isExport }: FormatTraits): unknown {
  if (target === 'authors') return typeof value === 'string' ? splitAuthors(value) : value;
  if (!isExport) return value;
  const text = [value].flat().join(' ');
  return target === 'abstract' ? text.replace(NO_ABSTRACT, '').replace(COPYRIGHT_NOTICE, '').trim() : text;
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
      name === 'labels' || fields.has(name) || (format.isExport && /^(?:id|structure|opening)$/.test(name));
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
      .flatMap((at) => labelsIn(values[at], names[at], labelSeparator ?? format.separatorOf?.(names[at], values[at])));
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

export function createMapper(format: FormatTraits, options: ReadOptions): (cells: Cells) => Entry {
  const shapes = new Map<string, Columns>();
  return (cells) => {
    const shape = cells.names.join('\n');
    if (shapes.size > MOST_SHAPES) shapes.clear();
    if (!shapes.has(shape)) shapes.set(shape, chooseColumns(cells.names, options, format.keywords));
    return entryOf(cells, shapes.get(shape) as Columns, format, options);
  };
}
