// Tokenises text for a subject index: stems in the text's own language, plus the parts of compounds.
import { BREAK_NUMBER } from '../../features/ngrams.js';
import { type CompoundParts, createCompoundSplitter } from '../../text/compounds.js';
import { loadMorphology } from '../../text/morphology.js';
import { splitAccentedWords } from '../../text/words.js';
import { WordCache } from '../../vectors/word-cache.js';

/** A text's words, as word numbers. */
export interface Words {
  /** In the order of the text. */
  stems: ArrayLike<number>;
  /** The stems of the compounds' parts. Each compound is preceded by a break. */
  parts: ArrayLike<number>;
}

export interface TokenisedText {
  title: Words;
  body: Words;
}

export type IndexTokeniser = (text: string, language: string) => Words;

/** Text beyond this is ignored. The start gives the subject, and the records that an index is trained on are short. */
const MOST_CHARACTERS = 10_000;
/** The cache has 2 to this power slots, because a compounding language has hundreds of thousands of distinct words. */
const CACHE_BITS = 20;

/**
 * Returns a function that gives, for each word of a token except stop words: its stem, the number of its parts, and
 * their stems.
 */
function createAnalyser(
  language: string,
  compoundParts: CompoundParts | undefined,
  toNumber: (stem: string) => number,
): (token: string) => number[] {
  const { stem, isStopWord } = loadMorphology(language);
  const split = compoundParts ? createCompoundSplitter(compoundParts) : (): string[] => [];
  const numberOfPart = new Map<string, number>();
  return (token) => {
    const numbers: number[] = [];
    for (const word of splitAccentedWords(token)) {
      if (isStopWord(word)) continue;
      const parts = split(word);
      numbers.push(toNumber(stem(word)), parts.length);
      for (const part of parts) {
        if (!numberOfPart.has(part)) numberOfPart.set(part, toNumber(stem(part)));
        numbers.push(numberOfPart.get(part) as number);
      }
    }
    return numbers;
  };
}

/** 1 for the ASCII characters that separate tokens: all but letters, digits, and the signs in "C++" and "C#". */
const IS_SEPARATOR = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(!/[a-z\d+#]/i.test(String.fromCharCode(code))),
);

export function createTextReader(
  compoundParts: Readonly<Record<string, CompoundParts>>,
  toNumber: (stem: string) => number,
): IndexTokeniser {
  const caches = new Map<string, WordCache>();
  return (whole, language) => {
    const cache =
      caches.get(language) ?? new WordCache(createAnalyser(language, compoundParts[language], toNumber), CACHE_BITS);
    caches.set(language, cache);
    const [text, { entries }] = [whole.slice(0, MOST_CHARACTERS).toLowerCase(), cache];
    const words: Record<keyof Words, number[]> = { stems: [], parts: [] };
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      for (; end < text.length; end++)
        if (text.charCodeAt(end) < 128 && IS_SEPARATOR[text.charCodeAt(end)] === 1) break;
      if (end === start) continue;
      const place = cache.find(text, start, end);
      for (let at = place + 1; at <= place + entries[place]; ) {
        words.stems.push(entries[at++]);
        const partsEnd = at + entries[at++];
        if (partsEnd >= at) words.parts.push(BREAK_NUMBER);
        while (at <= partsEnd) words.parts.push(entries[at++]);
      }
    }
    return words;
  };
}

/** Joins texts into one list for a vectorizer, with breaks so that no bigram spans two texts. */
export function joinWords(...texts: readonly Words[]): Int32Array {
  const joined = new Int32Array(texts.reduce((sum, { stems, parts }) => sum + stems.length + parts.length + 1, 0));
  let at = 0;
  for (const { stems, parts } of texts) {
    joined.set(stems, at);
    joined.set(parts, at + stems.length);
    at += stems.length + parts.length;
    joined[at++] = BREAK_NUMBER;
  }
  return joined;
}
