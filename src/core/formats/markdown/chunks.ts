// A paper's Markdown in chunks, for search and question answering.
import { type Static, Type } from '@sinclair/typebox';
import { columnBoxes, crossReferencesIn } from '../../body/stretches.js';
import { Box } from '../../paper/body.js';
import { type MarkdownBlock, writeWhole } from './blocks.js';
import { documentBlocks, type TitledBody } from './document.js';
import { type MarkdownPiece, splitBlock } from './split.js';

export const Chunk = Type.Object({
  text: Type.String({ description: 'Markdown from one section.' }),
  headings: Type.Array(Type.String(), { description: 'The headings that it stands under, outermost first.' }),
  pages: Type.Array(Type.Integer({ minimum: 1 })),
  boxes: Type.Array(Box),
  references: Type.Array(Type.Integer(), { description: 'The indexes of the works that it cites.' }),
});
export type Chunk = Static<typeof Chunk>;

export const ChunkChars = Type.Integer({
  minimum: 200,
  maximum: 1_000_000,
  default: 2000,
  description: 'The most characters in a chunk.',
});

const GAP = '\n\n';
/** Each chunk repeats its headings, so their number and their length are bounded. */
const HEADINGS = { most: 6, characters: 200 };

interface ChunkPart extends MarkdownPiece {
  source: MarkdownBlock;
}

/** The blocks of one section. A chunk never holds blocks of two groups. */
interface Group {
  headings: string[];
  blocks: MarkdownBlock[];
}

/**
 * Groups blocks by section. A heading with no text under it joins its first subsection, and the title joins the
 * abstract.
 */
function groupBySection(blocks: readonly MarkdownBlock[]): Group[] {
  const groups: Group[] = [];
  let path: { level: number; text: string }[] = [];
  let section: number | null = null;
  for (const [i, source] of blocks.entries()) {
    const { level, block } = source;
    const isUnderHeading = (blocks[i - 1]?.level ?? Number.POSITIVE_INFINITY) < (level ?? Number.POSITIVE_INFINITY);
    const opens = level !== undefined || (block.section !== null && block.section !== section);
    if (opens) path = path.filter((it) => it.level < (level ?? 0));
    if (level) path.push({ level, text: block.text.slice(0, HEADINGS.characters) });
    if (groups.length === 0 || (opens && !isUnderHeading)) groups.push({ headings: [], blocks: [] });
    const group = groups[groups.length - 1];
    if (opens) [section, group.headings] = [block.section, path.slice(-HEADINGS.most).map(({ text }) => text)];
    group.blocks.push(source);
  }
  return groups;
}

/** Whether a block is the heading or the caption of the next block, so that a chunk should not end between them. */
function introduces({ block }: MarkdownBlock, { block: next }: MarkdownBlock): boolean {
  return (
    block.type === 'heading' || (block.type === 'caption' && next.type === 'table' && next.caption === block.caption)
  );
}

/** Fills chunks greedily. A block is split only if no chunk could hold it together with its heading or caption. */
function pack(blocks: readonly MarkdownBlock[], limit: number): ChunkPart[][] {
  const chunks: ChunkPart[][] = [];
  let room = 0;
  const add = (part: ChunkPart): void => {
    if (part.markdown.length > room) {
      chunks.push([]);
      room = limit;
    }
    chunks[chunks.length - 1].push(part);
    room -= part.markdown.length + GAP.length;
  };
  const wholes = blocks.map(
    (source): ChunkPart => ({
      source,
      markdown: writeWhole(source),
      stretch: { start: 0, end: source.block.text.length },
    }),
  );
  for (const [i, whole] of wholes.entries()) {
    const { source, markdown } = whole;
    const isIntroduced = i > 0 && introduces(blocks[i - 1], source);
    const next = i + 1 < blocks.length && introduces(source, blocks[i + 1]) ? wholes[i + 1].markdown : undefined;
    if (!isIntroduced && markdown.length + (next ? GAP.length + next.length : 0) > room) room = 0;
    if (markdown.length <= (room > 0 ? room : limit)) add(whole);
    else
      for (const piece of splitBlock(source, { first: room > 0 ? room : limit, later: limit }))
        add({ ...piece, source });
  }
  return chunks;
}

function distinctAscending(numbers: readonly number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

function toChunk(parts: readonly ChunkPart[], headings: string[]): Chunk {
  const boxes = parts.flatMap(({ source, stretch }) => columnBoxes(source.block, stretch));
  // Plain text may have pages, though it has no boxes.
  const unboxedPages = parts.flatMap(({ source: { block } }) => (block.boxes.length > 0 ? [] : (block.page ?? [])));
  const links = parts.flatMap(({ source, stretch }) => crossReferencesIn(source.block.crossReferences, stretch));
  return {
    text: parts.map(({ markdown }) => markdown).join(GAP),
    headings,
    pages: distinctAscending([...boxes.map(({ page }) => page), ...unboxedPages]),
    boxes,
    references: distinctAscending(links.flatMap(({ to, targets }) => (to === 'references' ? targets : []))),
  };
}

/** Splits a paper into chunks whose text has at most `limit` UTF-16 units. */
export function chunkPaper(paper: TitledBody, limit: number = ChunkChars.default): Chunk[] {
  return groupBySection(documentBlocks(paper)).flatMap(({ headings, blocks }) =>
    pack(blocks, limit).map((parts) => toChunk(parts, headings)),
  );
}
