// Checks that a record can make on itself, so that a pipeline can send only the doubtful papers to a slower tool.
import type { Paper, Warning } from '../paper/paper.js';
import { isAuthor } from './front/authors.js';
import { partsOf } from './names.js';
import type { ListEntry } from './references/entries.js';
import { AFFILIATION, MASTHEAD, runsOn, wordCount } from './wording.js';

const MOST_TITLE_WORDS = 45;
/** An entry this long, and this many times the usual one, is several. */
const LONG_ENTRY = { characters: 700, times: 4 };

export interface Evidence {
  entries: readonly ListEntry[];
  hasListHeading: boolean;
  /** Other DOIs that are about as likely to be the paper's own. */
  rivalDois: readonly string[];
  /** The authors that the rules find without the labeller. */
  authorsByRules: readonly string[];
}

function titleDoubt(title: string | null): string | false {
  if (title === null) return 'none was found';
  const parts = partsOf(title.replace(/[\d*†‡]/g, ''));
  if (parts.length > 2 && parts.every(isAuthor)) return 'it reads as a list of names';
  if (wordCount(title) > MOST_TITLE_WORDS) return 'it is too long';
  if (runsOn(title) || /^\p{Ll}+ \p{Ll}/u.test(title)) return 'it seems cut short';
  return MASTHEAD.test(title) && "it reads as a journal's name or number";
}

function authorsDoubt(authors: readonly string[], byRules: readonly string[]): string | false {
  if (authors.length === 0) return 'none was found';
  if (authors.some((name) => AFFILIATION.test(name) && !/ (?:Street|Road)$/.test(name)))
    return 'one reads as an institution';
  return byRules.length > 0 && byRules.length !== authors.length && 'two readings of the names differ';
}

function referencesDoubt({ entries, hasListHeading }: Evidence): string | false {
  if (entries.length === 0) return hasListHeading && 'the list has a heading and no entries';
  const lengths = entries.map(({ text }) => text.length).sort((a, b) => a - b);
  const longest = lengths[lengths.length - 1];
  if (
    longest > LONG_ENTRY.characters &&
    (entries.length < 3 || longest > LONG_ENTRY.times * lengths[lengths.length >> 1])
  )
    return `one has ${longest} characters`;
  const numbers = entries.flatMap(({ mark }) => Number(mark) || []);
  if (numbers.length > 0)
    return (
      (numbers.length < entries.length || Math.max(...numbers.slice(-3)) > numbers.length) &&
      'their numbers do not run from 1 without a gap'
    );
  return (
    entries.filter(({ text }) => !/\d{4}/.test(text)).length > Math.max(2, entries.length / 5) && 'many have no year'
  );
}

/** A document with no abstract and no references is held to nothing: it may be no paper. */
export function doubtsAbout({ title, authors, abstract, identifiers }: Paper, evidence: Evidence): Warning[] {
  if (abstract === null && evidence.entries.length === 0 && !evidence.hasListHeading) return [];
  const doubts = {
    title: titleDoubt(title),
    authors: authorsDoubt(authors, evidence.authorsByRules),
    references: referencesDoubt(evidence),
    doi: identifiers.doi !== null && evidence.rivalDois.length > 0 && `the paper prints ${evidence.rivalDois[0]} too`,
  };
  return Object.entries(doubts).flatMap(([field, why]) =>
    why ? { code: 'doubtful_record', message: `Check "${field}": ${why}.` } : [],
  );
}
