// Describes a block relative to the others: how much of the document has its style, and what is above and below it.
import { groupedBy } from '../../../metrics/sums.js';
import type { LineBlock, RunningTextStyle } from '../../layout/blocks.js';
import { type BlockPhrases, detectPhrases } from './phrases.js';
import { sumOfTallies, type TextTally, tallyText } from './tallies.js';

export interface DescribedBlock extends LineBlock {
  tally: TextTally;
  lineTallies: TextTally[];
  wording: BlockPhrases;
  /** Whether the block is several lines of sentences, or one very long line of them. */
  isParagraph: boolean;
}

/** The value of a distance when there is nothing to measure to. */
export const FAR = 99;

export function describeBlock(block: LineBlock): DescribedBlock {
  const lineTallies = block.lines.map(({ text }) => tallyText(text));
  const tally = sumOfTallies(lineTallies);
  const isParagraph =
    (block.lines.length > 1 || tally.length > 200) && tally.words >= 12 && tally.lowerCaseWords > 0.5 * tally.words;
  const wording = detectPhrases(block, tally.lower + tally.upper > 3);
  return { ...block, tally, lineTallies, wording, isParagraph };
}

/** For each item, how many items back and ahead the nearest match is. Both are 0 for an item that matches. */
export interface Distances {
  back: number[];
  ahead: number[];
}

export function distancesTo(passes: readonly boolean[]): Distances {
  const distancesBack = (flags: readonly boolean[]): number[] => {
    let distance = FAR;
    return flags.map((isMark) => {
      distance = isMark ? 0 : Math.min(FAR, distance + 1);
      return distance;
    });
  };
  return { back: distancesBack(passes), ahead: distancesBack(passes.toReversed()).reverse() };
}

/** How a document uses one combination of font, size and case. */
export interface StyleUse {
  /** Styles are numbered from 0. */
  number: number;
  /** The style's share of all the document's characters. */
  share: number;
  length: number;
  inParagraphs: number;
  captions: number;
  blocks: number;
  pages: Set<number>;
}

/** For each block, how the document uses that block's style. */
export function styleUses(blocks: readonly DescribedBlock[]): StyleUse[] {
  const total = blocks.reduce((sum, { tally }) => sum + tally.length, 1);
  const uses = new Map<string, StyleUse>();
  return blocks.map(({ font, size, tally, isParagraph, wording, page }) => {
    const style = `${font} ${Math.round(2 * size)} ${tally.upper > 4 * tally.lower}`;
    const use = uses.get(style) ?? {
      number: uses.size,
      share: 0,
      length: 0,
      inParagraphs: 0,
      captions: 0,
      blocks: 0,
      pages: new Set(),
    };
    uses.set(style, use);
    use.length += tally.length;
    use.share = use.length / total;
    use.inParagraphs += isParagraph ? tally.length : 0;
    use.captions += Number(wording.caption);
    use.blocks++;
    use.pages.add(page);
    return use;
  });
}

/** The distances, in lines of text, from a block to the nearest paragraph, caption and footnote in its column. */
export interface ColumnContext {
  textAbove: number;
  textBelow: number;
  captionAbove: number;
  noteAbove: number;
  noteBelow: number;
  /** The offset from the nearest left margin of a paragraph, in ems. */
  indent: number;
  /** The largest font size on the page. */
  largest: number;
}

/** Bounds the work on a page of scattered labels, which has too many blocks to compare each with every other. */
const MOST_COMPARED = 60;

function measureColumnsOnPage(blocks: readonly DescribedBlock[], body: RunningTextStyle): ColumnContext[] {
  const text = blocks
    .filter((block) => block.isParagraph && block.size > 0.96 * body.size && !block.wording.caption)
    .slice(0, MOST_COMPARED);
  const captions = blocks.filter(({ wording }) => wording.caption).slice(0, MOST_COMPARED);
  const notes = blocks.filter(({ wording, size }) => wording.marked && size < 0.96 * body.size).slice(-MOST_COMPARED);
  const largest = blocks.reduce((size, block) => (block.tally.words > 2 ? Math.max(size, block.size) : size), 1);
  const nearest = (block: LineBlock, others: readonly LineBlock[], direction: 1 | -1): number => {
    let least = FAR;
    for (const other of others) {
      const distance = direction * (other.lines[0].baseline - block.lines[0].baseline);
      if (distance > 0 && other.left < block.right && other.right > block.left)
        least = Math.min(least, distance / body.leading);
    }
    return least;
  };
  return blocks.map((block) => {
    const offset = text.reduce(
      (least, { left }) => (Math.abs(block.left - left) < Math.abs(least) ? block.left - left : least),
      FAR * body.size,
    );
    return {
      textAbove: nearest(block, text, -1),
      textBelow: nearest(block, text, 1),
      captionAbove: nearest(block, captions, -1),
      noteAbove: nearest(block, notes, -1),
      noteBelow: nearest(block, notes, 1),
      indent: offset / body.size,
      largest,
    };
  });
}

export function measureColumns(blocks: readonly DescribedBlock[], body: RunningTextStyle): ColumnContext[] {
  return groupedBy(blocks, ({ page }) => page).flatMap((page) => measureColumnsOnPage(page, body));
}
