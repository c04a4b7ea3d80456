// How each line is set and where it stands, as numbers for the labeller's trees. All are relative to the document's own
// running text and page, so that they mean the same in any publisher's layout.
import { type Block, type Body, fullSize, isBelow, uniformity } from '../layout/blocks.js';
import { type Layout, type Line, type Page, sameSize } from '../layout/line.js';
import {
  endRank,
  startRank,
  sumOfTallies,
  type Tally,
  tallyOf,
  tallySignals,
  type Wording,
  wordingOf,
} from './text-signals.js';

export interface DescribedBlock extends Block {
  tally: Tally;
  lineTallies: Tally[];
  wording: Wording;
  /** Several lines of sentences. */
  isParagraph: boolean;
}

/** Stands for a distance or a count where there is nothing to measure to. */
export const FAR = 99;

export function describeBlock(block: Block): DescribedBlock {
  const lineTallies = block.lines.map(({ text }) => tallyOf(text));
  const tally = sumOfTallies(lineTallies);
  const isParagraph = block.lines.length > 1 && tally.words >= 12 && tally.lowerCaseWords > 0.5 * tally.words;
  return { ...block, tally, lineTallies, wording: wordingOf(block, tally), isParagraph };
}

function styleOf({ font, size }: Block): string {
  return `${font} ${Math.round(2 * size)}`;
}

/** For each block: how much of the document is set like it, on how many pages, and how much of that is paragraphs. */
function styleSignals(blocks: readonly DescribedBlock[]): number[][] {
  const uses = new Map<
    string,
    { length: number; inParagraphs: number; captions: number; blocks: number; pages: Set<number> }
  >();
  const ofBlocks = blocks.map((block) => {
    const use = uses.get(styleOf(block)) ?? { length: 0, inParagraphs: 0, captions: 0, blocks: 0, pages: new Set() };
    uses.set(styleOf(block), use);
    use.length += block.tally.length;
    use.inParagraphs += block.isParagraph ? block.tally.length : 0;
    use.captions += Number(block.wording.caption);
    use.blocks++;
    use.pages.add(block.page);
    return use;
  });
  const total = blocks.reduce((sum, { tally }) => sum + tally.length, 1);
  const pages = new Set(blocks.map(({ page }) => page)).size;
  return ofBlocks.map((use) => [
    use.length / total,
    use.inParagraphs / use.length,
    use.captions / use.blocks,
    use.blocks,
    use.pages.size / pages,
  ]);
}

/** A page of scattered labels has too many blocks to compare each with every other. */
const MOST_COMPARED = 60;

/** For each block of one page: what stands over and under it in its column, and how its size compares. */
function columnSignals(blocks: readonly DescribedBlock[], body: Body): number[][] {
  const topOf = ({ lines }: Block): number => lines[0].baseline;
  const text = blocks
    .filter((block) => block.isParagraph && block.size > 0.96 * body.size && !block.wording.caption)
    .slice(0, MOST_COMPARED);
  const captions = blocks.filter(({ wording }) => wording.caption).slice(0, MOST_COMPARED);
  const marked = blocks.filter(({ wording, size }) => wording.marked && size < 0.96 * body.size).slice(-MOST_COMPARED);
  const largest = blocks.reduce((size, block) => (block.tally.words > 2 ? Math.max(size, block.size) : size), 1);
  return blocks.map((block) => {
    /** The distance to the nearest of some blocks in the same column, downwards or upwards, in lines of text. */
    const nearest = (some: readonly Block[], direction: 1 | -1): number =>
      some.reduce((least, other) => {
        const isInColumn = other !== block && other.left < block.right && other.right > block.left;
        const distance = direction * (topOf(other) - topOf(block));
        return isInColumn && distance > 0 ? Math.min(least, distance / body.leading) : least;
      }, FAR);
    const [textAbove, textBelow, captionAbove, captionBelow] = [
      nearest(text, -1),
      nearest(text, 1),
      nearest(captions, -1),
      nearest(captions, 1),
    ];
    const markAbove = nearest(marked, -1);
    const indent = text.reduce(
      (least, { left }) => (Math.abs(block.left - left) < Math.abs(least) ? block.left - left : least),
      FAR * body.size,
    );
    return [
      textAbove,
      textBelow,
      captionAbove < textAbove ? captionAbove : FAR,
      captionBelow < textBelow ? captionBelow : FAR,
      markAbove < textAbove ? markAbove : FAR,
      nearest(marked, 1),
      indent / body.size,
      block.size / largest,
    ];
  });
}

function byPage(blocks: readonly DescribedBlock[]): DescribedBlock[][] {
  const pages: DescribedBlock[][] = [];
  for (const [i, block] of blocks.entries()) {
    if (block.page === blocks[i - 1]?.page) pages[pages.length - 1].push(block);
    else pages.push([block]);
  }
  return pages;
}

