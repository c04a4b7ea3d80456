// The features of the labeller's second pass, which labels every line of the document that the first pass left.
import { featuresOfPart, type NamedFeatures } from '../../../learn/learners/feature-table.js';
import type { Sequence } from '../../../learn/learners/sequence-labeller.js';
import { groupedBy } from '../../../metrics/sums.js';
import type { Block } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { commonest, type Layout, type Line, sameSize } from '../../layout/line.js';
import type { Lexicon } from '../../lexicon.js';
import {
  AFFILIATION,
  bare,
  endsSentence,
  isBackMatter,
  isReferencesHeading,
  NOTE_HEADING,
  roleOf,
} from '../../wording.js';
import { numberOf, opensEntry } from '../rules/entry-starts.js';
import { type Candidate, STATEMENT } from '../rules/heading-candidates.js';
import type { HeadingsByRules } from '../rules/headings.js';
import { namesIn } from '../rules/names.js';
import {
  type BlockInScene,
  RULE_FEATURES,
  type RuledLine,
  ruledLine,
  SCENE_FEATURES,
  scenesOf,
} from './drawn-features.js';
import { LineFeatures, type Place } from './line-features.js';
import { SIGNATURE_FEATURES, type Signature, signaturesOf } from './signature-features.js';
import { type DescribedBlock, type Distances, describeBlock, distancesTo, FAR } from './surroundings.js';

/** The blocks that are no front matter. */
export interface Text extends HeadingsByRules {
  blocks: Block[];
  /** The index of the first block after the front matter. */
  start: number;
  title: Line[];
  /** Whether the front matter names any. */
  hasAuthors: boolean;
}

/** The candidates for headings that are set alike. Each count but the first two is a share. */
interface Look {
  count: number;
  standard: number;
  leadsText: number;
  numbered: number;
  top: number;
  lower: number;
  /** How many looks that head text stand out more. */
  outrankedBy: number;
}

interface HeadingFacts extends Candidate {
  level: number;
  bookmark: number;
  alike: Look;
  /** The first of the sections that the rules find. */
  first: Candidate | undefined;
}

function headingFacts({ candidates, headings, bookmarked }: Text): Map<number, HeadingFacts> {
  const levels = new Map(headings.map(({ at, level }) => [at, level]));
  const groups = groupedBy(candidates, ({ look }) => look);
  const leading = groups.filter((alike) => alike.filter(({ leadsText }) => leadsText).length > 1);
  const looks = new Map<string, Look>();
  for (const alike of groups) {
    const count = (test: (candidate: Candidate) => boolean): number => alike.filter(test).length;
    looks.set(alike[0].look, {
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
      return [candidate.at, { ...candidate, level, bookmark, first, alike: looks.get(candidate.look) as Look }];
    }),
  );
}

const HEADING_FEATURES: NamedFeatures<HeadingFacts> = {
  prominence: ({ prominence }) => prominence,
  leadsText: ({ leadsText }) => leadsText,
  statement: ({ words }) => isBackMatter(words) && roleOf(words) === 'other' && !isReferencesHeading(words),
  numberDepth: ({ numbering }) => numbering?.label.split(/[.-]/).length ?? 0,
  numberScheme: ({ numbering }) => [numbering?.arabic, numbering?.roman, numbering?.letter].findIndex(Boolean),
  levelByRules: ({ level }) => level,
  levelByBookmark: ({ bookmark }) => bookmark,
  overFirstSection: ({ prominence, first }) => (first ? prominence - first.prominence : FAR),
  likeFirstSection: ({ look, first }) => (first ? look === first.look : -1),
  firstSectionNumbered: ({ first }) => (first ? first.numbering !== null : -1),
  'alike.count': ({ alike }) => alike.count,
  'alike.standard': ({ alike }) => alike.standard,
  'alike.leadsText': ({ alike }) => alike.leadsText,
  'alike.numbered': ({ alike }) => alike.numbered,
  'alike.top': ({ alike }) => alike.top,
  'alike.lower': ({ alike }) => alike.lower,
  'alike.outrankedBy': ({ alike }) => alike.outrankedBy,
};

