// Normalises titles and authors, so that case, accents, hyphens and spacing make no difference.
import { decodeHTML } from 'entities';
import { normalise } from '../text/normalise.js';
import { fold, splitWords } from '../text/words.js';

/** What the matching knows of a paper or of a bibliography's entry. */
export interface Work {
  title: string | null;
  authors: readonly string[];
}

/** Letters that Unicode does not decompose into a base letter and an accent, with their ASCII spellings. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe' };
const TEX_ACCENT = /\\["'`^~=.]|[{}]/g;
/** Matches any character outside printable ASCII, and the characters that begin an HTML entity or a TeX accent. */
const MAY_BE_MARKED = /[^ -~\n]|[&\\{}]/;
const NOT_A_NAME = /^(?:\d+|jr|sr|ii|iii|et|al|others)$/;

/** A text's words in lower case, with HTML entities decoded and accents removed. */
export function plainWords(text: string): string[] {
  if (!MAY_BE_MARKED.test(text)) return splitWords(text);
  const characters = normalise(text.includes('&') ? decodeHTML(text) : text).replace(TEX_ACCENT, '');
  const plain = fold(characters)
    .replace(/[ßøłđıæœ]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[“”‘’–—]/g, ' ');
  return splitWords(plain);
}

/** A comparison key: the text's normalised words, joined without spaces. */
export function toLetterKey(text: string): string {
  return plainWords(text).join('');
}

/** The last word of each family name, from "Jane Doe", "Doe, Jane", "Doe JA" or DBLP's "Jane Doe 0002". */
export function extractSurnames({ authors }: Pick<Work, 'authors'>): string[] {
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
  const [firstSurnames, secondSurnames] = [new Set(extractSurnames(one)), extractSurnames(other)];
  return (
    firstSurnames.size > 0 && secondSurnames.length > 0 && !secondSurnames.some((surname) => firstSurnames.has(surname))
  );
}

const FRONT_MATTER =
  /^(?:(?:guest )?editor|message from|welcome|preface|foreword|proceedings of|(?:an )?introduction to the special|special issue)/;
const COLUMN_HEADING =
  /^(?:introduction|(?:book )?reviews?|letters?(?: to the editors?)?|erratum|corrigendum|correction|(?:authors? )?reply|comment(?:ary)?|discussion|obituary|news|untitled)$/;

/** Whether a title is a heading that appears in every volume, such as "Editorial". */
export function isGenericTitle(title: string): boolean {
  const words = plainWords(title).join(' ');
  return FRONT_MATTER.test(words) || COLUMN_HEADING.test(words);
}

/** Whether a title is too short or too generic to identify a paper. */
export function isWeakTitle(title: string): boolean {
  return plainWords(title).length < 4 || isGenericTitle(title);
}
