// A row of one of our exports as it comes back: its cells, under the names that cells.ts gave them.
import { parseMap, plainName } from '../columns.js';
import { splitAuthors } from '../exported-text.js';
import { cellOf, type Fields, isBlank, LIST_SEPARATOR } from '../fields.js';
import { labelsIn } from '../labels.js';
import type { ReadOptions } from '../read-options.js';
import {
  ADDED,
  FIRST_COLUMNS,
  fieldName,
  itemName,
  KEYWORDS,
  NOT,
  plainList,
  RIS_NOTE,
  risSeparator,
} from './cells.js';
import { comparable, type ExportFormat, type ExportState, plainText, STATE } from './state.js';

/** The tag, among those that RIS leaves to its users, that holds the mark, and the word that begins it. */
export const RIS_MARK = { tag: 'U5', word: 'papersift' };
/** The tags of what an export adds. Where a paper has such a tag of its own, ours is a note. */
export const RIS_ADDED = { U2: ADDED.note, U3: ADDED.rank, U4: ADDED.score } as const;
export const RIS_PARTS = { ID: 'id', TI: 'title', AU: 'authors', AB: 'abstract' } as const;
export const BIBTEX_ID = 'papersiftId';

/** As plain data, with the names and values that its file has. */
export interface ReturnedRow {
  format: ExportFormat;
  /** Empty for a row that was added by hand, or whose mark was taken off. */
  mark: string;
  cells: [name: string, value: unknown][];
  options: Pick<ReadOptions, 'map' | 'label' | 'labelField' | 'labelSeparator'>;
}

export type ReturnedCells = Map<string, unknown>;

