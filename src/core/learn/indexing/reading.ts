// How a subject index reads text: stems in the text's own language, with the parts of compounds beside them.
import { BREAK_NUMBER } from '../../features/ngrams.js';
import { type CompoundParts, createCompoundSplitter } from '../../text/compounds.js';
import { morphologyOf } from '../../text/morphology.js';
import { accentedWordsOf } from '../../text/words.js';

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
/** A stream of papers never runs out of new words. The common ones are soon back. */
const MOST_REMEMBERED = 200_000;

/** Gives a word's stem and then those of its parts, or nothing for a stop word. */
function createAnalyser(
  language: string,
  compoundParts: CompoundParts | undefined,
  numberOf: (stem: string) => number,
): (word: string) => readonly number[] {
  const { stem, isStopWord } = morphologyOf(language);
  const split = compoundParts ? createCompoundSplitter(compoundParts) : (): string[] => [];
  const remembered = new Map<string, readonly number[]>();
  return (word) => {
    let numbers = remembered.get(word);
    if (numbers) return numbers;
    numbers = isStopWord(word) ? [] : [word, ...split(word)].map((part) => numberOf(stem(part)));
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    // A substring keeps its whole text alive, so the key is a copy.
    remembered.set(Buffer.from(word).toString(), numbers);
    return numbers;
  };
}

export function createTextReader(
  compoundParts: Readonly<Record<string, CompoundParts>>,
  numberOf: (stem: string) => number,
): TextReader {
  const analysers = new Map<string, ReturnType<typeof createAnalyser>>();
  return (text, language) => {
    const analyse = analysers.get(language) ?? createAnalyser(language, compoundParts[language], numberOf);
    analysers.set(language, analyse);
    const words: Record<keyof Words, number[]> = { stems: [], parts: [] };
    for (const word of accentedWordsOf(text.slice(0, MOST_CHARACTERS))) {
      const numbers = analyse(word);
      if (numbers.length > 0) words.stems.push(numbers[0]);
      if (numbers.length > 1) words.parts.push(BREAK_NUMBER);
      for (let i = 1; i < numbers.length; i++) words.parts.push(numbers[i]);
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
