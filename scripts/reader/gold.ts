import type { LineLabel } from '#src/core/segment/labels/labels.js';
import type { Layout } from '#src/core/segment/layout/line.js';

/** What is known of a PDF. A publisher's record has some of the optional keys, and a paper that we set has `parts`. */
export interface Gold {
  title: string;
  authors?: string[];
  affiliations?: string[][];
  abstract?: string;
  keywords?: string[];
  /** Those of the top level, without their numbers. */
  headings?: string[];
  captions?: string[];
  references?: { title?: string }[];
  referenceCount?: number;
  doi?: string;
  /** Some phrases of the running text. */
  bodyPhrases?: string[];
  /** All that was given to the typesetter. */
  parts?: Part[];
}

export interface Part {
  label: LineLabel;
  text: string;
}

export interface GoldDocument {
  /** The manifest that lists it, or `typeset`. */
  source: string;
  /** Folds keep each on one side. */
  publisher: string;
  gold: Gold;
  layout: Layout;
}
