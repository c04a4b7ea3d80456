// Which documents a bibliography's entry stands for: Zhou 2016, Algorithm 1, with the errors of Table 5 mended.
import { isStopWord } from '../text/stop-words.js';
import { type Head, hasTitle, nameKey, openingKey, titleKey } from './head.js';
import { isShort, lettersOf, plainWords, surnamesOf, type Work } from './names.js';

export interface Listed extends Work {
  title: string;
  venue: string;
}

export interface Hit {
  paper: number;
  head: Head;
}

export interface Collection {
  /** The documents that have a key of each list, of those that `keysOf` gave. */
  search(query: number[][], limit: number): Hit[];
  /** The same number for duplicates. */
  groupOf(paper: number): number;
}

/** A title that this many different documents share identifies none of them. */
const COMMON_GROUPS = 3;
const MOST_HITS = { byTitle: 30, byAuthor: 1000 };
const MOST_AUTHORS = 20;

function frontWords({ lines, front, surnames }: Head): Set<string> {
  // A mark for an affiliation may cling to a name.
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
 * Each term in turn drops the hits that lack it, unless that leaves none. Zhou loses the copies that name no author or
 * venue at all, so here a hit goes only if it names others, and is no duplicate of one that stays.
 */
function narrow<H extends Hit & { words: Set<string> }>(
  hits: H[],
  terms: readonly string[],
  namesOthers: (hit: H) => boolean,
  { groupOf }: Collection,
): H[] {
  return terms.reduce((left, term) => {
    const groups = new Set(left.filter(({ words }) => words.has(term)).map(({ paper }) => groupOf(paper)));
    return groups.size === 0 ? left : left.filter((hit) => groups.has(groupOf(hit.paper)) || !namesOthers(hit));
  }, hits);
}

export function documentsOf(entry: Listed, collection: Collection): number[] {
  const { search, groupOf } = collection;
  const letters = lettersOf(entry.title);
  if (!letters) return [];
  const surnames = surnamesOf(entry).slice(0, MOST_AUTHORS);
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
  const needsAuthor = isShort(entry.title) || new Set(titled.map(({ paper }) => groupOf(paper))).size >= COMMON_GROUPS;
  const signed = titled.filter(
    ({ head, words }) => surnames.some((name) => words.has(name)) || head.surnames.some((name) => names.has(name)),
  );
  const signedGroups = new Set(signed.map(({ paper }) => groupOf(paper)));
  const hits = titled.filter(
    ({ paper, head }) =>
      signedGroups.has(groupOf(paper)) || (!needsAuthor && (surnames.length === 0 || head.surnames.length === 0)),
  );
  const byAuthors = narrow(hits, surnames, ({ head }) => head.surnames.some((name) => !names.has(name)), collection);
  const venue = plainWords(entry.venue).filter((word) => !isStopWord(word));
  return narrow(byAuthors, venue, ({ head }) => head.namesVenue, collection).map(({ paper }) => paper);
}