const ADJACENT_SIGNALS = 11;

/** The block before or after another. */
function adjacentSignals(other: DescribedBlock | undefined, block: Block): number[] {
  if (!other) return Array(ADJACENT_SIGNALS).fill(-1);
  const { tally, wording } = other;
  return [
    other.size / block.size,
    Number(other.font === block.font),
    tally.words,
    tally.lowerCaseWords / tally.words,
    tally.years / other.lines.length,
    (other.left - block.left) / block.size,
    Number(wording.caption),
    Number(wording.finished),
    Number(wording.standardHeading),
    Number(wording.editorial || wording.copyright || wording.frontLabel || wording.keywordsLabel),
    startRank(other.text),
  ];
}

function blockSignals(blocks: readonly DescribedBlock[], at: number, body: Body): number[] {
  const block = blocks[at];
  const { lines } = block;
  return [
    lines.length,
    block.size / body.size,
    (block.right - block.left) / (body.measure || 1),
    Math.min(FAR, block.spaceAbove),
    Math.min(FAR, blocks[at + 1]?.spaceAbove ?? FAR),
    // Positive for a hanging indent, and negative for a paragraph's.
    lines.length > 1 ? (lines[1].left - lines[0].left) / block.size : 0,
    startRank(block.text),
  ].concat(
    tallySignals(block.tally),
    Object.values(block.wording).map(Number),
    adjacentSignals(blocks[at - 1], block),
    adjacentSignals(blocks[at + 1], block),
  );
}

function lineSignals(
  line: Line,
  above: Line | undefined,
  below: Line | undefined,
  { width, height }: Page,
  body: Body,
): number[] {
  const size = fullSize(line);
  const [isUnder, isOver] = [above && isBelow(line, above), below && isBelow(below, line)];
  const { runs } = line;
  return [
    size / body.size,
    Number(line.bold) - Number(body.bold),
    Number(line.italic),
    Number(line.font === body.font),
    uniformity(line),
    runs.length,
    runs.reduce((count, { raised }) => count + Number(raised), 0),
    Number(runs[0].raised),
    Number(runs[0].bold && !line.bold),
    startRank(line.text),
    endRank(line.text),
    line.baseline / height,
    line.left / width,
    Math.abs(line.left + line.right - width) / width,
    (line.right - line.left) / (body.measure || 1),
    above && isUnder ? (line.baseline - above.baseline) / size : FAR,
    below && isOver ? (below.baseline - line.baseline) / size : FAR,
    above && isUnder ? (line.left - above.left) / size : FAR,
    below && isOver ? (below.left - line.left) / size : FAR,
    Number(above?.font === line.font && sameSize(above.size, line.size)),
    Number(below?.font === line.font && sameSize(below.size, line.size)),
    above ? endRank(above.text) : -1,
    below ? startRank(below.text) : -1,
  ];
}

/** What one of the labeller's two passes knows besides. */
export interface OwnSignals {
  ofBlock(block: DescribedBlock, at: number): number[];
  ofLine(line: Line, at: number): number[];
}

/** A row for each line of some blocks. */
export function signalsOf(
  blocks: readonly DescribedBlock[],
  layout: Layout,
  body: Body,
  own: OwnSignals,
): Float32Array[] {
  const lines = blocks.flatMap((block) => block.lines);
  const styles = styleSignals(blocks);
  const columns = byPage(blocks).flatMap((page) => columnSignals(page, body));
  const rows: Float32Array[] = [];
  let table: Float32Array | undefined;
  for (const [at, block] of blocks.entries()) {
    const page = layout.page(block.page);
    const shared = blockSignals(blocks, at, body).concat(styles[at], columns[at], own.ofBlock(block, at));
    for (const [inBlock, line] of block.lines.entries()) {
      const i = rows.length;
      const signals = lineSignals(line, lines[i - 1], lines[i + 1], page, body).concat(
        [inBlock, block.lines.length - 1 - inBlock],
        tallySignals(block.lineTallies[inBlock]),
        own.ofLine(line, i),
      );
      const width = shared.length + signals.length;
      table ??= new Float32Array(width * lines.length);
      const row = table.subarray(i * width, (i + 1) * width);
      row.set(shared);
      row.set(signals, shared.length);
      rows.push(row);
    }
  }
  return rows;
}

/** 1 for each line that starts a block, where a label is far likelier to change. */
export function blockStarts(blocks: readonly Block[]): Uint8Array {
  return Uint8Array.from(blocks.flatMap(({ lines }) => lines.map((_, i) => Number(i === 0))));
}
