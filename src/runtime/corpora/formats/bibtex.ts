// Reads BibTeX entries as rows.
import { PapersiftError } from '../../../core/paper/errors.js';
import { plainName } from '../../../core/records/columns.js';
import { KEYWORDS, VERBATIM } from '../../../core/records/export/cells.js';
import { BIBTEX_ID } from '../../../core/records/export/returned.js';
import { LIST_SEPARATOR } from '../../../core/records/fields.js';
import type { NamedRow } from '../../../core/records/mapping.js';
import { type BibtexEntry, BibtexScanner, splitOutsideBraces } from './bibtex-syntax.js';
import {
  badRow,
  type Format,
  GROUP_ROWS,
  objectToCells,
  overLimit,
  type RawRow,
  STRAY_WORDS,
  splitEntries,
  strayText,
  wordCount,
} from './format.js';

const BIBTEX_OPENING = /^\s*@\w+\s*[{(]/;
/** Fields that an entry never inherits from the volume that its `crossref` names. */
const UNINHERITED_FIELDS = /^(?:title|subtitle|abstract|keywords|doi|url|ee|isbn|pages|note|crossref|file)$/;
const VOLUMES = /^(?:(?:mv)?(?:proceedings|book|collection)|xdata)$/;
/**
 * The most entries that may wait for the volume that their `crossref` names, which comes later in the file. It is also
 * the most volumes that are remembered.
 */
const MOST_HELD = 20_000;

type TexReader = (tex: string) => string;
type PendingRow = { line: number; entry: BibtexEntry } | RawRow;

function findField({ fields }: BibtexEntry, wanted: string): string | undefined {
  return fields.find(([name]) => name === wanted)?.[1];
}

/**
 * Keywords are separated by semicolons if there are any, and otherwise by commas. Semicolons are looked for in the
 * plain text, since Web of Science puts a second pair of braces around every value.
 */
function keywordsIn(tex: string, plain: TexReader): string {
  const text = plain(tex);
  const keywords = LIST_SEPARATOR.test(text) ? [text] : splitOutsideBraces(tex, /,/).map(plain);
  return keywords.filter(Boolean).join('; ');
}

function entryToCells(
  entry: BibtexEntry,
  volume: BibtexEntry | undefined,
  plain: TexReader,
  separator?: string,
): NamedRow {
  const inherited = (volume?.fields ?? [])
    .map(([name, tex]): [string, string] => [
      name === 'title' && !findField(volume as BibtexEntry, 'booktitle') ? 'booktitle' : name,
      tex,
    ])
    .filter(([name]) => !UNINHERITED_FIELDS.test(name) && findField(entry, name) === undefined);
  const cells = new Map<string, string>();
  for (const [name, tex] of [...entry.fields, ...inherited]) {
    const isList = /^keywords?$/.test(plainName(name));
    let text: string;
    if (name === 'author') {
      const names = splitOutsideBraces(tex.replace(/\s+/g, ' '), / and /).map(plain);
      text = `${names.filter((person) => !/^(?:others|et al\.?)$/.test(person)).join('; ')};`;
    } else if (VERBATIM.test(name))
      text = tex.replace(name === 'file' ? /[{}]/g : /[{}]|\\url|\\(?=[_%&#~])/g, '').trim();
    else text = isList && separator === undefined ? keywordsIn(tex, plain) : plain(tex);
    const before = cells.get(name);
    cells.set(name, before && isList ? `${before}${separator ?? '; '}${text}` : before || text);
  }
  return objectToCells({ ...Object.fromEntries(cells), id: entry.key });
}

/** Reads an entry of a papersift export, keeping each field as it was written. Authors and keywords become lists. */
function exportedEntryToCells({ fields }: BibtexEntry, plain: TexReader): NamedRow {
  const cellValue = (name: string, tex: string): string | string[] => {
    if (name === 'author') return splitOutsideBraces(tex.replace(/\s+/g, ' '), / and /).map(plain).filter(Boolean);
    if (name !== KEYWORDS.bibtex) return VERBATIM.test(name) ? tex : plain(tex);
    const items = splitOutsideBraces(tex, /;/);
    return (items.length > 1 ? items : splitOutsideBraces(tex, /,/)).map(plain);
  };
  return objectToCells(Object.fromEntries(fields.map(([name, tex]) => [name, cellValue(name, tex)])));
}

/**
 * Parses the text of one entry, so that a malformed entry fails alone. The text may turn out to hold several entries.
 */
function parseEntries(line: number, text: string, strings: Map<string, string>): PendingRow[] {
  const scanner = new BibtexScanner(text, strings);
  const found: PendingRow[] = [];
  try {
    for (let entry = scanner.next(); entry; entry = scanner.next())
      found.push({ line: line + scanner.linesBefore, entry });
    if (wordCount(scanner.rest.replace(/^\s*%.*/gm, '')) >= STRAY_WORDS)
      found.push(strayText(line + scanner.linesBefore));
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    found.push(badRow(line + scanner.linesBefore, error.message));
  }
  return found;
}

export const bibtex: Format = {
  isExport: true,
  hasKeys: true,
  returns: 'bibtex',
  framing: { first: BIBTEX_OPENING, last: /[})]\s*$/ },
  keywords: ['keywords', 'keyword'],
  async *rows(input) {
    const { texToPlainText: textOfTex } = await import('../../../core/text/tex.js');
    const [strings, volumes] = [new Map<string, string>(), new Map<string | undefined, BibtexEntry>()];
    const crossrefKey = (pending: PendingRow): string | undefined =>
      'entry' in pending ? findField(pending.entry, 'crossref')?.toLowerCase() : undefined;
    const toRow = (pending: PendingRow): RawRow => {
      if (!('entry' in pending)) return pending;
      const { line, entry } = pending;
      if (/proceedings$|^xdata$/.test(entry.type) && !entry.type.startsWith('in'))
        return badRow(line, `"${entry.key}" is a whole volume (@${entry.type}), and no paper.`);
      return {
        line,
        read: () =>
          findField(entry, BIBTEX_ID.toLowerCase()) === undefined
            ? entryToCells(entry, volumes.get(crossrefKey(pending)), textOfTex, input.options.labelSeparator)
            : exportedEntryToCells(entry, textOfTex),
      };
    };
    const queue: PendingRow[] = [];
    for await (const entries of splitEntries(input, BIBTEX_OPENING)) {
      for (const { line, text } of entries) {
        for (const pending of text === null
          ? [badRow(line, overLimit(input.maxRowBytes))]
          : parseEntries(line, text, strings)) {
          if ('entry' in pending && VOLUMES.test(pending.entry.type) && volumes.size < MOST_HELD)
            volumes.set(pending.entry.key.toLowerCase(), pending.entry);
          queue.push(pending);
        }
      }
      const waiting = queue.findIndex(
        (pending) => crossrefKey(pending) !== undefined && !volumes.has(crossrefKey(pending)),
      );
      yield queue.splice(0, waiting < 0 ? queue.length : Math.max(waiting, queue.length - MOST_HELD)).map(toRow);
    }
    while (queue.length > 0) yield queue.splice(0, GROUP_ROWS).map(toRow);
  },
};
