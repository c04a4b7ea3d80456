// Writes a paper's outline, which names the parts that an assistant can then read one at a time.
import type { SegmentAnswer } from '../core/analyze/answers.js';
import { chunkPaper } from '../core/formats/markdown/chunks.js';
import { total } from '../core/metrics/sums.js';
import type { BodyBlock } from '../core/paper/body.js';
import { PapersiftError } from '../core/paper/errors.js';
import { PIECE_CHARACTERS } from './paging.js';

interface OutlinePart {
  /** A name such as "s3" or "t1", which cannot be mistaken for a section or table number that the paper prints. */
  name: string;
  title: string;
  level: number;
  page: number | null;
  blocks: BodyBlock[];
}

const MOST_AUTHORS = 20;
const CAPTION_CHARACTERS = 160;

/** A part for each section, including its subsections. A block with no section joins the section before it. */
function sectionParts({ sections, blocks = [] }: SegmentAnswer): OutlinePart[] {
  const opening: OutlinePart = { name: 'opening', title: 'Before the first section', level: 1, page: null, blocks: [] };
  const references: OutlinePart = {
    name: 'references',
    title: 'The works that it cites',
    level: 1,
    page: null,
    blocks: [],
  };
  const parts: OutlinePart[] = [];
  // For each section, the parts of its enclosing sections and then its own part.
  const lineages: OutlinePart[][] = [];
  for (const [i, { number, heading, level, page }] of sections.entries()) {
    const title = `${number ?? ''} ${heading}`.trim() || 'Text with no heading';
    parts.push({ name: `s${i + 1}`, title, level, page, blocks: [] });
    lineages.push([...(lineages.at(-1) ?? []).filter((outer) => outer.level < level), parts[i]]);
  }
  let lineage = [opening];
  for (const [i, block] of blocks.entries()) {
    if (block.section !== null) lineage = lineages[block.section];
    const isInReferenceList =
      (block.type === 'heading' && block.section === null ? blocks[i + 1] : block)?.type === 'reference';
    for (const part of isInReferenceList ? [references] : lineage) part.blocks.push(block);
  }
  return [opening, ...parts, references].filter((part) => part.blocks.length > 0);
}

/** A part for each table, including its caption and notes. */
function tableParts({ tables, blocks = [] }: SegmentAnswer): OutlinePart[] {
  const parts = tables.map(({ number, caption, rows, page }, i): OutlinePart => {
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

function listParts(paper: SegmentAnswer): OutlinePart[] {
  return [...sectionParts(paper), ...tableParts(paper)];
}

function outlineLine({ name, title, level, page, blocks }: OutlinePart): string {
  const size = `${total(blocks, ({ text }) => text.length)} characters`;
  return `${'  '.repeat(level - 1)}- ${name}: ${title} (${page === null ? '' : `page ${page}, `}${size})`;
}

/** The lines of the paper's record and its list of parts. */
export function writeOutline(paper: SegmentAnswer): string[] {
  const { title, authors, identifiers, publication, pages, keywords, abstract, warnings } = paper;
  const others = authors.length > MOST_AUTHORS ? [`and ${authors.length - MOST_AUTHORS} more`] : [];
  const recordFields = {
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
    ...Object.entries(recordFields).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
    ...warnings.map(({ message }) => `Warning: ${message}`),
    ...(parts.length > 0 ? ['', 'Parts, each after the name that "part" takes:', ...parts.map(outlineLine)] : []),
  ];
}

/** One part as chunks of Markdown. A table that spans several chunks repeats its header in each. */
export function writePart(paper: SegmentAnswer, name: string): string[] {
  const { blocks } = listParts(paper).find((part) => part.name === name) ?? {};
  if (!blocks)
    throw new PapersiftError(
      'not_found',
      `The paper has no part "${name}". Leave out "part" for the list of its parts.`,
    );
  return chunkPaper({ ...paper, title: null, abstract: null, blocks }, PIECE_CHARACTERS).map(({ text }) => text);
}
