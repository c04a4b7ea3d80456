// Features for the second pass, which labels every line that the first pass left unlabelled.
import { featuresOfPart, type NamedFeatures } from '../../../learn/learners/feature-table.js';
import type { Sequence } from '../../../learn/learners/sequence-labeller.js';
import { groupedBy } from '../../../metrics/sums.js';
import type { LineBlock } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { commonest, type Layout, type Line, sameSize } from '../../layout/line.js';
import type { Lexicon } from '../../lexicon.js';
import {
  AFFILIATION,
  comparisonKey,
  endsSentence,
  headingRole,
  isBackMatter,
  isReferencesHeading,
  NOTE_HEADING,
} from '../../wording.js';
import { opensEntry, parseEntryNumber } from '../rules/entry-starts.js';
import { type HeadingCandidate, STATEMENT } from '../rules/heading-candidates.js';
import type { HeadingsByRules } from '../rules/headings.js';
import { namesIn } from '../rules/names.js';
import {
  type BlockInScene,
  placeBlocksInScenes,
  RULE_FEATURES,
  type RuledLine,
  ruledLine,
  SCENE_FEATURES,
} from './drawn-features.js';
import { type LineContext, LineFeatures } from './line-features.js';
import { findSignatures, SIGNATURE_FEATURES, type Signature } from './signature-features.js';
import { type DescribedBlock, type Distances, describeBlock, distancesTo, FAR } from './surroundings.js';

/** The blocks that are not front matter, with the headings that the rules find among them. */
export interface UnlabelledText extends HeadingsByRules {
  blocks: LineBlock[];
  /** The index of the first block after the front matter. */
  start: number;
  title: Line[];
  /** Whether the front matter names any author. */
  hasAuthors: boolean;
}

/**
 * Statistics of the heading candidates that share a style. `count` and `standard` are counts. `leadsText`, `numbered`,
 * `top` and `lower` are shares of the candidates.
 */
interface StyleStats {
  count: number;
  standard: number;
  leadsText: number;
  numbered: number;
  top: number;
  lower: number;
  /** How many more prominent styles are followed by running text. */
  outrankedBy: number;
}

interface HeadingFacts extends HeadingCandidate {
  level: number;
  bookmark: number;
  alike: StyleStats;
  /** The first top-level heading that the rules find. */
  first: HeadingCandidate | undefined;
}

function headingFacts({ candidates, headings, bookmarked }: UnlabelledText): Map<number, HeadingFacts> {
  const levels = new Map(headings.map(({ at, level }) => [at, level]));
  const groups = groupedBy(candidates, ({ styleKey }) => styleKey);
  const leading = groups.filter((alike) => alike.filter(({ leadsText }) => leadsText).length > 1);
  const statsByStyle = new Map<string, StyleStats>();
  for (const alike of groups) {
    const count = (test: (candidate: HeadingCandidate) => boolean): number => alike.filter(test).length;
    statsByStyle.set(alike[0].styleKey, {
      count: alike.length,
      standard: count(({ standard, words }) => standard && !isBackMatter(words)),
      leadsText: count(({ leadsText }) => leadsText) / alike.length,
      numbered: count(({ numbering }) => numbering !== null) / alike.length,
      top: count(({ at }) => levels.get(at) === 1) / alike.length,
      lower: count(({ at }) => (levels.get(at) ?? 0) > 1) / alike.length,
      outrankedBy: leading.filter(([other]) => other.prominence > alike[0].prominence + 0.2).length,
    });
  }
  const first = headings.find(({ level, words }) => level === 1 && !isBackMatter(words));
  return new Map(
    candidates.map((candidate) => {
      const [level, bookmark] = [
        levels.get(candidate.at) ?? 0,
        bookmarked.size > 0 ? (bookmarked.get(candidate) ?? 0) : -1,
      ];
      return [
        candidate.at,
        { ...candidate, level, bookmark, first, alike: statsByStyle.get(candidate.styleKey) as StyleStats },
      ];
    }),
  );
}

