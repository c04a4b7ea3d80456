import type { SequenceLabeller } from '../learn/learners/sequence-labeller.js';
import type { TableModels } from '../tables/grid.js';
import type { WordLabeller } from './labels/label-words.js';
import type { WordList } from './layout/joiner.js';
import type { Choosers } from './record/record.js';
import type { ReferenceParts } from './references/parse.js';

/** What is known of words, whatever the paper. */
export interface Lexicon {
  isWord: WordList;
  /** Those of its words that are no proper names. */
  isCommonWord: WordList;
  /** Whether papers cite a journal that has this `venueKey`. */
  isVenue: WordList;
  /** The probability that some words are a title, by the Naive Bayes check of Zhou 2016, section 4.2.1. Null for unknown words. */
  titleScorer(text: string): number | null;
}

/** The models that label a document's lines and words, find its tables' grids, and those that choose its record's values. */
export interface Reader {
  lines: Record<'front' | 'text' | 'paragraphs' | 'entries', SequenceLabeller>;
  words: Record<'byline' | 'notices', WordLabeller>;
  tables: TableModels;
  choosers: Choosers;
}

/** What the segmenter has learned. */
export interface LearnedParts extends Lexicon, ReferenceParts {
  reader: Reader;
}
