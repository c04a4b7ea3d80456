import type { FeatureOptions } from './options.js';
import { GrowingArray } from './sparse.js';
import { countBigrams, countUnigrams } from './term-counts.js';
import { NONE } from './term-table.js';
import { inverseDocumentFrequency } from './weighting.js';
import type { TokenisedPapers } from './word-lists.js';

/** The terms that a model knows. Term `t` is `words[first[t]]`, followed in a bigram by `words[second[t]]`. */
export interface Vocabulary {
  words: string[];
  first: Int32Array;
  second: Int32Array;
  idf: Float32Array;
}

/** Keeps the `maxTerms` commonest of the terms that are added. Ties go to the term that was added earlier. */
class CommonestTerms {
  /** Three numbers for each term: its two words and its count. */
  #rows = new GrowingArray(Int32Array);
  #fewest: number;
  readonly #most: number;

  constructor({ minPapers, maxTerms }: FeatureOptions) {
    this.#fewest = minPapers;
    this.#most = maxTerms;
  }

  add(first: number, second: number, papers: number): void {
    if (papers < this.#fewest) return;
    this.#rows.push(first);
    this.#rows.push(second);
    this.#rows.push(papers);
    if (this.#rows.length < 3 * 2 * this.#most) return;
    const kept = this.best();
    this.#fewest = kept[kept.length - 1] + 1;
    this.#rows.length = 0;
    this.#rows.append(kept);
  }

  /** The kept terms in the layout of `#rows`, commonest first, by a counting sort. */
  best(): Int32Array {
    const rows = this.#rows.view();
    let highest = 0;
    for (let at = 0; at < rows.length; at += 3) highest = Math.max(highest, rows[at + 2]);
    const offsets = new Int32Array(highest + 2);
    for (let at = 0; at < rows.length; at += 3) offsets[highest - rows[at + 2] + 1]++;
    for (let i = 1; i < offsets.length; i++) offsets[i] += offsets[i - 1];
    const best = new Int32Array(Math.min(rows.length, 3 * this.#most));
    for (let at = 0; at < rows.length; at += 3) {
      const offset = 3 * offsets[highest - rows[at + 2]]++;
      for (let i = 0; i < 3 && offset < best.length; i++) best[offset + i] = rows[at + i];
    }
    return best;
  }
}

/** The terms of the given papers, commonest first, cut by document frequency as in Nguyen 2012, section 4.3. */
export function buildVocabulary(
  lists: TokenisedPapers,
  papers: readonly number[],
  options: FeatureOptions,
): Vocabulary {
  const commonest = new CommonestTerms(options);
  const add = (first: number, second: number, count: number): void => commonest.add(first, second, count);
  // Unigrams are added first so that they win ties: they are likelier to occur in a new paper.
  if (options.ngrams !== 'bigrams') countUnigrams(lists, papers, add);
  if (options.ngrams !== 'unigrams') countBigrams(lists, papers, add);
  const rows = commonest.best();
  const terms = new Int32Array(rows.length / 3).map((_, term) => term);
  const all = {
    words: lists.spellings,
    first: terms.map((term) => rows[3 * term]),
    second: terms.map((term) => rows[3 * term + 1]),
    idf: new Float32Array(terms.length).map((_, term) =>
      inverseDocumentFrequency(rows[3 * term + 2], papers.length, options.weighting),
    ),
  };
  return keepTerms(all, terms);
}

/** A copy of the vocabulary with unigrams appended. They get the IDF of its rarest term. */
export function withWords(vocabulary: Vocabulary, added: readonly string[]): Vocabulary {
  const words = [...vocabulary.words];
  const numbers = new Map(words.map((word, number) => [word, number]));
  const rarest = vocabulary.idf.reduce((most, idf) => Math.max(most, idf), 1);
  return {
    first: new Int32Array([...vocabulary.first, ...added.map((word) => numbers.get(word) ?? words.push(word) - 1)]),
    second: new Int32Array([...vocabulary.second, ...added.map(() => NONE)]),
    idf: new Float32Array([...vocabulary.idf, ...added.map(() => rarest)]),
    words,
  };
}

/** A vocabulary with only the given terms, and only the words that those terms use. */
export function keepTerms(all: Vocabulary, terms: Int32Array): Vocabulary {
  const words: string[] = [];
  const renumbered = new Int32Array(all.words.length).fill(NONE);
  const renumber = (word: number): number => {
    if (word === NONE) return NONE;
    if (renumbered[word] === NONE) renumbered[word] = words.push(all.words[word]) - 1;
    return renumbered[word];
  };
  return {
    words,
    first: terms.map((term) => renumber(all.first[term])),
    second: terms.map((term) => renumber(all.second[term])),
    idf: new Float32Array(terms.length).map((_, i) => all.idf[terms[i]]),
  };
}

export function spellTerm({ words, first, second }: Vocabulary, term: number): string {
  return second[term] === NONE ? words[first[term]] : `${words[first[term]]} ${words[second[term]]}`;
}

/** The words that are unigram terms, in term order. */
export function listUnigrams({ words, first, second }: Vocabulary): string[] {
  return Array.from(
    first.filter((_, term) => second[term] === NONE),
    (word) => words[word],
  );
}