const HEADING_FEATURES: NamedFeatures<HeadingFacts> = {
  prominence: ({ prominence }) => prominence,
  leadsText: ({ leadsText }) => leadsText,
  // Whether the heading is that of a declaration, such as "Funding" or "Competing interests".
  statement: ({ words }) => isBackMatter(words) && headingRole(words) === 'other' && !isReferencesHeading(words),
  numberDepth: ({ numbering }) => numbering?.label.split(/[.-]/).length ?? 0,
  numberScheme: ({ numbering }) => [numbering?.arabic, numbering?.roman, numbering?.letter].findIndex(Boolean),
  levelByRules: ({ level }) => level,
  levelByBookmark: ({ bookmark }) => bookmark,
  overFirstSection: ({ prominence, first }) => (first ? prominence - first.prominence : FAR),
  likeFirstSection: ({ styleKey, first }) => (first ? styleKey === first.styleKey : -1),
  firstSectionNumbered: ({ first }) => (first ? first.numbering !== null : -1),
  'alike.count': ({ alike }) => alike.count,
  'alike.standard': ({ alike }) => alike.standard,
  'alike.leadsText': ({ alike }) => alike.leadsText,
  'alike.numbered': ({ alike }) => alike.numbered,
  'alike.top': ({ alike }) => alike.top,
  'alike.lower': ({ alike }) => alike.lower,
  'alike.outrankedBy': ({ alike }) => alike.outrankedBy,
};

/**
 * The zones of a paper, in their usual order. `list` is the reference list, and `unheaded` is text before any heading.
 */
const ZONES = { front: 0, unheaded: 1, text: 2, backMatter: 3, afterList: 4, list: 5 };

/** The blocks from one heading that the rules found to the next. */
interface HeadedStretch {
  zone: number;
  from: number;
  to: number;
  /** The font size of the stretch's paragraphs. */
  size: number;
  /** The stretch's first block of eight or more words, or else its first block. */
  firstBlock: LineBlock;
}

/** For each block, the stretch that it belongs to. */
function splitAtHeadings(blocks: readonly DescribedBlock[], { headings, start }: UnlabelledText): HeadedStretch[] {
  const listAt = headings.find(({ words }) => isReferencesHeading(words))?.at ?? blocks.length;
  const headingAt = new Map(headings.filter(({ at, level }) => level === 1 || at < listAt).map((it) => [it.at, it]));
  const zoneAt = (from: number): number => {
    const words = headingAt.get(from)?.words;
    if (words === undefined) return from < start ? ZONES.front : ZONES.unheaded;
    if (from >= listAt) return isReferencesHeading(words) ? ZONES.list : ZONES.afterList;
    return isBackMatter(words) ? ZONES.backMatter : ZONES.text;
  };
  const starts = [...new Set([0, start, ...headingAt.keys()])].sort((a, b) => a - b);
  return starts.flatMap((from, i) => {
    const stretchBlocks = blocks.slice(from, starts[i + 1]);
    const size = commonest(
      stretchBlocks,
      (block) => block.size,
      ({ isParagraph, tally }) => (isParagraph ? tally.length : 0.1),
    );
    const firstBlock = stretchBlocks.find(({ tally }) => tally.words >= 8) ?? stretchBlocks[0];
    return Array(stretchBlocks.length).fill({
      zone: zoneAt(from),
      from,
      to: from + stretchBlocks.length,
      size,
      firstBlock,
    });
  });
}

const MATHS_FONT = /CM(?:MI|SY|EX|BSY)|MS[AB]M|math|symbol|MT(?:MI|SY|EX)|[tp]x(?:mi|sy|ex)|EU[FS]M|rsfs/i;
export const TYPEWRITER_FONT =
  /mono(?!type)|courier|^(?:CM|SF|EC)(?:I|SL)?TT|[tx1]xtt|consol|menlo|typewriter|MonL|cursor|CodePro/i;
const FONT_KINDS = [MATHS_FONT, TYPEWRITER_FONT];
const LEADER = /(?:\.\s?){4}\s?\d{1,4}$/;
const BIOGRAPHY = /\b(?:received (?:the|his|her|a)|is (?:an?|currently|now)|was born|works at|research interests)\b/;

interface TextFacts {
  text: UnlabelledText;
  blocks: DescribedBlock[];
  pages: { first: number; last: number };
  headings: Map<number, HeadingFacts>;
  stretches: HeadedStretch[];
  toListHeading: Distances;
  toNoteHeading: Distances;
  toBox: Distances;
  toCaption: Distances;
  /** The indexes of later blocks in the title's font and size. The first may be the next paper's title. */
  likeTitle: number[];
  hasNamesUnderLikeTitle: boolean;
  pagesWithNotes: number;
  pagesOfContents: Set<number>;
  signatures: Map<Line, Signature>;
  scenes: Map<DescribedBlock, BlockInScene>;
  /** A cache: for each font name, the index of the first pattern of `FONT_KINDS` that matches, or -1. */
  fontKinds: Map<string, number>;
  /** A cache of the rules around the current line. */
  ruled?: RuledLine;
}

