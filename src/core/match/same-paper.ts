// The policies for when two papers count as one. Each use has its own policy, since the cost of a mistake differs.
import {
  type ComparablePaper,
  computeTextSignature,
  hasBody,
  PaperComparison,
  type TextSignature,
} from './comparison.js';
import { isWeakTitle, toLetterKey } from './names.js';
import { sharedCount } from './shingles.js';

/** The least Jaccard similarity of duplicates. Changing one word in fifty gives about 0.89, and one in sixteen 0.7. */
const LEAST_JACCARD = 0.7;
/** An author may write many papers titled "Editorial", so papers with a short title also need this much similarity. */
const LEAST_JACCARD_BY_SHORT_TITLE = 0.2;
/** Thousands of papers may share one boilerplate abstract, so each is compared with only this many recent groups. */
const MOST_COMPARED = 20;

/** The policy for cross-validation, which keeps such papers in the same fold. A false match costs nothing there. */
export function sharesText(one: TextSignature, other: TextSignature): boolean {
  const shared = sharedCount(one.shingles, other.shingles);
  const jaccard = shared / Math.max(1, one.shingles.size + other.shingles.size - shared);
  if (!one.byline || one.byline !== other.byline) return jaccard >= LEAST_JACCARD;
  return !one.hasShortTitle || jaccard >= LEAST_JACCARD_BY_SHORT_TITLE;
}

function nothingDiffers(papers: PaperComparison): boolean {
  return !papers.haveOtherTitles && papers.texts !== 'unlike' && !papers.isContradicted;
}

/**
 * The policy for an import, which overwrites one record with the other. A preprint and its published version are both
 * stored, since merging them would lose one of their DOIs.
 */
export function isSameRecord(papers: PaperComparison): boolean {
  return papers.dois !== 'versions' && nothingDiffers(papers);
}

/** The policy for `dedupe`, which removes a paper. Both papers are kept if anything distinguishes them. */
export function isDuplicate(papers: PaperComparison): boolean {
  const { one, other, dois, titles } = papers;
  if (dois === 'other' || papers.haveOtherAuthors || titles === 'unlike' || titles === 'siblings') return false;
  if (dois === 'same' && titles === 'same') return true;
  const [first, second] = [computeTextSignature(one), computeTextSignature(other)];
  // A title alone is no evidence: all landing pages of a site may have the same title.
  const hasEvidence = (hasBody(one) && hasBody(other)) || (first.byline !== '' && first.byline === second.byline);
  return hasEvidence && sharesText(first, second);
}

/**
 * The policy for reviews and corrections, where one decision applies to both papers. Nothing is removed, so a
 * distinctive title or a shared part of the text is enough.
 */
export function isCopy(papers: PaperComparison): boolean {
  const hasDistinctiveTitle = papers.titles === 'same' && !isWeakTitle(papers.one.title ?? '');
  const looksAlike =
    nothingDiffers(papers) && !papers.haveOtherAuthors && (papers.haveLikeTexts || hasDistinctiveTitle);
  return looksAlike || isDuplicate(papers);
}

/**
 * Groups the items that `policy` counts as one paper, and returns the groups of two or more. Each member matches the
 * first member of its group, which is the earliest in `items`.
 */
export function samePapers<Item>(
  items: readonly Item[],
  describe: (item: Item) => ComparablePaper,
  policy: (papers: PaperComparison) => boolean,
): Item[][] {
  type Group = { first: ComparablePaper; members: Item[] };
  const groups: Group[] = [];
  const byTitle = new Map<string, Group[]>();
  for (const item of items) {
    const paper = describe(item);
    const title = toLetterKey(paper.title ?? '');
    const sameTitle = byTitle.get(title) ?? [];
    const group = [...sameTitle.slice(-MOST_COMPARED), ...groups.slice(-MOST_COMPARED)].find(({ first }) =>
      policy(new PaperComparison(first, paper)),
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
