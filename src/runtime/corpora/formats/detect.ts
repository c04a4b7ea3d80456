// Detects a file's format from its first bytes, since an upload has no name and exports are often misnamed.
import type { ReadOptions } from '../../../core/records/read-options.js';
import { bibtex } from './bibtex.js';
import { csv, type Dialect, detectDialect, FIELDS_BY_ROW, fieldsByRow } from './csv.js';
import type { Format } from './format.js';
import { json, ndjson } from './json.js';
import { annif, fastText } from './labelled-lines.js';
import { PUBMED_XML_OPENING, pubmedXml } from './pubmed-xml.js';
import { TAG_TABLES } from './tag-tables.js';
import { TAGGED_FORMATS } from './tagged.js';

/** A few lines about the export may stand before its first entry. */
const OPENING_LINES = 10;
const BIBTEX_FIELD = /^\s*(?:@\w+\s*[{(]|[\w -]+=|[})]\s*$)/;
/** For each format, a signature that identifies it and a pattern that its lines match. */
const SIGNATURES: readonly [mark: RegExp, line: RegExp, format: Format][] = [
  ...TAG_TABLES.map((table, at): [RegExp, RegExp, Format] => [table.mark, table.line, TAGGED_FORMATS[at]]),
  [/^[^\S\n]*@\w+[^\S\n]*[{(]/m, BIBTEX_FIELD, bibtex],
  [FIELDS_BY_ROW, /^"?[A-Z ]+"?,/, fieldsByRow],
];

function filledLines(text: string): string[] {
  return text.split('\n').filter((line) => /^\s*(?:[^%\s]|%\S )/.test(line));
}

/**
 * Finds the format whose signature comes first. A paper or a README may quote a record too, so if the file may be a
 * paper, little prose may surround the records. An export has at most a heading or its search history.
 */
function findFormatBySignature(head: string, mayBePaper: boolean): Format | undefined {
  const [first] = SIGNATURES.map(([mark, line, format]) => ({ at: head.search(mark), line, format }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  if (!first || !mayBePaper) return first?.format;
  const [before, after] = [head.slice(0, first.at), head.slice(first.at)].map(filledLines);
  const isFormatLine = (line: string): boolean => first.line.test(line) || /^\s/.test(line);
  const preamble = before.filter((line) => !isFormatLine(line) && !/^\d+\.?(?:\s|$)/.test(line));
  if (preamble.length === 0) return first.format;
  const isQuoted = before.some((line) => /^(?:```|~~~)/.test(line));
  const isMostlyRecords = 2 * after.filter(isFormatLine).length > after.length;
  return !isQuoted && isMostlyRecords && (preamble.length < OPENING_LINES || after.length > 2 * before.length)
    ? first.format
    : undefined;
}

/**
 * Tells a real table from a sentence that mentions "title, abstract". Such a sentence ends in a full stop, and is not
 * followed by rows of the same width.
 */
function isClearTable({ fit, delimiter, rows: [header] }: Dialect): boolean {
  const isMarkdown = delimiter === '|' && header[0].trim() === '';
  return fit > 0.5 && !isMarkdown && !/\p{L} \p{L}+\.$/u.test(header.at(-1) as string);
}

function jsonFormat(opening: readonly string[], mayBePaper: boolean): Format | undefined {
  const [first = '', second] = opening;
  if (/^(?:\[\s*(?:[{\]]|$)|\{$)/.test(first)) return json;
  const hasWholeLine = opening.some((line) => line.startsWith('{') && line.endsWith('}'));
  if (/^\{\s*"/.test(first) && !hasWholeLine && second?.startsWith('"')) return json;
  return /^\{(?!\\)/.test(first) || (!mayBePaper && opening.some((line) => /^\{\s*".*\}$/.test(line)))
    ? ndjson
    : undefined;
}

/**
 * Detects the corpus format, or returns undefined for a file that is a single paper. If `mayBePaper` is true, a table
 * needs a clear header.
 */
export function detectFormat(head: string, mayBePaper: boolean, options: ReadOptions): Format | undefined {
  if (PUBMED_XML_OPENING.test(head)) return pubmedXml;
  if (/^\s*(?:%PDF-|<(?:[?!]|html|article|head))/i.test(head)) return undefined;
  const opening = filledLines(head)
    .slice(0, OPENING_LINES)
    .map((line) => line.trim());
  const [first = ''] = opening;
  const records = jsonFormat(opening, mayBePaper);
  if (records) return records;
  const dialect = detectDialect(head, options);
  // A table's cells may hold anything, so a header on the first line takes precedence over signatures further down.
  const marked = dialect.score > 1 && dialect.lines[0] === 1 ? undefined : findFormatBySignature(head, mayBePaper);
  if (marked) return marked;
  // One known heading on the first line is enough, if the user mapped the columns or all the rows below have its width.
  const isWide = dialect.rows[0]?.length > 1 && dialect.fit === 1 && opening.length > 2;
  const isNamed =
    dialect.score > 1 || (dialect.score > 0 && dialect.lines[0] === 1 && (isWide || options.map !== undefined));
  if (mayBePaper ? isNamed && isClearTable(dialect) : dialect.score > 1) return csv;
  if (/(?<!\S)__label__\S/.test(first)) return fastText;
  if (/\t\s*<[^<>\s]+>$|\t<[^<>\s]+>\s/.test(first)) return annif;
  return mayBePaper || first.startsWith('<') || head.includes('\0') ? undefined : csv;
}
