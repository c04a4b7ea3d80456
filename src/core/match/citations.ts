// Which papers a reference string cites: Zhou 2016, Algorithm 2.
import { fnv1aHash } from '../text/hash.js';
import { findWordSpans, openingKey, titleKey } from './head.js';
import { isWeakTitle, plainWords, toLetterKey } from './names.js';

/** The lowest title score that is accepted. One real title in 200 scores below it, and one in ten below 0.5. */
const LEAST_TITLE_SCORE = 0.05;
const MOST_WORDS = 300;
const MOST_TITLE_WORDS = 60;
/** Punctuation that can delimit a title. A full stop inside a number does not. */
const MARK = /([,;:?!"“”„«»()[\]]|\.(?!\d)|['‘’](?!\p{L})|(?<!\p{L})['‘’])/u;
/** A leading dash, which stands for the authors of the previous entry. */
const SAME_AUTHORS = /^\W*[-–—_]{2}/;

/** Whether a title is safe to search for. A short or misread title would match many references (section 4.2.1). */
export function isCitable(title: string, titleScorer: (text: string) => number | null): boolean {
  return !isWeakTitle(title) && (titleScorer(title) ?? 1) >= LEAST_TITLE_SCORE;
}

/** The hashed titles of a corpus. A reference is indexed under the titles that occur in it. */
export class Titles {
  readonly #openings = new Set<number>();
  readonly #keys = new Set<number>();

  add(title: string): void {
    const letters = toLetterKey(title);
    this.#openings.add(openingKey(letters));
    this.#keys.add(titleKey(letters));
  }

  /** The keys of the titles that occur in a reference, except titles that lie within a longer match. */
  keysIn(reference: string): number[] {
    const words = plainWords(reference).slice(0, MOST_WORDS);
    const letters = words.join('');
    const keys: number[] = [];
    let reached = 0;
    for (let start = 0, at = 0; start < words.length; at += words[start++].length) {
      if (!this.#openings.has(openingKey(letters.slice(at)))) continue;
      let longest: number | undefined;
      for (let end = start, key = titleKey(''); end < Math.min(words.length, start + MOST_TITLE_WORDS); end++) {
        key = fnv1aHash(words[end], key);
        if (end >= reached && this.#keys.has(key)) [longest, reached] = [key, end + 1];
      }
      if (longest !== undefined) keys.push(longest);
    }
    return keys;
  }
}

/**
 * Splits a reference into words. `marks[i]` is the punctuation before word `i`, and the last mark follows the last
 * word.
 */
function splitAtPunctuation(reference: string): { words: string[]; marks: string[] } {
  const words: string[] = [];
  const marks = ['.'];
  for (const [i, piece] of reference.replace(/&\w+;/g, toLetterKey).split(MARK).entries()) {
    if (i % 2 === 1) marks[words.length] = piece;
    else for (const word of plainWords(piece)) marks[words.push(word)] = '';
  }
  marks[words.length] = '.';
  return { words, marks };
}

/**
 * Whether a reference cites the paper with this title (`letters`) and these authors. Zhou accepts the title anywhere,
 * and requires every author. Here the title must be delimited by punctuation, so that it is not part of a longer title.
 * The first author, or half of the authors, is enough, since long lists end in "et al.".
 */
export function cites(
  reference: string,
  { letters, surnames }: { letters: string; surnames: readonly string[] },
): boolean {
  const { words, marks } = splitAtPunctuation(reference);
  const isUnpunctuated = marks.slice(1, -1).every((mark) => !mark);
  const endsNames = (word: string): boolean => /^(?:\d{4}[a-z]?|al)$/.test(word) || surnames.includes(word);
  return findWordSpans(words, letters).some(([start, end]) => {
    const begins =
      marks[start] === ':'
        ? words[start - 1].length <= 3 || endsNames(words[start - 1])
        : marks[start] || endsNames(words[start - 1]);
    const ends = marks[end] ? marks[end] !== ':' : /^(?:\d{4}|arxiv|doi)$/.test(words[end]);
    if (!isUnpunctuated && !(begins && ends)) return false;
    const rest = [...words.slice(0, start), ...words.slice(end)];
    const named = surnames.filter((name) => findWordSpans(rest, name).length > 0);
    return named[0] === surnames[0] || 2 * named.length >= surnames.length || SAME_AUTHORS.test(reference);
  });
}
