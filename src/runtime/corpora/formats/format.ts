import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import type { ReadOptions } from '../../../core/records/read-options.js';

/** One row or record, under the names that its file gives. */
export interface Cells {
  names: readonly string[];
  values: readonly unknown[];
}

/** `read` throws the reason why the row cannot be used. */
export interface RawRow {
  line: number;
  read(): Cells;
}

export interface Line {
  line: number;
  /** Null for one over the limit, which is not kept. */
  text: string | null;
}

/** A file as its format may want it. Only one of the three streams is read. */
export interface Input {
  /** The start of its text. */
  head: string;
  /** By its byte order mark, or as the user stated it. */
  charset: string | undefined;
  bytes: AsyncIterable<Uint8Array>;
  text(): AsyncIterable<string>;
  lines(): AsyncIterable<Line[]>;
  options: ReadOptions;
  /** The limits for one row, and for a file that must be held whole. */
  maxRowBytes: number;
  maxFileBytes: number;
}

export interface Format {
  /** True where every value is text that a database or a spreadsheet wrote, and an empty one means none. */
  isExport: boolean;
  /** True where an entry's id is a key that its author or exporter made up. */
  hasKeys?: boolean;
  /** Its own field for keywords. */
  keywords?: string;
  /** What parts the labels of a field, where the format has a rule of its own. */
  separatorOf?(name: string, value: unknown): string | undefined;
  rows(input: Input): AsyncIterable<RawRow[]>;
}

export function badRow(line: number, reason: string): RawRow {
  return {
    line,
    read(): never {
      throw new PapersiftError('invalid_request', reason);
    },
  };
}

export function overLimit(maxRowBytes: number): PapersiftError {
  const detail = `The row is over the limit of ${formatBytes(maxRowBytes)}, which --max-text-bytes sets.`;
  return new PapersiftError('too_large', detail);
}

export function cellsOf(record: object): Cells {
  return { names: Object.keys(record), values: Object.values(record) };
}

/** For a format with one row on each line that is not blank. */
export function byLine(parse: (text: string) => Cells): Format['rows'] {
  return async function* ({ lines, maxRowBytes }) {
    for await (const group of lines()) {
      yield group
        .filter(({ text }) => text?.trim() !== '')
        .map(({ line, text }) => ({
          line,
          read(): Cells {
            if (text === null) throw overLimit(maxRowBytes);
            return parse(text);
          },
        }));
    }
  };
}

/** For a format whose entries each begin with a line of a known kind. Blank lines, and what stands before the first entry, are left out. */
export async function* entriesOf({ lines, maxRowBytes }: Input, opening: RegExp): AsyncGenerator<Line[]> {
  let entry: Line | undefined;
  for await (const group of lines()) {
    const done: Line[] = [];
    for (const { line, text } of group) {
      if (text !== null && opening.test(text)) {
        if (entry) done.push(entry);
        entry = { line, text };
      } else if (entry?.text && text?.trim() !== '') {
        entry.text = text === null || entry.text.length + text.length > maxRowBytes ? null : `${entry.text}\n${text}`;
      }
    }
    yield done;
  }
  if (entry) yield [entry];
}
