import type { WordList } from './layout/joiner.js';

/** Knowledge of words that does not depend on the paper. */
export interface Lexicon {
  isWord: WordList;
  /** The words of `isWord` that are not proper names. */
  isCommonWord: WordList;
  /** Whether papers cite a journal that has this `venueKey`. */
  isVenue: WordList;
  /** The probability that some words are a title, by the Naive Bayes check of Zhou 2016, section 4.2.1. Null for unknown words. */
  titleScorer(text: string): number | null;
}
