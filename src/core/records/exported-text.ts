// Cleans the titles, abstracts and author lists that bibliographic databases export.
import { withoutMarkup } from '../text/markup.js';
import { normalise } from '../text/normalise.js';
import { type Fields, LIST_SEPARATOR, toCellText } from './fields.js';

const NO_ABSTRACT = /^\[No abstract available\]$/i;
const LONGEST_NOTICE = 500;
const NOTICE_MARK =
  /\(Psyc\w+ Database Record|(?<![\p{L}\d])(?:(?:Crown )?Copyright:? ?)?(?:©|\([cC]\) (?=(?:19|20)\d\d\b))|\b(?:Crown )?Copyright (?=(?:19|20)\d\d\b)/gu;
const LEGAL_WORDS =
  /rights reserved|published by|publi[eé] par|licen[cs]e|open.access|on behalf of|permission|\bre-?use\b|government work|public domain|the authors?\b|author\(s\)|part of|trading as|©/i;
const SMALL_WORDS = /^(?:of|the|and|for|by|in|de|du|la|et|al|und|für|an?)$/;

/** Whether a sentence can be part of a copyright notice: it is legal wording or a publisher's name. */
function isNoticeSentence(sentence: string): boolean {
  const lowerCase = sentence.match(/(?<![\p{L}\d'’./-])\p{Ll}+/gu) ?? [];
  return LEGAL_WORDS.test(sentence.slice(1).replace('©', '')) || lowerCase.every((word) => SMALL_WORDS.test(word));
}

/** Removes the copyright notice that databases append to an abstract. A model would learn the publisher from it. */
function withoutNotice(abstract: string): string {
  const from = Math.max(0, abstract.length - LONGEST_NOTICE);
  for (const { index } of abstract.slice(from).matchAll(NOTICE_MARK)) {
    const [kept, notice] = [abstract.slice(0, from + index).trimEnd(), abstract.slice(from + index)];
    const beginsSentence = /(?:^|[.!?)\]"”])$/.test(kept.slice(-1));
    if (
      (beginsSentence || /(?:19|20)\d\d/.test(notice.slice(0, 30))) &&
      notice.split(/(?<=\.)\s/).every(isNoticeSentence)
    )
      return kept;
  }
  return abstract;
}

/** Removes markup from an exported title or abstract, and an abstract's copyright notice. Other parts are unchanged. */
export function cleanExportedText(text: string, part: string): string {
  if (part === 'title') return withoutMarkup(text, part);
  return part === 'abstract' ? withoutNotice(withoutMarkup(text.replace(NO_ABSTRACT, ''), part)).trim() : text;
}

/**
 * Replaces each cell that merely repeats a stored value with that stored value. A table holds only text, so importing a
 * table that was made from the corpus, as by `classify`, would otherwise turn the papers' numbers and lists into
 * strings and strip their markup.
 */
export function withStoredValues(incoming: Fields, stored: Fields): Fields {
  const plain = (text: string): string => normalise(text.replaceAll(';', ' '));
  const repeats = (name: string): boolean => {
    const [text, written] = [plain(toCellText(incoming[name])), toCellText(stored[name])];
    return text === plain(written) || text === plain(cleanExportedText(written, name));
  };
  return Object.fromEntries(
    Object.entries(incoming).map(([name, value]) => [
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
