// Which papers a reference string cites: Zhou 2016, Algorithm 2.
import { hashOf } from '../text/hash.js';
import { openingKey, spansOf, titleKey } from './head.js';
import { isShort, lettersOf, plainWords } from './names.js';

/** One real title in 200 scores under this, where a cut at a half would lose one in ten. */
const LEAST_LIKENESS = 0.05;
const MOST_WORDS = 300;
const MOST_TITLE_WORDS = 60;
/** A full stop inside a number is no separator. */
const MARK = /([,;:?!"“”„«»()[\]]|\.(?!\d)|['‘’](?!\p{L})|(?<!\p{L})['‘’])/u;
/** Stands for the authors of the entry above. */
const SAME_AUTHORS = /^\W*[-–—_]{2}/;

/** Section 4.2.1: a short or wrongly extracted title would be found in a host of references. */
export function isCitable(title: string, titleScorer: (text: string) => number | null): boolean {
  return !isShort(title) && (titleScorer(title) ?? 1) >= LEAST_LIKENESS;
}

/** The titles of a corpus, which decide what a reference is indexed under. */
export class Titles {
  readonly #openings = new Set<number>();
  readonly #keys = new Set<number>();

  add(title: string): void {
    const letters = lettersOf(title);
    this.#openings.add(openingKey(letters));
    this.#keys.add(titleKey(letters));
  }

  /** The keys of the titles in a reference, but for those that are only a part of a longer one. */
  keysIn(reference: string): number[] {
    const words = plainWords(reference).slice(0, MOST_WORDS);
    const letters = words.join('');
    const keys: number[] = [];
    let reached = 0;
    for (let start = 0, at = 0; start < words.length; at += words[start++].length) {
      if (!this.#openings.has(openingKey(letters.slice(at)))) continue;
      let longest: number | undefined;
      for (let end = start, key = titleKey(''); end < Math.min(words.length, start + MOST_TITLE_WORDS); end++) {
        key = hashOf(words[end], key);
        if (end >= reached && this.#keys.has(key)) [longest, reached] = [key, end + 1];
      }
      if (longest !== undefined) keys.push(longest);
    }
    return keys;
  }
}

/** The words, and the punctuation that stands before each of them and after the last. */
function punctuated(reference: string): { words: string[]; marks: string[] } {
  const words: string[] = [];
  const marks = ['.'];
  for (const [i, piece] of reference.replace(/&\w+;/g, lettersOf).split(MARK).entries()) {
    if (i % 2 === 1) marks[words.length] = piece;
    else for (const word of plainWords(piece)) marks[words.push(word)] = '';
  }
  marks[words.length] = '.';
  return { words, marks };
}

/**
 * Zhou takes the title anywhere, and wants every author. Here it must stand between marks, so that it is no part of a
 * longer one, and the first author or half of them are enough, since long lists end in "et al.".
 */
export function cites(
  reference: string,
  { letters, surnames }: { letters: string; surnames: readonly string[] },
): boolean {
  const { words, marks } = punctuated(reference);
  const isBare = marks.slice(1, -1).every((mark) => !mark);
  const endsNames = (word: string): boolean => /^(?:\d{4}[a-z]?|al)$/.test(word) || surnames.includes(word);
  return spansOf(words, letters).some(([start, end]) => {
    const begins =
      marks[start] === ':'
        ? words[start - 1].length <= 3 || endsNames(words[start - 1])
        : marks[start] || endsNames(words[start - 1]);
    const ends = marks[end] ? marks[end] !== ':' : /^(?:\d{4}|arxiv|doi)$/.test(words[end]);
    if (!isBare && !(begins && ends)) return false;
    const rest = [...words.slice(0, start), ...words.slice(end)];
    const named = surnames.filter((name) => spansOf(rest, name).length > 0);
    return named[0] === surnames[0] || 2 * named.length >= surnames.length || SAME_AUTHORS.test(reference);
  });
}
