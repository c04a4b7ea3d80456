import { type Paper, textOf } from '../paper/paper.js';
import { lemma } from '../text/lemmas.js';
import { stem } from '../text/stems.js';
import { isStopWord } from '../text/stop-words.js';
import { wordsOf } from '../text/words.js';
import type { FeatureOptions } from './options.js';
import { structureWords } from './structure-words.js';
import { NONE } from './term-table.js';
import { titleBigrams, titleSigNouns } from './title-features.js';

const NUMBER = /^\d+$/;
const LONGEST_TITLE = 1000;

/** Stands between two words that must not make a bigram. */
export const BREAK = '';
/** What marks the terms of Nguyen's title features. */
export const TITLE_TERM = /^(?:bigrams|signouns):/;

const FORMS = { 'as-written': (word: string): string => word, stems: stem, lemmas: lemma };
const TITLE_FEATURES = { bigrams: titleBigrams, signouns: titleSigNouns };

/** Zhou 2016, Algorithm 3. Numbers go too, as in Nguyen 2012, section 4.2. */
function contentWords(text: string, { removeStopWords, wordForms }: FeatureOptions): string[] {
  return wordsOf(text)
    .filter((word) => !NUMBER.test(word) && !(removeStopWords && isStopWord(word)))
    .map(FORMS[wordForms]);
}

/** The words that a model reads, in order. The parts run on as one text, wherever a pasted text's title is taken to end. */
export function featureWords(paper: Paper, options: FeatureOptions): string[] {
  let words = contentWords(options.parts.map((part) => textOf(paper, part)).join(' '), options);
  const title = textOf(paper, 'title').slice(0, LONGEST_TITLE);
  for (let repeat = 0; repeat < options.titleRepeats; repeat++)
    words = words.concat(BREAK, contentWords(title, options));
  for (const kind of options.titleFeatures) {
    for (const feature of TITLE_FEATURES[kind](title))
      words.push(BREAK, `${kind}:${wordsOf(feature).map(FORMS[options.wordForms]).join(' ')}`);
  }
  return options.parts.includes('structure') ? words.concat(structureWords(paper.structure ?? {})) : words;
}

/** Visits each unigram and bigram of a run of word numbers. An unknown word is part of none. */
export function forEachNgram(
  words: Int32Array,
  ngrams: FeatureOptions['ngrams'],
  visit: (first: number, second: number) => void,
): void {
  const unigrams = ngrams !== 'bigrams';
  const bigrams = ngrams !== 'unigrams';
  let previous = NONE;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    if (word !== NONE) {
      if (unigrams) visit(word, NONE);
      if (bigrams && previous !== NONE) visit(previous, word);
    }
    previous = word;
  }
}
