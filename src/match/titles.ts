// Whether two titles can be those of one paper.
import { isStopWord } from '../text/stop-words.js';
import { plainWords } from './names.js';

/** Words that mark a title as an answer to the paper whose title it repeats. */
const FOLLOW_UP = /^(?:erratum|errata|corrigendum|correction|addendum|retraction|comments?|reply|rejoinder)$/;
/** "Part B" and "Part Two" number a series, as "2" and "II" do wherever they stand. */
const SERIES_WORD = /^(?:part|vol|volume|chapter|study|paper|appendix|phase|type)$/;
const NUMBER_WORDS = 'one two three four five six seven eight nine ten'.split(' ');
const ROMAN_NUMERALS = 'i ii iii iv v vi vii viii ix x'.split(' ');
/** A typing or OCR slip changes a letter or two of a whole title. */
const MOST_SLIPS = 2;
const LETTERS_PER_SLIP = 12;
/** A title that lacks its subtitle still has this many words. */
const FEWEST_SHARED_WORDS = 3;
/** The share of the shorter title's words that a reworded title keeps. */
const LEAST_SHARED = 0.75;
const LONGEST_TITLE = 1000;

function numberOf(word: string, before: string | undefined): string | undefined {
  if (/\d/.test(word)) return word;
  if (ROMAN_NUMERALS.includes(word)) return String(ROMAN_NUMERALS.indexOf(word) + 1);
  if (!SERIES_WORD.test(before ?? '')) return undefined;
  if (NUMBER_WORDS.includes(word)) return String(NUMBER_WORDS.indexOf(word) + 1);
  return word.length === 1 ? word : undefined;
}

/** Whether each title has a number that the other lacks, or only one of them is a follow-up or a numbered part. */
function areSiblings(one: readonly string[], other: readonly string[]): boolean {
  const numbers = [one, other].map((words) => words.flatMap((word, i) => numberOf(word, words[i - 1]) ?? []));
  const isFollowUp = (words: readonly string[]): boolean => words.some((word) => FOLLOW_UP.test(word));
  const isSequel = (words: readonly string[], first: readonly string[]): boolean =>
    /^(?:[2-9]|b)$/.test(numberOf(words.at(-1) ?? '', words.at(-2)) ?? '') && !first.includes(words.at(-1) as string);
  return (
    numbers.every((own, side) => own.some((number) => !numbers[1 - side].includes(number))) ||
    isFollowUp(one) !== isFollowUp(other) ||
    isSequel(one, other) !== isSequel(other, one)
  );
}

/** Whether the Levenshtein distance of two strings is at most `slips`, which is small. */
function isWithinSlips(one: string, other: string, slips: number): boolean {
  if (one === other) return true;
  if (slips === 0 || Math.abs(one.length - other.length) > slips) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  return [
    [1, 1],
    [1, 0],
    [0, 1],
  ].some(([own, theirs]) => isWithinSlips(one.slice(same + own), other.slice(same + theirs), slips - 1));
}

/**
 * `same` allows for case, punctuation, a slip and a subtitle left off. `reworded` titles share most of their words.
 * `siblings` are "Part 1" and "Part 2", or a paper and its erratum: alike, and sure to be different papers.
 */
export type TitleLikeness = 'same' | 'reworded' | 'siblings' | 'unlike';

export function compareTitles(one: string, other: string): TitleLikeness {
  if (one === other) return 'same';
  const [shorter, longer] = [one, other]
    .map((title) => plainWords(title.slice(0, LONGEST_TITLE)))
    .sort((a, b) => a.length - b.length);
  const [fewer, more] = [shorter.join(''), longer.join('')];
  if (fewer === more) return 'same';
  const slips = Math.min(MOST_SLIPS, Math.floor(fewer.length / LETTERS_PER_SLIP));
  const isSame = isWithinSlips(fewer, more, slips) || (shorter.length >= FEWEST_SHARED_WORDS && more.startsWith(fewer));
  const content = shorter.filter((word) => !isStopWord(word));
  const shared = content.filter((word) => longer.includes(word)).length;
  if (!isSame && (shared === 0 || shared < LEAST_SHARED * content.length)) return 'unlike';
  if (areSiblings(shorter, longer)) return 'siblings';
  return isSame ? 'same' : 'reworded';
}
