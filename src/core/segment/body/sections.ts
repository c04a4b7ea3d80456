// Turns headings into sections, each with its role.

import type { Role, SectionHead } from '../../paper/paper.js';
import type { Passage } from '../labels/labels.js';
import { comparisonKey, headingRole, isBackMatter, isReferencesHeading } from '../wording.js';
import type { OutlineHeading } from './outline.js';

/** Algorithm 1 of Nguyen 2012, steps 4 and 8: the headings that stand in for a missing introduction or conclusion. */
const LIKE_INTRODUCTION = /^(?:motivation|background|overview|objectives?)/;
const LIKE_CONCLUSION = /^(?:summary|outlook|discussion)/;

/**
 * The role of each heading. A subsection has its section's role, with three exceptions: back matter, a conclusion
 * inside a discussion, and a subsection of a section whose role is `other`.
 */
export function assignRoles(
  headings: readonly Pick<OutlineHeading, 'level' | 'words' | 'numbering' | 'appendix'>[],
): Role[] {
  let ended = false;
  let parent: Role = 'other';
  const roles = headings.map(({ level, words, numbering, appendix }, i): Role => {
    const roleByWords = headingRole(words);
    if (level > 1 && parent !== 'appendix' && isBackMatter(words) && !numbering) return roleByWords;
    if (level > 1)
      return (parent === 'discussion' && roleByWords === 'conclusion') ||
        (parent === 'other' && roleByWords !== 'introduction' && roleByWords !== 'conclusion')
        ? roleByWords
        : parent;
    const lettered = numbering?.letter !== undefined && !(numbering.roman && headings[i - 1]?.numbering?.label !== 'H');
    const numberedOtherwise = headings.find((it) => it.level === 1 && it.numbering)?.numbering?.label !== 'A';
    const isAppendix =
      appendix ||
      (lettered && numberedOtherwise) ||
      (ended && !numbering?.arabic && !isBackMatter(words) && roleByWords !== 'method');
    ended ||= isReferencesHeading(words) || roleByWords === 'appendix' || appendix;
    parent = isAppendix ? 'appendix' : roleByWords;
    return parent;
  });
  const main = [...headings.keys()].filter((i) => headings[i].level === 1 && roles[i] !== 'appendix');
  const standIn = (role: Role, at: number | undefined): void => {
    if (at === undefined || roles.includes(role)) return;
    for (let i = at; i === at || headings[i]?.level > 1; i++) roles[i] = role;
  };
  standIn(
    'introduction',
    main.slice(0, 2).find((i) => LIKE_INTRODUCTION.test(comparisonKey(headings[i].words))),
  );
  const late = main.slice(1).filter((i) => LIKE_CONCLUSION.test(comparisonKey(headings[i].words)));
  standIn('conclusion', late.findLast((i) => roles[i] === 'other') ?? late.at(-1));
  return roles;
}

export interface SectionOutline {
  heads: SectionHead[];
  /** For each passage, the index of its section. */
  sectionAt: (number | null)[];
}

/**
 * Divides the passages into sections. Text before the first heading becomes a section with no heading. It is the
 * introduction if the paper has sections but no other introduction. The reference list is not a section, unless there
 * is running text under its heading.
 */
export function toSections(
  passages: readonly Passage[],
  headings: readonly OutlineHeading[],
  paged: boolean,
): SectionOutline {
  const roles = assignRoles(headings);
  const outline: SectionOutline = { heads: [], sectionAt: passages.map(() => null) };
  const add = (head: Omit<SectionHead, 'page'>, start: number, end: number | undefined): void => {
    const index = outline.heads.push({ ...head, page: paged ? passages[start].page : null }) - 1;
    outline.sectionAt.fill(index, start, end);
  };
  const firstText = (start: number, end: number | undefined): number =>
    passages.slice(start, end).findIndex(({ label }) => label === 'body');
  const unheaded = firstText(0, headings[0]?.at);
  if (unheaded >= 0) {
    const isIntroduction = !roles.includes('introduction') && headings.some(({ words }) => !isBackMatter(words));
    add(
      { number: null, heading: '', level: 1, role: isIntroduction ? 'introduction' : 'other' },
      unheaded,
      headings[0]?.at,
    );
  }
  for (const [i, { numbering, words, level, at }] of headings.entries())
    if (!isReferencesHeading(words) || firstText(at, headings[i + 1]?.at) >= 0)
      add({ number: numbering?.label ?? null, heading: words, level, role: roles[i] }, at, headings[i + 1]?.at);
  return outline;
}
