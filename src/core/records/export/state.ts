// The mark that an export puts on each paper. A mark identifies the paper and holds a short hash of each cell. A
// re-imported row therefore shows which of its cells were edited, whatever has been imported, decided or undone since
// the export. Users keep their exports, so any change to the mark's format needs a new prefix in place of "s1".
import { oneLine } from '../../formats/entry.js';
import { PapersiftError } from '../../paper/errors.js';
import { fnv1aHash } from '../../text/hash.js';
import { asPrinted } from '../../text/normalise.js';
import { toCellText } from '../fields.js';

export const EXPORT_FORMATS = ['ndjson', 'csv', 'ris', 'bibtex'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The column or field that holds the mark. */
export const STATE_COLUMN = 'papersiftState';

/**
 * The lengths of the hashes. They use lower-case letters and digits, which no spreadsheet or reference manager changes.
 */
const DIGITS = { corpus: 6, name: 4, value: 6 };
const CELL_DIGITS = DIGITS.name + DIGITS.value;
const MARK = new RegExp(`^s1\\.([a-z\\d]{${DIGITS.corpus}})\\.([a-z\\d]{1,10})\\.((?:[a-z\\d]{${CELL_DIGITS}})+)$`);

function digest(text: string, digits: number): string {
  return ((fnv1aHash(text) >>> 0) % 36 ** digits).toString(36).padStart(digits, '0');
}

/** Normalises white space and removes invisible characters, which a spreadsheet may not preserve. */
export function plainText(text: string): string {
  return /[^ -~]/.test(text) ? asPrinted(oneLine(text)) : asPrinted(text);
}

/** The text by which two values are compared in a format. Empty for an empty value. */
export function comparableCellText(format: ExportFormat, value: unknown): string {
  if (format !== 'ndjson') return plainText(toCellText(value));
  const json = JSON.stringify(value ?? '');
  return json === '""' || json === '[]' ? '' : json;
}

/** A hash that distinguishes a corpus from all others, including an earlier corpus with the same name. */
export function corpusDigest(name: string, createdAt: string): string {
  return digest(`${name} ${createdAt}`, DIGITS.corpus);
}

type NamedValues = Iterable<readonly [string, unknown]>;

function hashCells(format: ExportFormat, cells: NamedValues): string {
  let digests = '';
  for (const [name, value] of cells) {
    const text = comparableCellText(format, value);
    if (text) digests += digest(name, DIGITS.name) + digest(text, DIGITS.value);
  }
  return digests;
}

/** Creates a paper's mark. `corpus` is the corpus's digest, and `paper` is the paper's number in its database. */
export function createExportMark(format: ExportFormat, corpus: string, paper: number, cells: NamedValues): string {
  return `s1.${corpus}.${paper.toString(36)}.${hashCells(format, cells)}`;
}

export function looksLikeMark(text: string): boolean {
  return MARK.test(text);
}

/** A parsed mark, which says what each cell held at the time of the export. */
export class ExportState {
  readonly format: ExportFormat;
  /** The corpus's digest and the paper's number in its database. Undefined for a row that has no mark. */
  readonly origin: { corpus: string; paper: number } | undefined;
  /** From a cell name's digest to value digests. It is a list because two names may have the same digest. */
  readonly #values = new Map<string, string[]>();

  private constructor(format: ExportFormat, cells: string, origin?: ExportState['origin']) {
    this.format = format;
    this.origin = origin;
    for (let at = 0; at < cells.length; at += CELL_DIGITS) {
      const [name, value] = [cells.slice(at, at + DIGITS.name), cells.slice(at + DIGITS.name, at + CELL_DIGITS)];
      if (!this.#values.get(name)?.push(value)) this.#values.set(name, [value]);
    }
  }

  /** The state that these cells would have if they were exported now. */
  static of(format: ExportFormat, cells: NamedValues): ExportState {
    return new ExportState(format, hashCells(format, cells));
  }

  /** Parses a mark. An empty mark gives a state with no cells, and a damaged mark throws. */
  static parse(format: ExportFormat, mark: string): ExportState {
    if (!mark) return new ExportState(format, '');
    const [, corpus, paper, cells] = MARK.exec(mark) ?? [];
    if (cells) return new ExportState(format, cells, { corpus, paper: Number.parseInt(paper, 36) });
    throw new PapersiftError(
      'invalid_request',
      `Its ${STATE_COLUMN} has been changed. Put it back, or empty it to import the row as it stands.`,
    );
  }

  /** Whether the cell had any value. */
  has(name: string): boolean {
    return this.#values.has(digest(name, DIGITS.name));
  }

  /** Whether the cell had this value, which may be empty. */
  holds(name: string, value: unknown): boolean {
    const [text, values] = [comparableCellText(this.format, value), this.#values.get(digest(name, DIGITS.name))];
    return text ? (values?.includes(digest(text, DIGITS.value)) ?? false) : values === undefined;
  }
}
