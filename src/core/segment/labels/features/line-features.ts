// The features that the front and text passes share: a line's font, its position and the shape of its words. All are
// relative to the document's running text and page size, so that they mean the same in any publisher's layout. Plain
// text has one font and made-up positions, so there the font features are the same for every line.
import { FeatureTable, featuresOfPart, type NamedFeatures } from '../../../learn/learners/feature-table.js';
import { type Sequence, WIDE_BOUNDARY } from '../../../learn/learners/sequence-labeller.js';
import { fullSize, isBelow, mainFontShare, type RunningTextStyle } from '../../layout/blocks.js';
import { coordinatePage, type Layout, type Line, type Page, sameSize } from '../../layout/line.js';
import { COUNTRY } from '../../wording.js';
import { PHRASE_NAMES } from './phrases.js';
import {
  type ColumnContext,
  type DescribedBlock,
  FAR,
  measureColumns,
  type StyleUse,
  styleUses,
} from './surroundings.js';
import { endRank, startRank, TALLY_FEATURES, type TextTally } from './tallies.js';

/** A line, its block and their neighbours. `facts` is what the pass has computed for the whole document. */
export interface LineContext<DocumentFacts = unknown> {
  facts: DocumentFacts;
  body: RunningTextStyle;
  page: Page;
  block: DescribedBlock;
  blockAt: number;
  before: DescribedBlock | undefined;
  after: DescribedBlock | undefined;
  style: StyleUse;
  column: ColumnContext;
  line: Line;
  lineAt: number;
  inBlock: number;
  tally: TextTally;
  /** The lines before and after `line` in reading order. */
  previous: Line | undefined;
  next: Line | undefined;
}

const ADJACENT_FEATURES: NamedFeatures<DescribedBlock> = {
  words: ({ tally }) => tally.words,
  lowerCaseWords: ({ tally }) => tally.lowerCaseWords / tally.words,
  years: ({ tally, lines }) => tally.years / lines.length,
  caption: ({ wording }) => wording.caption,
  finished: ({ wording }) => wording.finished,
  standardHeading: ({ wording }) => wording.standardHeading,
  notice: ({ wording }) => wording.editorial || wording.copyright || wording.frontLabel || wording.keywordsLabel,
  boxHeading: ({ wording }) => wording.boxHeading,
  firstCharacter: ({ text }) => startRank(text),
};

const BLOCK_FEATURES: NamedFeatures<LineContext> = {
  typeset: ({ body }) => body.typeset,
  'block.lines': ({ block }) => block.lines.length,
  'block.size': ({ block, body }) => block.size / body.size,
  'block.sizeOnPage': ({ block, column }) => block.size / column.largest,
  'block.width': ({ block, body }) => (block.right - block.left) / (body.measure || 1),
  'block.spaceAbove': ({ block }) => Math.min(FAR, block.spaceAbove),
  'block.spaceBelow': ({ after }) => Math.min(FAR, after?.spaceAbove ?? FAR),
  // Positive for a hanging indent, and negative for a paragraph's first-line indent.
  'block.hang': ({ block: { lines, size } }) => (lines.length > 1 ? (lines[1].left - lines[0].left) / size : 0),
  'block.firstCharacter': ({ block }) => startRank(block.text),
  ...featuresOfPart('block', ({ block }: LineContext) => block.tally, TALLY_FEATURES),
  ...Object.fromEntries(PHRASE_NAMES.map((name) => [name, ({ block }: LineContext) => block.wording[name]])),
  ...featuresOfPart('before', ({ before }: LineContext) => before, ADJACENT_FEATURES),
  'before.size': ({ before, block }) => (before ? before.size / block.size : -1),
  'before.sameFont': ({ before, block }) => before?.font === block.font,
  'before.left': ({ before, block }) => (before ? (before.left - block.left) / block.size : FAR),
  ...featuresOfPart('after', ({ after }: LineContext) => after, ADJACENT_FEATURES),
  'after.size': ({ after, block }) => (after ? after.size / block.size : -1),
  'after.sameFont': ({ after, block }) => after?.font === block.font,
  'after.left': ({ after, block }) => (after ? (after.left - block.left) / block.size : FAR),
  'style.share': ({ style }) => style.share,
  'style.inParagraphs': ({ style }) => style.inParagraphs / style.length,
  'style.captions': ({ style }) => style.captions / style.blocks,
  'style.blocks': ({ style }) => style.blocks,
  'style.pages': ({ style }) => style.pages.size,
  'column.textAbove': ({ column }) => column.textAbove,
  'column.textBelow': ({ column }) => column.textBelow,
  'column.captionAbove': ({ column }) => (column.captionAbove < column.textAbove ? column.captionAbove : FAR),
  'column.noteAbove': ({ column }) => (column.noteAbove < column.textAbove ? column.noteAbove : FAR),
  'column.noteBelow': ({ column }) => column.noteBelow,
  'column.indent': ({ column }) => column.indent,
};

