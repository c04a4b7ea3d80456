// Finds known names and affiliations among a document's words.
import type { Person } from '#src/core/paper/record.js';
import type { Line } from '#src/core/segment/layout/line.js';
import { type PrintedWord, splitIntoWords } from '#src/core/segment/layout/words.js';
import { comparisonKey, DEGREE, PARTICLE } from '#src/core/segment/wording.js';
import type { Gold } from './gold.js';

/** A range of word indexes. `end` is exclusive. */
export type WordSpan = [start: number, end: number];

export interface PrintedName {
  family: WordSpan;
  /** Undefined for a name of one word. */
  given: WordSpan | undefined;
}

/** The gold's authors as given and family names. If the gold has only whole names, the last word is the family name. */
export function goldPeople({ people, authors = [] }: Gold): Person[] {
  return (
    people ??
    authors.map((name) => {
      const words = name.replace(/,? (?:Jr|Sr|II+)\.?$/, '').split(' ');
      return { given: words.slice(0, -1).join(' ') || null, family: words[words.length - 1] };
    })
  );
}

/**
 * The index after the words from `start` that spell `key`, or undefined if they do not. The last word may have one
 * extra letter, as OCR may add.
 */
function matchKey(keys: readonly string[], start: number, key: string): number | undefined {
  let spelt = '';
  for (let at = start; keys[start] && at < keys.length && key.startsWith(spelt); at++) {
    spelt += keys[at];
    if (spelt === key || (key.length > 4 && spelt.slice(0, -1) === key)) return at + 1;
  }
  return undefined;
}

const MOST_GIVEN_WORDS = 9;
const SUFFIX = /^(?:Jr|Sr|II|III)$/i;

/**
 * Finds the given names beside a family name, starting at the word `from` and going backwards (`step` −1) or forwards
 * (1).
 */
function givenNames(
  words: readonly PrintedWord[],
  keys: readonly string[],
  from: number,
  step: 1 | -1,
  given: string,
): WordSpan | undefined {
  const [wanted, initial] = [comparisonKey(given), comparisonKey(given)[0]];
  let found: WordSpan | undefined;
  let score = 0;
  for (let at = from; words[at] && Math.abs(at - from) < MOST_GIVEN_WORDS; at += step) {
    const { text, run } = words[at];
    const isNameWord =
      /^[\p{Lu}\p{Lo}]/u.test(text) ||
      PARTICLE.test(text) ||
      (keys[at] !== '' && wanted.includes(keys[at]) && text !== 'and');
    if (
      run.raised ||
      !(isNameWord || /^[.‐-]$/.test(text) || (/^[()]$/.test(text) && given.includes(text))) ||
      /^(?:AND|BY|By|Dr|Prof)$/.test(text) ||
      (step > 0 && DEGREE.test(text))
    )
      break;
    const span: WordSpan = step > 0 ? [from, at + 1] : [at, from + 1];
    const spelt = keys.slice(...span).join('');
    // An exact match of the gold's letters is best. Otherwise take the longest span that has the same start.
    const fit =
      spelt === wanted
        ? 3
        : spelt[0] === initial && (step > 0 || keys[at] !== '')
          ? 1 + Number(spelt.startsWith(wanted))
          : 0;
    if (fit > 0 && fit >= score) [found, score] = [span, fit];
    if (words[step > 0 ? at + 1 : at]?.gap === 'cell' || (words[step > 0 ? at + 1 : at]?.gap === 'line' && found))
      break;
  }
  return found;
}

/** Each place where a person's name is printed. */
export function findName(
  words: readonly PrintedWord[],
  keys: readonly string[],
  { given, family }: Person,
): PrintedName[] {
  const key = comparisonKey(family.replace(/,? (?:Jr|Sr|II+)\.?$/, ''));
  return keys.flatMap((_, start): PrintedName[] => {
    let end = keys[start][0] === key[0] && !words[start].run.raised ? matchKey(keys, start, key) : undefined;
    if (end === undefined) return [];
    if (!given) return [{ family: [start, end], given: undefined }];
    const before = givenNames(words, keys, start - 1, -1, given);
    const suffix = end + Number(words[end]?.text === ',');
    if (before && SUFFIX.test(words[suffix]?.text ?? '')) end = suffix + 1 + Number(words[suffix + 1]?.text === '.');
    const span = before ?? givenNames(words, keys, suffix, 1, given);
    return span ? [{ family: [start, end], given: span }] : [];
  });
}

const LEAST_FOUND = 0.75;
const MOST_MISSES = 4;

/** Each place where most of a text is printed, starting with its first word. `found` counts the letters that match. */
export function findText(
  words: readonly PrintedWord[],
  keys: readonly string[],
  text: string,
): { span: WordSpan; found: number }[] {
  const wanted = comparisonKey(text);
  return keys.flatMap((key, start) => {
    if (!key || !wanted.startsWith(key) || (words[start].run.raised && key.length < 3)) return [];
    let [reached, found, end] = [0, 0, start];
    for (let at = start, misses = 0; at < keys.length && misses < MOST_MISSES && reached < wanted.length; at++) {
      if (!keys[at]) continue;
      const index = wanted.indexOf(keys[at], reached);
      const isNext = index === reached || (index > 0 && keys[at].length > 3 && index < reached + 25);
      misses = isNext ? 0 : misses + 1;
      if (isNext) [reached, found, end] = [index + keys[at].length, found + keys[at].length, at + 1];
    }
    return found >= LEAST_FOUND * wanted.length ? { span: [start, end] as WordSpan, found } : [];
  });
}

/** For each author, the first line that has the author's name and consists mostly of names. */
export function signedLines(lines: readonly Line[], gold: Gold): Line[] {
  const people = goldPeople(gold);
  const families = people.map(({ family }) => comparisonKey(family));
  const signed = lines.flatMap((line) => {
    const letters = line.text.length < 120 ? comparisonKey(line.text) : '';
    if (!families.some((family) => letters.includes(family))) return [];
    const words = splitIntoWords([line]);
    const keys = words.map(({ text }) => comparisonKey(text));
    const spans = people.map((person) => findName(words, keys, person).find(({ given }) => given));
    const named = spans.flatMap((it) =>
      it?.given ? [it.given, it.family].flatMap((span) => keys.slice(...span)) : [],
    );
    return named.join('').length > 0.6 * letters.length ? { line, spans } : [];
  });
  return people.flatMap((_, person) => signed.find(({ spans }) => spans[person])?.line ?? []);
}
