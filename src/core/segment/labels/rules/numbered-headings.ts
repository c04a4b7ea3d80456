// Numbered headings. Nguyen 2012 (Algorithm 1, step 6) takes each short capitalised line "N. Words" whose N is above the
// one before. That lets one list item derail the rest, so here the best whole chain of rising numbers is chosen.

import { headingRole, isReferencesHeading, wordCount } from '../../wording.js';
import type { HeadingCandidate } from './heading-candidates.js';

type NumberingScheme = 'arabic' | 'roman' | 'letter';

/** Algorithm 1's limit on a heading's length. Here it applies only to headings in the style of the running text. */
const MOST_PLAIN_WORDS = 10;

/** What a candidate adds to the score of a chain. Zero rules the candidate out. */
function merit({ prominence, standard, leadsText, words, block }: HeadingCandidate): number {
  if (prominence === 0 && wordCount(words) > MOST_PLAIN_WORDS) return 0;
  if (/^\p{Ll}/u.test(words) && prominence < 1) return 0;
  return (
    0.1 + Math.min(prominence, 4) / 2 + (standard ? 2 : 0) + (leadsText ? 1 : 0) + (block.spaceAbove > 1.3 ? 0.4 : 0)
  );
}

interface ChainLink {
  candidate: HeadingCandidate;
  total: number;
  before: ChainLink | undefined;
}

/**
 * The last link of the best-scoring chain whose numbers rise by one. Up to two numbers may be skipped, with a penalty.
 */
function bestChain(candidates: readonly HeadingCandidate[], scheme: NumberingScheme): ChainLink | undefined {
  const byNumber: ChainLink[] = [];
  for (const candidate of candidates) {
    const [number] = candidate.numbering?.[scheme] ?? [];
    const points = merit(candidate);
    const options: [ChainLink | undefined, number][] = [
      [byNumber[number - 1], byNumber[number - 1]?.total],
      [byNumber[number - 2], byNumber[number - 2]?.total - 1],
      [byNumber[number - 3], byNumber[number - 3]?.total - 3],
      [undefined, number <= 1 ? 0 : 1 - number * (number > 2 ? 2 : 1)],
    ];
    const [before, total] = options.filter(([, sum]) => Number.isFinite(sum)).reduce((a, b) => (b[1] > a[1] ? b : a));
    if (points > 0 && total + points > (byNumber[number]?.total ?? 0))
      byNumber[number] = { candidate, total: total + points, before };
  }
  return byNumber.reduce<ChainLink | undefined>(
    (best, link) => (link.total > (best?.total ?? 0) ? link : best),
    undefined,
  );
}

export interface Chain {
  scheme: NumberingScheme;
  headings: HeadingCandidate[];
}

/**
 * Adds the headings that a chain skipped because a formula or a change of font gave them another style. They are
 * recognised by their number and position.
 */
function withGapsFilled({ scheme, headings }: Chain, candidates: readonly HeadingCandidate[]): HeadingCandidate[] {
  const topLevelNumber = (candidate: HeadingCandidate | undefined): number => candidate?.numbering?.[scheme]?.[0] ?? 0;
  return headings.flatMap((heading, i) => {
    const missing = topLevelNumber(heading) - 1;
    if (missing <= topLevelNumber(headings[i - 1])) return heading;
    const found = candidates.find(
      (it) =>
        it.numbering?.[scheme]?.length === 1 &&
        topLevelNumber(it) === missing &&
        it.prominence > 0 &&
        it.leadsText &&
        it.at < heading.at &&
        it.at > (headings[i - 1]?.at ?? -1),
    );
    return found ? [found, heading] : heading;
  });
}

