import { forEachNgram } from './ngrams.js';
import type { FeatureOptions } from './options.js';
import { GrowingArray } from './sparse.js';
import { NONE, TermTable } from './term-table.js';
import { inverseDocumentFrequency } from './weighting.js';
import type { WordLists } from './word-lists.js';

/** The terms that a model knows. Term `t` is `words[first[t]]`, followed in a bigram by `words[second[t]]`. */
export interface Vocabulary {
  words: string[];
  first: Int32Array;
  second: Int32Array;
  idf: Float32Array;
}

function countPapers(lists: WordLists, papers: readonly number[], options: FeatureOptions): [TermTable, Int32Array] {
  const table = new TermTable();
  const occurrences = new GrowingArray(Int32Array);
  for (const paper of papers) {
    const terms = new Set<number>();
    forEachNgram(lists.numbersOf(paper), options.ngrams, (first, second) => terms.add(table.add(first, second)));
    while (occurrences.length < table.size) occurrences.push(0);
    const counts = occurrences.view();
    for (const term of terms) counts[term]++;
  }
  return [table, occurrences.view()];
}

/** The terms of some papers, commonest first, after the cut by document frequency of Nguyen 2012, section 4.3. */
export function buildVocabulary(lists: WordLists, papers: readonly number[], options: FeatureOptions): Vocabulary {
  const [table, counts] = countPapers(lists, papers, options);
  const lowest = Math.max(options.minPapers, counts.toSorted().at(-options.maxTerms) ?? 0);
  const common: number[] = [];
  for (let term = 0; term < counts.length; term++) if (counts[term] >= lowest) common.push(term);
  // Of equally common terms, unigrams stay: they are likelier to turn up in a new paper.
  const isBigram = (term: number): number => Number(table.second(term) !== NONE);
  const kept = common.sort((a, b) => counts[b] - counts[a] || isBigram(a) - isBigram(b)).slice(0, options.maxTerms);

  const all = {
    words: lists.spellings,
    first: Int32Array.from(kept, (term) => table.first(term)),
    second: Int32Array.from(kept, (term) => table.second(term)),
    idf: Float32Array.from(kept, (term) => inverseDocumentFrequency(counts[term], papers.length, options.weighting)),
  };
  return keepTerms(all, [...kept.keys()]);
}

/** A vocabulary of some of the terms, and of just the words that they need. */
export function keepTerms(all: Vocabulary, terms: readonly number[]): Vocabulary {
  const words: string[] = [];
  const renumbered = new Int32Array(all.words.length).fill(NONE);
  const renumber = (word: number): number => {
    if (word === NONE) return NONE;
    if (renumbered[word] === NONE) renumbered[word] = words.push(all.words[word]) - 1;
    return renumbered[word];
  };
  return {
    words,
    first: Int32Array.from(terms, (term) => renumber(all.first[term])),
    second: Int32Array.from(terms, (term) => renumber(all.second[term])),
    idf: Float32Array.from(terms, (term) => all.idf[term]),
  };
}

export function spellTerm({ words, first, second }: Vocabulary, term: number): string {
  return second[term] === NONE ? words[first[term]] : `${words[first[term]]} ${words[second[term]]}`;
}
