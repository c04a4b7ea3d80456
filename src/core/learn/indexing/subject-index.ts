// A subject index handles tens of thousands of labels without fitting a classifier for each. It gathers a few dozen
// candidates for a paper (`candidates.ts`), and boosted trees give each a probability (`ranking.ts`).

import type { Lists } from '../../features/lists.js';
import type { Vocabulary } from '../../features/vocabulary.js';
import type { CompoundParts } from '../../text/compounds.js';
import type { SearchedRows } from '../../vectors/row-search.js';
import type { QuantisedRows } from '../../vectors/rows.js';
import type { BoostedTrees } from '../learners/boosted-trees.js';
import type { Catalogue } from './catalogue.js';
import type { IndexCitations } from './citations.js';
import type { NameTable } from './names.js';

/** The data that is needed to turn a paper into a query. */
export interface IndexLexicon {
  /** The languages of the corpus, commonest first. */
  languages: string[];
  compoundParts: Record<string, CompoundParts>;
  vocabulary: Vocabulary;
}

/** The data about the subjects that comes from the scheme. */
export interface Subjects {
  names: NameTable;
  /** The vector of each subject's names in the table of word vectors. `encoded` has their vector by the encoder. */
  inTable: QuantisedRows;
  encoded: SearchedRows;
  broader: Lists;
}

export interface UnrankedIndex {
  lexicon: IndexLexicon;
  encoder: QuantisedRows;
  subjects: Subjects;
  catalogue: Catalogue;
}

export interface IndexRanker {
  /** How many of a paper's candidates the trees see. */
  finalists: number;
  /** The trees add to each finalist's first guess. Empty if there were too few labelled papers. */
  trees: BoostedTrees;
}

export interface SubjectIndex extends UnrankedIndex {
  ranker: IndexRanker;
  /** The ids and titles of the catalogue's papers. */
  citations: IndexCitations;
}
