// Reads a row of a papersift export that is imported again, and restores the cell names that cells.ts gave it.
import { parseMap, plainName } from '../columns.js';
import { splitAuthors } from '../exported-text.js';
import { type Fields, isBlank, LIST_SEPARATOR, toCellText } from '../fields.js';
import { parseLabelField } from '../labels.js';
import type { ReadOptions } from '../read-options.js';
import {
  ADDED_COLUMNS,
  FIRST_COLUMNS,
  fieldName,
  KEYWORDS,
  keywordItemName,
  NOT_LABELS_COLUMN,
  plainList,
  RIS_NOTE,
  risSeparator,
} from './cells.js';
import { comparableCellText, type ExportFormat, type ExportState, plainText, STATE_COLUMN } from './state.js';

/** The user-defined RIS tag that holds the export's mark, and the word that precedes the mark. */
export const RIS_MARK = { tag: 'U5', word: 'papersift' };
/**
 * The RIS tags of the values that an export adds. If a paper already uses such a tag, the value is written as a note.
 */
export const RIS_ADDED = { U2: ADDED_COLUMNS.note, U3: ADDED_COLUMNS.rank, U4: ADDED_COLUMNS.score } as const;
export const RIS_PARTS = { ID: 'id', TI: 'title', AU: 'authors', AB: 'abstract' } as const;
export const BIBTEX_ID = 'papersiftId';

/** A re-imported row as plain data, with the names and values that its file has. */
export interface ReturnedRow {
  format: ExportFormat;
  /** Empty for a row that was added by hand, or whose mark was removed. */
  mark: string;
  cells: [name: string, value: unknown][];
  options: Pick<ReadOptions, 'map' | 'label' | 'labelField' | 'labelSeparator'>;
}

export type ReturnedCells = Map<string, unknown>;

/** Undefined unless the row comes from a papersift export. In RIS, each value is the list of its tag's lines. */
export function detectReturnedRow(
  format: ExportFormat,
  names: readonly string[],
  values: readonly unknown[],
  { map, label, labelField, labelSeparator }: ReadOptions,
): ReturnedRow | undefined {
  const markName = format === 'ris' ? RIS_MARK.tag : STATE_COLUMN;
  const at = names.findIndex((name) => name.length === markName.length && plainName(name) === plainName(markName));
  const isPapersiftExport = {
    ndjson: () => at >= 0,
    csv: () =>
      at >= 0 ||
      (FIRST_COLUMNS.every((name) => names.includes(name)) &&
        (names.includes('note') || names.includes(ADDED_COLUMNS.note))),
    ris: () => Array.isArray(values[at]),
    bibtex: () => names.includes(BIBTEX_ID.toLowerCase()),
  }[format]();
  if (!isPapersiftExport) return undefined;
  const cells = names.flatMap((name, index): ReturnedRow['cells'] =>
    index === at || (format === 'csv' && !name) ? [] : [[name, values[index] ?? (format === 'csv' ? '' : null)]],
  );
  let mark = isBlank(values[at]) ? '' : toCellText(values[at]).trim();
  if (format === 'ris') {
    const lines = values[at] as string[];
    mark = lines[lines.length - 1].slice(RIS_MARK.word.length).trim();
    if (lines.length > 1) cells.push([RIS_MARK.tag, lines.slice(0, -1)]);
  }
  return { format, mark, cells, options: { map, label, labelField, labelSeparator } };
}

function rename(cells: ReturnedCells, from: string, to: string): void {
  if (!cells.has(from) || cells.has(to)) return;
  cells.set(to, cells.get(from));
  cells.delete(from);
}

/**
 * Restores the long names of the columns that the export added. CSV and NDJSON use short names such as `note`, unless
 * the papers already had such columns.
 */
function renameAddedColumns(cells: ReturnedCells, state: ExportState): void {
  if (!state.has('note')) rename(cells, 'note', ADDED_COLUMNS.note);
  const isRanked = state.has(ADDED_COLUMNS.rank) || (!state.origin && cells.has('rank') && cells.has('score'));
  for (const name of ['rank', 'score'] as const)
    if (isRanked && !state.has(name)) rename(cells, name, ADDED_COLUMNS[name]);
}

/** Splits the single keyword list of RIS and BibTeX into the labels and the paper's keywords. */
function separateLabelsFromKeywords(cells: ReturnedCells, name: string, state: ExportState): void {
  const items = plainList((cells.get(name) as string[] | undefined) ?? []).flatMap((item) =>
    state.has(keywordItemName(item)) ? item : plainList(item.split(LIST_SEPARATOR)),
  );
  const isMarkedAs = (kind: string, item: string): boolean => state.holds(keywordItemName(item), kind);
  cells.set(name, [...new Set(items.filter((item) => isMarkedAs('keyword', item) || isMarkedAs('both', item)))]);
  cells.set('labels', [...new Set(items.filter((item) => !isMarkedAs('keyword', item)))].sort());
}

