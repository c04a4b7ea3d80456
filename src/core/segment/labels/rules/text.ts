// The rules' label for each block after the front matter.
import { type Block, isBelow, isProse } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { commonest, type Layout, letterCount, sameSize } from '../../layout/line.js';
import { numberedStarts, numberOf, opensEntry } from '../../references/entries.js';
import { COPYRIGHT, EDITORIAL, endsSentence, FRONT_LABEL, isCaption, isReferencesHeading } from '../../wording.js';
import type { LineLabel } from '../labels.js';
import { type Candidate, findCandidates } from './heading-candidates.js';
import { findHeadings, type Heading, matchBookmarks } from './headings.js';

export interface TextByRules {
  candidates: Candidate[];
  /** The level that the file's bookmarks give a candidate. */
  bookmarked: ReadonlyMap<Candidate, number>;
  headings: Heading[];
  /** Where each reference list starts, and the first block after it. */
  lists: [start: number, end: number][];
}

const FEWEST_UNHEADED = 3;
const MOST_PARAGRAPHS_IN_LIST = 3;

/** Some journals print no heading over the list. It is then the last run of entries from "[1]". Returns a block's index. */
function findUnheadedList(blocks: readonly Block[]): number {
  const at = blocks.findLastIndex(
    ({ lines }) =>
      numberOf(lines[0]) === 1 &&
      (lines[0].text[0] === '[' || lines[0].runs[0].raised || /\p{Lu}\./u.test(lines[0].text.slice(2, 40))),
  );
  if (at < 0) return -1;
  const lines = blocks.slice(at).flatMap((block) => block.lines);
  const starts = numberedStarts(lines);
  const entries = starts.size;
  // Footnotes count from 1 too, but the text goes on between them.
  const end = blocks.findLastIndex((block) => block.lines.some((line) => starts.has(line)));
  if (
    blocks.slice(at, end).filter((block) => block.size > 1.05 * blocks[at].size && isProse(block, 30)).length >
    MOST_PARAGRAPHS_IN_LIST
  )
    return -1;
  const years = lines.filter(({ text }) => /\b(?:19|20)\d\d\b/.test(text)).length;
  return entries >= FEWEST_UNHEADED && years >= 0.6 * entries ? at : -1;
}

/** `start` is the index of the first block after the front matter. */
export function textByRules(blocks: readonly Block[], start: number, flow: Flow, layout: Layout): TextByRules {
  const candidates = findCandidates(blocks, flow);
  const inText = candidates.filter(({ at }) => at >= start);
  const bookmarked = matchBookmarks(inText, layout.bookmarks());
  const found = findHeadings(inText, bookmarked, layout.typeset);
  const unheaded = found.some(({ words }) => isReferencesHeading(words)) ? -1 : findUnheadedList(blocks);
  // Entries of the list that look like subheadings are none.
  let inList = false;
  const headings = found.filter(({ level, words, at }, i) => {
    if (unheaded >= 0 && at >= unheaded && (found[i - 1]?.at ?? -1) < unheaded) inList = true;
    if (level === 1) inList = isReferencesHeading(words);
    return at !== unheaded && (level === 1 || !inList);
  });
  const starts = headings.filter(({ words }) => isReferencesHeading(words)).map(({ at }) => at + 1);
  const lists = (unheaded < 0 ? starts : [unheaded]).map((from): [number, number] => [
    from,
    headings.find(({ at }) => at >= from)?.at ?? blocks.length,
  ]);
  return { candidates, bookmarked, headings, lists };
}

function isTable({ lines }: Block): boolean {
  return (
    lines.filter(({ text }) => /.{6}\t|\t.*\t|^\|/.test(text.slice(0, 200))).length >= Math.max(1, lines.length / 2)
  );
}

function labelOfBlock(block: Block, { body }: Flow): LineLabel {
  const { text } = block;
  if (isCaption(text)) return 'caption';
  if (FRONT_LABEL.test(text)) return 'note';
  if (isTable(block)) return 'table';
  if (!body.typeset) return 'body';
  if (EDITORIAL.test(text) || (block.page === 1 && COPYRIGHT.test(text.slice(0, 300)))) return 'note';
  const isSmall = block.size < body.size && !sameSize(block.size, body.size);
  if (isSmall && block.lines[0].runs[0].raised && isProse(block, 3)) return 'footnote';
  if (isProse(block, 5)) return 'body';
  if (!sameSize(block.size, body.size)) return 'table';
  return letterCount(text) > 0.6 * text.length && (block.font === body.font || endsSentence(text)) ? 'body' : 'formula';
}

/** Manuscripts put their tables and figures after the list. From a caption on, only a dated entry resumes it. */
export function withoutFloats(list: readonly Block[]): Block[] {
  let inFloat = false;
  return list.filter((block) => {
    if (isCaption(block.text)) inFloat = true;
    else if (
      !isTable(block) &&
      (opensEntry(block.text) || numberOf(block.lines[0]) > 0) &&
      /\p{L}{3}.*\b(?:19|20)\d\d\b/u.test(block.text.slice(0, 400))
    )
      inFloat = false;
    return !inFloat;
  });
}

/** The blocks of a list that are set like its first lines. Biographies and notices follow the last entry after a gap. */
export function entriesOf(list: readonly Block[]): Block[] {
  const blocks = withoutFloats(list);
  const size =
    commonest(
      blocks
        .slice(0, 4)
        .flatMap(({ lines }) => lines)
        .slice(0, 4),
      (line) => line.size,
      ({ text }) => text.length,
    ) ?? 0;
  const isApart = (block: Block, above: Block | undefined): boolean => {
    const [first, last] = [block.lines[0], above?.lines.at(-1)];
    return (
      last !== undefined &&
      isBelow(first, last) &&
      first.baseline - last.baseline > 2.6 * size &&
      !/\d{4}/.test(block.text)
    );
  };
  return blocks.filter((block, i) => sameSize(block.size, size) && !isApart(block, blocks[i - 1]));
}

export function labelsByRules(
  blocks: readonly Block[],
  start: number,
  { headings, lists }: TextByRules,
  flow: Flow,
): LineLabel[] {
  const entries = new Set(lists.flatMap((list) => entriesOf(blocks.slice(...list))));
  const labels = blocks.map((block, at): LineLabel => {
    if (at < start) return 'note';
    return entries.has(block) ? 'reference' : labelOfBlock(block, flow);
  });
  for (const { at, level } of headings) labels[at] = level === 1 ? 'heading' : 'subheading';
  return labels;
}

/** The blocks that are no front matter, with what the rules make of them. */
export interface Text extends TextByRules {
  blocks: Block[];
  /** The index of the first block after the front matter. */
  start: number;
}
