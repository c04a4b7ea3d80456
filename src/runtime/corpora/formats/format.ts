import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import type { Cells, FormatTraits } from '../../../core/records/mapping.js';
import type { ReadOptions } from '../../../core/records/read-options.js';

/** `read` throws the reason why the row cannot be used. */
export interface RawRow {
  line: number;
  read(): Cells;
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
  /** For a format that may be joined to another: the first line of a record, and the last if it has one. */
  framing?: { first: RegExp; last?: RegExp };
  rows(input: Input): AsyncIterable<RawRow[]>;
}

/** How many rows are handed on at once, where a format has them all in hand. */
export const GROUP_ROWS = 200;

export function badRow(line: number, reason: string | PapersiftError): RawRow {
  return {
    line,
    read(): never {
      throw typeof reason === 'string' ? new PapersiftError('invalid_request', reason) : reason;
    },
  };
}

/** A longer text than this between the records of a file is more than a remark on the export. */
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

/** For a format whose entries each begin with a line of a known kind. What stands before the first entry is left out. */
export async function* entriesOf({ lines, maxRowBytes }: Input, opening: RegExp): AsyncGenerator<FileLine[]> {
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
