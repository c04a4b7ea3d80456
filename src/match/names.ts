// Titles and authors, spelt so that case, accents, hyphens and spacing make no difference.
import { decodeHTML } from 'entities';
import { normaliseCharacters } from '../text/normalise.js';
import { fold, wordsOf } from '../text/words.js';

/** What the matching knows of a paper or of a bibliography's entry. */
export interface Work {
  title: string | null;
  authors: readonly string[];
}

/** Letters that carry their accent inside, and the ways in which plain text writes them. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe' };
const TEX_ACCENT = /\\["'`^~=.]|[{}]/g;
const NOT_A_NAME = /^(?:\d+|jr|sr|ii|iii|et|al|others)$/;

export function plainWords(text: string): string[] {
  const characters = normaliseCharacters(text.includes('&') ? decodeHTML(text) : text).replace(TEX_ACCENT, '');
  const plain = fold(characters)
    .replace(/[ßøłđıæœ]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[“”‘’–—]/g, ' ');
  return wordsOf(plain);
}

export function lettersOf(text: string): string {
  return plainWords(text).join('');
}

/** The last word of each family name, from "Jane Doe", "Doe, Jane", "Doe JA" or DBLP's "Jane Doe 0002". */
export function surnamesOf({ authors }: Pick<Work, 'authors'>): string[] {
  return authors.flatMap((name) => {
    const family = name
      .slice(0, 200)
      .split(',')[0]
      .replace(/(?<=\p{Ll})(?:\s\p{Lu}[\p{Lu}.-]{0,3}){1,3}\s*$/u, '');
    return plainWords(family).findLast((word) => !NOT_A_NAME.test(word)) ?? [];
  });
}

/** Too few words to tell one paper from another, or the heading of front matter that every volume has. */
export function isShort(title: string): boolean {
  const words = plainWords(title);
  const usual =
    /^(?:(?:guest )?editor|message from|welcome|preface|foreword|proceedings of|(?:an )?introduction to the special|special issue)/;
  return words.length < 4 || usual.test(words.join(' '));
}