/** A line, with the lines before and after it in reading order. */
export type LineWithNeighbours = Pick<LineContext, 'line' | 'previous' | 'next'>;

function hasSameStyle(line: Line, other: Line | undefined): boolean {
  return other?.font === line.font && sameSize(other.size, line.size);
}

/** Features that compare a line with its neighbours. Distances are in ems. */
export const NEIGHBOUR_FEATURES: NamedFeatures<LineWithNeighbours> = {
  firstCharacter: ({ line }) => startRank(line.text),
  lastCharacter: ({ line }) => endRank(line.text),
  opensRaised: ({ line }) => line.runs[0].raised,
  opensBold: ({ line }) => line.runs[0].bold && !line.bold,
  'previous.gap': ({ line, previous }) =>
    previous && isBelow(line, previous) ? (line.baseline - previous.baseline) / line.size : FAR,
  'previous.indent': ({ line, previous }) =>
    previous && isBelow(line, previous) ? (line.left - previous.left) / line.size : FAR,
  // How much earlier the previous line ends than this line.
  'previous.shortfall': ({ line, previous }) =>
    previous && isBelow(line, previous) ? (line.right - previous.right) / line.size : FAR,
  'previous.setAlike': ({ line, previous }) => hasSameStyle(line, previous),
  'previous.lastCharacter': ({ previous }) => (previous ? endRank(previous.text) : -1),
  'next.gap': ({ line, next }) => (next && isBelow(next, line) ? (next.baseline - line.baseline) / line.size : FAR),
  'next.indent': ({ line, next }) => (next && isBelow(next, line) ? (next.left - line.left) / line.size : FAR),
  'next.setAlike': ({ line, next }) => hasSameStyle(line, next),
  'next.firstCharacter': ({ next }) => (next ? startRank(next.text) : -1),
};

/** Numbers the left margins, for a sequence's `kinds`. Lines that start at the same x position get the same number. */
export function kindsByMargin(lines: readonly Line[]): number[] {
  const margins = new Map<number, number>();
  return lines.map(
    ({ left }) => margins.get(Math.round(left / 2)) ?? margins.set(Math.round(left / 2), margins.size).size - 1,
  );
}

