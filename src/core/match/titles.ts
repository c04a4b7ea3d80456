// Whether two titles can be those of one paper.
import { isStopWord } from '../text/stop-words.js';
import { lettersOf, plainWords } from './names.js';

/** Words that mark a title as an answer to the paper whose title it repeats. */
const FOLLOW_UP = /^(?:erratum|errata|corrigendum|correction|addendum|retraction|comments?|reply|rejoinder)$/;
/** "Part B" and "Part Two" number a series, as "2" and "II" do wherever they stand. */
const SERIES_WORD = /^(?:part|vol|volume|chapter|study|paper|appendix|phase|type)$/;
const NUMBER_WORDS = 'one two three four five six seven eight nine ten'.split(' ');
const ROMAN_NUMERALS = 'i ii iii iv v vi vii viii ix x'.split(' ');
/** A typing or OCR slip changes a letter or two of a whole title. */
const MOST_SLIPS = 2;
const LETTERS_PER_SLIP = 12;
/** A title that lacks its subtitle still has this many words, and one that is cut off anywhere else has this many. */
const FEWEST_WORDS = { mainTitle: 3, cutOff: 7 };
const SUBTITLE = /(?:[:.?!(–—]|\s-+\s).*/s;
/** A reworded title keeps this many of its content words, and loses and gains one at most. */
const FEWEST_KEPT_WORDS = 3;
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

function areReworded(one: readonly string[], other: readonly string[]): boolean {
  const [own, theirs] = [one, other].map((words) => new Set(words.filter((word) => !isStopWord(word))));
  const kept = [...own].filter((word) => theirs.has(word)).length;
  return kept >= FEWEST_KEPT_WORDS && Math.max(own.size, theirs.size) - kept <= 1;
}

/**
 * `same` allows for case, punctuation, a slip and a subtitle left off. `reworded` titles differ in order or in one word.
 * `siblings` are "Part 1" and "Part 2", or a paper and its erratum: alike, and sure to be different papers.
 */
export type TitleLikeness = 'same' | 'reworded' | 'siblings' | 'unlike';

export function compareTitles(one: string, other: string): TitleLikeness {
  if (one === other) return 'same';
  const titles = [one, other]
    .map((title) => title.slice(0, LONGEST_TITLE))
    .map((text) => ({ text, words: plainWords(text) }))
    .sort((a, b) => a.words.length - b.words.length);
  const [shorter, longer] = titles.map(({ words }) => words);
  const [fewer, more] = [shorter.join(''), longer.join('')];
  if (fewer === more) return 'same';
  const slips = Math.min(MOST_SLIPS, Math.floor(fewer.length / LETTERS_PER_SLIP));
  const isSame =
    isWithinSlips(fewer, more, slips) ||
    (shorter.length >= FEWEST_WORDS.cutOff && more.startsWith(fewer)) ||
    (shorter.length >= FEWEST_WORDS.mainTitle && lettersOf(titles[1].text.replace(SUBTITLE, '')) === fewer);
  if (!isSame && !areReworded(shorter, longer)) return 'unlike';
  if (areSiblings(shorter, longer)) return 'siblings';
  return isSame ? 'same' : 'reworded';
}
