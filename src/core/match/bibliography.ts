// Finds the documents that match a bibliography's entry: Zhou 2016, Algorithm 1, with the errors of Table 5 fixed.
import { isStopWord } from '../text/stop-words.js';
import { type Head, hasTitle, nameKey, openingKey, titleKey } from './head.js';
import { extractSurnames, isWeakTitle, plainWords, toLetterKey, type Work } from './names.js';

export interface BibliographyEntry extends Work {
  title: string;
  venue: string;
}

export interface Hit {
  paper: number;
  head: Head;
}

export interface SearchableHeads {
  /** Finds the documents that have at least one key from each list. A document's keys come from `headIndexKeys`. */
  search(query: number[][], limit: number): Hit[];
  /** The id of a document's group of duplicates. */
  duplicateGroup(paper: number): number;
}

/** A title that this many different documents share identifies none of them. */
const COMMON_GROUPS = 3;
const MOST_HITS = { byTitle: 30, byAuthor: 1000 };
const MOST_AUTHORS = 20;

function frontWords({ lines, front, surnames }: Head): Set<string> {
  // An affiliation's number may be attached to a name, as in "doe1".
  return new Set([
    ...surnames,
    ...lines
      .slice(0, front + 1)
      .join(' ')
      .replace(/(?<=\p{L})\d+\b/gu, '')
      .split(' '),
  ]);
}

/**
 * Narrows the hits by each term in turn, skipping a term that no hit has. Zhou drops every hit that lacks the term, and
 * so loses copies that name no author or venue at all. Here a hit is dropped only if it names other authors or another
 * venue (`namesOthers`), and is not a duplicate of a hit that has the term.
 */
function narrow<H extends Hit & { words: Set<string> }>(
  hits: H[],
  terms: readonly string[],
  namesOthers: (hit: H) => boolean,
  { duplicateGroup }: SearchableHeads,
): H[] {
  return terms.reduce((left, term) => {
    const groups = new Set(left.filter(({ words }) => words.has(term)).map(({ paper }) => duplicateGroup(paper)));
    return groups.size === 0 ? left : left.filter((hit) => groups.has(duplicateGroup(hit.paper)) || !namesOthers(hit));
  }, hits);
}

/** The numbers of the documents that are the work which a bibliography's entry lists. */
export function findListedDocuments(entry: BibliographyEntry, collection: SearchableHeads): number[] {
  const { search, duplicateGroup } = collection;
  const letters = toLetterKey(entry.title);
  if (!letters) return [];
  const surnames = extractSurnames(entry).slice(0, MOST_AUTHORS);
  const byTitle = search([[titleKey(letters)]], MOST_HITS.byTitle);
  const byAuthor = search([[titleKey(letters), openingKey(letters)], surnames.map(nameKey)], MOST_HITS.byAuthor);
  const found = [...new Map([...byTitle, ...byAuthor].map((hit) => [hit.paper, hit])).values()];
  if (found.length === 0) return [];

  const names = new Set(
    plainWords(entry.authors.join(' ')).flatMap((word) => (/\d/.test(word) ? [] : [word, word[0]])),
  );
  const titled = found
    .filter(({ head }) => hasTitle(head, letters, names))
    .map((hit) => ({ ...hit, words: frontWords(hit.head) }));
  const needsAuthor =
    isWeakTitle(entry.title) || new Set(titled.map(({ paper }) => duplicateGroup(paper))).size >= COMMON_GROUPS;
  const withAuthors = titled.filter(
    ({ head, words }) => surnames.some((name) => words.has(name)) || head.surnames.some((name) => names.has(name)),
  );
  const groupsWithAuthors = new Set(withAuthors.map(({ paper }) => duplicateGroup(paper)));
  const hits = titled.filter(
    ({ paper, head }) =>
      groupsWithAuthors.has(duplicateGroup(paper)) ||
      (!needsAuthor && (surnames.length === 0 || head.surnames.length === 0)),
  );
  const byAuthors = narrow(hits, surnames, ({ head }) => head.surnames.some((name) => !names.has(name)), collection);
  const venue = plainWords(entry.venue).filter((word) => !isStopWord(word));
  return narrow(byAuthors, venue, ({ head }) => head.namesVenue, collection).map(({ paper }) => paper);
}
