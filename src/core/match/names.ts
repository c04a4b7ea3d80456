// Titles and authors, spelt so that case, accents, hyphens and spacing make no difference.
import { decodeHTML } from 'entities';
import { normalise } from '../text/normalise.js';
import { fold, wordsOf } from '../text/words.js';

/** What the matching knows of a paper or of a bibliography's entry. */
export interface Work {
  title: string | null;
  authors: readonly string[];
}

/** Letters that carry their accent inside, and the ways in which plain text writes them. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe' };
const TEX_ACCENT = /\\["'`^~=.]|[{}]/g;
/** All but plain ASCII, and what opens an HTML entity or a TeX accent. */
const MAY_BE_MARKED = /[^ -~\n]|[&\\{}]/;
const NOT_A_NAME = /^(?:\d+|jr|sr|ii|iii|et|al|others)$/;

export function plainWords(text: string): string[] {
  if (!MAY_BE_MARKED.test(text)) return wordsOf(text);
  const characters = normalise(text.includes('&') ? decodeHTML(text) : text).replace(TEX_ACCENT, '');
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

/** Whether both works name authors, and no family name is in both. */
export function haveOtherAuthors(one: Pick<Work, 'authors'>, other: Pick<Work, 'authors'>): boolean {
  const [own, theirs] = [new Set(surnamesOf(one)), surnamesOf(other)];
  return own.size > 0 && theirs.length > 0 && !theirs.some((surname) => own.has(surname));
}

const FRONT_MATTER =
  /^(?:(?:guest )?editor|message from|welcome|preface|foreword|proceedings of|(?:an )?introduction to the special|special issue)/;
const COLUMN_HEADING =
  /^(?:introduction|(?:book )?reviews?|letters?(?: to the editors?)?|erratum|corrigendum|correction|(?:authors? )?reply|comment(?:ary)?|discussion|obituary|news|untitled)$/;

/** Whether it is a heading that every volume has, such as "Editorial". */
export function isGeneric(title: string): boolean {
  const words = plainWords(title).join(' ');
  return FRONT_MATTER.test(words) || COLUMN_HEADING.test(words);
}

/** Too few words to tell one paper from another, or a heading that every volume has. */
export function isShort(title: string): boolean {
  return plainWords(title).length < 4 || isGeneric(title);
}
