import type { Person } from '#src/core/paper/record.js';
import type { LineLabel } from '#src/core/segment/labels/labels.js';

/** What is known of a PDF. A key is absent where its value is not known, and null where the paper has none. */
export interface Gold {
  title: string;
  /** A key that ends in "Also" has other values that are right too. */
  titleAlso?: string[];
  authors?: string[];
  /** The authors, where it is known which of their names are the given ones. */
  people?: Person[];
  /** Groups that may be printed among the authors. */
  groups?: string[];
  affiliations?: string[][];
  abstract?: string;
  keywords?: string[];
  /** Those of the top level, without their numbers. */
  headings?: string[];
  captions?: string[];
  references?: { title?: string; firstAuthor?: string; venue?: string; year?: number }[];
  referenceCount?: number;
  doi?: string | null;
  year?: number;
  yearAlso?: number[];
  venue?: string;
  venueAlso?: string[];
  /** The pages are the first page and the article's number. */
  locator?: { volume: string; issue?: string; pages: string[] };
  /** The rows of every table. A cell that spans has its text in its first place. */
  tables?: string[][][];
  /** Some paragraphs of the running text, each with the indexes of the references that it cites. */
  paragraphs?: { text: string; cites: number[] }[];
  /** Some phrases of the running text. */
  bodyPhrases?: string[];
  /** All of the paper's text, from its JATS or as it was given to the typesetter. */
  parts?: Part[];
}

export interface Part {
  label: LineLabel;
  text: string;
}