/** Undefined unless the row is from an export of ours. In RIS, each value is the list of its tag's lines. */
export function returnedRowOf(
  format: ExportFormat,
  names: readonly string[],
  values: readonly unknown[],
  { map, label, labelField, labelSeparator }: ReadOptions,
): ReturnedRow | undefined {
  const markName = format === 'ris' ? RIS_MARK.tag : STATE;
  const at = names.findIndex((name) => name.length === markName.length && plainName(name) === plainName(markName));
  const isOurs = {
    ndjson: () => at >= 0,
    csv: () =>
      at >= 0 ||
      (FIRST_COLUMNS.every((name) => names.includes(name)) && (names.includes('note') || names.includes(ADDED.note))),
    ris: () => Array.isArray(values[at]),
    bibtex: () => names.includes(BIBTEX_ID.toLowerCase()),
  }[format]();
  if (!isOurs) return undefined;
  const cells = names.flatMap((name, index): ReturnedRow['cells'] =>
    index === at || (format === 'csv' && !name) ? [] : [[name, values[index] ?? (format === 'csv' ? '' : null)]],
  );
  let mark = isBlank(values[at]) ? '' : cellOf(values[at]).trim();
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

/** CSV and NDJSON have what the export added under short names, unless the papers came with such columns. */
function nameAdded(cells: ReturnedCells, state: ExportState): void {
  if (!state.has('note')) rename(cells, 'note', ADDED.note);
  const isRanked = state.has(ADDED.rank) || (!state.origin && cells.has('rank') && cells.has('score'));
  for (const name of ['rank', 'score'] as const) if (isRanked && !state.has(name)) rename(cells, name, ADDED[name]);
}

/** Parts the one list of RIS and BibTeX into the labels and the paper's own keywords. */
function partKeywords(cells: ReturnedCells, name: string, state: ExportState): void {
  const items = plainList((cells.get(name) as string[] | undefined) ?? []).flatMap((item) =>
    state.has(itemName(item)) ? item : plainList(item.split(LIST_SEPARATOR)),
  );
  const is = (kind: string, item: string): boolean => state.holds(itemName(item), kind);
  cells.set(name, [...new Set(items.filter((item) => is('keyword', item) || is('both', item)))]);
  cells.set('labels', [...new Set(items.filter((item) => !is('keyword', item)))].sort());
}

function nameRisCells(cells: ReturnedCells, state: ExportState): void {
  const ownNotes: string[] = [];
  // The paper's own notes come first, and one of them may look like ours.
  for (const line of ((cells.get('N1') as string[] | undefined) ?? []).toReversed()) {
    const [, field, text] = /^(.+?): (.*)$/s.exec(line) ?? [];
    const isAdded = field === NOT || Object.values<string>(ADDED).includes(field);
    const name = isAdded ? field : RIS_NOTE + field;
    if (field !== undefined && !cells.has(name) && (state.has(name) || field === NOT)) cells.set(name, text);
    else ownNotes.push(line);
  }
  cells.set('N1', ownNotes.reverse());
  for (const [tag, name] of Object.entries(RIS_PARTS)) rename(cells, tag, name);
  for (const [tag, name] of Object.entries(RIS_ADDED)) if (!state.has(tag)) rename(cells, tag, name);
}

/** `state` says what the export wrote, which tells our names from the paper's own. */
export function cellsOfRow({ format, cells: given, options }: ReturnedRow, state: ExportState): ReturnedCells {
  const cells: ReturnedCells = new Map(given);
  if (format === 'ris') nameRisCells(cells, state);
  else if (format === 'bibtex') {
    rename(cells, 'author', 'authors');
    rename(cells, BIBTEX_ID.toLowerCase(), 'id');
    for (const name of [NOT, ...Object.values(ADDED)]) rename(cells, name.toLowerCase(), name);
  } else {
    // A person or a program may have given the headings capitals.
    for (const name of format === 'csv' ? [...cells.keys()] : [])
      if (!state.has(name) && [...FIRST_COLUMNS, 'note'].includes(plainName(name)))
        rename(cells, name, plainName(name));
    nameAdded(cells, state);
  }
  if (format === 'ris' || format === 'bibtex') partKeywords(cells, KEYWORDS[format], state);
  for (const [part, column] of parseMap(options.map)) {
    const source = namedCell(cells, column);
    if (part !== 'labels' && source !== undefined && !isBlank(cells.get(source))) cells.set(part, cells.get(source));
  }
  return cells;
}

function namedCell(cells: ReturnedCells, column: string): string | undefined {
  return [...cells.keys()].find((name) => plainName(name.replace(RIS_NOTE, '')) === plainName(column));
}

/** The labels that the import's options give the row in place of its own. Undefined if they give none. */
export function chosenLabels({ options }: ReturnedRow, cells: ReturnedCells): string[] | undefined {
  const { label, labelSeparator, labelField = parseMap(options.map).get('labels') } = options;
  if (label !== undefined) return labelsIn(label, 'label', labelSeparator);
  const column = labelField === undefined ? undefined : namedCell(cells, labelField);
  if (column === undefined || column === 'labels' || isBlank(cells.get(column))) return undefined;
  return labelsIn(cells.get(column), column, labelSeparator);
}

/** A cell that is as the export wrote it is read as the export wrote it, whatever separator the import was given. */
export function labelsOfCell(name: string, cells: ReturnedCells, row: ReturnedRow, state: ExportState): string[] {
  const value = cells.get(name);
  if (isBlank(value)) return [];
  return labelsIn(value, 'labels', state.holds(name, value) ? undefined : row.options.labelSeparator);
}

/** A cell as the value of a field, of the type of the `stored` value where it can be. */
export function valueOfCell(format: ExportFormat, name: string, value: unknown, stored?: unknown): unknown {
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

/** The field that a cell goes to where the paper has none for it yet. Undefined for a cell that is no field. */
export function fieldOfCell(format: ExportFormat, name: string): string | undefined {
  if (name === 'labels' || name === NOT || name === ADDED.rank || name === ADDED.score) return undefined;
  const field = fieldName(format === 'ris' ? name.replace(RIS_NOTE, '') : name);
  return format !== 'ndjson' && /^(?:structure|opening|labels)$/.test(field) ? undefined : field;
}

/** The row as the fields of a new paper. */
export function fieldsOfRow(format: ExportFormat, cells: ReturnedCells, state: ExportState): Fields {
  const fields = new Map<string, unknown>();
  for (const [name, value] of cells) {
    const field = fieldOfCell(format, name);
    // R writes NA in a cell that was empty.
    const isEmpty = format !== 'ndjson' && (!comparable(format, value) || (isBlank(value) && !state.has(name)));
    if (field !== undefined && !isEmpty) fields.set(field, valueOfCell(format, name, value));
  }
  rename(fields, ADDED.note, 'note');
  // pandas reads the id "0704.0001" as a number.
  const id = fields.get('id');
  if (typeof id === 'number' && !Number.isSafeInteger(id)) fields.set('id', plainText(String(id)));
  return Object.fromEntries(fields);
}
