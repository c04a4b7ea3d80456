// SingleRank: Wan and Xiao 2008, as in Nguyen 2012, section 5.2.2.
import type { Sentence } from './document.js';
import { buildGraph, scoreWords } from './graph.js';
import { type RankedPhrase, rankPhrases } from './phrases.js';

/** Ranks every maximal run of nouns and adjectives by the sum of its words' graph scores. */
export function singleRank(document: readonly Sentence[]): RankedPhrase[] {
  return rankPhrases(document, scoreWords(buildGraph(document)), () => true);
}
