// When two papers count as one. Each use has a policy of its own over the one comparison, since a mistake costs each
// something else.
import { Comparison, type Description, hasBody, type Outline, outlineOf } from './comparison.js';
import { isShort, lettersOf } from './names.js';
import { sharedCount } from './shingles.js';

/** The least Jaccard similarity of like papers. Changing one word in fifty leaves about 0.89, and one in sixteen this. */
const LEAST_JACCARD = 0.7;
/** An author may write many an "Editorial", so a short title needs this much of the text too. */
const LEAST_JACCARD_BY_SHORT_TITLE = 0.2;
/** Thousands of papers may share one boilerplate abstract, so each is compared with the latest of them alone. */
const MOST_COMPARED = 20;

/** For cross-validation, which keeps such papers in one fold. That costs nothing if they are two. */
export function sharesText(one: Outline, other: Outline): boolean {
  const shared = sharedCount(one.shingles, other.shingles);
  const jaccard = shared / Math.max(1, one.shingles.size + other.shingles.size - shared);
  if (!one.byline || one.byline !== other.byline) return jaccard >= LEAST_JACCARD;
  return !one.hasShortTitle || jaccard >= LEAST_JACCARD_BY_SHORT_TITLE;
}

function nothingDiffers(papers: Comparison): boolean {
  return !papers.haveOtherTitles && papers.texts !== 'unlike' && !papers.isContradicted;
}

/**
 * For an import, which writes one record over the other. A preprint and its published copy are both stored, since each
 * has a DOI of its own to lose.
 */
export function isSameRecord(papers: Comparison): boolean {
  return papers.dois !== 'versions' && nothingDiffers(papers);
}

/** For `dedupe`, which removes a paper. Anything that tells two papers apart keeps them both. */
export function isDuplicate(papers: Comparison): boolean {
  const { one, other, dois, titles } = papers;
  if (dois === 'other' || papers.haveOtherAuthors || titles === 'unlike' || titles === 'siblings') return false;
  if (dois === 'same' && titles === 'same') return true;
  const [first, second] = [outlineOf(one), outlineOf(other)];
  // A title alone shows nothing: every landing page of a site may have the same one.
  const hasEvidence = (hasBody(one) && hasBody(other)) || (first.byline !== '' && first.byline === second.byline);
  return hasEvidence && sharesText(first, second);
}

/**
 * For a review and a correction, where one decision is to stand for both. Nothing is removed, so a telling title or
 * part of the text is enough.
 */
export function isCopy(papers: Comparison): boolean {
  const hasTellingTitle = papers.titles === 'same' && !isShort(papers.one.title ?? '');
  const looksAlike = nothingDiffers(papers) && !papers.haveOtherAuthors && (papers.haveLikeTexts || hasTellingTitle);
  return looksAlike || isDuplicate(papers);
}

/** Groups of two or more. By the policy each member is the first of its group, which comes first in `items` too. */
export function samePapers<Item>(
  items: readonly Item[],
  describe: (item: Item) => Description,
  policy: (papers: Comparison) => boolean,
): Item[][] {
  type Group = { first: Description; members: Item[] };
  const groups: Group[] = [];
  const byTitle = new Map<string, Group[]>();
  for (const item of items) {
    const paper = describe(item);
    const title = lettersOf(paper.title ?? '');
    const sameTitle = byTitle.get(title) ?? [];
    const group = [...sameTitle.slice(-MOST_COMPARED), ...groups.slice(-MOST_COMPARED)].find(({ first }) =>
      policy(new Comparison(first, paper)),
    );
    if (group) {
      group.members.push(item);
      continue;
    }
    groups.push({ first: paper, members: [item] });
    sameTitle.push(groups[groups.length - 1]);
    byTitle.set(title, sameTitle);
  }
  return groups.map(({ members }) => members).filter(({ length }) => length > 1);
}
