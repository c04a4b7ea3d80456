import type { Sentence, Word } from './document.js';

export interface RankedPhrase {
  /** As the paper writes it. */
  phrase: string;
  /** The keys of its words. */
  keys: string[];
  score: number;
}

/** A longer run of nouns is a list or a table row, not a phrase. */
const MOST_WORDS = 7;

/** The longest runs of accepted words. A phrase ends in its noun, so adjectives after the last one are left off. */
function runsOf(words: readonly Word[], accepts: (word: Word) => boolean): Word[][] {
  const runs: Word[][] = [[]];
  for (const word of words) {
    if (word.isContent && accepts(word)) runs[runs.length - 1].push(word);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  return runs
    .map((run) => run.slice(0, run.findLastIndex(({ tag }) => !tag.startsWith('JJ')) + 1))
    .filter((run) => run.length > 0 && run.length <= MOST_WORDS);
}

/** Words in full come before an acronym, and running text before a title's capitals. */
function spellingMerit(run: readonly Word[], { part }: Sentence): number {
  return (run.some(({ fromAcronym }) => fromAcronym) ? 0 : 2) + (part === 'title' ? 0 : 1);
}

/** Each distinct run of accepted words, scored by the sum of its words. Of equal scores the earlier comes first. */
export function rankPhrases(
  document: readonly Sentence[],
  scores: ReadonlyMap<string, number>,
  accepts: (word: Word) => boolean,
): RankedPhrase[] {
  const phrases = new Map<string, RankedPhrase & { merit: number }>();
  for (const sentence of document) {
    for (const run of runsOf(sentence.words, accepts)) {
      const keys = run.map(({ key }) => key);
      const merit = spellingMerit(run, sentence);
      if (merit <= (phrases.get(keys.join(' '))?.merit ?? -1)) continue;
      const phrase = sentence.source.slice(run[0].start, run[run.length - 1].end);
      const score = [...new Set(keys)].reduce((sum, key) => sum + (scores.get(key) ?? 0), 0);
      phrases.set(keys.join(' '), { phrase, keys, score, merit });
    }
  }
  const written = new Set<string>();
  return [...phrases.values()]
    .sort((a, b) => b.score - a.score)
    .filter(({ phrase }) => !written.has(phrase) && written.add(phrase))
    .map(({ phrase, keys, score }) => ({ phrase, keys, score }));
}
