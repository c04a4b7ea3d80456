// A paper may state a thing once and point to it often: an affiliation from each author, a reference from "Ibid.", a
// range of references from a citation. An answer spells each of these out, so what they add is bounded by the input.
import type { LinkedBlock } from './body.js';
import type { Paper, Warning } from './paper.js';

/** Set by hand, to leave room for a paper whose thousands of authors share a few hundred affiliations. */
const ALLOWANCE = { least: 65_536, perCharacter: 8 };
/** What one index of a reference takes in an answer, at most: in TEI it is an element. */
const INDEX_CHARACTERS = 32;

export function charactersIn(texts: Iterable<string>): number {
  let sum = 0;
  for (const { length } of texts) sum += length;
  return sum;
}

/** How many characters an answer may repeat of an input of some size. */
export class RepeatAllowance {
  #left: number;

  constructor(inputCharacters: number) {
    this.#left = ALLOWANCE.least + ALLOWANCE.perCharacter * inputCharacters;
  }

  /** False from the first repeat that does not fit. */
  allows(characters: number): boolean {
    this.#left -= characters;
    return this.#left >= 0;
  }

  /** Says that the later ones of `what` were left out, if they were. */
  warnings(what: string): Warning[] {
    const message = `The later ${what} are left out, since spelling them all out would make the answer many times as long as the input.`;
    return this.#left < 0 ? [{ code: 'repeats_left_out', message }] : [];
  }
}

export function withBoundedAffiliations(paper: Paper): Paper {
  const { authors, authorDetails = [] } = paper;
  const distinct = new Set(authorDetails.flatMap(({ affiliations }) => affiliations));
  const allowance = new RepeatAllowance(charactersIn(authors) + charactersIn(distinct));
  const bounded = authorDetails.map((author) =>
    allowance.allows(charactersIn(author.affiliations)) ? author : { ...author, affiliations: [] },
  );
  const warnings = allowance.warnings("authors' affiliations");
  return warnings.length > 0 ? { ...paper, authorDetails: bounded, warnings: [...paper.warnings, ...warnings] } : paper;
}

export function withBoundedCrossReferences(blocks: readonly LinkedBlock[]): {
  blocks: LinkedBlock[];
  warnings: Warning[];
} {
  const allowance = new RepeatAllowance(charactersIn(blocks.map(({ text }) => text)));
  const bounded = blocks.map((block) => ({
    ...block,
    crossReferences: block.crossReferences.filter(({ targets }) => allowance.allows(INDEX_CHARACTERS * targets.length)),
  }));
  return { blocks: bounded, warnings: allowance.warnings('citations') };
}
