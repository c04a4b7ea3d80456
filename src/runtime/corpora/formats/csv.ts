// CSV and TSV.
import Papa from 'papaparse';
import { STATE_COLUMN } from '../../../core/records/export/state.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { type CsvRow, RowFramer, splitRow } from './csv-rows.js';
import { badRow, type Format, objectToCells, type RawRow } from './format.js';
import { findHeader, HeadedTable, noHeader, ROWS_SEARCHED } from './table.js';

/**
 * The delimiters to try. The earlier wins a tie. ", " and "; " are listed because the library recognises an opening
 * quote only directly after the delimiter.
 */
const DELIMITERS = [', ', '; ', ',', '\t', ';', '|'];
const MOST_HEADER_LINES = 5;
const SAMPLE_ROWS = 20;

export interface Dialect {
  delimiter: string;
  /** The header row, or the first few rows if there is no header. */
  rows: string[][];
  /** The header's first and last line. */
  lines: [number, number];
  /** How many parts of a paper the header names. */
  score: number;
  /** The share of the next rows that have as many cells as the header. */
  fit: number;
  /** R leaves the column of row numbers out of the header. */
  hasRowNames: boolean;
}

function tryDelimiter(delimiter: string, lines: readonly string[], options: ReadOptions): Dialect {
  const starts = [...lines.keys()].filter((at) => /[^\s,;|"]/.test(lines[at])).slice(0, ROWS_SEARCHED);
  const candidates = starts.map((start) => {
    for (let end = start + 1; ; end++) {
      const { cells, isOpen } = splitRow(lines.slice(start, end).join('\n'), delimiter);
      if (!isOpen || end - start === MOST_HEADER_LINES) return { start, end, cells: isOpen ? [] : cells };
    }
  });
  const rows = candidates.map(({ cells }) => cells);
  const { at, score } = findHeader(rows, options);
  if (score === 0) return { delimiter, rows: rows.slice(0, 3), lines: [0, 0], score, fit: 0, hasRowNames: false };
  const { start, end, cells } = candidates[at];
  const sample = Papa.parse<string[]>(lines.slice(end).join('\n'), {
    delimiter,
    newline: '\n',
    preview: SAMPLE_ROWS,
    skipEmptyLines: true,
  }).data;
  const hasRowNames =
    sample.length > 0 &&
    sample.every((row) => row.length === cells.length + 1 && /^\d+$/.test(row[0]) && row.at(-1)) &&
    !/id$/i.test(cells[0]);
  const fitting = sample.filter(
    (row) => hasRowNames || row.length === cells.length || (delimiter === '\t' && row.length > 1),
  );
  return {
    delimiter,
    rows: [cells],
    lines: [start + 1, end],
    score,
    fit: sample.length > 0 ? fitting.length / sample.length : 1,
    hasRowNames,
  };
}

/** Detects the dialect by choosing the delimiter with which one of the first lines makes the best header. */
export function detectDialect(head: string, options: ReadOptions): Dialect {
  const lines = head.split('\n');
  const width = ({ rows }: Dialect): number => Math.max(0, ...rows.map((cells) => cells.length));
  // In a file with another delimiter, splitting the heading "Title, full" at its comma also yields "Title". Such a
  // false header gets a low score if the rows below do not fit it.
  const merit = ({ score, fit, rows, delimiter }: Dialect): number =>
    score > 0 && delimiter === ',' && fit <= 0.5 && rows[0].some((cell) => /[;\t]/.test(cell)) ? 0.5 : score;
  return DELIMITERS.filter((delimiter) => !delimiter.endsWith(' ') || head.includes(`${delimiter}"`))
    .map((delimiter) => tryDelimiter(delimiter, lines, options))
    .reduce((best, dialect) =>
      (merit(dialect) - merit(best) || width(dialect) - width(best) || dialect.fit - best.fit) > 0 ? dialect : best,
    );
}

export function openTable(
  dialect: Dialect,
  options: ReadOptions,
  maxRowBytes: number,
): { table: HeadedTable; framer: RowFramer } {
  const { delimiter, rows, score, hasRowNames } = dialect;
  if (score === 0) throw noHeader(rows);
  const [header] = rows;
  const table = new HeadedTable(hasRowNames ? ['', ...header] : header, options);
  // Web of Science never quotes a cell, and does not escape the quotes in a text.
  const isUnquoted = delimiter === '\t' && header.includes('TI') && (header.includes('PT') || header.includes('UT'));
  return {
    table,
    framer: new RowFramer({
      delimiter,
      isUnquoted,
      isWellFormed: header.includes(STATE_COLUMN),
      maxRowBytes,
      width: () => table.names.length,
    }),
  };
}

export const csv: Format = {
  isExport: true,
  isTable: true,
  returns: 'csv',
  async *rows({ head, lines, options, maxRowBytes }) {
    const dialect = detectDialect(head, options);
    const { table, framer } = openTable(dialect, options, maxRowBytes);
    const toRawRows = (rows: Iterable<CsvRow>): RawRow[] =>
      Array.from(rows, (row) =>
        'cells' in row ? table.convertRow(row.line, row.cells) : badRow(row.line, row.reason),
      ).flat();
    for await (const group of lines())
      yield toRawRows(
        framer.rows(
          group.filter(({ line }) => line > dialect.lines[1]),
          false,
        ),
      );
    yield toRawRows(framer.rows([], true));
  },
};

export const FIELDS_BY_ROW = /^"?TITLE"?,.*\n(?:.*\n){0,3}"?(?:AUTHOR NAMES|SOURCE|ABSTRACT)"?,/m;

/** Embase's other layout: each row has a field's name and then its values, and the title begins a record. */
export const fieldsByRow: Format = {
  isExport: true,
  async *rows({ lines, maxRowBytes }) {
    const framer = new RowFramer({
      delimiter: ',',
      isUnquoted: false,
      maxRowBytes,
      width: () => Number.POSITIVE_INFINITY,
    });
    let record: { line: number; fields: Map<string, string> } | undefined;
    const close = (): RawRow[] => {
      const done = record;
      return done ? [{ line: done.line, read: () => objectToCells(Object.fromEntries(done.fields)) }] : [];
    };
    const take = (row: CsvRow): RawRow[] => {
      if (!('cells' in row)) return [badRow(row.line, row.reason)];
      const [name, ...values] = row.cells.map((cell) => cell.trim());
      const done = name === 'TITLE' ? close() : [];
      if (name === 'TITLE') record = { line: row.line, fields: new Map() };
      if (name) record?.fields.set(name, values.filter(Boolean).join('; '));
      return done;
    };
    for await (const group of lines()) yield [...framer.rows(group, false)].flatMap(take);
    yield [...[...framer.rows([], true)].flatMap(take), ...close()];
  },
};
