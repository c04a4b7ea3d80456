// What two records say for and against being one paper.
import { shinglesOf } from '../match/duplicates.js';
import { haveOtherAuthors } from '../match/names.js';
import { compareTitles } from '../match/titles.js';
import { normalise } from '../text/normalise.js';
import { doiOf, type Fields, stringsOf, textIn } from './fields.js';

/** `unknown` is for a part that one of the records lacks. */
export interface Likeness {
  titles: 'like' | 'unlike' | 'unknown';
  texts: 'equal' | 'like' | 'unlike' | 'unknown';
  /** Whether their DOIs differ, or with no text to go by their authors or years. */
  isContradicted: boolean;
}

/** The share of the shorter text's runs of three words that the longer one has too. */
const LEAST_CONTAINED = 0.8;

function bodyOf(fields: Fields): string {
  const text = textIn(fields, 'text') || `${textIn(fields, 'introduction')} ${textIn(fields, 'conclusion')}`.trim();
  // The text of a landing page is no more than its title.
  return text === fields.title ? '' : text;
}

function compareTexts(one: Fields, other: Fields): Likeness['texts'] {
  const abstracts = [one, other].map((fields) => textIn(fields, 'abstract'));
  const [own, theirs] = abstracts.every(Boolean)
    ? abstracts
    : [one, other].map((fields, side) => `${abstracts[side]} ${bodyOf(fields)}`.trim());
  if (!own || !theirs) return 'unknown';
  if (own === theirs || normalise(own) === normalise(theirs)) return 'equal';
  const [fewer, more] = [own, theirs].map((text) => new Set(shinglesOf(text))).sort((a, b) => a.size - b.size);
  const shared = [...fewer].filter((shingle) => more.has(shingle)).length;
  return shared > 0 && shared >= LEAST_CONTAINED * fewer.size ? 'like' : 'unlike';
}

function yearOf(fields: Fields): string | undefined {
  const name = Object.keys(fields).find((field) => /^(?:(?:publication.?)?year|py)$/i.test(field));
  return name && /\d{4}/.exec(String(fields[name]))?.[0];
}

function differ(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && other !== undefined && one !== other;
}

export function compareRecords(one: Fields, other: Fields): Likeness {
  const [own, theirs] = [textIn(one, 'title'), textIn(other, 'title')];
  const texts = compareTexts(one, other);
  const hasOtherByline = (): boolean =>
    differ(yearOf(one), yearOf(other)) ||
    haveOtherAuthors({ authors: stringsOf(one.authors) }, { authors: stringsOf(other.authors) });
  return {
    titles: own && theirs ? (compareTitles(own, theirs) === 'same' ? 'like' : 'unlike') : 'unknown',
    texts,
    isContradicted:
      differ(doiOf(one)?.toLowerCase(), doiOf(other)?.toLowerCase()) || (texts === 'unknown' && hasOtherByline()),
  };
}

/** Whether nothing speaks against the two records being one paper. */
export function agrees({ titles, texts, isContradicted }: Likeness): boolean {
  return titles !== 'unlike' && texts !== 'unlike' && !isContradicted;
}

export function haveLikeTexts({ texts }: Likeness): boolean {
  return texts === 'equal' || texts === 'like';
}