/** The stretches of a paper, in their usual order. */
const ZONES = { front: 0, unheaded: 1, text: 2, backMatter: 3, afterList: 4, list: 5 };

/** The blocks from one of the rules' headings to the next. */
interface Stretch {
  zone: number;
  from: number;
  to: number;
  /** The size of its paragraphs, and its first block of some length. */
  size: number;
  model: Block;
}

/** For each block. */
function stretchesOf(blocks: readonly DescribedBlock[], { headings, start }: Text): Stretch[] {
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
    const some = blocks.slice(from, starts[i + 1]);
    const size = commonest(
      some,
      (block) => block.size,
      ({ isParagraph, tally }) => (isParagraph ? tally.length : 0.1),
    );
    const model = some.find(({ tally }) => tally.words >= 8) ?? some[0];
    return Array(some.length).fill({ zone: zoneAt(from), from, to: from + some.length, size, model });
  });
}

const MATHS_FONT = /CM(?:MI|SY|EX|BSY)|MS[AB]M|math|symbol|MT(?:MI|SY|EX)|[tp]x(?:mi|sy|ex)|EU[FS]M|rsfs/i;
export const TYPEWRITER_FONT =
  /mono(?!type)|courier|^(?:CM|SF|EC)(?:I|SL)?TT|[tx1]xtt|consol|menlo|typewriter|MonL|cursor|CodePro/i;
const FONT_KINDS = [MATHS_FONT, TYPEWRITER_FONT];
const LEADER = /(?:\.\s?){4}\s?\d{1,4}$/;
const BIOGRAPHY = /\b(?:received (?:the|his|her|a)|is (?:an?|currently|now)|was born|works at|research interests)\b/;

interface Facts {
  text: Text;
  blocks: DescribedBlock[];
  pages: { first: number; last: number };
  headings: Map<number, HeadingFacts>;
  stretches: Stretch[];
  toListHeading: Distances;
  toNoteHeading: Distances;
  toBox: Distances;
  toCaption: Distances;
  /** The later blocks that are set like the title. The first may be the next paper's title. */
  likeTitle: number[];
  hasNamesUnderLikeTitle: boolean;
  pagesWithNotes: number;
  pagesOfContents: Set<number>;
  signatures: Map<Line, Signature>;
  scenes: Map<DescribedBlock, BlockInScene>;
  /** For each font that has been met, the index of the first of `FONT_KINDS` that it is of. */
  fontKinds: Map<string, number>;
  /** The line that is being described. */
  ruled?: RuledLine;
}

/** The pages on which several lines lead by dots to a page number. */
export function pagesOfContents(blocks: readonly Block[]): Set<number> {
  const entries = blocks.flatMap(({ lines }) => lines.filter(({ text }) => LEADER.test(text.slice(-20))));
  return new Set(groupedBy(entries, ({ page }) => page).flatMap((some) => (some.length > 2 ? some[0].page : [])));
}

function factsOf(text: Text, flow: Flow, layout: Layout, lexicon: Lexicon): Facts {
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
    stretches: stretchesOf(blocks, text),
    toListHeading: distancesTo(blocks.map(({ wording }) => wording.referencesHeading)),
    toNoteHeading: distancesTo(blocks.map(({ text }) => text.length < 40 && NOTE_HEADING.test(bare(text)))),
    toBox: distancesTo(blocks.map(({ wording }) => wording.boxHeading)),
    toCaption: distancesTo(blocks.map(({ wording }) => wording.caption)),
    likeTitle,
    hasNamesUnderLikeTitle: blocks
      .slice(likeTitle[0] + 1, likeTitle[0] + 4)
      .some((block) => namesIn(block.lines[0], () => false).share > 0.5),
    pagesWithNotes: new Set(
      blocks.flatMap(({ wording, size, page }) => (wording.marked && size < 0.95 * body.size ? page : [])),
    ).size,
    pagesOfContents: pagesOfContents(text.blocks),
    signatures: text.hasAuthors ? new Map() : signaturesOf(blocks, flow, layout, lexicon),
    scenes: scenesOf(blocks, layout, body),
    fontKinds: new Map(),
  };
}

