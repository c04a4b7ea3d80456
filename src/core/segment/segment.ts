import type { Paper } from '../paper/paper.js';
import { runningText, toSections } from './body/sections.js';
import { type Front, readFront } from './front/front.js';
import { structureOf } from './front/structure.js';
import { findCandidates, splitRunIn } from './labels/rules/heading-candidates.js';
import { findHeadings } from './labels/rules/headings.js';
import type { LearnedParts } from './labels/rules/title.js';
import { blocksOf } from './layout/blocks.js';
import { flowOf } from './layout/flow.js';
import type { Layout, Line } from './layout/line.js';
import { findUnheadedList, splitReferences } from './references/entries.js';
import { isReferencesHeading } from './wording.js';

/** How much of a document to read: its opening pages, which give all but sections and references, or the whole. */
export type Depth = 'opening' | 'whole';

function afterFront(lines: readonly Line[], { last, strays }: Front): Line[] {
  const isSame = (a: Line, b: Line): boolean => a.page === b.page && a.index === b.index;
  const end = last ? lines.findIndex((line) => isSame(line, last) || line.page > last.page) : -1;
  const start = last && end >= 0 && lines[end].page > last.page ? end : end + 1;
  return lines.slice(start).filter((line) => !strays.some((stray) => isSame(line, stray)));
}

/** Positioned lines to a paper. */
export function segment(layout: Layout, depth: Depth, parts: LearnedParts): Paper {
  const front = readFront(layout, parts);
  const hasLayout = layout.typeset && front.flow.lines.length > 0;
  const opening = { ...front.paper, structure: hasLayout ? structureOf(layout, front.flow, front.paper) : null };
  if (depth === 'opening') return opening;

  const flow = flowOf(layout, layout.pageCount);
  const blocks = blocksOf(afterFront(flow.lines, front), flow.body).flatMap(splitRunIn);
  const found = findHeadings(findCandidates(blocks, flow), layout.bookmarks(), layout.typeset);
  const unheaded = found.some(({ words }) => isReferencesHeading(words)) ? -1 : findUnheadedList(blocks);
  // Entries of the list that look like subheadings are none.
  let inList = false;
  const headings = found.filter(({ level, words, at }, i) => {
    if (unheaded >= 0 && at >= unheaded && (found[i - 1]?.at ?? -1) < unheaded) inList = true;
    if (level === 1) inList = isReferencesHeading(words);
    return at !== unheaded && (level === 1 || !inList);
  });

  const starts = [...headings.map(({ at }) => at), unheaded].filter((at) => at >= 0).sort((a, b) => a - b);
  const ends = new Map([-1, ...starts].map((at, i) => [at, starts[i] ?? blocks.length]));
  const headed = headings.map((heading) => ({ heading, blocks: blocks.slice(heading.at + 1, ends.get(heading.at)) }));
  const lists = headed.filter(({ heading }) => isReferencesHeading(heading.words)).map((list) => list.blocks);
  if (unheaded >= 0) lists.push(blocks.slice(unheaded, ends.get(unheaded)));
  return {
    ...opening,
    preamble: runningText(blocks.slice(0, ends.get(-1)), flow),
    sections: toSections(headed, flow, front.paper.pages !== null),
    references: lists.flatMap((list) => splitReferences(list, flow)),
  };
}
