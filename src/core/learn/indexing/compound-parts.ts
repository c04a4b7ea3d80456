// Counts the words of a corpus that could be parts of its compounds.
import { COMPOUNDING_LANGUAGES, type CompoundParts, SHORTEST_PART } from '../../text/compounds.js';
import { copyString } from '../../text/detached.js';
import { loadMorphology } from '../../text/morphology.js';
import { splitAccentedWords } from '../../text/words.js';

/** A word must occur in this many texts to be a possible part. */
const FEWEST_TEXTS = 3;
const LONGEST_PART = 20;

export class CompoundPartCounter {
  readonly #counts: Map<string, Map<string, number>>;

  constructor(languages: readonly string[]) {
    const compounding = languages.filter((language) => COMPOUNDING_LANGUAGES.has(language));
    this.#counts = new Map(compounding.map((language) => [language, new Map()]));
  }

  get isNeeded(): boolean {
    return this.#counts.size > 0;
  }

  /** A word in a subject's name always qualifies as a part, even if no other text has it. */
  add(text: string, language: string, isName = false): void {
    const counts = this.#counts.get(language);
    if (!counts) return;
    for (const word of new Set(splitAccentedWords(text))) {
      if (word.length < SHORTEST_PART || word.length > LONGEST_PART) continue;
      const count = counts.get(word);
      counts.set(count ? word : copyString(word), Math.max((count ?? 0) + 1, isName ? FEWEST_TEXTS : 0));
    }
  }

  result(): Record<string, CompoundParts> {
    const selectParts = (language: string, counts: Map<string, number>): CompoundParts => {
      const { isStopWord } = loadMorphology(language);
      const words = [...counts.keys()].filter(
        (word) => (counts.get(word) as number) >= FEWEST_TEXTS && !isStopWord(word) && !/\d/.test(word),
      );
      return { words, papers: Int32Array.from(words, (word) => counts.get(word) as number) };
    };
    return Object.fromEntries([...this.#counts].map(([language, counts]) => [language, selectParts(language, counts)]));
  }
}
