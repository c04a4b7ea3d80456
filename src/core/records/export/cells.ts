// Converts a stored paper to the named cells of an export. The export writers write exactly these cells, and
// returned.ts reads them back.
import { bibtexName } from '../../formats/bibtex.js';
import {
  type Fields,
  findRecordDoi,
  isBlank,
  isDoiField,
  LIST_SEPARATOR,
  READ_FROM_FILE,
  toCellText,
  toStringList,
} from '../fields.js';
import type { Labelling } from '../labelling.js';
import { parseLabelField } from '../labels.js';
import { type PublicationFact, type StatedFact, statedFacts } from '../publication.js';
import { type ExportFormat, plainText } from './state.js';

/** The columns that every exported table begins with. */
export const FIRST_COLUMNS = ['id', 'title', 'abstract', 'authors', 'labels'];
/** The column for the labels that a paper is known not to have. */
export const NOT_LABELS_COLUMN = 'papersiftNot';
/**
 * The columns that an export adds. CSV and NDJSON use the short name (the key), unless the papers were imported with a
 * column of that name.
 */
export const ADDED_COLUMNS = { note: 'papersiftNote', rank: 'papersiftRank', score: 'papersiftScore' } as const;
export type AddedValues = Partial<Record<keyof typeof ADDED_COLUMNS, string | number>>;
/** RIS and BibTeX put the labels and the paper's keywords into one list, in these fields. */
export const KEYWORDS = { ris: 'KW', bibtex: 'keywords' } as const;
/** The prefix of a cell's name when its field has no RIS tag, and is therefore written as a note. */
export const RIS_NOTE = 'N1:';
/** The BibTeX fields whose text is not TeX. */
export const VERBATIM = /^(?:doi|url|ee|file|pdf|eprint)$/;

export interface ExportedPaper extends Labelling {
  id: string;
  fields: Fields;
}

export interface ExportCell {
  value: unknown;
  /** The stored field that the cell shows. */
  field?: string;
  /** Set for a cell that is derived from other fields (`sources`), as RIS's PY is from PubMed's date. */
  fact?: { name: PublicationFact | 'doi'; sources: string[] };
}
export type ExportCells = Map<string, ExportCell>;

/**
 * The fields to export after `FIRST_COLUMNS`. Text that was read from a paper's file is left out, since a spreadsheet
 * would truncate it.
 */
export function otherColumns(fields: Fields): string[] {
  const isHidden = (name: string): boolean =>
    name === 'structure' || (fields.opening !== undefined && READ_FROM_FILE.test(name));
  return Object.keys(fields).filter((name) => !FIRST_COLUMNS.includes(name) && !isHidden(name));
}

/**
 * The column name for a field. A name that would not survive a round trip, or that looks like one of papersift's
 * columns, is percent-encoded after "%%".
 */
