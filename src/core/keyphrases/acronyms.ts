// Acronym and definition detection: Nguyen 2012, section 5.1, Algorithm 4.
import type { Token } from '../text/sentences.js';
import { isStopWord } from '../text/stop-words.js';

/** Beyond the thesis, small letters may stand between the capitals, as in "QoS". */
const ACRONYM = /^(\p{Lu}\p{L}{0,8}\p{Lu})s?$/u;

/** The letters of an acronym, without the "s" of its plural. */
export function acronymOf(word: string): string | undefined {
  return ACRONYM.exec(word)?.[1];
}

/**
 * How many of the words before `end` spell out the letters, or 0. Beyond the thesis, each part of a hyphenated word
 * may give a letter ("part-of-speech") and a stop word need not ("Association for Computational Linguistics").
 */
function definitionLength(sentence: readonly Token[], end: number, letters: string): number {
  let left = letters.toLowerCase();
  let start = end;
  while (left && start > 0) {
    const word = sentence[--start].text.toLowerCase();
    const initials = word.replace(/(?<=[^-‐–])[^-‐–]+|[-‐–]/gu, '');
    if (left.endsWith(initials)) left = left.slice(0, -initials.length);
    else if (left.endsWith(word[0])) left = left.slice(0, -1);
    else if (!isStopWord(word) || start === end - 1) return 0;
  }
  return left ? 0 : end - start;
}

export interface Definition {
  acronym: string;
  /** The defining tokens run from `start` up to `end`, where the opening parenthesis stands. */
  start: number;
  end: number;
}

export function findDefinitions(sentence: readonly Token[]): Definition[] {
  const definitions: Definition[] = [];
  for (let end = 1; end + 2 < sentence.length; end++) {
    const acronym = sentence[end].text === '(' && sentence[end + 2].text === ')' && acronymOf(sentence[end + 1].text);
    const length = acronym ? definitionLength(sentence, end, acronym) : 0;
    if (acronym && length) definitions.push({ acronym, start: end - length, end });
  }
  return definitions;
}
