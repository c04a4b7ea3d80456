import type { Sentence, TaggedWord } from './document.js';
import { isFiller } from './filler.js';

export interface RankedPhrase {
  /** The phrase as the paper writes it. */
  phrase: string;
  /** The stems of its words. */
  keys: string[];
  score: number;
}

/** A longer run of nouns is a list or a table row, not a phrase. */
const MOST_WORDS = 7;

/** The maximal runs of accepted content words. A phrase ends in a noun, so trailing adjectives are dropped. */
function findRuns(words: readonly TaggedWord[], accepts: (word: TaggedWord) => boolean): TaggedWord[][] {
  const runs: TaggedWord[][] = [[]];
  for (const word of words) {
    if (word.isContent && accepts(word)) runs[runs.length - 1].push(word);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  return runs
    .map((run) =>
      run.slice(
        run.findIndex(({ isOpen }) => isOpen),
        run.findLastIndex(({ tag, isOpen }) => isOpen && !tag.startsWith('JJ')) + 1,
      ),
    )
    .filter((run) => run.length > 0 && run.length <= MOST_WORDS);
}

/** A key that is the same for all variants of a phrase, such as "data sets", "data-set" and "dataset". */
export function phraseIdentity(keys: readonly string[]): string {
  const joined = keys.length === 1 ? keys[0] : keys.join('');
  return joined.includes(' ') ? joined.replaceAll(' ', '') : joined;
}

/**
 * The text of one occurrence of a phrase, with a `preference` that is higher for a better spelling. Full words are
 * better than an acronym. Mid-sentence text is better than a title or a sentence's start, which may be capitalised.
 */
export function spell(
  { part, source, words }: Sentence,
  run: readonly TaggedWord[],
): { phrase: string; preference: number } {
  return {
    phrase: source.slice(run[0].start, run[run.length - 1].end),
    preference:
      (run.some(({ fromAcronym }) => fromAcronym) ? 0 : 3) + (part === 'title' ? 0 : run[0] === words[0] ? 1 : 2),
  };
}

/** Ranks the distinct runs of accepted words by the sum of their words' scores. Ties go to the earlier run. */
export function rankPhrases(
  document: readonly Sentence[],
  scores: ReadonlyMap<string, number>,
  accepts: (word: TaggedWord) => boolean,
): RankedPhrase[] {
  const phrases = new Map<string, RankedPhrase & { preference: number }>();
  for (const sentence of document) {
    for (const run of findRuns(sentence.words, accepts)) {
      const keys = run.map(({ key }) => key);
      const { phrase, preference } = spell(sentence, run);
      if (isFiller(keys) || preference <= (phrases.get(phraseIdentity(keys))?.preference ?? -1)) continue;
      const score = [...new Set(keys)].reduce((sum, key) => sum + (scores.get(key) ?? 0), 0);
      phrases.set(phraseIdentity(keys), { phrase, keys, score, preference });
    }
  }
  const written = new Set<string>();
  return [...phrases.values()]
    .sort((a, b) => b.score - a.score)
    .filter(({ phrase }) => !written.has(phrase) && written.add(phrase))
    .map(({ phrase, keys, score }) => ({ phrase, keys, score }));
}