function columnName(field: string, format: ExportFormat): string {
  const needsEncoding =
    format !== 'ndjson' && (!field || field !== plainText(field) || /^['=+\-@＝＋－＠]|: |:$/.test(field));
  return needsEncoding || /^(?:%%|papersift)/i.test(field) ? `%%${encodeURIComponent(field.toWellFormed())}` : field;
}

/** The inverse of `columnName`. */
export function fieldName(column: string): string {
  return column.startsWith('%%') ? (new URLSearchParams(`name=${column.slice(2)}`).get('name') ?? '') : column;
}

/** Joins labels with semicolons, or writes a JSON list if splitting that text would not give the same labels back. */
function labelsCell(labels: readonly string[]): string {
  const plain = labels.join('; ');
  const isSafe =
    parseLabelField(plain, 'labels', undefined).join('\n') === labels.join('\n') && !(plain && isBlank(plain));
  return isSafe ? plain : JSON.stringify(labels);
}

/**
 * Joins authors with semicolons. A single name that contains a comma or "and" gets a trailing semicolon, so that it is
 * not read back as two names.
 */
function authorsCell(names: readonly string[]): string {
  return names.length === 1 && /,|\band\b/.test(names[0]) ? `${names[0]};` : names.join('; ');
}

export function plainList(items: readonly string[]): string[] {
  return items.map(plainText).filter(Boolean);
}

/** The separator that joins the values of a repeated RIS tag into one stored field. */
export function risSeparator(tag: string): string {
  return tag === 'AD' || tag === 'N1' ? '\n' : '; ';
}

function splitKeywords(value: unknown): string[] {
  return [...new Set(plainList(toCellText(value).split('; ')))];
}

function findPublicationFacts(fields: Fields): Record<PublicationFact | 'doi', StatedFact> {
  return {
    ...statedFacts(fields),
    doi: { text: findRecordDoi(fields) ?? '', sources: Object.keys(fields).filter(isDoiField) },
  };
}

const RIS_FACTS = { PY: 'year', T2: 'venue', VL: 'volume', IS: 'issue', SP: 'pages', DO: 'doi' } as const;

/** A paper that was imported from RIS keeps its tags. Fields that have no tag become notes. */
function addRisCells(cells: ExportCells, fields: Fields): void {
  const isTag = (name: string): boolean =>
    name === 'KW' || (!isBlank(fields.TY) && /^(?!ID|TI|AB|AU|ER)[A-Z][A-Z\d]$/.test(name));
  const others = new Set(otherColumns(fields));
  cells.set('TY', { value: 'JOUR', field: 'TY' });
  for (const name of [...others].filter(isTag)) {
    const text = toCellText(fields[name]);
    const isRepeated = /^(?:UR|A[2-4]|AD|N1)$/.test(name);
    const value = isRepeated ? plainList(text.split(risSeparator(name))) : text;
    cells.set(name, { value: name === 'KW' ? splitKeywords(text) : value, field: name });
    others.delete(name);
  }
  const facts = findPublicationFacts(fields);
  for (const [tag, name] of Object.entries(RIS_FACTS)) {
    const { text, sources } = facts[name];
    if (cells.has(tag) || sources.some(isTag)) continue;
    cells.set(tag, { value: text, fact: { name, sources } });
    if (sources.length === 1 && toCellText(fields[sources[0]]) === text) others.delete(sources[0]);
  }
  for (const name of others)
    cells.set(RIS_NOTE + columnName(name, 'ris'), { value: toCellText(fields[name]), field: name });
}

const BIBTEX_FACTS = {
  journal: 'venue',
  year: 'year',
  volume: 'volume',
  number: 'issue',
  pages: 'pages',
  doi: 'doi',
} as const;

function addBibtexCells(cells: ExportCells, fields: Fields): void {
  const facts = findPublicationFacts(fields);
  const verbatim = (name: string, text: string): string =>
    VERBATIM.test(name) ? text.replace(/[{}]/g, encodeURIComponent) : text;
  for (const field of otherColumns(fields)) {
    let name = field.toLowerCase().replace(/[^a-z\d_-]+/g, '_');
    // Prefix names that would be read back as something else, or that are not valid in BibTeX.
    const isPageCount = name === 'pages' && !facts.pages.sources.includes(field);
    if (isPageCount || /^(?:(?:title|abstract|authors?|id|labels|crossref)$|papersift|(?![a-z]))/.test(name))
      name = `other_${name}`;
    while (cells.has(name)) name += '_';
    const text = verbatim(name, toCellText(fields[field]));
    cells.set(name, { value: name === KEYWORDS.bibtex ? splitKeywords(text) : text, field });
  }
  for (const [field, name] of Object.entries(BIBTEX_FACTS)) {
    const { text, sources } = facts[name];
    const value = name === 'pages' ? text.replace(/(?<=\w)-(?=\w)/, '–') : verbatim(field, text);
    if (!cells.has(field) && !(name === 'venue' && cells.has('booktitle')))
      cells.set(field, { value, fact: { name, sources } });
  }
}

export function paperToCells(format: ExportFormat, { id, fields, labels, not }: ExportedPaper): ExportCells {
  const cells: ExportCells = new Map();
  if (format === 'ndjson') {
    for (const [field, value] of Object.entries(fields)) cells.set(columnName(field, format), { value, field });
    return cells.set('labels', { value: labels }).set(NOT_LABELS_COLUMN, { value: not });
  }
  const authors = plainList(toStringList(fields.authors));
  cells.set('id', { value: id });
  for (const field of ['title', 'abstract']) cells.set(field, { value: toCellText(fields[field]), field });
  cells.set('authors', {
    value: format === 'csv' ? authorsCell(authors) : format === 'ris' ? authors : authors.map(bibtexName),
    field: 'authors',
  });
  cells.set('labels', { value: format === 'csv' ? labelsCell(labels) : [...new Set(plainList(labels))].sort() });
  cells.set(NOT_LABELS_COLUMN, { value: labelsCell(not) });
  if (format === 'ris') addRisCells(cells, fields);
  else if (format === 'bibtex') addBibtexCells(cells, fields);
  else
    for (const field of otherColumns(fields))
      cells.set(columnName(field, format), { value: toCellText(fields[field]), field });
  return cells;
}

/**
 * The name under which an export's mark records whether an item of the keyword list is a `keyword`, a `label` or
 * `both`.
 */
export function keywordItemName(item: string): string {
  return `keyword ${item}`;
}

/** The named values that a paper's mark hashes. An item of the keyword list that is not among them is a label. */
export function* markedValues(format: ExportFormat, cells: ExportCells): Generator<[string, unknown]> {
  for (const [name, { value }] of cells) yield [name, value];
  if (format !== 'ris' && format !== 'bibtex') return;
  const labels = new Set(cells.get('labels')?.value as string[]);
  const keywords = new Set(cells.get(KEYWORDS[format])?.value as string[] | undefined);
  for (const keyword of keywords) yield [keywordItemName(keyword), labels.has(keyword) ? 'both' : 'keyword'];
  for (const label of labels)
    if (LIST_SEPARATOR.test(label) && !keywords.has(label)) yield [keywordItemName(label), 'label'];
}