/** The pages of a table of contents: those on which several lines end in a row of dots and a page number. */
export function findContentsPages(blocks: readonly LineBlock[]): Set<number> {
  const entries = blocks.flatMap(({ lines }) => lines.filter(({ text }) => LEADER.test(text.slice(-20))));
  return new Set(
    groupedBy(entries, ({ page }) => page).flatMap((pageEntries) =>
      pageEntries.length > 2 ? pageEntries[0].page : [],
    ),
  );
}

function computeTextFacts(text: UnlabelledText, flow: Flow, layout: Layout, lexicon: Lexicon): TextFacts {
  const { body, lines } = flow;
  const blocks = text.blocks.map(describeBlock);
  const [title] = text.title;
  const likeTitle = blocks.flatMap(({ page, font, size }, at) =>
    page >= title?.page &&
    at >= text.start &&
    font === title.font &&
    sameSize(size, title.size) &&
    size > 1.2 * body.size
      ? at
      : [],
  );
  return {
    text,
    blocks,
    pages: { first: title?.page ?? lines[0].page, last: layout.pageCount },
    headings: headingFacts(text),
    stretches: splitAtHeadings(blocks, text),
    toListHeading: distancesTo(blocks.map(({ wording }) => wording.referencesHeading)),
    toNoteHeading: distancesTo(blocks.map(({ text }) => text.length < 40 && NOTE_HEADING.test(comparisonKey(text)))),
    toBox: distancesTo(blocks.map(({ wording }) => wording.boxHeading)),
    toCaption: distancesTo(blocks.map(({ wording }) => wording.caption)),
    likeTitle,
    hasNamesUnderLikeTitle: blocks
      .slice(likeTitle[0] + 1, likeTitle[0] + 4)
      .some((block) => namesIn(block.lines[0], () => false).share > 0.5),
    pagesWithNotes: new Set(
      blocks.flatMap(({ wording, size, page }) => (wording.marked && size < 0.95 * body.size ? page : [])),
    ).size,
    pagesOfContents: findContentsPages(text.blocks),
    signatures: text.hasAuthors ? new Map() : findSignatures(blocks, flow, layout, lexicon),
    scenes: placeBlocksInScenes(blocks, layout, body),
    fontKinds: new Map(),
  };
}

type TextLineContext = LineContext<TextFacts>;

/** The number of years per line in the blocks before or after this block. It is high only in a reference list. */
function yearsBeside({ facts: { blocks }, blockAt }: TextLineContext, direction: 1 | -1): number {
  let [years, lines] = [0, 0];
  for (let at = blockAt + direction; blocks[at] && lines < 12; at += direction) {
    years += blocks[at].tally.years;
    lines += blocks[at].lines.length;
  }
  return lines > 0 ? years / lines : -1;
}

function shareInFont(kind: RegExp, { line, facts: { fontKinds } }: TextLineContext): number {
  let length = 0;
  for (const { font, text } of line.runs) {
    if (!fontKinds.has(font))
      fontKinds.set(
        font,
        FONT_KINDS.findIndex((pattern) => pattern.test(font)),
      );
    if (FONT_KINDS[fontKinds.get(font) as number] === kind) length += text.length;
  }
  return length / line.text.length;
}

function rulesAround({ line, block, facts }: TextLineContext): RuledLine {
  if (facts.ruled?.line !== line) facts.ruled = ruledLine(line, facts.scenes.get(block) as BlockInScene);
  return facts.ruled;
}

const LONGEST_CAPTION = 40;
/** A caption may continue after this many other blocks, such as the rest of its column. */
const MOST_BLOCKS_IN_BETWEEN = 8;

/** The distance in blocks back to a caption in the same font that stopped in the middle of a sentence. */
function sinceOpenCaption({ block, blockAt, facts: { blocks, toCaption } }: TextLineContext): number {
  const distance = (toCaption.back[blockAt - 1] ?? FAR) + 1;
  const caption = distance <= MOST_BLOCKS_IN_BETWEEN ? blocks[blockAt - distance] : undefined;
  return caption?.font === block.font && sameSize(caption.size, block.size) && !caption.wording.finished
    ? distance
    : FAR;
}

