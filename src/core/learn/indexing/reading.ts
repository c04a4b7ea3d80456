// How a subject index reads text: stems in the text's own language, with the parts of compounds beside them.
import { BREAK_NUMBER } from '../../features/ngrams.js';
import { type CompoundParts, createCompoundSplitter } from '../../text/compounds.js';
import { morphologyOf } from '../../text/morphology.js';
import { accentedWordsOf } from '../../text/words.js';
import { WordCache } from '../../vectors/word-cache.js';

/** Words by their numbers. */
export interface Words {
  /** In the order of the text. */
  stems: ArrayLike<number>;
  /** The stems of each compound's parts, each compound after a break. */
  parts: ArrayLike<number>;
}

export interface Reading {
  title: Words;
  body: Words;
}

export type TextReader = (text: string, language: string) => Words;

/** The start of a long text says what it is about, and the catalogue records that an index learns from are short. */
const MOST_CHARACTERS = 10_000;
/** A language with compounds has some hundreds of thousands of words. */
const CACHE_BITS = 20;

/** Gives, for each word of a token that is no stop word: its stem, how many parts it has, and their stems. */
function createAnalyser(
  language: string,
  compoundParts: CompoundParts | undefined,
  numberOf: (stem: string) => number,
): (token: string) => number[] {
  const { stem, isStopWord } = morphologyOf(language);
  const split = compoundParts ? createCompoundSplitter(compoundParts) : (): string[] => [];
  const numberOfPart = new Map<string, number>();
  return (token) => {
    const numbers: number[] = [];
    for (const word of accentedWordsOf(token)) {
      if (isStopWord(word)) continue;
      const parts = split(word);
      numbers.push(numberOf(stem(word)), parts.length);
      for (const part of parts) {
        if (!numberOfPart.has(part)) numberOfPart.set(part, numberOf(stem(part)));
        numbers.push(numberOfPart.get(part) as number);
      }
    }
    return numbers;
  };
}

/** No word reaches across the ASCII characters that are neither letters nor digits, but for those of "C++" and "C#". */
const PARTS_TOKENS = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(!/[a-z\d+#]/i.test(String.fromCharCode(code))),
);

export function createTextReader(
  compoundParts: Readonly<Record<string, CompoundParts>>,
  numberOf: (stem: string) => number,
): TextReader {
  const caches = new Map<string, WordCache>();
  return (whole, language) => {
    const cache =
      caches.get(language) ?? new WordCache(createAnalyser(language, compoundParts[language], numberOf), CACHE_BITS);
    caches.set(language, cache);
    const [text, { entries }] = [whole.slice(0, MOST_CHARACTERS).toLowerCase(), cache];
    const words: Record<keyof Words, number[]> = { stems: [], parts: [] };
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      for (; end < text.length; end++)
        if (text.charCodeAt(end) < 128 && PARTS_TOKENS[text.charCodeAt(end)] === 1) break;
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

/** Some texts as one list for a vectorizer, with no bigram from one into the next. */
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
