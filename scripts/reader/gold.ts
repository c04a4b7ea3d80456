import type { Person } from '#src/core/paper/record.js';
import type { LineLabel } from '#src/core/segment/labels/labels.js';

/**
 * The known right answers for a PDF. A key is absent if its value is not known, and null if the paper has no such
 * value.
 */
export interface Gold {
  title: string;
  /** A key that ends in "Also" lists other values that also count as right. */
  titleAlso?: string[];
  authors?: string[];
  /** The authors, if their names are known split into given and family names. */
  people?: Person[];
  /** Groups that may be printed among the authors. */
  groups?: string[];
  affiliations?: string[][];
  abstract?: string;
  keywords?: string[];
  /** The top-level headings, without their numbers. */
  headings?: string[];
  captions?: string[];
  references?: { title?: string; firstAuthor?: string; venue?: string; year?: number }[];
  referenceCount?: number;
  doi?: string | null;
  year?: number;
  yearAlso?: number[];
  venue?: string;
  venueAlso?: string[];
  /** `pages` holds the first page and the article's number. */
  locator?: { volume: string; issue?: string; pages: string[] };
  /** The rows of every table. A cell that spans rows or columns has its text in its first slot. */
  tables?: string[][][];
  /** Some paragraphs of the running text, each with the indexes of the references that it cites. */
  paragraphs?: { text: string; cites: number[] }[];
  /** Some phrases of the running text. */
  bodyPhrases?: string[];
  /** All of the paper's text, from its JATS or as it was given to the typesetter. */
  parts?: GoldPart[];
}

export interface GoldPart {
  label: LineLabel;
  text: string;
}
