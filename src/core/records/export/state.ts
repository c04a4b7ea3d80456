// The mark that an export puts on each paper. It names the paper and has a short hash of each cell, so a row that comes
// back shows by itself which of its cells were edited, whatever has been imported, decided or undone since. Users keep
// exports, so a change to how it is made needs a new prefix.
import { oneLine } from '../../formats/entry.js';
import { PapersiftError } from '../../paper/errors.js';
import { hashOf } from '../../text/hash.js';
import { asPrinted } from '../../text/normalise.js';
import { cellOf } from '../fields.js';

export const EXPORT_FORMATS = ['ndjson', 'csv', 'ris', 'bibtex'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The column or field that holds the mark. */
export const STATE = 'papersiftState';

/** In small letters and digits, which no spreadsheet or reference manager changes. */
const DIGITS = { corpus: 6, name: 4, value: 6 };
const CELL_DIGITS = DIGITS.name + DIGITS.value;
const MARK = new RegExp(`^s1\\.([a-z\\d]{${DIGITS.corpus}})\\.([a-z\\d]{1,10})\\.((?:[a-z\\d]{${CELL_DIGITS}})+)$`);

function digest(text: string, digits: number): string {
  return ((hashOf(text) >>> 0) % 36 ** digits).toString(36).padStart(digits, '0');
}

/** A text without what a sheet cannot be trusted to keep: its kind of white space, and what cannot be seen. */
export function plainText(text: string): string {
  return /[^ -~]/.test(text) ? asPrinted(oneLine(text)) : asPrinted(text);
}

/** What two values must share to be the same in a format. Empty for a value that says nothing. */
export function comparable(format: ExportFormat, value: unknown): string {
  if (format !== 'ndjson') return plainText(cellOf(value));
  const json = JSON.stringify(value ?? '');
  return json === '""' || json === '[]' ? '' : json;
}

/** Tells a corpus from others, and from an earlier one of its name. */
export function corpusDigest(name: string, createdAt: string): string {
  return digest(`${name} ${createdAt}`, DIGITS.corpus);
}

type NamedValues = Iterable<readonly [string, unknown]>;

function digestsOf(format: ExportFormat, cells: NamedValues): string {
  let digests = '';
  for (const [name, value] of cells) {
    const text = comparable(format, value);
    if (text) digests += digest(name, DIGITS.name) + digest(text, DIGITS.value);
  }
  return digests;
}

/** `corpus` is the corpus's digest, and `paper` the paper's number in its database. */
export function markOf(format: ExportFormat, corpus: string, paper: number, cells: NamedValues): string {
  return `s1.${corpus}.${paper.toString(36)}.${digestsOf(format, cells)}`;
}

export function looksLikeMark(text: string): boolean {
  return MARK.test(text);
}

export class ExportState {
  readonly format: ExportFormat;
  /** The corpus's digest and the paper's number in its database. Undefined for a row that has no mark. */
  readonly origin: { corpus: string; paper: number } | undefined;
  /** Two names may have one digest, so each has a list. */
  readonly #values = new Map<string, string[]>();

  private constructor(format: ExportFormat, cells: string, origin?: ExportState['origin']) {
    this.format = format;
    this.origin = origin;
    for (let at = 0; at < cells.length; at += CELL_DIGITS) {
      const [name, value] = [cells.slice(at, at + DIGITS.name), cells.slice(at + DIGITS.name, at + CELL_DIGITS)];
      if (!this.#values.get(name)?.push(value)) this.#values.set(name, [value]);
    }
  }

  /** The state of some cells, as if they had just been exported. */
  static of(format: ExportFormat, cells: NamedValues): ExportState {
    return new ExportState(format, digestsOf(format, cells));
  }

  /** An empty mark gives a state that knows no cell. */
  static parse(format: ExportFormat, mark: string): ExportState {
    if (!mark) return new ExportState(format, '');
    const [, corpus, paper, cells] = MARK.exec(mark) ?? [];
    if (cells) return new ExportState(format, cells, { corpus, paper: Number.parseInt(paper, 36) });
    throw new PapersiftError(
      'invalid_request',
      `Its ${STATE} has been changed. Put it back, or empty it to import the row as it stands.`,
    );
  }

  /** Whether the cell had any value. */
  has(name: string): boolean {
    return this.#values.has(digest(name, DIGITS.name));
  }

  /** Whether the cell had this value, which may be empty. */
  holds(name: string, value: unknown): boolean {
    const [text, values] = [comparable(this.format, value), this.#values.get(digest(name, DIGITS.name))];
    return text ? (values?.includes(digest(text, DIGITS.value)) ?? false) : values === undefined;
  }
}