type InText = Place<Facts>;

/** The years to a line in the blocks on one side, which are many only in a reference list. */
function yearsBeside({ facts: { blocks }, blockAt }: InText, direction: 1 | -1): number {
  let [years, lines] = [0, 0];
  for (let at = blockAt + direction; blocks[at] && lines < 12; at += direction) {
    years += blocks[at].tally.years;
    lines += blocks[at].lines.length;
  }
  return lines > 0 ? years / lines : -1;
}

function shareInFont(kind: RegExp, { line, facts: { fontKinds } }: InText): number {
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

function rulesAround({ line, block, facts }: InText): RuledLine {
  if (facts.ruled?.line !== line) facts.ruled = ruledLine(line, facts.scenes.get(block) as BlockInScene);
  return facts.ruled;
}

const LONGEST_CAPTION = 40;
/** A caption's end may come after this many other blocks, such as the rest of its column. */
const MOST_BLOCKS_IN_BETWEEN = 8;

/** How many blocks back a caption in the same type broke off in the middle of a sentence. */
function sinceOpenCaption({ block, blockAt, facts: { blocks, toCaption } }: InText): number {
  const distance = (toCaption.back[blockAt - 1] ?? FAR) + 1;
  const caption = distance <= MOST_BLOCKS_IN_BETWEEN ? blocks[blockAt - distance] : undefined;
  return caption?.font === block.font && sameSize(caption.size, block.size) && !caption.wording.finished
    ? distance
    : FAR;
}

/** In a block that starts as a caption, how many lines before this one end early or have gaps, as a table's rows do. */
function breaksInCaption({ block: { wording, lines, right }, inBlock }: InText): number {
  if (!wording.caption || inBlock > LONGEST_CAPTION) return -1;
  const isBreak = (line: Line): boolean =>
    line.text.includes('\t', 12) || (line.right < right - 6 * line.size && line.text.length > 12);
  return lines.slice(0, inBlock).filter(isBreak).length;
}

export const TEXT_FEATURES = new LineFeatures<Facts>(
  {
    pagesBefore: ({ block, facts }) => Math.min(3, block.page - facts.pages.first),
    pagesAfter: ({ block, facts }) => Math.min(3, facts.pages.last - block.page),
    shareBefore: ({ blockAt, facts }) => blockAt / facts.blocks.length,
    blocksSinceFront: ({ blockAt, facts }) => Math.min(FAR, blockAt - facts.text.start),
    yearsBefore: (place) => yearsBeside(place, -1),
    yearsAfter: (place) => yearsBeside(place, 1),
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
    'stretch.sizeOfFirst': ({ block, blockAt, facts }) => block.size / facts.stretches[blockAt].model.size,
    'stretch.fontOfFirst': ({ block, blockAt, facts }) => block.font === facts.stretches[blockAt].model.font,
    ...featuresOfPart('heading', ({ blockAt, facts }: InText) => facts.headings.get(blockAt), HEADING_FEATURES),
    ...featuresOfPart('scene', ({ block, facts }: InText) => facts.scenes.get(block), SCENE_FEATURES),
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
    ...featuresOfPart('signature', ({ line, facts }: InText) => facts.signatures.get(line), SIGNATURE_FEATURES),
    entryNumber: ({ line }) => numberOf(line) || 0,
    opensEntry: ({ line }) => opensEntry(line.text),
    'line.affiliation': ({ line, tally }) =>
      tally.commas > 0 && tally.capitalisedWords > tally.lowerCaseWords && AFFILIATION.test(line.text),
  },
);

export function textSequence(text: Text, flow: Flow, layout: Layout, lexicon: Lexicon): Sequence {
  const facts = factsOf(text, flow, layout, lexicon);
  return TEXT_FEATURES.sequenceOf(facts.blocks, facts, layout, flow.body);
}