/** In a block that starts as a caption, counts the earlier lines that end early or have gaps, as a table's rows do. */
function breaksInCaption({ block: { wording, lines, right }, inBlock }: TextLineContext): number {
  if (!wording.caption || inBlock > LONGEST_CAPTION) return -1;
  const isBreak = (line: Line): boolean =>
    line.text.includes('\t', 12) || (line.right < right - 6 * line.size && line.text.length > 12);
  return lines.slice(0, inBlock).filter(isBreak).length;
}

export const TEXT_FEATURES = new LineFeatures<TextFacts>(
  {
    pagesBefore: ({ block, facts }) => Math.min(3, block.page - facts.pages.first),
    pagesAfter: ({ block, facts }) => Math.min(3, facts.pages.last - block.page),
    shareBefore: ({ blockAt, facts }) => blockAt / facts.blocks.length,
    blocksSinceFront: ({ blockAt, facts }) => Math.min(FAR, blockAt - facts.text.start),
    yearsBefore: (place) => yearsBeside(place, -1),
    yearsAfter: (place) => yearsBeside(place, 1),
    // Whether the block starts a theorem, a proof or the like.
    statement: ({ block }) => STATEMENT.test(block.text.slice(0, 30)),
    biography: ({ block, facts }) => facts.pages.last - block.page < 2 && BIOGRAPHY.test(block.text.slice(0, 100)),
    'since.listHeading': ({ blockAt, facts }) => facts.toListHeading.back[blockAt],
    'until.listHeading': ({ blockAt, facts }) => facts.toListHeading.ahead[blockAt],
    'since.noteHeading': ({ blockAt, facts }) => facts.toNoteHeading.back[blockAt],
    'since.box': ({ blockAt, facts }) => facts.toBox.back[blockAt],
    sinceOpenCaption,
    pagesWithNotes: ({ facts }) => facts.pagesWithNotes,
    amongContents: ({ block, facts }) => facts.pagesOfContents.has(block.page),
    inNextPaper: ({ blockAt, facts }) =>
      blockAt >= facts.likeTitle[0] && facts.likeTitle.length < 3 && facts.hasNamesUnderLikeTitle,
    'stretch.zone': ({ blockAt, facts }) => facts.stretches[blockAt].zone,
    'stretch.blocksBefore': ({ blockAt, facts }) => blockAt - facts.stretches[blockAt].from,
    'stretch.blocksAfter': ({ blockAt, facts }) => facts.stretches[blockAt].to - blockAt,
    'stretch.size': ({ block, blockAt, facts }) => block.size / facts.stretches[blockAt].size,
    'stretch.sizeOfFirst': ({ block, blockAt, facts }) => block.size / facts.stretches[blockAt].firstBlock.size,
    'stretch.fontOfFirst': ({ block, blockAt, facts }) => block.font === facts.stretches[blockAt].firstBlock.font,
    ...featuresOfPart(
      'heading',
      ({ blockAt, facts }: TextLineContext) => facts.headings.get(blockAt),
      HEADING_FEATURES,
    ),
    ...featuresOfPart('scene', ({ block, facts }: TextLineContext) => facts.scenes.get(block), SCENE_FEATURES),
  },
  {
    mathsShare: (place) => shareInFont(MATHS_FONT, place),
    typewriterShare: (place) => (TYPEWRITER_FONT.test(place.body.font) ? -1 : shareInFont(TYPEWRITER_FONT, place)),
    cellGaps: ({ line: { runs, size } }) =>
      runs.filter((run, i) => i > 0 && run.left - runs[i - 1].right > 0.8 * size).length,
    ...featuresOfPart('rule', rulesAround, RULE_FEATURES),
    breaksInCaption,
    inOpenCaption: ({ block, previous, inBlock }) =>
      block.wording.caption && inBlock > 0 && !endsSentence(previous?.text ?? ''),
    ...featuresOfPart(
      'signature',
      ({ line, facts }: TextLineContext) => facts.signatures.get(line),
      SIGNATURE_FEATURES,
    ),
    entryNumber: ({ line }) => parseEntryNumber(line) || 0,
    opensEntry: ({ line }) => opensEntry(line.text),
    'line.affiliation': ({ line, tally }) =>
      tally.commas > 0 && tally.capitalisedWords > tally.lowerCaseWords && AFFILIATION.test(line.text),
  },
);

export function textSequence(text: UnlabelledText, flow: Flow, layout: Layout, lexicon: Lexicon): Sequence {
  const facts = computeTextFacts(text, flow, layout, lexicon);
  return TEXT_FEATURES.toSequence(facts.blocks, facts, layout, flow.body);
}
