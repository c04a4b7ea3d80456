// A paper as an outline, whose lines name the parts that can be read one at a time.
import type { SegmentAnswer } from '../core/analyze/answers.js';
import { chunkPaper } from '../core/formats/markdown/chunks.js';
import { total } from '../core/metrics/sums.js';
import type { BodyBlock } from '../core/paper/body.js';
import { PapersiftError } from '../core/paper/errors.js';
import { PIECE_CHARACTERS } from './paging.js';

interface Part {
  /** Made so that it cannot be taken for a number that the paper prints. */
  name: string;
  title: string;
  level: number;
  page: number | null;
  blocks: BodyBlock[];
}

const MOST_AUTHORS = 20;
const CAPTION_CHARACTERS = 160;

/** Each section has its subsections' blocks too, and a block with no section goes with the section before it. */
function sectionParts({ sections, blocks = [] }: SegmentAnswer): Part[] {
  const opening: Part = { name: 'opening', title: 'Before the first section', level: 1, page: null, blocks: [] };
  const references: Part = { name: 'references', title: 'The works that it cites', level: 1, page: null, blocks: [] };
  const parts: Part[] = [];
  // For each section, its part and those of the sections that it is in.
  const lineages: Part[][] = [];
  for (const [i, { number, heading, level, page }] of sections.entries()) {
    const title = `${number ?? ''} ${heading}`.trim() || 'Text with no heading';
    parts.push({ name: `s${i + 1}`, title, level, page, blocks: [] });
    lineages.push([...(lineages.at(-1) ?? []).filter((outer) => outer.level < level), parts[i]]);
  }
  let lineage = [opening];
  for (const [i, block] of blocks.entries()) {
    if (block.section !== null) lineage = lineages[block.section];
    const isOfList = (block.type === 'heading' && block.section === null ? blocks[i + 1] : block)?.type === 'reference';
    for (const part of isOfList ? [references] : lineage) part.blocks.push(block);
  }
  return [opening, ...parts, references].filter((part) => part.blocks.length > 0);
}

/** Each table has its caption and its notes. */
function tableParts({ tables, blocks = [] }: SegmentAnswer): Part[] {
  const parts = tables.map(({ number, caption, rows, page }, i): Part => {
    const size = `${rows.length} rows of ${rows[0]?.length ?? 0} cells`;
    const title = `Table${number ? ` ${number}` : ''}, ${size}${caption ? `: ${caption.slice(0, CAPTION_CHARACTERS)}` : ''}`;
    return { name: `t${i + 1}`, title, level: 1, page, blocks: [] };
  });
  const tablesByCaption = new Map(
    blocks.flatMap(({ type, caption, table }) => (type === 'table' && caption !== undefined ? [[caption, table]] : [])),
  );
  for (const block of blocks) {
    const table = block.table ?? (block.caption === undefined ? undefined : tablesByCaption.get(block.caption));
    if (table !== undefined) parts[table].blocks.push(block);
  }
  return parts;
}

function listParts(paper: SegmentAnswer): Part[] {
  return [...sectionParts(paper), ...tableParts(paper)];
}

function outlineLine({ name, title, level, page, blocks }: Part): string {
  const size = `${total(blocks, ({ text }) => text.length)} characters`;
  return `${'  '.repeat(level - 1)}- ${name}: ${title} (${page === null ? '' : `page ${page}, `}${size})`;
}

/** The lines of the paper's record and its list of parts. */
export function writeOutline(paper: SegmentAnswer): string[] {
  const { title, authors, identifiers, publication, pages, keywords, abstract, warnings } = paper;
  const others = authors.length > MOST_AUTHORS ? [`and ${authors.length - MOST_AUTHORS} more`] : [];
  const facts = {
    Title: title,
    Authors: [...authors.slice(0, MOST_AUTHORS), ...others].join(', '),
    Venue: publication.venue,
    Year: publication.year,
    DOI: identifiers.doi,
    arXiv: identifiers.arxiv,
    Pages: pages,
    Keywords: keywords.join('; '),
    Abstract: abstract,
  };
  const parts = listParts(paper);
  return [
    ...Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
    ...warnings.map(({ message }) => `Warning: ${message}`),
    ...(parts.length > 0 ? ['', 'Parts, each after the name that "part" takes:', ...parts.map(outlineLine)] : []),
  ];
}

/** One part as chunks of Markdown. A table that fills several chunks has its header in each. */
export function writePart(paper: SegmentAnswer, name: string): string[] {
  const { blocks } = listParts(paper).find((part) => part.name === name) ?? {};
  if (!blocks)
    throw new PapersiftError(
      'not_found',
      `The paper has no part "${name}". Leave out "part" for the list of its parts.`,
    );
  return chunkPaper({ ...paper, title: null, abstract: null, blocks }, PIECE_CHARACTERS).map(({ text }) => text);
}