function renameRisCells(cells: ReturnedCells, state: ExportState): void {
  const paperNotes: string[] = [];
  // Go backwards: the export's notes come last, and one of the paper's earlier notes may look like one of them.
  for (const line of ((cells.get('N1') as string[] | undefined) ?? []).toReversed()) {
    const [, field, text] = /^(.+?): (.*)$/s.exec(line) ?? [];
    const isAdded = field === NOT_LABELS_COLUMN || Object.values<string>(ADDED_COLUMNS).includes(field);
    const name = isAdded ? field : RIS_NOTE + field;
    if (field !== undefined && !cells.has(name) && (state.has(name) || field === NOT_LABELS_COLUMN))
      cells.set(name, text);
    else paperNotes.push(line);
  }
  cells.set('N1', paperNotes.reverse());
  for (const [tag, name] of Object.entries(RIS_PARTS)) rename(cells, tag, name);
  for (const [tag, name] of Object.entries(RIS_ADDED)) if (!state.has(tag)) rename(cells, tag, name);
}

/**
 * A row's cells under the names of cells.ts. `state` says what the export wrote, which distinguishes the columns that
 * it added from the paper's fields.
 */
export function restoreCellNames(
  { format, cells: fileCells, options }: ReturnedRow,
  state: ExportState,
): ReturnedCells {
  const cells: ReturnedCells = new Map(fileCells);
  if (format === 'ris') renameRisCells(cells, state);
  else if (format === 'bibtex') {
    rename(cells, 'author', 'authors');
    rename(cells, BIBTEX_ID.toLowerCase(), 'id');
    for (const name of [NOT_LABELS_COLUMN, ...Object.values(ADDED_COLUMNS)]) rename(cells, name.toLowerCase(), name);
  } else {
    // A person or a program may have capitalised the headings.
    for (const name of format === 'csv' ? [...cells.keys()] : [])
      if (!state.has(name) && [...FIRST_COLUMNS, 'note'].includes(plainName(name)))
        rename(cells, name, plainName(name));
    renameAddedColumns(cells, state);
  }
  if (format === 'ris' || format === 'bibtex') separateLabelsFromKeywords(cells, KEYWORDS[format], state);
  for (const [part, column] of parseMap(options.map)) {
    const source = namedCell(cells, column);
    if (part !== 'labels' && source !== undefined && !isBlank(cells.get(source))) cells.set(part, cells.get(source));
  }
  return cells;
}

function namedCell(cells: ReturnedCells, column: string): string | undefined {
  return [...cells.keys()].find((name) => plainName(name.replace(RIS_NOTE, '')) === plainName(column));
}

/** The labels that the import's options assign in place of the row's `labels` cell. Undefined if they assign none. */
export function chosenLabels({ options }: ReturnedRow, cells: ReturnedCells): string[] | undefined {
  const { label, labelSeparator, labelField = parseMap(options.map).get('labels') } = options;
  if (label !== undefined) return parseLabelField(label, 'label', labelSeparator);
  const column = labelField === undefined ? undefined : namedCell(cells, labelField);
  if (column === undefined || column === 'labels' || isBlank(cells.get(column))) return undefined;
  return parseLabelField(cells.get(column), column, labelSeparator);
}

/**
 * Parses a cell of labels. An unedited cell is split as the export joined it, whatever the import's `labelSeparator`.
 */
export function parseLabelsCell(name: string, cells: ReturnedCells, row: ReturnedRow, state: ExportState): string[] {
  const value = cells.get(name);
  if (isBlank(value)) return [];
  return parseLabelField(value, 'labels', state.holds(name, value) ? undefined : row.options.labelSeparator);
}

/** Converts a cell to a field's value, with the same type as the `stored` value where possible. */
export function cellToFieldValue(format: ExportFormat, name: string, value: unknown, stored?: unknown): unknown {
  if (name === 'authors') return typeof value === 'string' && format !== 'ndjson' ? splitAuthors(value) : value;
  if (format === 'ndjson') return value;
  const text = Array.isArray(value) ? value.join(format === 'ris' ? risSeparator(name) : '; ') : String(value);
  if (Array.isArray(stored) && stored.every((item) => typeof item === 'string')) return plainList(text.split(';'));
  if (stored === undefined || typeof stored === 'string') return text;
  try {
    const parsed: unknown = JSON.parse(text);
    return typeof parsed === typeof stored ? parsed : text;
  } catch {
    return text;
  }
}

/** The field for a cell that matches no stored field. Undefined for a cell that is not a field, such as the labels. */
export function fieldForCell(format: ExportFormat, name: string): string | undefined {
  if (name === 'labels' || name === NOT_LABELS_COLUMN || name === ADDED_COLUMNS.rank || name === ADDED_COLUMNS.score)
    return undefined;
  const field = fieldName(format === 'ris' ? name.replace(RIS_NOTE, '') : name);
  return format !== 'ndjson' && /^(?:structure|opening|labels)$/.test(field) ? undefined : field;
}

/** Converts a row to the fields of a new paper. */
export function returnedCellsToFields(format: ExportFormat, cells: ReturnedCells, state: ExportState): Fields {
  const fields = new Map<string, unknown>();
  for (const [name, value] of cells) {
    const field = fieldForCell(format, name);
    // R writes NA in a cell that was empty.
    const isEmpty = format !== 'ndjson' && (!comparableCellText(format, value) || (isBlank(value) && !state.has(name)));
    if (field !== undefined && !isEmpty) fields.set(field, cellToFieldValue(format, name, value));
  }
  rename(fields, ADDED_COLUMNS.note, 'note');
  // pandas reads the id "0704.0001" as a number.
  const id = fields.get('id');
  if (typeof id === 'number' && !Number.isSafeInteger(id)) fields.set('id', plainText(String(id)));
  return Object.fromEntries(fields);
}
