// Headings and the blocks between them to sections.
import type { Role, Section } from '../../paper/paper.js';
import type { Heading } from '../labels/rules/headings.js';
import { type Block, isProse } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { withoutMarks } from '../layout/joiner.js';
import { commonest, letterCount, sameSize } from '../layout/line.js';
import {
  bare,
  COPYRIGHT,
  EDITORIAL,
  endsSentence,
  FRONT_LABEL,
  isBackMatter,
  isCaption,
  isReferencesHeading,
  roleOf,
} from '../wording.js';

function isTable({ lines }: Block): boolean {
  return (
    lines.filter(({ text }) => /.{6}\t|\t.*\t|^\|/.test(text.slice(0, 200))).length >= Math.max(1, lines.length / 2)
  );
}

/** The running text of some blocks, without footnotes, captions, tables and figure labels, and with broken paragraphs joined. */
export function runningText(blocks: readonly Block[], { body, join }: Flow): string {
  const prose = blocks.filter((block) => isProse(block, 5) && !isCaption(block.text));
  // Methods and acknowledgements may be set in small type throughout.
  const size = prose.some((block) => sameSize(block.size, body.size))
    ? body.size
    : commonest(
        prose,
        (block) => block.size,
        ({ text }) => text.length,
      );
  const isText = (block: Block): boolean => {
    const { text } = block;
    if (isCaption(text) || FRONT_LABEL.test(text)) return false;
    if (!body.typeset) return !isTable(block);
    if (EDITORIAL.test(text) || (block.page === 1 && COPYRIGHT.test(text.slice(0, 300))) || isTable(block))
      return false;
    if (
      !sameSize(block.size, size ?? body.size) ||
      (block.lines[0].runs[0].raised && block.lines[0].runs[0].size < body.size && block.size < body.size)
    )
      return false;
    return (
      isProse(block, 5) || (letterCount(text) > 0.6 * text.length && (block.font === body.font || endsSentence(text)))
    );
  };
  const paragraphs: string[][] = [];
  for (const block of blocks.filter(isText)) {
    const open = paragraphs.at(-1);
    const unfinished = open && !endsSentence(open[open.length - 1]);
    const continues =
      unfinished && (/^\p{Ll}/u.test(block.text) || (!Number.isFinite(block.spaceAbove) && open.length > 1));
    if (!continues) paragraphs.push([]);
    for (const line of block.lines) paragraphs[paragraphs.length - 1].push(withoutMarks(line));
  }
  return paragraphs.map(join).join('\n\n');
}

/** Algorithm 1 of Nguyen 2012, steps 4 and 8: the headings that stand in for a missing introduction or conclusion. */
const LIKE_INTRODUCTION = /^(?:motivation|background|overview|objectives?)/;
const LIKE_CONCLUSION = /^(?:summary|outlook|discussion)/;

/** The role of each heading. A subsection has that of its section, except for a conclusion inside a discussion. */
function rolesOf(headings: readonly Heading[]): Role[] {
  let ended = false;
  let parent: Role = 'other';
  const roles = headings.map(({ level, words, numbering, appendix }, i): Role => {
    const own = roleOf(words);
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

/** Takes each heading with the blocks under it. The reference list is no section. */
export function toSections(
  headed: readonly { heading: Heading; blocks: Block[] }[],
  flow: Flow,
  paged: boolean,
): Section[] {
  const roles = rolesOf(headed.map(({ heading }) => heading));
  return headed.flatMap(({ heading: { numbering, words, level, block }, blocks }, i) =>
    isReferencesHeading(words)
      ? []
      : {
          number: numbering?.label ?? null,
          heading: words,
          level,
          role: roles[i],
          text: runningText(blocks, flow),
          page: paged ? block.page : null,
        },
  );
}