/** The top-level numbered headings, or null for a paper that does not number them. */
export function findChain(candidates: readonly HeadingCandidate[], typeset: boolean): Chain | null {
  const references = candidates.findLast((candidate) => !candidate.numbering && isReferencesHeading(candidate.words));
  let best: (Chain & { total: number }) | null = null;
  for (const scheme of ['arabic', 'roman', 'letter'] as const) {
    const numbered = candidates.filter(
      ({ numbering, appendix, at, prominence }) =>
        numbering?.[scheme]?.length === 1 &&
        !appendix &&
        !(references && at > references.at && (prominence === 0 || scheme === 'letter')),
    );
    // An acronym or a formula can change whether a heading counts as capitals, so that part of the style key is
    // dropped.
    const fontAndSize = ({ styleKey }: HeadingCandidate): string => styleKey.replace(/ \w+$/, '');
    for (const style of new Set(numbered.map(fontAndSize))) {
      const last = bestChain(
        numbered.filter((candidate) => fontAndSize(candidate) === style),
        scheme,
      );
      const headings: HeadingCandidate[] = [];
      for (let link = last; link; link = link.before) headings.unshift(link.candidate);
      const standard = headings.filter((heading) => heading.standard).length;
      const plain = headings.every(({ prominence }) => prominence === 0);
      const leading = headings.filter(({ leadsText }) => leadsText).length;
      const convincing = plain
        ? standard > 0 || (headings.length >= (typeset ? 3 : 2) && leading === headings.length)
        : (headings.length >= 2 && leading >= headings.length / 2) ||
          headingRole(headings[0]?.words ?? '') === 'introduction';
      if (last && convincing && (scheme !== 'letter' || standard >= 2) && last.total > (best?.total ?? 0))
        best = { scheme, headings, total: last.total };
    }
  }
  return best && { scheme: best.scheme, headings: withGapsFilled(best, candidates) };
}

/** Whether a heading number, such as [2, 3], can come after the current number. */
function follows(path: readonly number[], current: readonly number[]): boolean {
  const depth = path.length - 1;
  const step = path[depth] - (current[depth] ?? 0);
  const underCurrent = path.slice(0, depth).every((number, i) => number === current[i]);
  const underMissed =
    depth > 1 && path.slice(0, depth - 1).every((number, i) => number === current[i]) && path[depth] === 1;
  return (underCurrent && step >= (current[depth] === undefined ? 0 : 1) && step <= 3) || underMissed;
}

/** The level of each numbered heading under the top-level ones: "2.1", or "B." under "II." and "1)" under that. */
export function findSubheadings(
  candidates: readonly HeadingCandidate[],
  top: ReadonlySet<HeadingCandidate>,
): Map<HeadingCandidate, number> {
  const levels = new Map<HeadingCandidate, number>();
  let scheme: NumberingScheme | undefined;
  let current: number[] = [];
  for (const candidate of candidates) {
    const { numbering } = candidate;
    if (top.has(candidate)) {
      const isLetter =
        numbering?.letter && (!numbering.roman || (scheme === 'letter' && numbering.letter[0] === current[0] + 1));
      scheme = numbering?.arabic ? 'arabic' : isLetter ? 'letter' : numbering ? 'roman' : undefined;
      current = (scheme && numbering?.[scheme]) || [];
      continue;
    }
    if (!numbering || !scheme || merit(candidate) === 0) continue;
    const marked = candidate.prominence > 0 || candidate.leadsText;
    const dotted = scheme === 'roman' ? [numbering.roman, numbering.arabic] : [numbering[scheme]];
    const lettered =
      scheme !== 'letter' && numbering.letter?.length === 1 && marked && /^.[.)]/.test(candidate.text)
        ? [current[0], ...numbering.letter]
        : undefined;
    const third =
      scheme === 'roman' && current.length > 1 && numbering.arabic?.length === 1 && candidate.prominence > 0
        ? [current[0], current[1], ...numbering.arabic]
        : undefined;
    const path = [...dotted, lettered, third].find((option) => option && option.length > 1 && follows(option, current));
    if (!path) continue;
    levels.set(candidate, path.length);
    current = path;
  }
  return levels;
}
