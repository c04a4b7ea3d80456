// Decides whether two titles can belong to the same paper.
import { isStopWord } from '../text/stop-words.js';
import { plainWords, toLetterKey } from './names.js';

/** Words that mark a title as a response to the paper whose title it repeats. */
const FOLLOW_UP = /^(?:erratum|errata|corrigendum|correction|addendum|retraction|comments?|reply|rejoinder)$/;
/** After these words, a letter or a number word counts as a number: "Part B", "Part Two". "2" and "II" always count. */
const SERIES_WORD = /^(?:part|vol|volume|chapter|study|paper|appendix|phase|type)$/;
const NUMBER_WORDS = 'one two three four five six seven eight nine ten'.split(' ');
const ROMAN_NUMERALS = 'i ii iii iv v vi vii viii ix x'.split(' ');
/** Typing and OCR errors change only a letter or two in a whole title. */
const MOST_TYPOS = 2;
const LETTERS_PER_TYPO = 12;
/** The fewest words that a shortened title needs to match: one without its subtitle, and one cut off anywhere else. */
const FEWEST_WORDS = { mainTitle: 3, cutOff: 7 };
const SUBTITLE = /(?:[:.?!(–—]|\s-+\s).*/s;
/** A reworded title keeps at least this many content words, and loses and gains at most one. */
const FEWEST_KEPT_WORDS = 3;
const LONGEST_TITLE = 1000;

function parseSeriesNumber(word: string, before: string | undefined): string | undefined {
  if (/\d/.test(word)) return word;
  if (ROMAN_NUMERALS.includes(word)) return String(ROMAN_NUMERALS.indexOf(word) + 1);
  if (!SERIES_WORD.test(before ?? '')) return undefined;
  if (NUMBER_WORDS.includes(word)) return String(NUMBER_WORDS.indexOf(word) + 1);
  return word.length === 1 ? word : undefined;
}

/** Whether each title has a number that the other lacks, or only one of them is a follow-up or a numbered part. */
function areSiblings(one: readonly string[], other: readonly string[]): boolean {
  const numbers = [one, other].map((words) => words.flatMap((word, i) => parseSeriesNumber(word, words[i - 1]) ?? []));
  const isFollowUp = (words: readonly string[]): boolean => words.some((word) => FOLLOW_UP.test(word));
  const isSequel = (words: readonly string[], first: readonly string[]): boolean =>
    /^(?:[2-9]|b)$/.test(parseSeriesNumber(words.at(-1) ?? '', words.at(-2)) ?? '') &&
    !first.includes(words.at(-1) as string);
  return (
    numbers.every((titleNumbers, side) => titleNumbers.some((number) => !numbers[1 - side].includes(number))) ||
    isFollowUp(one) !== isFollowUp(other) ||
    isSequel(one, other) !== isSequel(other, one)
  );
}

/** Whether the Levenshtein distance of two strings is at most `edits`, which must be small. */
function isWithinEditDistance(one: string, other: string, edits: number): boolean {
  if (one === other) return true;
  if (edits === 0 || Math.abs(one.length - other.length) > edits) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  return [
    [1, 1],
    [1, 0],
    [0, 1],
  ].some(([skipInOne, skipInOther]) =>
    isWithinEditDistance(one.slice(same + skipInOne), other.slice(same + skipInOther), edits - 1),
  );
}

function areReworded(one: readonly string[], other: readonly string[]): boolean {
  const [firstWords, secondWords] = [one, other].map((words) => new Set(words.filter((word) => !isStopWord(word))));
  const kept = [...firstWords].filter((word) => secondWords.has(word)).length;
  return kept >= FEWEST_KEPT_WORDS && Math.max(firstWords.size, secondWords.size) - kept <= 1;
}

/**
 * `same` allows for case, punctuation, a typo and a missing subtitle. `reworded` titles differ in word order or in one
 * word. `siblings` are similar titles of papers that must be different, such as "Part 1" and "Part 2", or a paper and
 * its erratum.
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
  const edits = Math.min(MOST_TYPOS, Math.floor(fewer.length / LETTERS_PER_TYPO));
  const isSame =
    isWithinEditDistance(fewer, more, edits) ||
    (shorter.length >= FEWEST_WORDS.cutOff && more.startsWith(fewer)) ||
    (shorter.length >= FEWEST_WORDS.mainTitle && toLetterKey(titles[1].text.replace(SUBTITLE, '')) === fewer);
  if (!isSame && !areReworded(shorter, longer)) return 'unlike';
  if (areSiblings(shorter, longer)) return 'siblings';
  return isSame ? 'same' : 'reworded';
}
