// The rules' labels for the front matter.
import { type Block, isProse, toBlock } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import type { Layout, Line } from '../../layout/line.js';
import { splitNumber } from '../../numbering.js';
import { ABSTRACT_LABEL, AFFILIATION, COPYRIGHT, isStandardHeading } from '../../wording.js';
import { type Labels, labelAll } from '../labels.js';
import { findAbstract, findLaterAbstracts, looksLikeHeading } from './abstract.js';
import { findAuthors } from './authors.js';
import { findKeywords } from './keywords.js';
import { findTitle, type TitleCheck, type TitleSearch } from './title.js';

export interface FrontByRules {
  /** The blocks that front matter was looked for in. */
  blocks: Block[];
  /** Only lines of front matter have one. */
  labels: Labels;
  titles: TitleSearch['candidates'];
}

/** Front matter lies within this many lines, though a page be full of them or a text have no page breaks. */
const OPENING_LINES = 400;
const LINES_BEYOND = 50;

function opensText(block: Block, flow: Flow): boolean {
  const isSection = looksLikeHeading(block, flow) && isStandardHeading(splitNumber(block.text).words);
  return (
    isSection ||
    ABSTRACT_LABEL.test(block.text) ||
    (isProse(block, 30) &&
      block.size > 0.85 * flow.body.size &&
      !COPYRIGHT.test(block.text.slice(0, 300)) &&
      /\p{Ll}{2} \p{Ll}+ \p{Ll}+ \p{Ll}+ \p{Ll}/u.test(block.text.slice(0, 300)))
  );
}

/** The blocks that hold the lines from `start` up to `end`, cut to those lines. */
function blocksBetween(blocks: readonly Block[], start: number, end: number): Block[] {
  const some: Block[] = [];
  for (let i = 0, at = 0; i < blocks.length && at < end; at += blocks[i++].lines.length) {
    const lines = blocks[i].lines.slice(Math.max(0, start - at), end - at);
    if (lines.length > 0)
      some.push(lines.length === blocks[i].lines.length ? blocks[i] : toBlock(lines, blocks[i].spaceAbove));
  }
  return some;
}

export function frontByRules(flow: Flow, layout: Layout, parts: TitleCheck): FrontByRules {
  const lines = flow.lines.slice(0, OPENING_LINES);
  const labels: Labels = new Map();
  if (lines.length === 0) return { blocks: [], labels, titles: [] };
  const { title, candidates } = findTitle(lines, flow, layout, parts);
  const blocks = blocksBetween(
    flow.blocks,
    title ? lines.indexOf(title.lines[title.lines.length - 1]) + 1 : 0,
    OPENING_LINES,
  );
  const abstract = findAbstract(blocks, flow, title !== null);
  const keywords = findKeywords(blocks, flow);

  const textStart = blocks.findIndex((block) => opensText(block, flow) || block === abstract[0]);
  const onPage = (line: Line): boolean => line.page === title?.lines[0].page && !keywords.includes(line);
  const between = blocks
    .slice(0, textStart < 0 ? undefined : textStart)
    .flatMap((block) => block.lines)
    .filter(onPage);
  const before = title ? lines.slice(0, lines.indexOf(title.lines[0])).filter(onPage) : [];

  labelAll(
    labels,
    between.filter(({ text }) => AFFILIATION.test(text)),
    'affiliation',
  );
  labelAll(labels, findAuthors(between, before, layout.typeset), 'author');
  labelAll(
    labels,
    [...abstract, ...findLaterAbstracts(blocks, abstract, flow)].flatMap((block) => block.lines),
    'abstract',
  );
  labelAll(labels, keywords, 'keywords');
  labelAll(labels, title?.lines ?? [], 'title');
  // Once an abstract is found, the labeller need look no further than its page and a little beyond.
  const last = lines.findLastIndex((line) => labels.has(line));
  const end =
    abstract.length > 0
      ? Math.max(last + LINES_BEYOND, lines.findLastIndex(({ page }) => page === lines[last].page) + 1)
      : OPENING_LINES;
  return { blocks: blocksBetween(flow.blocks, 0, Math.min(end, OPENING_LINES)), labels, titles: candidates };
}
