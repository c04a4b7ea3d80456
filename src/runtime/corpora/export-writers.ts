// Writes a stored paper in each export format. Every format includes the paper's mark: hashes of its cells, from which
// a later import can tell which cells were edited.
import { stringify } from 'csv-stringify/sync';
import { LRUCache } from 'lru-cache';
import { CSV_OPTIONS } from '../../core/analyze/answer-row.js';
import { escaped, escapedNames, escapedTitle } from '../../core/formats/bibtex.js';
import { oneLine } from '../../core/formats/entry.js';
import { toJson } from '../../core/paper/json.js';
import { chooseColumns } from '../../core/records/columns.js';
import {
  ADDED_COLUMNS,
  type ExportCells,
  FIRST_COLUMNS,
  KEYWORDS,
  NOT_LABELS_COLUMN,
  RIS_NOTE,
  VERBATIM,
} from '../../core/records/export/cells.js';
import { escapeFormula } from '../../core/records/export/formulas.js';
import { BIBTEX_ID, RIS_ADDED, RIS_MARK, RIS_PARTS } from '../../core/records/export/returned.js';
import { plainText, STATE_COLUMN } from '../../core/records/export/state.js';
import { isBlank, toCellText } from '../../core/records/fields.js';
import { fold } from '../../core/text/words.js';

/** Writes one paper. The cells include the note, rank and score that the export adds, under the names in `ADDED_COLUMNS`. */
export type ExportWriter = (cells: ExportCells, mark: string) => string;

const MOST_SHAPES = 1000;
const ADDED_NAMES: readonly string[] = Object.values(ADDED_COLUMNS);

/**
 * Maps the added columns to their short names (`note`, `rank`, `score`), except where the papers already use the name.
 */
function shortNames(isTaken: (name: string) => boolean): Map<string, string> {
  const isFree = (name: string): boolean => (name === 'note' ? !isTaken(name) : !isTaken('rank') && !isTaken('score'));
  return new Map(Object.entries(ADDED_COLUMNS).flatMap(([short, name]) => (isFree(short) ? [[name, short]] : [])));
}

/**
 * Empty values for the parts of a paper that an import would otherwise guess from other fields. For example, if a
 * record loses its mark, `summary` would be taken for its abstract unless `abstract` is present.
 */
function emptyPartsFor(names: readonly string[]): [string, unknown][] {
  const guessed = [...chooseColumns(names, {}).parts.keys()].filter((part) => !names.includes(part));
  return guessed.map((part) => [part, part === 'authors' ? [] : '']);
}

export function createJsonWriter(): ExportWriter {
  const shapes = new LRUCache<string, [string, unknown][]>({
    max: MOST_SHAPES,
    memoMethod: (shape) => emptyPartsFor(shape.split('\n')),
  });
  return (cells, mark) => {
    const short = shortNames((name) => cells.has(name));
    const members = [...cells].flatMap(([name, { value }]) =>
      name === NOT_LABELS_COLUMN && isBlank(value) ? [] : [[short.get(name) ?? name, value]],
    );
    return `${toJson(Object.fromEntries([...members, ...shapes.memo([...cells.keys()].join('\n')), [STATE_COLUMN, mark]]))}\n`;
  };
}

/**
 * `columns` are the names of all the cells that any paper fills. The header starts with a byte order mark, which Excel
 * needs to read UTF-8.
 */
export function createCsvWriter(
  columns: ReadonlySet<string>,
  isRanked: boolean,
): [header: string, write: ExportWriter] {
  const added = [
    ...(columns.has(NOT_LABELS_COLUMN) ? [NOT_LABELS_COLUMN] : []),
    ...(isRanked ? ADDED_NAMES : [ADDED_COLUMNS.note]),
  ];
  const names = [...new Set([...FIRST_COLUMNS, ...added, ...columns])];
  const short = shortNames((name) => columns.has(name));
  const line = (texts: string[]): string =>
    stringify([texts], { ...CSV_OPTIONS, columns: undefined, escape_formulas: false });
  return [
    `\ufeff${line([...names.map((name) => short.get(name) ?? name), STATE_COLUMN])}`,
    (cells, mark) => line([...names.map((name) => escapeFormula(toCellText(cells.get(name)?.value).trim())), mark]),
  ];
}

