// A paper may state something once and point to it many times: an affiliation from each author, a reference from
// "Ibid.", a range of references from a citation. An answer repeats the thing in full each time, so a small input could
// give a huge answer. The repeated text is therefore limited in proportion to the input's size.
import type { LinkedBlock } from './body.js';
import type { Paper, Warning } from './paper.js';

/** Set by hand, to leave room for a paper whose thousands of authors share a few hundred affiliations. */
const ALLOWANCE = { least: 65_536, perCharacter: 8 };
/** The most characters that one reference index adds to an answer. In TEI, each index is an element. */
const INDEX_CHARACTERS = 32;

export function sumTextLengths(texts: Iterable<string>): number {
  let sum = 0;
  for (const { length } of texts) sum += length;
  return sum;
}

/** A budget for the characters that an answer may repeat, in proportion to the size of the input. */
export class RepeatAllowance {
  #left: number;

  constructor(inputCharacters: number) {
    this.#left = ALLOWANCE.least + ALLOWANCE.perCharacter * inputCharacters;
  }

  /** Charges a repeat to the budget. Returns false for the first repeat that does not fit, and for all later ones. */
  allows(characters: number): boolean {
    this.#left -= characters;
    return this.#left >= 0;
  }

  /** A warning that the later items of the kind `what` were left out. Empty if the budget was not exceeded. */
  warnings(what: string): Warning[] {
    const message = `The later ${what} are left out, since spelling them all out would make the answer many times as long as the input.`;
    return this.#left < 0 ? [{ code: 'repeats_left_out', message }] : [];
  }
}

/** Drops the affiliations of the later authors, with a warning, if repeating them would exceed the allowance. */
export function withBoundedAffiliations(paper: Paper): Paper {
  const { authors, authorDetails = [] } = paper;
  const distinct = new Set(authorDetails.flatMap(({ affiliations }) => affiliations));
  const allowance = new RepeatAllowance(sumTextLengths(authors) + sumTextLengths(distinct));
  const bounded = authorDetails.map((author) =>
    allowance.allows(sumTextLengths(author.affiliations)) ? author : { ...author, affiliations: [] },
  );
  const warnings = allowance.warnings("authors' affiliations");
  return warnings.length > 0 ? { ...paper, authorDetails: bounded, warnings: [...paper.warnings, ...warnings] } : paper;
}

/** Drops the later cross-references, with a warning, if listing their targets would exceed the allowance. */
export function withBoundedCrossReferences(blocks: readonly LinkedBlock[]): {
  blocks: LinkedBlock[];
  warnings: Warning[];
} {
  const allowance = new RepeatAllowance(sumTextLengths(blocks.map(({ text }) => text)));
  const bounded = blocks.map((block) => ({
    ...block,
    crossReferences: block.crossReferences.filter(({ targets }) => allowance.allows(INDEX_CHARACTERS * targets.length)),
  }));
  return { blocks: bounded, warnings: allowance.warnings('citations') };
}
