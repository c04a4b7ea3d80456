// Decides which candidates are headings, and at what level, from their numbers, their styles and the file's bookmarks.

import { groupedBy } from '../../../metrics/sums.js';
import type { LineBlock } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { type Bookmark, commonest, type Layout } from '../../layout/line.js';
import { splitNumber } from '../../numbering.js';
import { ABSTRACT_LABEL, comparisonKey, headingRole, isBackMatter, isReferencesHeading } from '../../wording.js';
import { findCandidates, type HeadingCandidate } from './heading-candidates.js';
import { findChain, findSubheadings } from './numbered-headings.js';

export interface RuleHeading extends HeadingCandidate {
  level: number;
}

const DEEPEST_UNNUMBERED = 3;

/**
 * The level of each candidate that a bookmark names. The shallowest matched level, back matter aside, becomes level 1.
 */
function matchBookmarks(
  candidates: readonly HeadingCandidate[],
  bookmarks: readonly Bookmark[],
): Map<HeadingCandidate, number> {
  const byWords = new Map<string, HeadingCandidate[]>();
  for (const candidate of bookmarks.length > 0 ? candidates : []) {
    for (const key of new Set([comparisonKey(candidate.words), comparisonKey(candidate.text)]))
      byWords.set(key, [...(byWords.get(key) ?? []).slice(-50), candidate]);
  }
  const matched = new Map<HeadingCandidate, number>();
  let inAbstract = Number.POSITIVE_INFINITY;
  for (const { title, level, page } of bookmarks) {
    // Skip the bookmarks under the abstract: the parts of a structured abstract have the same names as sections.
    if (level > inAbstract) continue;
    inAbstract = ABSTRACT_LABEL.exec(title)?.[0] === title ? level : Number.POSITIVE_INFINITY;
    const same = byWords.get(comparisonKey(title)) ?? byWords.get(comparisonKey(splitNumber(title).words)) ?? [];
    const near = same.filter(
      (it) =>
        !matched.has(it) &&
        (it.prominence > 0 || it.leadsText) &&
        (page === null || Math.abs(it.block.page - page) <= 1),
    );
    const best = near.find(({ block }) => block.page === page) ?? near[0];
    if (best) matched.set(best, level);
  }
  const inText = [...matched].filter(([{ words }]) => !isBackMatter(words)).map(([, level]) => level);
  const shallowest = Math.min(...inText);
  return new Map([...matched].map(([candidate, level]) => [candidate, Math.max(1, level - shallowest + 1)]));
}

function groupByStyle(candidates: readonly HeadingCandidate[]): HeadingCandidate[][] {
  return groupedBy(candidates, ({ styleKey }) => styleKey).sort((a, b) => b[0].prominence - a[0].prominence);
}

