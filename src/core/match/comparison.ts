// Compares two papers field by field. The policies in same-paper.ts decide from the result whether they count as one.
import { normalise } from '../text/normalise.js';
import { extractSurnames, haveOtherAuthors, isWeakTitle, toLetterKey, type Work } from './names.js';
import { hashShingles, sharedCount } from './shingles.js';
import { compareTitles, type TitleLikeness } from './titles.js';

/** What is known of a paper that is to be compared. */
export interface ComparablePaper extends Work {
  doi: string | null;
  year: number | null;
  abstract: string;
  /** Its text besides the abstract. */
  body: string;
}

/** The part of a description that is enough to search a whole corpus for duplicates. */
export interface TextSignature {
  /** The shingles of the paper's title and all its text. */
  shingles: ReadonlySet<number>;
  byline: string;
  hasShortTitle: boolean;
}

/** The DOIs of arXiv, bioRxiv and medRxiv, SSRN, Research Square, Preprints.org, ChemRxiv, TechRxiv and OSF's servers. */
const PREPRINT_DOI =
  /^10\.(?:48550\/|1101\/(?:\d{4}\.\d\d\.\d\d\.)?\d+(?:v\d+)?$|2139\/ssrn|21203\/rs|20944\/|26434\/|36227\/|\d+\/osf\.io)/i;
/** Two texts are alike if the longer has this share of the shorter one's shingles. */
const LEAST_CONTAINED = 0.8;

export function isPreprintDoi(doi: string): boolean {
  return PREPRINT_DOI.test(doi);
}

/** A comparison key made of a work's title and its authors' family names. Empty unless the work has both. */
export function titleAuthorKey(work: Work): string {
  const surnames = work.title ? extractSurnames(work) : [];
  return surnames.length > 0 ? `${toLetterKey(work.title ?? '')} ${surnames.sort().join()}` : '';
}

export function wholeText({ title, abstract, body }: ComparablePaper): string {
  return `${title ?? ''} ${abstract} ${body}`;
}

const signatures = new WeakMap<ComparablePaper, TextSignature>();

export function computeTextSignature(paper: ComparablePaper): TextSignature {
  const signature = signatures.get(paper) ?? {
    shingles: new Set(hashShingles(wholeText(paper))),
    byline: titleAuthorKey(paper),
    hasShortTitle: isWeakTitle(paper.title ?? ''),
  };
  signatures.set(paper, signature);
  return signature;
}

export function hasBody({ abstract, body }: ComparablePaper): boolean {
  return abstract !== '' || body !== '';
}

type TextLikeness = 'equal' | 'like' | 'unlike' | 'unknown';

function compareTexts(one: ComparablePaper, other: ComparablePaper): TextLikeness {
  if (!hasBody(one) || !hasBody(other)) return 'unknown';
  const [first, second] = [one, other].map(({ abstract, body }) =>
    one.abstract && other.abstract ? abstract : `${abstract} ${body}`.trim(),
  );
  if (first === second || normalise(first) === normalise(second)) return 'equal';
  const [fewer, more] = [first, second].map((text) => new Set(hashShingles(text))).sort((a, b) => a.size - b.size);
  const shared = sharedCount(fewer, more);
  return shared > 0 && shared >= LEAST_CONTAINED * fewer.size ? 'like' : 'unlike';
}

/** A lazy comparison of two papers. A field compares as `unknown` if either paper lacks it. */
export class PaperComparison {
  readonly one: ComparablePaper;
  readonly other: ComparablePaper;
  #titles: TitleLikeness | undefined;
  #texts: TextLikeness | undefined;

  constructor(one: ComparablePaper, other: ComparablePaper) {
    this.one = one;
    this.other = other;
  }

  /** `versions` means that the DOIs differ but one is a preprint's, so both may belong to the same paper. */
  get dois(): 'same' | 'versions' | 'other' | 'unknown' {
    const [first, second] = [this.one.doi?.toLowerCase(), this.other.doi?.toLowerCase()];
    if (!first || !second) return 'unknown';
    if (first === second) return 'same';
    return isPreprintDoi(first) || isPreprintDoi(second) ? 'versions' : 'other';
  }

  get titles(): TitleLikeness | 'unknown' {
    if (!this.one.title || !this.other.title) return 'unknown';
    this.#titles ??= compareTitles(this.one.title, this.other.title);
    return this.#titles;
  }

  /** Compares the abstracts if both papers have one, and otherwise all their text. */
  get texts(): TextLikeness {
    this.#texts ??= compareTexts(this.one, this.other);
    return this.#texts;
  }

  get haveOtherTitles(): boolean {
    return this.titles !== 'same' && this.titles !== 'unknown';
  }

  get haveLikeTexts(): boolean {
    return this.texts === 'equal' || this.texts === 'like';
  }

  get haveOtherAuthors(): boolean {
    return haveOtherAuthors(this.one, this.other);
  }

  /** Whether the DOIs show that the papers differ. If there are no texts to compare, other authors or years do too. */
  get isContradicted(): boolean {
    if (this.dois === 'other') return true;
    if (this.texts !== 'unknown') return false;
    const [first, second] = [this.one.year, this.other.year];
    const haveOtherYears = first !== null && second !== null && first !== second && this.dois !== 'versions';
    return haveOtherYears || this.haveOtherAuthors;
  }
}
