// Parses the many ways in which files write labels, and unifies their spellings.
import { PapersiftError } from '../paper/errors.js';
import { normalise } from '../text/normalise.js';
import { LIST_SEPARATOR } from './fields.js';

const ANNIF_SUBJECTS = /^(?:<[^<>\s]+> ?)+$/;
const ARXIV_CATEGORY =
  /^(?:[a-z-]+\.[A-Za-z-]+|(?:astro|hep|math|quant|acc|atom|chem|plasm)-ph|hep-(?:ex|lat|th)|nucl-(?:ex|th)|gr-qc|cond-mat|q-bio|q-alg|adap-org|alg-geom|ao-sci|bayes-an|chao-dyn|cmp-lg|comp-gas|dg-ga|funct-an|mtrl-th|patt-sol|solv-int|supr-con)$/;

const LIST = /^(?:\[(.*)\]|c?\((.*['",\d]|)\)|\{(.*)\}|character\(0\))$/;
const LIST_ITEM = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(-?\d+(?:\.\d+)?)|nan|None|NA|null/g;

/** Parses a list as Python, NumPy, R or JSON prints it. Undefined for any other text. */
function parsePrintedList(text: string): string[] | undefined {
  const inside = LIST.exec(text)?.slice(1).join('');
  if (inside === undefined || /^\(\d+\)$/.test(text) || /[^\s,]/.test(inside.replace(LIST_ITEM, ''))) return undefined;
  return Array.from(inside.matchAll(LIST_ITEM), (item) =>
    item
      .slice(1)
      .join('')
      .replace(
        /\\(?:u([\da-f]{4})|(.))/gi,
        (_, code, character) => character ?? String.fromCharCode(Number.parseInt(code, 16)),
      ),
  );
}

function splitCell(cell: string, field: string, separator: string | undefined): string[] {
  if (separator !== undefined) return cell.split(separator);
  const text = normalise(cell);
  if (ANNIF_SUBJECTS.test(text)) return text.split(/[<>]/);
  if (field === 'subject_uris' && !LIST.test(text)) return text.split(/[<> ;]/);
  if (field === 'categories' && text.split(' ').every((word) => ARXIV_CATEGORY.test(word))) return text.split(' ');
  // ASReview marks a paper that nobody has read with -1, and pandas writes 1.0 in a column that has gaps.
  if (/includ|relevant/i.test(field) && /^-?[01](?:\.0)?$/.test(text)) return text.startsWith('-') ? [] : [text[0]];
  return parsePrintedList(text) ?? text.split(LIST_SEPARATOR);
}

/** One label as a string. It may be an Annif subject (an object), a boolean or an integer. Any other number throws. */
function labelItemToText(item: unknown, field: string): string {
  const { uri, label } = (item ?? {}) as { uri?: unknown; label?: unknown };
  const value = uri ?? label ?? item;
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isSafeInteger(value)) return String(value);
  throw new PapersiftError(
    'invalid_request',
    `"${field}" must be a list of strings. Put numbers in quotes, so that 004.10 stays as written.`,
  );
}

/** The labels in one field or cell. The items of a list are not split further, unless a separator is given. */
export function parseLabelField(value: unknown, field: string, separator: string | undefined): string[] {
  const items = [value ?? []].flat().map((item) => labelItemToText(item, field));
  const isSplit = Array.isArray(value) && separator === undefined;
  return (isSplit ? items : items.flatMap((item) => splitCell(item, field, separator))).map(normalise).filter(Boolean);
}

/** A label's comparison key, which ignores case and spaces. */
export function foldedLabel(label: string): string {
  return normalise(label).toLowerCase().replaceAll(' ', '');
}

/** Unifies labels that differ only in case or spaces. The first spelling that is seen wins. */
export class Spellings {
  readonly #byFolded = new Map<string, string>();
  readonly #allowed: ((label: string) => string | undefined) | undefined;

  /**
   * `settled` are the spellings already in use. `allowed` returns a scheme's spelling of a label, which always wins.
   */
  constructor(settled: readonly string[] = [], allowed?: (label: string) => string | undefined) {
    this.#allowed = allowed;
    this.of(settled);
  }

  /** The labels in their unified spellings, sorted and without repeats. */
  of(labels: readonly string[]): string[] {
    const spelt = labels.map((label) => {
      const key = foldedLabel(label);
      if (!this.#byFolded.has(key)) this.#byFolded.set(key, label);
      return this.#allowed?.(label) ?? (this.#byFolded.get(key) as string);
    });
    return [...new Set(spelt)].sort();
  }
}