function listIn(cells: ExportCells, name: string): string[] {
  return [cells.get(name)?.value ?? []].flat().map(String);
}

function keywordsIn(cells: ExportCells, format: keyof typeof KEYWORDS): string[] {
  return [...new Set([...listIn(cells, KEYWORDS[format]), ...listIn(cells, 'labels')])];
}

export const writeRis: ExportWriter = (cells, mark) => {
  const lines: string[] = [];
  const write = (tag: string, values: readonly string[], prefix = ''): void => {
    for (const text of values.map(oneLine)) if (plainText(text)) lines.push(`${tag}  - ${prefix}${text}`);
  };
  write('TY', listIn(cells, 'TY'));
  for (const [tag, name] of Object.entries(RIS_PARTS)) write(tag, listIn(cells, name));
  for (const tag of cells.keys()) if (/^(?!TY|KW)[A-Z][A-Z\d]$/.test(tag)) write(tag, listIn(cells, tag));
  write('KW', keywordsIn(cells, 'ris'));
  for (const name of cells.keys())
    if (name.startsWith(RIS_NOTE) || name === NOT_LABELS_COLUMN)
      write('N1', listIn(cells, name), `${name.replace(RIS_NOTE, '')}: `);
  for (const [tag, name] of Object.entries(RIS_ADDED)) {
    if (listIn(cells, tag).some(plainText)) write('N1', listIn(cells, name), `${name}: `);
    else write(tag, listIn(cells, name));
  }
  write(RIS_MARK.tag, [`${RIS_MARK.word} ${mark}`]);
  return `${lines.join('\r\n')}\r\nER  - \r\n\r\n`;
};

function cellToTex(name: string, cells: ExportCells): string {
  const text = toCellText(cells.get(name)?.value);
  if (name === 'title') return escapedTitle(text);
  if (name === 'pages') return escaped(text).replace(/(?<=\w)–(?=\w)/g, '--');
  return VERBATIM.test(name) ? oneLine(text) : escaped(text);
}

/** Creates a writer that gives each entry a unique key. BibTeX's keys must be ASCII, and are compared ignoring case. */
export function createBibtexWriter(): ExportWriter {
  const counts = new Map<string, number>();
  const uniqueKey = (id: string): string => {
    const stem = (/^[ -~]*$/.test(id) ? id : fold(id)).replace(/[^\w:./-]+/g, '_');
    const count = (counts.get(stem.toLowerCase()) ?? 0) + 1;
    counts.set(stem.toLowerCase(), count);
    // A stem never contains a plus sign, so this key cannot collide with another stem.
    return count === 1 ? stem : `${stem}+${count}`;
  };
  return (cells, mark) => {
    const id = toCellText(cells.get('id')?.value);
    const others = [...cells.keys()].filter((name) => !['id', 'authors', 'labels', KEYWORDS.bibtex].includes(name));
    const keywords = keywordsIn(cells, 'bibtex').map((item) =>
      /[,;]/.test(item) ? `{${escaped(item)}}` : escaped(item),
    );
    const fields = [
      ['author', escapedNames(listIn(cells, 'authors'))],
      ...others.map((name) => [name, cellToTex(name, cells)]),
      [KEYWORDS.bibtex, keywords.join('; ')],
      [BIBTEX_ID, escaped(id)],
      [STATE_COLUMN, mark],
    ].filter(([, tex]) => tex);
    const has = (wanted: string): boolean => fields.some(([name]) => name === wanted);
    const type = has('booktitle') ? 'inproceedings' : has('journal') ? 'article' : 'misc';
    return `@${type}{${uniqueKey(id)},\n${fields.map(([name, tex]) => `  ${name} = {${tex}}`).join(',\n')}\n}\n\n`;
  };
}
