import { type Paper, textOf } from '../paper/paper.js';
import { lemma } from '../text/lemmas.js';
import { stem } from '../text/stems.js';
import { isStopWord } from '../text/stop-words.js';
import { SKIPPED, WordScanner } from '../text/word-scanner.js';
import { wordsOf } from '../text/words.js';
import type { FeatureOptions } from './options.js';
import { structureWords } from './structure-words.js';
import { titleBigrams, titleSigNouns } from './title-features.js';

const NUMBER = /^\d+$/;
const LONGEST_TITLE = 1000;

/** Stands between two words that must not make a bigram. */
export const BREAK = '';
/** What marks the terms of Nguyen's title features. */
export const TITLE_TERM = /^(?:bigrams|signouns):/;

const FORMS = { 'as-written': (word: string): string => word, stems: stem, lemmas: lemma };
const TITLE_FEATURES = { bigrams: titleBigrams, signouns: titleSigNouns };

/** The number of a `BREAK`. */
export const BREAK_NUMBER = -2;

/** Zhou 2016, Algorithm 3. Numbers go too, as in Nguyen 2012, section 4.2. */
function isContent(word: string, { removeStopWords }: FeatureOptions): boolean {
  return !NUMBER.test(word) && !(removeStopWords && isStopWord(word));
}

/** Goes through what a model reads, in order. The parts run on as one text, wherever a pasted text's title is taken to end. */
function walk(
  paper: Paper,
  options: FeatureOptions,
  onText: (text: string) => void,
  onWord: (word: string) => void,
): void {
  for (const part of options.parts) onText(textOf(paper, part));
  const title = textOf(paper, 'title').slice(0, LONGEST_TITLE);
  for (let repeat = 0; repeat < options.titleRepeats; repeat++) {
    onWord(BREAK);
    onText(title);
  }
  for (const kind of options.titleFeatures) {
    for (const feature of TITLE_FEATURES[kind](title)) {
      onWord(BREAK);
      onWord(`${kind}:${wordsOf(feature).map(FORMS[options.wordForms]).join(' ')}`);
    }
  }
  if (options.parts.includes('structure')) for (const word of structureWords(paper.structure ?? {})) onWord(word);
}

/** The words that a model reads. */
export function featureWords(paper: Paper, options: FeatureOptions): string[] {
  const words: string[] = [];
  const onText = (text: string): void => {
    for (const word of wordsOf(text)) if (isContent(word, options)) words.push(FORMS[options.wordForms](word));
  };
  walk(paper, options, onText, (word) => words.push(word));
  return words;
}

/** The tuned twin of `featureWords`, which gives each word's number. Each call overwrites the last one's result. */
export function createWordReader(
  options: FeatureOptions,
  numberOf: (word: string) => number,
): (paper: Paper) => Int32Array {
  const scanner = new WordScanner((word) =>
    isContent(word, options) ? numberOf(FORMS[options.wordForms](word)) : SKIPPED,
  );
  const onText = (text: string): void => scanner.scan(text);
  const onWord = (word: string): void => scanner.push(word === BREAK ? BREAK_NUMBER : numberOf(word));
  return (paper) => {
    walk(paper, options, onText, onWord);
    return scanner.take();
  };
}
