import { BREAK, forEachNgram } from './ngrams.js';
import type { FeatureOptions } from './options.js';
import type { SparseVector } from './sparse.js';
import { NONE, TermTable } from './term-table.js';
import type { Vocabulary } from './vocabulary.js';
import { weigh } from './weighting.js';

export interface Features extends SparseVector {
  /** The share of the words that the vocabulary has. */
  knownShare: number;
}

/** Gives each word its number in a vocabulary, or NONE. */
export function numberWords(vocabulary: Vocabulary): (words: readonly string[]) => Int32Array {
  const numbers = new Map<string, number>();
  for (const [number, word] of vocabulary.words.entries()) numbers.set(word, number);
  return (words) => {
    const numbered = new Int32Array(words.length);
    for (let i = 0; i < words.length; i++) numbered[i] = numbers.get(words[i]) ?? NONE;
    return numbered;
  };
}

/** Words to weighted n-grams. Unknown terms are left out. */
export function createVectorizer(
  vocabulary: Vocabulary,
  options: FeatureOptions,
): (words: readonly string[]) => Features {
  const number = numberWords(vocabulary);
  const table = new TermTable(vocabulary.first.length);
  for (let term = 0; term < vocabulary.first.length; term++) table.add(vocabulary.first[term], vocabulary.second[term]);
  // All zero between calls.
  const counts = new Int32Array(table.size);

  return (words) => {
    const numbered = number(words);
    let unknown = 0;
    for (let i = 0; i < words.length; i++) if (numbered[i] === NONE && words[i] !== BREAK) unknown++;
    const found: number[] = [];
    forEachNgram(numbered, options.ngrams, (first, second) => {
      const term = table.find(first, second);
      if (term !== NONE && counts[term]++ === 0) found.push(term);
    });
    const terms = new Int32Array(found);
    const values = new Float32Array(terms.length);
    for (let i = 0; i < terms.length; i++) {
      values[i] = counts[terms[i]];
      counts[terms[i]] = 0;
    }
    const features = { terms, values, knownShare: 1 - unknown / Math.max(1, words.length) };
    weigh(features, options.weighting, vocabulary.idf);
    return features;
  };
}
