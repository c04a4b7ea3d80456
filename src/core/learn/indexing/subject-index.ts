// A subject index answers from tens of thousands of labels, and fits nothing for each of them. It gathers some dozens of
// candidates for a paper (`candidates.ts`), and boosted trees give each its probability (`ranking.ts`).

import type { Lists } from '../../features/lists.js';
import type { Vocabulary } from '../../features/vocabulary.js';
import type { CompoundParts } from '../../text/compounds.js';
import type { SearchedRows } from '../../vectors/row-search.js';
import type { Rows } from '../../vectors/rows.js';
import type { BoostedTrees } from '../learners/boosted-trees.js';
import type { Catalogue } from './catalogue.js';
import type { Citations } from './citations.js';
import type { NameTable } from './names.js';

/** What turns a paper into a query. */
export interface Lexicon {
  /** Those of the corpus, commonest first. */
  languages: string[];
  compoundParts: Record<string, CompoundParts>;
  vocabulary: Vocabulary;
}

/** What is known of the subjects from the scheme. */
export interface Subjects {
  names: NameTable;
  /** The place of each subject's names in the table of word vectors, and their vector by the encoder. */
  inTable: Rows;
  encoded: SearchedRows;
  broader: Lists;
}

export interface UnrankedIndex {
  lexicon: Lexicon;
  encoder: Rows;
  subjects: Subjects;
  catalogue: Catalogue;
}

export interface Ranker {
  /** How many of a paper's candidates the trees see. */
  finalists: number;
  /** They add to each finalist's first guess. With too few labelled papers there are none. */
  trees: BoostedTrees;
}

export interface SubjectIndex extends UnrankedIndex {
  ranker: Ranker;
  /** Of the catalogue's papers. */
  citations: Citations;
}
