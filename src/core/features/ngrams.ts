import { normalisedPartText, type Paper } from '../paper/paper.js';
import { lemma } from '../text/lemmas.js';
import { stem } from '../text/stems.js';
import { isStopWord } from '../text/stop-words.js';
import { SKIPPED, WordScanner } from '../text/word-scanner.js';
import { splitWords } from '../text/words.js';
import type { FeatureOptions } from './options.js';
import { structureWords } from './structure-words.js';
import { titleBigrams, titleSigNouns } from './title-features.js';

const NUMBER = /^\d+$/;
const LONGEST_TITLE = 1000;

/** Stands between two words that must not make a bigram. */
export const BREAK = '';
/** Matches the prefix that marks a term as one of Nguyen's title features. */
export const TITLE_TERM = /^(?:bigrams|signouns):/;

const FORMS = { 'as-written': (word: string): string => word, stems: stem, lemmas: lemma };
const TITLE_FEATURES = { bigrams: titleBigrams, signouns: titleSigNouns };

/** The word number that stands for a `BREAK`. */
export const BREAK_NUMBER = -2;

/** Filters out stop words (Zhou 2016, Algorithm 3) and numbers (Nguyen 2012, section 4.2). */
function isContent(word: string, { removeStopWords }: FeatureOptions): boolean {
  return !NUMBER.test(word) && !(removeStopWords && isStopWord(word));
}

/**
 * Visits the texts and the synthetic words that a model reads, in order. No `BREAK` separates the parts, so that a
 * pasted text gives the same bigrams wherever its title is taken to end.
 */
function visitFeatureText(
  paper: Paper,
  options: FeatureOptions,
  onText: (text: string) => void,
  onWord: (word: string) => void,
): void {
  for (const part of options.parts) onText(normalisedPartText(paper, part));
  const title = normalisedPartText(paper, 'title').slice(0, LONGEST_TITLE);
  for (let repeat = 0; repeat < options.titleRepeats; repeat++) {
    onWord(BREAK);
    onText(title);
  }
  for (const kind of options.titleFeatures) {
    for (const feature of TITLE_FEATURES[kind](title)) {
      onWord(BREAK);
      onWord(`${kind}:${splitWords(feature).map(FORMS[options.wordForms]).join(' ')}`);
    }
  }
  if (options.parts.includes('structure')) for (const word of structureWords(paper.structure ?? {})) onWord(word);
}

/** The words that a model reads. */
export function featureWords(paper: Paper, options: FeatureOptions): string[] {
  const words: string[] = [];
  const onText = (text: string): void => {
    for (const word of splitWords(text)) if (isContent(word, options)) words.push(FORMS[options.wordForms](word));
  };
  visitFeatureText(paper, options, onText, (word) => words.push(word));
  return words;
}

/** A fast equivalent of `featureWords` that returns word numbers. Each call overwrites the previous result. */
export function createWordReader(
  options: FeatureOptions,
  toNumber: (word: string) => number,
): (paper: Paper) => Int32Array {
  const scanner = new WordScanner((word) =>
    isContent(word, options) ? toNumber(FORMS[options.wordForms](word)) : SKIPPED,
  );
  const onText = (text: string): void => scanner.scan(text);
  const onWord = (word: string): void => scanner.push(word === BREAK ? BREAK_NUMBER : toNumber(word));
  return (paper) => {
    visitFeatureText(paper, options, onText, onWord);
    return scanner.take();
  };
}
