// Reads all formats in which each line of a record begins with a tag. Their differences are in tag-tables.ts.

import { risSeparator } from '../../../core/records/export/cells.js';
import type { NamedRow } from '../../../core/records/mapping.js';
import {
  badRow,
  type Format,
  objectToCells,
  overLimit,
  type RawRow,
  STRAY_WORDS,
  strayText,
  wordCount,
} from './format.js';
import { TAG_TABLES, type TagTable } from './tag-tables.js';

interface TaggedField {
  /**
   * Empty for untagged text after a blank line. Such text continues the previous field if both are in the same record.
   */
  tag: string;
  line: number;
  lines: string[];
  followsBlank: boolean;
}

const ABSTRACT = /^(?:AB|N2)$/;
const AUTHORS = /^(?:AU|AF|A1|FAU)$/;

/**
 * Joins the values of a repeated tag into one cell, so that keywords are split the same way whether a line holds one or
 * several.
 */
export function tagsToCells(values: Map<string, string[]>, table: TagTable): NamedRow {
  table.adapt?.(values);
  const chooseSeparator = (tag: string): string =>
    ABSTRACT.test(tag) ? ' ' : values.has('TY') ? risSeparator(tag) : '; ';
  const cells = Array.from(values, ([tag, all]) => [
    tag,
    all.join(chooseSeparator(tag)) + (AUTHORS.test(tag) && all.length > 0 ? ';' : ''),
  ]);
  return objectToCells(Object.fromEntries(cells));
}

function toRow(fields: readonly TaggedField[], table: TagTable): RawRow {
  const read: RawRow['read'] = () => {
    const values = new Map<string, string[]>();
    const whole: Pick<TaggedField, 'tag' | 'lines'>[] = [];
    for (const { tag, lines } of fields) {
      if (tag) whole.push({ tag, lines: [] });
      for (const line of lines) whole.at(-1)?.lines.push(line);
    }
    for (const { tag, lines } of whole) {
      if (!values.has(tag)) values.set(tag, []);
      for (const value of table.lists.test(tag) ? lines : [lines.join(' ').trim()])
        if (value) values.get(tag)?.push(value);
    }
    return table.isPapersiftExport?.(values) ? objectToCells(Object.fromEntries(values)) : tagsToCells(values, table);
  };
  return { line: fields[0].line, read };
}

/** Gathers lines into records. */
class TaggedReader {
  readonly rows: RawRow[] = [];
  readonly #table: TagTable;
  readonly #maxRowBytes: number;
  #fields: TaggedField[] = [];
  #size = 0;
  #followsBlank = false;
  /**
   * Tracks stray text since the last record. Undefined before the first record, where an export may list its search
   * history.
   */
  #stray: { line: number; words: number } | undefined;

  constructor(table: TagTable, maxRowBytes: number) {
    this.#table = table;
    this.#maxRowBytes = maxRowBytes;
  }

  /** Adds a line. `text` is null for a line that is over the size limit. */
  add(line: number, text: string | null): void {
    const { opens, closes, once, outside } = this.#table;
    const [, tag, value = ''] = this.#table.line.exec(text ?? '') ?? [];
    const has = (wanted: string): boolean => this.#fields.findLast((field) => field.tag === wanted) !== undefined;
    if (tag !== undefined && tag === closes) {
      this.end(true);
      return;
    }
    if (tag === opens && (!closes || has(opens))) this.end(false);
    else if (once?.includes(tag) && has(tag)) this.#endAtBlank();
    if (this.#fields.length === 0 && (tag === undefined || outside?.test(tag))) {
      this.#noteStray(line, text ?? '');
      return;
    }
    this.#stray = { line: 0, words: 0 };
    this.#size += text === null ? Number.POSITIVE_INFINITY : text.length + 1;
    if (this.#size > this.#maxRowBytes && this.#fields.length > 0) return;
    if (tag !== undefined) this.#fields.push({ tag, line, lines: [value.trim()], followsBlank: this.#followsBlank });
    else if (text?.trim() && this.#followsBlank)
      this.#fields.push({ tag: '', line, lines: [text.trim()], followsBlank: true });
    else if (text?.trim()) this.#fields.at(-1)?.lines.push(text.trim());
    this.#followsBlank = text?.trim() === '';
  }

  end(isClosed: boolean): void {
    const [fields, { closes }] = [this.#fields, this.#table];
    const isLong = this.#size > this.#maxRowBytes;
    [this.#fields, this.#size] = [[], 0];
    if (fields.length === 0) return;
    if (isLong) this.rows.push(badRow(fields[0].line, overLimit(this.#maxRowBytes)));
    else if (closes && !isClosed)
      this.rows.push(badRow(fields[0].line, `The record has no "${closes}" line, so it may be cut short.`));
    else this.rows.push(toRow(fields, this.#table));
  }

  #noteStray(line: number, text: string): void {
    const stray = this.#stray;
    if (!stray || !text.trim() || stray.words >= STRAY_WORDS) return;
    stray.line ||= line;
    stray.words += wordCount(text);
    if (stray.words >= STRAY_WORDS) this.rows.push(strayText(stray.line));
  }

  /**
   * Ends the record at the last blank line. This is called on a second title or abstract, which belongs to a following
   * record that has lost its first line.
   */
  #endAtBlank(): void {
    const start = this.#fields.findLastIndex(({ followsBlank }) => followsBlank);
    if (start <= 0 && !this.#followsBlank) return;
    const next = this.#followsBlank ? [] : this.#fields.splice(start);
    this.end(false);
    this.#fields = next;
  }
}

function taggedFormat(table: TagTable): Format {
  return {
    isExport: true,
    hasKeys: true,
    returns: table.isPapersiftExport && 'ris',
    framing: {
      first: table.first,
      last: table.closes === undefined ? undefined : new RegExp(`^\\s*${table.closes}(?: +[-–])?\\s*$`),
    },
    keywords: table.keywords,
    async *rows({ lines, maxRowBytes }) {
      const reader = new TaggedReader(table, maxRowBytes);
      for await (const group of lines()) {
        for (const { line, text } of group)
          for (const piece of text?.replaceAll('\xa0', ' ').split(table.joint ?? '\ufeff') ?? [null])
            reader.add(line, piece);
        yield reader.rows.splice(0);
      }
      reader.end(false);
      yield reader.rows;
    },
  };
}

/** In the order of `TAG_TABLES`. */
export const TAGGED_FORMATS: readonly Format[] = TAG_TABLES.map(taggedFormat);
