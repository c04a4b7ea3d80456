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

/** Makes one label of those that differ only in case or spaces. */
export class Spellings {
  /** For each label, the spelling that `of` gives, and how often each was seen. A settled label has no votes. */
  readonly #labels = new Map<string, { first: string; votes: Map<string, number> | null }>();

  /** Of settled spellings of one label, the first wins. */
  constructor(settled: Iterable<string> = []) {
    for (const label of settled) {
      if (!this.#labels.has(Spellings.#fold(label)))
        this.#labels.set(Spellings.#fold(label), { first: label, votes: null });
    }
  }

  static #fold(label: string): string {
    return normalise(label).toLowerCase().replaceAll(' ', '');
  }

  /** Each label once, sorted, as it is settled or as it was first seen. */
  of(labels: readonly string[]): string[] {
    const spelt = labels.map((label) => {
      const entry = this.#labels.get(Spellings.#fold(label)) ?? { first: label, votes: new Map<string, number>() };
      this.#labels.set(Spellings.#fold(label), entry);
      entry.votes?.set(label, (entry.votes.get(label) ?? 0) + 1);
      return entry.first;
    });
    return [...new Set(spelt)].sort();
  }

  /** From a spelling that `of` gave to a commoner one that turned up later. */
  outvoted(): Map<string, string> {
    const commonest = [...this.#labels.values()].map(({ first, votes }): [string, string] => [
      first,
      votes ? [...votes].reduce((best, other) => (other[1] > best[1] ? other : best))[0] : first,
    ]);
    return new Map(commonest.filter(([first, best]) => first !== best));
  }
}
