// What a line's characters and a block's wording say of their label, as numbers for the labeller's trees.
import type { Block } from '../layout/blocks.js';
import { splitNumber } from '../numbering.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  COPYRIGHT,
  EDITORIAL,
  endsSentence,
  FRONT_LABEL,
  isBackMatter,
  isCaption,
  isReferencesHeading,
  isStandardHeading,
  KEYWORDS_LABEL,
  MASTHEAD,
  PART_LABEL,
  SUMMARY_LABEL,
} from '../wording.js';

/** Counts of a text's characters and words. */
export interface Tally {
  length: number;
  lower: number;
  upper: number;
  digits: number;
  /** Greek letters, operators and the like. */
  symbols: number;
  commas: number;
  stops: number;
  tabs: number;
  words: number;
  lowerCaseWords: number;
  capitalisedWords: number;
  /** Such as "A." and "A.B." */
  initials: number;
  years: number;
}

const [LOWER, UPPER, DIGIT, SYMBOL, COMMA, STOP, TAB, SPACE, OTHER] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

function findKind(character: string): number {
  if (/[\p{Sm}\p{Co}\p{sc=Greek}^_{}]/u.test(character)) return SYMBOL;
  if (/[\p{Ll}\p{Lo}]/u.test(character)) return LOWER;
  if (/\p{Lu}/u.test(character)) return UPPER;
  if (/\d/.test(character)) return DIGIT;
  return { ',': COMMA, ';': COMMA, '.': STOP, '\t': TAB, ' ': SPACE }[character] ?? OTHER;
}

/** By UTF-16 unit, filled in as each is met. */
const kinds = new Uint8Array(2 ** 16);

function kindOf(code: number): number {
  if (kinds[code] === 0) kinds[code] = findKind(String.fromCharCode(code));
  return kinds[code];
}

/** No line of print is longer. */
const MOST_CHARACTERS = 300;
const YEAR = /(?:1[89]|20)\d\d(?!\d)/y;

export function tallyOf(text: string): Tally {
  const length = Math.min(text.length, MOST_CHARACTERS);
  const counts = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  let [words, lowerCaseWords, capitalisedWords, initials, years] = [0, 0, 0, 0, 0];
  let before = SPACE;
  for (let at = 0; at < length; at++) {
    const kind = kindOf(text.charCodeAt(at));
    counts[kind]++;
    if (kind === before) continue;
    const next = at + 1 < length ? kindOf(text.charCodeAt(at + 1)) : SPACE;
    if (before === SPACE || before === TAB) {
      words++;
      if (kind === LOWER && next === LOWER) lowerCaseWords++;
      if (kind === UPPER) capitalisedWords++;
    }
    if (kind === UPPER && next === STOP) initials++;
    if (kind === DIGIT) {
      YEAR.lastIndex = at;
      if (YEAR.test(text)) years++;
    }
    before = kind;
  }
  const [, lower, upper, digits, symbols, commas, stops, tabs] = counts;
  return {
    length,
    lower,
    upper,
    digits,
    symbols,
    commas,
    stops,
    tabs,
    words,
    lowerCaseWords,
    capitalisedWords,
    initials,
    years,
  };
}

export function sumOfTallies(tallies: readonly Tally[]): Tally {
  return tallies.reduce((a, b) => ({
    length: a.length + b.length,
    lower: a.lower + b.lower,
    upper: a.upper + b.upper,
    digits: a.digits + b.digits,
    symbols: a.symbols + b.symbols,
    commas: a.commas + b.commas,
    stops: a.stops + b.stops,
    tabs: a.tabs + b.tabs,
    words: a.words + b.words,
    lowerCaseWords: a.lowerCaseWords + b.lowerCaseWords,
    capitalisedWords: a.capitalisedWords + b.capitalisedWords,
    initials: a.initials + b.initials,
    years: a.years + b.years,
  }));
}

export function tallySignals(tally: Tally): number[] {
  const [length, words] = [Math.max(1, tally.length), Math.max(1, tally.words)];
  return [
    tally.words,
    (tally.lower + tally.upper) / length,
    tally.upper / Math.max(1, tally.lower + tally.upper),
    tally.digits / length,
    tally.symbols / length,
    tally.commas / words,
    tally.stops / words,
    tally.tabs / words,
    tally.lowerCaseWords / words,
    tally.capitalisedWords / words,
    tally.initials / words,
    tally.years / words,
  ];
}

/** The kinds of character that a line may start and end with. Each is ordered from running text to anything but. */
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

function rankOf(character: string, patterns: readonly RegExp[]): number {
  const at = patterns.findIndex((pattern) => pattern.test(character));
  return at < 0 ? patterns.length : at;
}

const firstRanks: number[] = [];
const lastRanks: number[] = [];

export function startRank(text: string): number {
  firstRanks[text.charCodeAt(0)] ??= rankOf(text[0], FIRST_CHARACTERS);
  return firstRanks[text.charCodeAt(0)];
}

export function endRank(text: string): number {
  lastRanks[text.charCodeAt(text.length - 1)] ??= rankOf(text[text.length - 1], LAST_CHARACTERS);
  return lastRanks[text.charCodeAt(text.length - 1)];
}

/** The fixed phrases that a block opens with, or holds near its start. */
export interface Wording {
  abstractLabel: boolean;
  partLabel: boolean;
  keywordsLabel: boolean;
  frontLabel: boolean;
  copyright: boolean;
  editorial: boolean;
  masthead: boolean;
  affiliation: boolean;
  caption: boolean;
  tableNote: boolean;
  contentsEntry: boolean;
  /** A superscript, a number or a dagger, as a footnote starts with. */
  marked: boolean;
  standardHeading: boolean;
  referencesHeading: boolean;
  backMatter: boolean;
  finished: boolean;
}

const TABLE_NOTE = /^(?:notes?|sources?|abbreviations?)\s?[:.]|^\*+\s?p\s?[<≤]/i;
const SAMPLE_CHARACTERS = 120;
/** Shorter blocks are figures in tables and bits of formulas, in which no phrase need be looked for. */
const FEWEST_LETTERS = 4;

export function wordingOf({ text, lines }: Block, { lower, upper }: Tally): Wording {
  const start = lower + upper < FEWEST_LETTERS ? '' : text.slice(0, SAMPLE_CHARACTERS);
  const heading = start && text.length < 60 ? splitNumber(text).words : '';
  const standardHeading = heading !== '' && isStandardHeading(heading);
  return {
    abstractLabel: /^\P{Ll}|^a b/u.test(start) && (ABSTRACT_LABEL.test(start) || SUMMARY_LABEL.test(start)),
    partLabel: PART_LABEL.test(start),
    keywordsLabel: KEYWORDS_LABEL.test(start),
    frontLabel: FRONT_LABEL.test(start),
    copyright: COPYRIGHT.test(start),
    editorial: EDITORIAL.test(start),
    masthead: MASTHEAD.test(start),
    affiliation: AFFILIATION.test(start),
    caption: isCaption(start),
    tableNote: TABLE_NOTE.test(start),
    contentsEntry: /(?:\.\s?){4}|\p{L}\t\d{1,3}$/u.test(lines[0].text.slice(-30)),
    marked: lines[0].runs[0].raised || /^(?:[*∗⋆†‡§¶]|\d{1,3}\.?\s?\p{Lu})/u.test(start),
    standardHeading,
    referencesHeading: standardHeading && isReferencesHeading(heading),
    backMatter: standardHeading && isBackMatter(heading),
    finished: endsSentence(text),
  };
}
