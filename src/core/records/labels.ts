// Labels as files write them.
import { PapersiftError } from '../paper/errors.js';
import { normalise } from '../text/normalise.js';

const ANNIF_SUBJECTS = /^(?:<[^<>\s]+> ?)+$/;
const ARXIV_CATEGORY =
  /^(?:[a-z-]+\.[A-Za-z-]+|(?:astro|hep|math|quant|acc|atom|chem|plasm)-ph|hep-(?:ex|lat|th)|nucl-(?:ex|th)|gr-qc|cond-mat|q-bio|q-alg|adap-org|alg-geom|ao-sci|bayes-an|chao-dyn|cmp-lg|comp-gas|dg-ga|funct-an|mtrl-th|patt-sol|solv-int|supr-con)$/;

function splitCell(cell: string, field: string, separator: string | undefined): string[] {
  if (separator !== undefined) return cell.split(separator);
  const text = normalise(cell);
  if (ANNIF_SUBJECTS.test(text)) return text.split(/[<>]/);
  if (field === 'categories' && text.split(' ').every((word) => ARXIV_CATEGORY.test(word))) return text.split(' ');
  // pandas writes a list into a cell as Python or JSON spells it.
  if (/^\[(?:(["']).*\1)?\]$/.test(text)) return text.slice(2, -2).split(/["'], ?["']/);
  return text.split(/;|\|\|/);
}

/** The labels in one field or cell. A list is already split, unless a separator is given. */
export function labelsIn(value: unknown, field: string, separator: string | undefined): string[] {
  const items: unknown[] = [value ?? []].flat();
  if (!items.every((item) => typeof item === 'string')) {
    throw new PapersiftError(
      'invalid_request',
      `"${field}" must be a list of strings. Put numbers in quotes, so that 004.10 stays as written.`,
    );
  }
  const isSplit = Array.isArray(value) && separator === undefined;
  return (isSplit ? items : items.flatMap((item) => splitCell(item, field, separator))).map(normalise).filter(Boolean);
}

/** Makes one label of those that differ only in case or spaces. The first spelling that it meets wins. */
export class Spellings {
  readonly #byFolded = new Map<string, string>();

  constructor(settled: readonly string[] = []) {
    this.of(settled);
  }

  /** Each label once, sorted. */
  of(labels: readonly string[]): string[] {
    const spelt = labels.map((label) => {
      const folded = normalise(label).toLowerCase().replaceAll(' ', '');
      if (!this.#byFolded.has(folded)) this.#byFolded.set(folded, label);
      return this.#byFolded.get(folded) as string;
    });
    return [...new Set(spelt)].sort();
  }
}
