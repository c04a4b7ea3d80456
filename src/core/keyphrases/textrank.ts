// TextRank: Mihalcea and Tarau 2004, with the weighted edges of Nguyen 2012, section 5.2.1.
import type { Sentence } from './document.js';
import { buildGraph, scoreWords } from './graph.js';
import { type RankedPhrase, rankPhrases } from './phrases.js';

/** The share of the words that are kept as keywords (Nguyen 2012, section 6.2.1). */
const KEYWORD_SHARE = 0.05;
/** In an abstract that share is about two words, too few to form phrases, so at least this many are kept. */
const FEWEST_KEYWORDS = 20;

/** Takes the best words of the graph, and joins adjacent ones into phrases. */
export function textRank(document: readonly Sentence[]): RankedPhrase[] {
  const scores = scoreWords(buildGraph(document));
  const count = Math.max(FEWEST_KEYWORDS, Math.ceil(KEYWORD_SHARE * scores.size));
  const keywords = new Map([...scores].sort((a, b) => b[1] - a[1]).slice(0, count));
  return rankPhrases(document, keywords, ({ key }) => keywords.has(key));
}