function isCapitalised({ text }: HeadingCandidate): boolean {
  return /^[\p{Lu}\p{Lo}\d“"‘'([¿§]/u.test(text);
}

/**
 * Whether candidates of one style are usually followed by running text. Labels in figures and tables share a style too,
 * but are not.
 */
function headsText(group: readonly HeadingCandidate[]): boolean {
  const leading = group.filter((it) => it.leadsText && isCapitalised(it) && it.block.spaceAbove > 1.15).length;
  return leading >= Math.min(2, group.length) && leading >= 0.5 * group.length;
}

/**
 * The top-level headings of a paper without numbers: the group in the style of standard headings such as "Introduction"
 * and "Discussion", or else the most prominent group.
 */
function unnumberedTop(groups: readonly HeadingCandidate[][]): HeadingCandidate[] {
  const roleCount = (group: readonly HeadingCandidate[]): number =>
    new Set(
      group
        .filter((it) => it.standard && it.leadsText && !isBackMatter(it.words))
        .map(({ words }) => headingRole(words)),
    ).size;
  const ending = (group: readonly HeadingCandidate[]): boolean => group.some(({ words }) => isReferencesHeading(words));
  return (
    groups.find((group) => roleCount(group) + Number(ending(group)) >= 2) ??
    groups.find((group) => group.length >= 2 && group[0].prominence >= 1 && headsText(group)) ??
    groups.find((group) => roleCount(group) > 0) ??
    []
  );
}

function topLevel(
  candidates: readonly HeadingCandidate[],
  bookmarked: ReadonlyMap<HeadingCandidate, number>,
  typeset: boolean,
): Set<HeadingCandidate> {
  const groups = groupByStyle(candidates.filter(({ prominence }) => prominence > 0));
  const unnumbered = unnumberedTop(groups);
  let chain = findChain(candidates, typeset)?.headings;
  // A numbered chain under more prominent unnumbered headings is a series of steps or studies, not the top level.
  const outranked = (numbered: HeadingCandidate[]): boolean =>
    !numbered.some(({ words }) => headingRole(words) === 'introduction') &&
    unnumbered.filter((it) => !it.numbering && !isBackMatter(it.words) && it.prominence > numbered[0].prominence + 0.2)
      .length >= 2;
  if (chain && outranked(chain)) chain = undefined;

  const styleKey = commonest(
    chain ?? unnumbered,
    (heading) => heading.styleKey,
    () => 1,
  );
  const typicalHeading = (chain ?? unnumbered).find((heading) => heading.styleKey === styleKey);
  const [first, last] = [chain?.[0].at ?? -1, chain?.at(-1)?.at ?? 0];
  const isTop = (candidate: HeadingCandidate): boolean => {
    const { words, numbering, prominence, leadsText, standard, at, block } = candidate;
    // "Reference" and "Literature" may also be column headers, and a table of contents repeats the real heading.
    if (isReferencesHeading(words)) {
      const inStyle = candidate.styleKey === styleKey || bookmarked.has(candidate);
      return (
        at > first &&
        (inStyle ||
          (!/^(?:reference|literature)$/i.test(words) && (prominence > 0 || block.spaceAbove > 1.3 || !typeset)))
      );
    }
    if (candidate.appendix || (isBackMatter(words) && standard && !numbering && at > last))
      return prominence > 0 || leadsText;
    if (Object.values(numbering ?? {}).some((path) => Array.isArray(path) && path.length > 1)) return false;
    if ((bookmarked.get(candidate) ?? 1) > 1 || !isCapitalised(candidate)) return false;
    if (bookmarked.has(candidate) && !chain) return true;
    // Nguyen 2012, Algorithm 1, steps 3, 7 and 10: where headings have no distinct style, accept a line that consists
    // only of a standard heading.
    if (!typicalHeading || typicalHeading.prominence === 0)
      return standard && leadsText && !numbering && (!chain || at < first || at > last);
    if (candidate.styleKey !== styleKey)
      return standard && leadsText && !numbering && prominence > typicalHeading.prominence;
    if (!chain) return leadsText || standard || prominence >= 3;
    // Between numbered sections, an unnumbered line in the same style is more often a subheading or a label.
    return (
      (at > last || at < first || standard || bookmarked.has(candidate)) &&
      (leadsText || standard || numbering?.letter !== undefined)
    );
  };
  return new Set([...(chain ?? []), ...candidates.filter(isTop)]);
}

function findHeadings(
  all: readonly HeadingCandidate[],
  bookmarked: ReadonlyMap<HeadingCandidate, number>,
  typeset: boolean,
): RuleHeading[] {
  const candidates = all.filter(({ text }) => ABSTRACT_LABEL.exec(text)?.[0] !== text);
  const top = topLevel(candidates, bookmarked, typeset);
  const levels = findSubheadings(candidates, top);
  const numberedDepth = new Map([...levels].map(([candidate, level]) => [candidate.styleKey, level]));
  for (const candidate of top) levels.set(candidate, 1);
  for (const [candidate, level] of bookmarked) if (!levels.has(candidate) && level > 1) levels.set(candidate, level);

  const firstTop = candidates.find((candidate) => top.has(candidate));
  const rest = candidates.filter(
    (it) => firstTop && it.at > firstTop.at && it.prominence > 0 && !top.has(it) && !it.numbering?.arabic,
  );
  const hasNumbered = numberedDepth.size > 0;
  const groups = groupByStyle(rest).filter(
    (group) => headsText(group) && (group.length > 1 || group[0].prominence >= 2),
  );
  for (const [rank, group] of groups.entries()) {
    const level = numberedDepth.get(group[0].styleKey) ?? Math.min(DEEPEST_UNNUMBERED, 2 + rank + Number(hasNumbered));
    for (const it of group) {
      const isLabel =
        it.leadsText &&
        isCapitalised(it) &&
        it.block.spaceAbove > 0.95 &&
        (it.prominence >= 2 || !/[.:]$/.test(it.block.text));
      if (isLabel && !levels.has(it)) levels.set(it, level);
    }
  }

  return candidates.flatMap((candidate) => {
    const level = levels.get(candidate);
    return level === undefined ? [] : { ...candidate, level };
  });
}

export interface HeadingsByRules {
  candidates: HeadingCandidate[];
  /** The level that the file's bookmarks give a candidate. */
  bookmarked: ReadonlyMap<HeadingCandidate, number>;
  headings: RuleHeading[];
}

/**
 * Finds headings by rules, as features for the labeller. `start` is the index of the first block after the front
 * matter.
 */
export function headingsByRules(
  blocks: readonly LineBlock[],
  start: number,
  flow: Flow,
  layout: Layout,
): HeadingsByRules {
  const candidates = findCandidates(blocks, flow);
  const inText = candidates.filter(({ at }) => at >= start);
  const bookmarked = matchBookmarks(inText, layout.bookmarks());
  return { candidates, bookmarked, headings: findHeadings(inText, bookmarked, layout.typeset) };
}
