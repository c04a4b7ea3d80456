// A paper's front matter, from its opening pages alone: `/is-cs` stops here, and `/classify` starts here.
import { emptyPaper, type Paper } from '../../paper/paper.js';
import { firstWords } from '../../text/normalise.js';
import { findAbstract, looksLikeHeading } from '../labels/rules/abstract.js';
import { findAuthors } from '../labels/rules/authors.js';
import { findKeywords } from '../labels/rules/keywords.js';
import { findTitle, type LearnedParts } from '../labels/rules/title.js';
import { type Block, blocksOf, isProse } from '../layout/blocks.js';
import { type Flow, firstPageOf, flowOf } from '../layout/flow.js';
import { type Layout, type Line, sameSize } from '../layout/line.js';
import { splitNumber } from '../numbering.js';
import { ABSTRACT_LABEL, COPYRIGHT, isStandardHeading, wordCount } from '../wording.js';
import { findIdentifiers } from './identifiers.js';

export interface Front {
  /** With no sections or references. */
  paper: Paper;
  /** The line after which the text begins, and lines further on that are front matter all the same. */
  last: Line | undefined;
  strays: Line[];
  flow: Flow;
}

/** The opening is two pages, and more while covers and title pages keep it from having a page's worth of text. */
const OPENING_PAGES = { fewest: 2, most: 6, characters: 3000 };
/** Text without page breaks has its front matter within this many lines. */
const OPENING_LINES = 400;
/** About as much as a title and a long abstract. */
export const OPENING_WORDS = 400;

export function openingPageCount(layout: Layout): number {
  const covers = firstPageOf(layout) - 1;
  let count = covers;
  let characters = 0;
  while (count < Math.min(layout.pageCount, OPENING_PAGES.most)) {
    for (const { text } of layout.page(++count).lines) characters += text.length;
    if (count >= covers + OPENING_PAGES.fewest && characters >= OPENING_PAGES.characters) break;
  }
  return count;
}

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

export function readFront(layout: Layout, parts: LearnedParts): Front {
  const flow = flowOf(layout, openingPageCount(layout));
  const lines = flow.lines.slice(0, OPENING_LINES);
  if (lines.length === 0) return { paper: emptyPaper(), last: undefined, strays: [], flow };
  const title = findTitle(lines, flow, layout, parts);
  const titleEnd = title ? lines.indexOf(title.lines[title.lines.length - 1]) + 1 : 0;
  const blocks = blocksOf(lines.slice(titleEnd), flow.body);
  const abstract = findAbstract(blocks, flow, title !== null);
  const keywords = findKeywords(blocks, flow);

  const textStart = blocks.findIndex((block) => opensText(block, flow) || abstract?.lines.includes(block.lines[0]));
  const between = blocks.slice(0, textStart < 0 ? undefined : textStart).flatMap((block) => block.lines);
  const page = title?.lines[0].page ?? lines[0].page;
  const before = title ? lines.slice(0, lines.indexOf(title.lines[0])) : [];
  const onPage = (line: Line): boolean => line.page === page && !keywords.lines.includes(line);
  const authors = findAuthors(title ? between.filter(onPage) : [], before.filter(onPage), layout.typeset);

  const running = blocks.filter(
    (block) => isProse(block, 15) && sameSize(block.size, flow.body.size) && !COPYRIGHT.test(block.text.slice(0, 300)),
  );
  const sentences = new Set(
    [...running.flatMap((block) => block.lines), ...(abstract?.lines ?? [])].map(
      (line) => `${line.page} ${line.index}`,
    ),
  );
  // With too few sentences, as on slides, every line is wanted. Plain text always gives them all, however it is wrapped.
  const enough = layout.typeset && running.reduce((sum, { text }) => sum + wordCount(text), 0) >= OPENING_WORDS / 4;
  const openingLines = enough
    ? running.flatMap((block) => block.lines)
    : flow.lines.filter((line) => !title?.lines.includes(line)).slice(0, OPENING_WORDS);
  const opening = firstWords(
    flow.join(openingLines.map(({ text }) => text)),
    OPENING_WORDS - (title ? wordCount(title.text) : 0),
  );
  const firstPage = layout.page(page).lines.slice(0, OPENING_LINES);

  const taken = new Set([...(title?.lines ?? []), ...authors.lines, ...(abstract?.lines ?? [])]);
  return {
    paper: {
      ...emptyPaper(),
      title: title?.text ?? null,
      authors: authors.names,
      abstract: abstract?.text ?? null,
      keywords: keywords.keywords,
      identifiers: findIdentifiers(firstPage, (line) => sentences.has(`${line.page} ${line.index}`)),
      opening,
      pages: layout.typeset || layout.pageCount > 1 ? layout.pageCount : null,
    },
    last: lines.findLast((line) => taken.has(line)),
    strays: keywords.lines,
    flow,
  };
}