const LINE_FEATURES: NamedFeatures<LineContext> = {
  ...NEIGHBOUR_FEATURES,
  size: ({ line, body }) => fullSize(line) / body.size,
  bold: ({ line, body }) => Number(line.bold) - Number(body.bold),
  italic: ({ line }) => line.italic,
  textFont: ({ line, body }) => line.font === body.font,
  // The share of the line's letters that are in its main font.
  uniformity: ({ line }) => mainFontShare(line),
  runs: ({ line }) => line.runs.length,
  raisedRuns: ({ line }) => line.runs.reduce((count, { raised }) => count + Number(raised), 0),
  // `down` and `across` are the line's position, as shares of the page's height and width.
  down: ({ line, page, body }) => (body.typeset ? line.baseline / page.height : -1),
  across: ({ line, page }) => line.left / page.width,
  offCentre: ({ line, page, body }) => (body.typeset ? Math.abs(line.left + line.right - page.width) / page.width : -1),
  width: ({ line, body }) => (line.right - line.left) / (body.measure || 1),
  country: ({ line, tally }) =>
    tally.commas > 0 && tally.capitalisedWords > tally.lowerCaseWords && COUNTRY.test(line.text),
  linesBeforeInBlock: ({ inBlock }) => inBlock,
  linesAfterInBlock: ({ inBlock, block }) => block.lines.length - 1 - inBlock,
  ...featuresOfPart('line', ({ tally }: LineContext) => tally, TALLY_FEATURES),
};

const WIDE_GAP_EMS = 3.6;

/**
 * The features of one pass: the shared features above, and those passed in. A block's features are computed once for
 * all of its lines.
 */
export class LineFeatures<DocumentFacts> {
  readonly names: readonly string[];
  readonly #blockFeatures: FeatureTable<LineContext<DocumentFacts>>;
  readonly #lineFeatures: FeatureTable<LineContext<DocumentFacts>>;

  constructor(
    blockFeatures: NamedFeatures<LineContext<DocumentFacts>>,
    lineFeatures: NamedFeatures<LineContext<DocumentFacts>>,
  ) {
    this.#blockFeatures = new FeatureTable({ ...BLOCK_FEATURES, ...blockFeatures });
    this.#lineFeatures = new FeatureTable({ ...LINE_FEATURES, ...lineFeatures });
    this.names = [...this.#blockFeatures.names, ...this.#lineFeatures.names];
  }

  /**
   * Computes a row of features for each line of the blocks. The starts of blocks are marked as boundaries, where a
   * label is far likelier to change.
   */
  toSequence(
    blocks: readonly DescribedBlock[],
    facts: DocumentFacts,
    layout: Layout,
    body: RunningTextStyle,
  ): Sequence {
    const lines = blocks.flatMap((block) => block.lines);
    const [styles, columns] = [styleUses(blocks), measureColumns(blocks, body)];
    const [width, blockWidth] = [this.names.length, this.#blockFeatures.names.length];
    const table = new Float32Array(width * lines.length);
    const sequence = { rows: [] as Float32Array[], boundaries: new Uint8Array(lines.length), kinds: [] as number[] };
    let lineAt = 0;
    for (const [blockAt, block] of blocks.entries()) {
      const page = coordinatePage(block.lines[0], layout);
      const gap = (block.spaceAbove * body.leading) / Math.max(block.size, blocks[blockAt - 1]?.size ?? 0);
      sequence.boundaries[lineAt] = Number.isFinite(gap) && gap > WIDE_GAP_EMS && body.typeset ? WIDE_BOUNDARY : 1;
      for (let inBlock = 0; inBlock < block.lines.length; inBlock++, lineAt++) {
        const place: LineContext<DocumentFacts> = {
          facts,
          body,
          page,
          block,
          blockAt,
          before: blocks[blockAt - 1],
          after: blocks[blockAt + 1],
          style: styles[blockAt],
          column: columns[blockAt],
          line: lines[lineAt],
          lineAt,
          inBlock,
          tally: block.lineTallies[inBlock],
          previous: lines[lineAt - 1],
          next: lines[lineAt + 1],
        };
        const start = lineAt * width;
        if (inBlock === 0) this.#blockFeatures.fill(place, table, start);
        else table.copyWithin(start, start - width, start - width + blockWidth);
        this.#lineFeatures.fill(place, table, start + blockWidth);
        sequence.rows.push(table.subarray(start, start + width));
        sequence.kinds.push(place.style.number);
      }
    }
    return sequence;
  }
}
