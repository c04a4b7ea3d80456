// A stored paper as the cells of a sheet, in CSV, RIS or BibTeX. round-trip.ts knows these cells when they come back.
import { plainName } from './columns.js';
import { doiOf, type Fields, stringsOf, textIn } from './fields.js';
import { labelsIn } from './labels.js';

export const SHEET_FORMATS = ['csv', 'ris', 'bibtex'] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

/** The columns that every table of ours begins with. */
export const FIRST_COLUMNS = ['id', 'title', 'abstract', 'authors', 'labels'];
/** What an export adds. Where papers came with a column of such a name, ours is `papersiftNote` and so on. */
export const ADDED_COLUMNS = ['note', 'rank', 'score'] as const;
export type Added = Partial<Record<(typeof ADDED_COLUMNS)[number], string | number>>;

/** What the reader made of a paper's own file. It is no column, and a spreadsheet would cut it short. */
const READ_FROM_FILE =
  /^(?:text|opening|introduction|conclusion|sections|references|structure|reader|authorDetails|publication|preamble)$/;
const YEAR = /^(?:year|publicationyear|pubyear|py|y1|dp|date|dcdateissued)$/;
const VENUE = /^(?:venue|journal|journaltitle|booktitle|sourcetitle|publicationtitle|periodicalfull|jt|jf|jo|t2|so)$/;

export function prefixed(name: string): string {
  return `papersift${name[0].toUpperCase()}${name.slice(1)}`;
}

export function cellOf(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join('; ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}

/** As a list where the usual separator would not give the same labels back. */
export function labelsCell(labels: readonly string[]): string {
  const plain = labels.join('; ');
  const isSafe =
    labelsIn(plain, 'labels', undefined).join('\n') === labels.join('\n') &&
    !(plain && textIn({ plain }, 'plain') === '');
  return isSafe ? plain : JSON.stringify(labels);
}

/** The fields that a paper came with, besides those of `FIRST_COLUMNS`. */
export function otherColumns(fields: Fields): string[] {
  return Object.keys(fields).filter(
    (name) => !FIRST_COLUMNS.includes(name) && !(fields.opening !== undefined && READ_FROM_FILE.test(name)),
  );
}

function factsOf(fields: Fields): Record<'year' | 'venue' | 'doi', string> {
  const all = Object.entries({ ...(fields.publication as object), ...fields });
  const named = (pattern: RegExp): string =>
    cellOf(all.find(([name, value]) => value && pattern.test(plainName(name)))?.[1]);
  return { year: /\d{4}/.exec(named(YEAR))?.[0] ?? '', venue: named(VENUE), doi: doiOf(fields) ?? '' };
}

/** A paper that came as RIS keeps its tags. Other columns have no tag, and become notes. */
function risCells(fields: Fields): [string, string[]][] {
  const { year, venue, doi } = factsOf(fields);
  const isTag = (name: string): boolean => name === 'KW' || (fields.TY !== undefined && /^[A-Z][A-Z\d]$/.test(name));
  const cells = new Map(
    Object.entries({ TY: ['JOUR'], PY: [year], T2: [fields.TY ? '' : venue], DO: [doi], N1: [] as string[] }),
  );
  for (const name of otherColumns(fields).filter(isTag))
    cells.set(name, /^(?:KW|UR|A[2-4])$/.test(name) ? cellOf(fields[name]).split('; ') : [cellOf(fields[name])]);
  for (const name of otherColumns(fields))
    if (!isTag(name) && fields[name] !== doi) cells.get('N1')?.push(`${name}: ${cellOf(fields[name])}`);
  return [...cells];
}

function bibtexCells(fields: Fields): [string, string[]][] {
  const { year, venue, doi } = factsOf(fields);
  const cells = new Map(Object.entries({ journal: [fields.booktitle ? '' : venue], year: [year], doi: [doi] }));
  for (const name of otherColumns(fields)) {
    const field = name.toLowerCase().replace(/[^\p{L}\p{N}_-]+/gu, '_');
    // Another field called "Title" or "Author" would be read as the paper's own.
    cells.set(/^(?:title|abstract|authors?|id|labels|crossref)$/.test(field) ? `other_${field}` : field, [
      cellOf(fields[name]),
    ]);
  }
  return [...cells];
}

/** The values that a format writes under each name, besides those of `FIRST_COLUMNS`. Some are empty. */
export function otherCells(format: SheetFormat, fields: Fields): [name: string, values: string[]][] {
  if (format === 'csv') return otherColumns(fields).map((name) => [name, [cellOf(fields[name])]]);
  return format === 'ris' ? risCells(fields) : bibtexCells(fields);
}

/** One name with a comma or an "and" in it would be read as two, unless a semicolon follows. */
export function authorsCell({ authors }: Fields): string {
  const names = stringsOf(authors);
  return names.length === 1 && /,|\band\b/.test(names[0]) ? `${names[0]};` : names.join('; ');
}
