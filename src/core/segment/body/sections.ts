// Headings and the blocks between them to sections.

import type { Role, Section } from '../../paper/paper.js';
import type { Passage } from '../labels/labels.js';
import type { Block } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { withoutMarks } from '../layout/joiner.js';
import type { Line } from '../layout/line.js';
import { bare, endsSentence, isBackMatter, isReferencesHeading, roleOf } from '../wording.js';
import type { Heading } from './outline.js';

/** The text of some blocks. A paragraph that a column, a page, a figure or a formula has broken is joined again. */
function runningText(blocks: readonly Block[], { join }: Flow, textOf: (line: Line) => string): string {
  const paragraphs: string[][] = [];
  for (const block of blocks) {
    const open = paragraphs.at(-1);
    const unfinished = open && !endsSentence(open[open.length - 1]);
    const continues =
      unfinished && (/^\p{Ll}/u.test(block.text) || (!Number.isFinite(block.spaceAbove) && open.length > 1));
    if (!continues) paragraphs.push([]);
    for (const line of block.lines) paragraphs[paragraphs.length - 1].push(textOf(line));
  }
  return paragraphs.map(join).join('\n\n');
}

/** Algorithm 1 of Nguyen 2012, steps 4 and 8: the headings that stand in for a missing introduction or conclusion. */
const LIKE_INTRODUCTION = /^(?:motivation|background|overview|objectives?)/;
const LIKE_CONCLUSION = /^(?:summary|outlook|discussion)/;

/** The role of each heading. A subsection has that of its section, except for a conclusion inside a discussion. */
export function rolesOf(headings: readonly Pick<Heading, 'level' | 'words' | 'numbering' | 'appendix'>[]): Role[] {
  let ended = false;
  let parent: Role = 'other';
  const roles = headings.map(({ level, words, numbering, appendix }, i): Role => {
    const own = roleOf(words);
    if (level > 1 && parent !== 'appendix' && isBackMatter(words) && !numbering) return own;
    if (level > 1)
      return (parent === 'discussion' && own === 'conclusion') ||
        (parent === 'other' && own !== 'introduction' && own !== 'conclusion')
        ? own
        : parent;
    const lettered = numbering?.letter !== undefined && !(numbering.roman && headings[i - 1]?.numbering?.label !== 'H');
    const numberedOtherwise = headings.find((it) => it.level === 1 && it.numbering)?.numbering?.label !== 'A';
    const isAppendix =
      appendix ||
      (lettered && numberedOtherwise) ||
      (ended && !numbering?.arabic && !isBackMatter(words) && own !== 'method');
    ended ||= isReferencesHeading(words) || own === 'appendix' || appendix;
    parent = isAppendix ? 'appendix' : own;
    return parent;
  });
  const main = [...headings.keys()].filter((i) => headings[i].level === 1 && roles[i] !== 'appendix');
  const standIn = (role: Role, at: number | undefined): void => {
    if (at === undefined || roles.includes(role)) return;
    for (let i = at; i === at || headings[i]?.level > 1; i++) roles[i] = role;
  };
  standIn(
    'introduction',
    main.slice(0, 2).find((i) => LIKE_INTRODUCTION.test(bare(headings[i].words))),
  );
  const late = main.slice(1).filter((i) => LIKE_CONCLUSION.test(bare(headings[i].words)));
  standIn('conclusion', late.findLast((i) => roles[i] === 'other') ?? late.at(-1));
  return roles;
}

/**
 * Text before the first heading is a section with no heading, and is the introduction where the paper has sections but
 * no other introduction. The reference list is no section, unless text stands under its heading.
 */
export function toSections(
  passages: readonly Passage[],
  headings: readonly Heading[],
  flow: Flow,
  paged: boolean,
  textOf = withoutMarks,
): Section[] {
  const roles = rolesOf(headings);
  const bodyBetween = (start: number, end: number | undefined): Passage[] =>
    passages.slice(start, end).filter(({ label }) => label === 'body');
  const sections = headings.flatMap(({ numbering, words, level, block, at }, i): Section[] => {
    const text = runningText(bodyBetween(at, headings[i + 1]?.at), flow, textOf);
    if (isReferencesHeading(words) && !text) return [];
    return [
      {
        number: numbering?.label ?? null,
        heading: words,
        level,
        role: roles[i],
        text,
        page: paged ? block.page : null,
      },
    ];
  });
  const unheaded = bodyBetween(0, headings[0]?.at);
  if (unheaded.length === 0) return sections;
  const isIntroduction = !roles.includes('introduction') && headings.some(({ words }) => !isBackMatter(words));
  const role = isIntroduction ? 'introduction' : 'other';
  return [
    {
      number: null,
      heading: '',
      level: 1,
      role,
      text: runningText(unheaded, flow, textOf),
      page: paged ? unheaded[0].page : null,
    },
    ...sections,
  ];
}
