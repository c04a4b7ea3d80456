// CSV and TSV. The library reads the cells of one row at a time, so that a stray quote spoils that row alone.
import { parse } from 'csv-parse/sync';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { badRow, type FileLine, type Format, overLimit, type RawRow } from './format.js';
import { findHeader, noHeader, ROWS_SEARCHED, underHeader } from './table.js';

const DELIMITERS = [',', '\t', ';', '|'];

export interface Dialect {
  delimiter: string;
  /** The header, or where there is none the first rows. */
  rows: string[][];
  headerLine: number;
  score: number;
}

/** Null where the text is not one whole row. `relaxed` takes a quote inside a cell as it stands. */
function cellsIn(text: string, delimiter: string, relaxed: boolean): string[] | null {
  if (!text.includes('"')) return text.split(delimiter);
  for (const trim of delimiter === '\t' ? [false] : [true, false]) {
    try {
      const rows = parse(text, { delimiter, trim, record_delimiter: '\n', relax_quotes: relaxed && !trim });
      return rows.length === 1 ? rows[0] : null;
    } catch {
      // Spaces around quotes need `trim`, and quotes inside a cell cannot be read with it.
    }
  }
  return null;
}

/** The delimiter under which one of the first lines is the best header. */
export function dialectOf(head: string, options: ReadOptions): Dialect {
  const lines = head.split('\n').map((text, at) => ({ text, line: at + 1 }));
  const first = lines.filter(({ text }) => /[^\s,;|"]/.test(text)).slice(0, ROWS_SEARCHED);
  const layouts = DELIMITERS.map((delimiter) => {
    const rows = first.map(({ text }) => cellsIn(text, delimiter, true) ?? []);
    const { at, score } = findHeader(rows, options);
    return { delimiter, rows: score > 0 ? [rows[at]] : rows.slice(0, 3), headerLine: first[at]?.line ?? 0, score };
  });
  const width = ({ rows }: Dialect): number => Math.max(0, ...rows.map((cells) => cells.length));
  return layouts.reduce((best, dialect) =>
    (dialect.score - best.score || width(dialect) - width(best)) > 0 ? dialect : best,
  );
}

/** Gathers lines into rows. A quoted cell may span lines. */
class Framer {
  readonly #delimiter: string;
  readonly #width: number;
  readonly #maxRowBytes: number;
  readonly #toRows: ReturnType<typeof underHeader>;
  /** Web of Science never quotes a cell, and leaves the quotes of a text bare. */
  readonly #isBare: boolean;
  /** The lines since a quote opened, their size, and how many quotes they hold. */
  #open: FileLine[] = [];
  #size = 0;
  #quotes = 0;

  constructor({ delimiter, rows: [header] }: Dialect, options: ReadOptions, maxRowBytes: number) {
    this.#delimiter = delimiter;
    this.#width = header.length;
    this.#maxRowBytes = maxRowBytes;
    this.#toRows = underHeader(header, options);
    this.#isBare = delimiter === '\t' && header.includes('TI') && (header.includes('PT') || header.includes('UT'));
  }

  /** The rows that these lines complete. At the end of the file, all that are left. */
  take(lines: readonly FileLine[], isEnd: boolean): RawRow[] {
    const waiting = lines.toReversed();
    const rows: RawRow[] = [];
    while (waiting.length > 0 || (isEnd && this.#open.length > 0)) {
      const next = waiting.pop();
      const found = next ? this.#add(next) : null;
      rows.push(...(found ?? [this.#giveUp(waiting)].flat()));
    }
    return rows;
  }

  /** Null when the open lines turn out to be no row. */
  #add(next: FileLine): RawRow[] | null {
    const { line, text } = next;
    if (this.#open.length === 0) {
      if (text === null) return [badRow(line, overLimit(this.#maxRowBytes).message)];
      const cells = this.#isBare ? text.split('\t') : cellsIn(text, this.#delimiter, true);
      if (cells) return this.#toRows(line, cells);
      [this.#size, this.#quotes] = [0, 0];
    }
    this.#open.push(next);
    this.#size += text === null ? Number.POSITIVE_INFINITY : text.length + 1;
    this.#quotes += (text ?? '').split('"').length - 1;
    if (this.#size > this.#maxRowBytes) return null;
    if (this.#quotes % 2 === 1) return [];
    const cells = cellsIn(this.#open.map((it) => it.text).join('\n'), this.#delimiter, false);
    return cells && this.#toRows(this.#open.splice(0)[0].line, cells);
  }

  /** The quote never closed: its line becomes a row by itself, and the lines after it are read again. */
  #giveUp(waiting: FileLine[]): RawRow | RawRow[] {
    const [{ line, text }, ...rest] = this.#open.splice(0);
    for (const again of rest.reverse()) waiting.push(again);
    const bare = (text as string).split(this.#delimiter);
    return this.#delimiter === '\t' && bare.length === this.#width
      ? this.#toRows(line, bare)
      : badRow(line, 'A quote opens a cell and does not close it. Close it, and write a quote inside a cell twice.');
  }
}

export const csv: Format = {
  isExport: true,
  async *rows({ head, lines, options, maxRowBytes }) {
    const dialect = dialectOf(head, options);
    if (dialect.score === 0) throw noHeader(dialect.rows);
    const framer = new Framer(dialect, options, maxRowBytes);
    for await (const group of lines())
      yield framer.take(
        group.filter(({ line }) => line > dialect.headerLine),
        false,
      );
    yield framer.take([], true);
  },
};
