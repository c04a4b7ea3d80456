// The one comparison of two papers. It says what they have in common, and same-paper.ts says what follows from that.
import { normalise } from '../text/normalise.js';
import { haveOtherAuthors, isShort, lettersOf, surnamesOf, type Work } from './names.js';
import { sharedCount, shinglesOf } from './shingles.js';
import { compareTitles, type TitleLikeness } from './titles.js';

/** What is known of a paper that is to be compared. */
export interface Description extends Work {
  doi: string | null;
  year: number | null;
  abstract: string;
  /** Its text besides the abstract. */
  body: string;
}

/** The part of a description that a whole corpus can be searched by. */
export interface Outline {
  /** Those of its title and all its text. */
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

/** A title and its authors' family names as one text. Empty unless the work has both. */
export function bylineOf(work: Work): string {
  const surnames = work.title ? surnamesOf(work) : [];
  return surnames.length > 0 ? `${lettersOf(work.title ?? '')} ${surnames.sort().join()}` : '';
}

export function wholeText({ title, abstract, body }: Description): string {
  return `${title ?? ''} ${abstract} ${body}`;
}

const outlines = new WeakMap<Description, Outline>();

export function outlineOf(paper: Description): Outline {
  const outline = outlines.get(paper) ?? {
    shingles: new Set(shinglesOf(wholeText(paper))),
    byline: bylineOf(paper),
    hasShortTitle: isShort(paper.title ?? ''),
  };
  outlines.set(paper, outline);
  return outline;
}

export function hasBody({ abstract, body }: Description): boolean {
  return abstract !== '' || body !== '';
}

type TextLikeness = 'equal' | 'like' | 'unlike' | 'unknown';

function compareTexts(one: Description, other: Description): TextLikeness {
  if (!hasBody(one) || !hasBody(other)) return 'unknown';
  const [first, second] = [one, other].map(({ abstract, body }) =>
    one.abstract && other.abstract ? abstract : `${abstract} ${body}`.trim(),
  );
  if (first === second || normalise(first) === normalise(second)) return 'equal';
  const [fewer, more] = [first, second].map((text) => new Set(shinglesOf(text))).sort((a, b) => a.size - b.size);
  const shared = sharedCount(fewer, more);
  return shared > 0 && shared >= LEAST_CONTAINED * fewer.size ? 'like' : 'unlike';
}

/** Each part is worked out when it is first asked for. It is `unknown` where one of the papers lacks it. */
export class Comparison {
  readonly one: Description;
  readonly other: Description;
  #titles: TitleLikeness | undefined;
  #texts: TextLikeness | undefined;

  constructor(one: Description, other: Description) {
    this.one = one;
    this.other = other;
  }

  /** `versions` are different DOIs of which one is a preprint's, and so may be those of one paper. */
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

  /** Of the abstracts where both have one, and otherwise of all their text. */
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

  /** Whether their DOIs are those of two papers, or with no text to go by their authors or years. */
  get isContradicted(): boolean {
    if (this.dois === 'other') return true;
    if (this.texts !== 'unknown') return false;
    const [first, second] = [this.one.year, this.other.year];
    const haveOtherYears = first !== null && second !== null && first !== second && this.dois !== 'versions';
    return haveOtherYears || this.haveOtherAuthors;
  }
}
