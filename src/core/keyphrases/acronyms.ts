// Acronym and definition detection: Nguyen 2012, section 5.1, Algorithm 4.
import type { Token } from '../text/sentences.js';
import { isStopWord } from '../text/stop-words.js';

/** Unlike in the thesis, lower-case letters may stand between the capitals, as in "QoS". */
const ACRONYM = /^(\p{Lu}\p{L}{0,8}\p{Lu})s?$/u;

/** The letters of an acronym without its plural "s", or undefined if the word is not an acronym. */
export function parseAcronym(word: string): string | undefined {
  return ACRONYM.exec(word)?.[1];
}

/**
 * How many words before `end` spell out the acronym's letters, or 0 if they do not. Unlike in the thesis, each part of
 * a hyphenated word may supply a letter ("part-of-speech"), and stop words may be skipped ("Association for
 * Computational Linguistics").
 */
function definitionLength(sentence: readonly Token[], end: number, letters: string): number {
  let remaining = letters.toLowerCase();
  let start = end;
  while (remaining && start > 0) {
    const word = sentence[--start].text.toLowerCase();
    const initials = word.replace(/(?<=[^-‐–])[^-‐–]+|[-‐–]/gu, '');
    if (remaining.endsWith(initials)) remaining = remaining.slice(0, -initials.length);
    else if (remaining.endsWith(word[0])) remaining = remaining.slice(0, -1);
    else if (!isStopWord(word) || start === end - 1) return 0;
  }
  return remaining ? 0 : end - start;
}

export interface Definition {
  acronym: string;
  /** The defining tokens run from `start` up to `end`, which is the index of the opening parenthesis. */
  start: number;
  end: number;
}

/** Finds definitions of the form "machine translation (MT)". */
export function findDefinitions(sentence: readonly Token[]): Definition[] {
  const definitions: Definition[] = [];
  for (let end = 1; end + 2 < sentence.length; end++) {
    const acronym =
      sentence[end].text === '(' && sentence[end + 2].text === ')' && parseAcronym(sentence[end + 1].text);
    const length = acronym ? definitionLength(sentence, end, acronym) : 0;
    if (acronym && length) definitions.push({ acronym, start: end - length, end });
  }
  return definitions;
}
