import { type Paper, textOf } from '../paper/paper.js';
import { stem } from '../text/stems.js';
import { isStopWord } from '../text/stop-words.js';
import { wordsOf } from '../text/words.js';
import type { FeatureOptions } from './options.js';
import { structureWords } from './structure-words.js';
import { NONE } from './term-table.js';

const NUMBER = /^\d+$/;

/**
 * The words that a model reads, in order (Zhou 2016, Algorithm 3). Numbers go, as in Nguyen 2012, section 4.2. The
 * parts run on as one text, so it makes no difference where a pasted text's title is taken to end.
 */
export function featureWords(paper: Paper, options: FeatureOptions): string[] {
  const words = wordsOf(options.parts.map((part) => textOf(paper, part)).join(' ')).filter(
    (word) => !NUMBER.test(word) && !(options.removeStopWords && isStopWord(word)),
  );
  const stems = options.stem ? words.map(stem) : words;
  return options.parts.includes('structure') ? stems.concat(structureWords(paper.structure ?? {})) : stems;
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
