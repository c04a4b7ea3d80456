// Titles, abstracts and names as databases export them.
import { withoutMarkup } from '../text/markup.js';
import { normalise } from '../text/normalise.js';
import { cellOf, type Fields, LIST_SEPARATOR } from './fields.js';

const NO_ABSTRACT = /^\[No abstract available\]$/i;
const LONGEST_NOTICE = 500;
const NOTICE_MARK =
  /\(Psyc\w+ Database Record|(?<![\p{L}\d])(?:(?:Crown )?Copyright:? ?)?(?:©|\([cC]\) (?=(?:19|20)\d\d\b))|\b(?:Crown )?Copyright (?=(?:19|20)\d\d\b)/gu;
const LEGAL_WORDS =
  /rights reserved|published by|publi[eé] par|licen[cs]e|open.access|on behalf of|permission|\bre-?use\b|government work|public domain|the authors?\b|author\(s\)|part of|trading as|©/i;
const SMALL_WORDS = /^(?:of|the|and|for|by|in|de|du|la|et|al|und|für|an?)$/;

/** A sentence of a notice is legal wording, or the name of a publisher. */
function isOfNotice(sentence: string): boolean {
  const lowerCase = sentence.match(/(?<![\p{L}\d'’./-])\p{Ll}+/gu) ?? [];
  return LEGAL_WORDS.test(sentence.slice(1).replace('©', '')) || lowerCase.every((word) => SMALL_WORDS.test(word));
}

/** Databases add the publisher's notice to an abstract, and a model would learn the publisher from it. */
function withoutNotice(abstract: string): string {
  const from = Math.max(0, abstract.length - LONGEST_NOTICE);
  for (const { index } of abstract.slice(from).matchAll(NOTICE_MARK)) {
    const [kept, notice] = [abstract.slice(0, from + index).trimEnd(), abstract.slice(from + index)];
    const beginsSentence = /(?:^|[.!?)\]"”])$/.test(kept.slice(-1));
    if ((beginsSentence || /(?:19|20)\d\d/.test(notice.slice(0, 30))) && notice.split(/(?<=\.)\s/).every(isOfNotice))
      return kept;
  }
  return abstract;
}

export function exportedText(text: string, part: string): string {
  if (part === 'title') return withoutMarkup(text, part);
  return part === 'abstract' ? withoutNotice(withoutMarkup(text.replace(NO_ABSTRACT, ''), part)).trim() : text;
}

/**
 * A table holds only text, and one that was made from a corpus, as by `classify`, must not cost its papers their
 * numbers, lists and tags. This puts the stored value in place of each cell that only repeats it.
 */
export function withStoredValues(given: Fields, stored: Fields): Fields {
  const plain = (text: string): string => normalise(text.replaceAll(';', ' '));
  const repeats = (name: string): boolean => {
    const [text, written] = [plain(cellOf(given[name])), cellOf(stored[name])];
    return text === plain(written) || text === plain(exportedText(written, name));
  };
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [
      name,
      name !== 'id' && Object.hasOwn(stored, name) && repeats(name) ? stored[name] : value,
    ]),
  );
}

export function splitAuthors(text: string): string[] {
  const isListed = LIST_SEPARATOR.test(text);
  const names = text.split(isListed ? LIST_SEPARATOR : /,?\sand\s/).flatMap((piece) => {
    // "Jane Doe, John Roe" is two people, and "Doe, Jane" one.
    const parts = piece.split(',').map((part) => part.trim());
    return !isListed && parts.every((part) => /\s/.test(part)) ? parts : [piece];
  });
  return names.map((name) => name.replace(/\s+/g, ' ').trim()).filter(Boolean);
}
