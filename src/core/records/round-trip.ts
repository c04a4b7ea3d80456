// A sheet holds only text, and has columns that the export added. So that importing one again changes only what a person
// edited, each cell is compared with what the export would write for the stored paper.
import { normalise } from '../text/normalise.js';
import { plainName } from './columns.js';
import { exportedText } from './exported-text.js';
import type { Fields } from './fields.js';
import { ADDED_COLUMNS, cellOf, otherCells, prefixed, type SheetFormat } from './sheet.js';

function isSameText(written: string, given: unknown, name: string): boolean {
  const plain = (text: string): string => normalise(text.replaceAll(';', ' '));
  return plain(written) === plain(cellOf(given)) || plain(exportedText(written, name)) === plain(cellOf(given));
}

/** A row's fields, with what nobody edited as it is stored. `format` is absent for JSON, and `note` is the decision's. */
export function asEdited(
  given: Fields,
  stored: Fields,
  format: SheetFormat | undefined,
  note: string | undefined,
): Fields {
  const fields = new Map(Object.entries(given));
  const isRanked = fields.has('rank') && fields.has('score');
  for (const name of ADDED_COLUMNS) {
    for (const column of [...fields.keys()].filter((it) => [name, plainName(prefixed(name))].includes(plainName(it)))) {
      const isAdded = name === 'note' ? isSameText(note ?? '', fields.get(column), name) : isRanked || column !== name;
      if (isAdded && !Object.hasOwn(stored, column) && fields.get(column) !== null) fields.delete(column);
    }
  }
  if (!format) return Object.fromEntries(fields);
  const own = ['title', 'abstract', 'authors', ...(format === 'csv' ? ['text'] : [])].map(
    (name): [string, string[]] => [name, [cellOf(stored[name])]],
  );
  const written = new Map([...otherCells(format, stored), ...own]);
  const storedNames = new Map(Object.keys(stored).map((name) => [plainName(name), name]));
  for (const [name, value] of [...fields]) {
    const isEcho = written.has(name) && isSameText((written.get(name) as string[]).join('; '), value, name);
    // BibTeX has its names in lower case, and no spaces in them.
    const storedName =
      format === 'bibtex' && !Object.hasOwn(stored, name) ? (storedNames.get(plainName(name)) ?? name) : name;
    if (isEcho || storedName !== name) fields.delete(name);
    if (!isEcho || Object.hasOwn(stored, storedName)) fields.set(storedName, isEcho ? stored[storedName] : value);
  }
  return Object.fromEntries(fields);
}

/** RIS and BibTeX have the labels among the keywords. This parts them from those that the paper came with. */
export function withoutOwnKeywords(
  labels: readonly string[],
  stored: Fields,
  storedLabels: readonly string[],
  format: SheetFormat,
): string[] {
  if (format === 'csv') return [...labels];
  const own = otherCells(format, stored).filter(([name]) => name === 'KW' || name === 'keywords');
  const keywords = new Set(own.flatMap(([, values]) => values.join(';').split(/;|\|\|/)).map(normalise));
  return labels.filter((label) => !keywords.has(label) || storedLabels.includes(label));
}
