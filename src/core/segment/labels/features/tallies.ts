// Counts the kinds of character and word in a text, as features for the line labeller.
import type { NamedFeatures } from '../../../learn/learners/feature-table.js';

/** Counts of a text's characters and words. */
export class TextTally {
  length = 0;
  lower = 0;
  upper = 0;
  digits = 0;
  /** Greek letters, operators and the like. */
  symbols = 0;
  commas = 0;
  stops = 0;
  tabs = 0;
  words = 0;
  lowerCaseWords = 0;
  capitalisedWords = 0;
  /** Such as "A." and "A.B." */
  initials = 0;
  years = 0;
}

const [LOWER, UPPER, DIGIT, SYMBOL, COMMA, STOP, TAB, SPACE, OTHER] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

function findKind(character: string): number {
  if (/[\p{Sm}\p{Co}\p{sc=Greek}^_{}]/u.test(character)) return SYMBOL;
  if (/[\p{Ll}\p{Lo}]/u.test(character)) return LOWER;
  if (/\p{Lu}/u.test(character)) return UPPER;
  if (/\d/.test(character)) return DIGIT;
  return { ',': COMMA, ';': COMMA, '.': STOP, '\t': TAB, ' ': SPACE }[character] ?? OTHER;
}

/** A cache of each UTF-16 unit's kind. Zero means that it has not been computed yet. */
const kinds = new Uint8Array(2 ** 16);

function characterKind(code: number): number {
  if (kinds[code] === 0) kinds[code] = findKind(String.fromCharCode(code));
  return kinds[code];
}

/** No printed line is longer than this, and further characters are not counted. */
const MOST_CHARACTERS = 300;
const YEAR = /(?:1[89]|20)\d\d(?!\d)/y;

export function tallyText(text: string): TextTally {
  const tally = new TextTally();
  const length = Math.min(text.length, MOST_CHARACTERS);
  tally.length = length;
  for (let at = 0, before = SPACE; at < length; at++) {
    const kind = characterKind(text.charCodeAt(at));
    if (kind === LOWER) tally.lower++;
    else if (kind === UPPER) tally.upper++;
    else if (kind === DIGIT) tally.digits++;
    else if (kind === SYMBOL) tally.symbols++;
    else if (kind === COMMA) tally.commas++;
    else if (kind === STOP) tally.stops++;
    else if (kind === TAB) tally.tabs++;
    if (kind === before) continue;
    const next = at + 1 < length ? characterKind(text.charCodeAt(at + 1)) : SPACE;
    if (before === SPACE || before === TAB) {
      tally.words++;
      if (kind === LOWER && next === LOWER) tally.lowerCaseWords++;
      if (kind === UPPER) tally.capitalisedWords++;
    }
    if (kind === UPPER && next === STOP) tally.initials++;
    before = kind;
    if (kind !== DIGIT) continue;
    YEAR.lastIndex = at;
    if (YEAR.test(text)) tally.years++;
  }
  return tally;
}

export function sumOfTallies(tallies: readonly TextTally[]): TextTally {
  if (tallies.length === 1) return tallies[0];
  const sum = new TextTally();
  for (const tally of tallies) {
    sum.length += tally.length;
    sum.lower += tally.lower;
    sum.upper += tally.upper;
    sum.digits += tally.digits;
    sum.symbols += tally.symbols;
    sum.commas += tally.commas;
    sum.stops += tally.stops;
    sum.tabs += tally.tabs;
    sum.words += tally.words;
    sum.lowerCaseWords += tally.lowerCaseWords;
    sum.capitalisedWords += tally.capitalisedWords;
    sum.initials += tally.initials;
    sum.years += tally.years;
  }
  return sum;
}

function per(count: number, whole: number): number {
  return count / Math.max(1, whole);
}

export const TALLY_FEATURES: NamedFeatures<TextTally> = {
  words: ({ words }) => words,
  letters: ({ lower, upper, length }) => per(lower + upper, length),
  capitals: ({ lower, upper }) => per(upper, lower + upper),
  digits: ({ digits, length }) => per(digits, length),
  symbols: ({ symbols, length }) => per(symbols, length),
  commas: ({ commas, words }) => per(commas, words),
  stops: ({ stops, words }) => per(stops, words),
  tabs: ({ tabs, words }) => per(tabs, words),
  lowerCaseWords: ({ lowerCaseWords, words }) => per(lowerCaseWords, words),
  capitalisedWords: ({ capitalisedWords, words }) => per(capitalisedWords, words),
  initials: ({ initials, words }) => per(initials, words),
  years: ({ years, words }) => per(years, words),
};

/**
 * The classes of a line's first and last characters. Each list runs from the most to the least typical of running text,
 * so that a tree can split on the index.
 */
const FIRST_CHARACTERS: readonly RegExp[] = [
  /\p{Ll}/u,
  /[\p{Lu}\p{Lo}“"‘]/u,
  /[•▪◦●■►–-]/,
  /\(/,
  /\d/,
  /\[/,
  /[*∗⋆†‡§¶]/,
];
const LAST_CHARACTERS: readonly RegExp[] = [/[-‐]/, /[,;]/, /[.”’]/, /[:?]/, /\p{L}/u, /[)\]]/, /\d/];

function firstMatchIndex(character: string, patterns: readonly RegExp[]): number {
  const at = patterns.findIndex((pattern) => pattern.test(character));
  return at < 0 ? patterns.length : at;
}

const firstRanks: number[] = [];
const lastRanks: number[] = [];

export function startRank(text: string): number {
  firstRanks[text.charCodeAt(0)] ??= firstMatchIndex(text[0], FIRST_CHARACTERS);
  return firstRanks[text.charCodeAt(0)];
}

export function endRank(text: string): number {
  lastRanks[text.charCodeAt(text.length - 1)] ??= firstMatchIndex(text[text.length - 1], LAST_CHARACTERS);
  return lastRanks[text.charCodeAt(text.length - 1)];
}
