import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import type { FormatTraits, NamedRow } from '../../../core/records/mapping.js';
import type { ReadOptions } from '../../../core/records/read-options.js';

/** A row of a file. `read` returns its cells, or throws an error that says why the row cannot be used. */
export interface RawRow {
  line: number;
  read(): NamedRow;
}

export interface FileLine {
  line: number;
  /** Null for a line that is over the size limit, whose text is dropped. */
  text: string | null;
}

/** A file in each form that a format's reader may need. A reader uses only one of the three streams. */
export interface Input {
  /** The start of the file's text. */
  head: string;
  /** The encoding that the user stated, if any. */
  charset: string | undefined;
  bytes: AsyncIterable<Uint8Array>;
  text(): AsyncIterable<string>;
  lines(): AsyncIterable<FileLine[]>;
  options: ReadOptions;
  /** The limits for one row, and for a file that must be held whole. */
  maxRowBytes: number;
  maxFileBytes: number;
}

export interface Format extends FormatTraits {
  /**
   * For a format that may be concatenated with another: patterns for a record's first line and, if any, its last line.
   */
  framing?: { first: RegExp; last?: RegExp };
  rows(input: Input): AsyncIterable<RawRow[]>;
}

/** How many rows are yielded at a time by a format that already has them all in memory. */
export const GROUP_ROWS = 200;

export function badRow(line: number, reason: string | PapersiftError): RawRow {
  return {
    line,
    read(): never {
      throw typeof reason === 'string' ? new PapersiftError('invalid_request', reason) : reason;
    },
  };
}

/**
 * Text of this many words between a file's records is reported, since it is too long to be a remark by the exporter.
 */
export const STRAY_WORDS = 40;

export function wordCount(text: string): number {
  return text.replace(/https?:\S+/g, '').match(/\p{L}{2,}/gu)?.length ?? 0;
}

export function strayText(line: number): RawRow {
  return badRow(
    line,
    'The text from here on is in no record. If it is of another format, import it as a file of its own.',
  );
}

export function overLimit(maxRowBytes: number): PapersiftError {
  const detail = `The row is over the limit of ${formatBytes(maxRowBytes)}.`;
  return new PapersiftError('too_large', detail, { option: 'maxTextBytes' });
}

/** Converts an object to a row's cells, with its keys as the column names. */
export function objectToCells(record: object): NamedRow {
  return { names: Object.keys(record), values: Object.values(record) };
}

/** Creates the reader for a format that has one row on each non-blank line. */
export function byLine(parse: (text: string) => NamedRow): Format['rows'] {
  return async function* ({ lines, maxRowBytes }) {
    for await (const group of lines()) {
      yield group
        .filter(({ text }) => text?.trim() !== '')
        .map(({ line, text }) => ({
          line,
          read(): NamedRow {
            if (text === null) throw overLimit(maxRowBytes);
            return parse(text);
          },
        }));
    }
  };
}

/**
 * Splits a file into entries, each starting at a line that matches `opening`. Text before the first entry is dropped.
 */
export async function* splitEntries({ lines, maxRowBytes }: Input, opening: RegExp): AsyncGenerator<FileLine[]> {
  let entry: FileLine | undefined;
  for await (const group of lines()) {
    const done: FileLine[] = [];
    for (const { line, text } of group) {
      if (text !== null && opening.test(text)) {
        if (entry) done.push(entry);
        entry = { line, text };
      } else if (entry?.text) {
        entry.text = text === null || entry.text.length + text.length > maxRowBytes ? null : `${entry.text}\n${text}`;
      }
    }
    yield done;
  }
  if (entry) yield [entry];
}
