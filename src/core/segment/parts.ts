import type { SequenceLabeller } from '../learn/learners/sequence-labeller.js';
import type { TableModels } from '../tables/grid.js';
import type { WordLabeller } from './labels/label-words.js';
import type { Lexicon } from './lexicon.js';
import type { Choosers } from './record/fields.js';
import type { ReferenceParts } from './references/parse.js';

/** The models that label a document's lines and words, find its tables' grids and choose its record's values. */
export interface ReaderModels {
  lines: Record<'front' | 'text' | 'paragraphs' | 'entries', SequenceLabeller>;
  words: Record<'byline' | 'notices', WordLabeller>;
  tables: TableModels;
  choosers: Choosers;
}

/** The models and word lists that the segmenter needs. */
export interface LearnedParts extends Lexicon, ReferenceParts {
  reader: ReaderModels;
}
