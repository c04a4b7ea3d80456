// Writes blocks as GitHub Flavored Markdown.
import { crossReferencesIn, type TextRange } from '../../body/stretches.js';
import {
  type BodyBlock,
  type CrossReference,
  type LinkedBlock,
  type PaperTable,
  unplacedBlock,
} from '../../paper/body.js';
import { escapeInline, escapeLineStart, fenced } from './escape.js';
import { type MarkdownTable, markdownTable } from './table.js';

/**
 * Any answer that includes `blocks` fits this type. Footnote calls are written only for blocks that have
 * `crossReferences`.
 */
export interface PaperBody {
  blocks: readonly BodyBlock[];
  sections: readonly { level: number }[];
  tables: readonly PaperTable[];
}

/** A block that is ready to be written, whole or in ranges. */
export interface MarkdownBlock {
  /** Its text includes any number or mark that Markdown shows as plain text. */
  block: LinkedBlock;
  /** For a heading: 0 for the title, and otherwise the level of its section. */
  level?: number;
  table?: MarkdownTable;
  /** Writes a range of the block's text. A range of a table is written as running text. */
  write(stretch: TextRange): string;
}

const DEEPEST_HEADING = 6;
/** The footnote marks at one offset cannot be split between chunks, so they must fit in the smallest chunk. */
const MOST_MARKS_AT_A_PLACE = 5;
const BULLET = /^[•◦▪■□●○‣⁃∙·*–—-] +(?=\S)/;
const ORDINAL = /^([1-9]\d{0,8})[.)] +(?=\S)/;

/** A cross-reference for each footnote that a block calls. */
function footnoteCalls({ type, crossReferences = [] }: BodyBlock & Partial<LinkedBlock>): CrossReference[] {
  return (isVerbatim(type) || type === 'table' ? [] : crossReferences)
    .flatMap((link) => (link.to === 'footnotes' ? link.targets.map((target) => ({ ...link, targets: [target] })) : []))
    .filter(({ start }, i, all) => all[i - MOST_MARKS_AT_A_PLACE]?.start !== start);
}

/** Whether blocks of this type keep their line breaks, in a fenced code block. */
export function isVerbatim(type: BodyBlock['type']): boolean {
  return type === 'code' || type === 'formula' || type === 'figure';
}

function withPrefix(block: LinkedBlock, prefix: string): LinkedBlock {
  const shift = prefix.length;
  return {
    ...block,
    text: prefix + block.text,
    crossReferences: block.crossReferences.map((link) => ({
      ...link,
      start: link.start + shift,
      end: link.end + shift,
    })),
    lines: block.lines.map((line) => ({ ...line, start: line.start + shift })),
  };
}

/**
 * Writes a block on one line. `lead` is the Markdown prefix, which replaces the first `skipped` characters of the text.
 */
function runningText(block: LinkedBlock, lead = '', skipped = 0): MarkdownBlock {
  const calls = footnoteCalls(block);
  const write = ({ start, end }: TextRange): string => {
    let [markdown, at] = ['', Math.min(end, Math.max(start, skipped))];
    const addTextTo = (next: number): void => {
      const text = escapeInline(block.text.slice(at, next));
      // Directly after a footnote call, "(" would start a link and ":" a definition.
      markdown += markdown ? text.replace(/^[(:]/, '\\$&') : text;
      at = Math.max(at, next);
    };
    for (const call of crossReferencesIn(calls, { start, end })) {
      addTextTo(call.start);
      markdown += `[^${call.targets[0] + 1}]`;
    }
    addTextTo(end);
    const line = markdown.trim();
    if (block.type === 'heading') return lead + line;
    return (start === 0 || block.type === 'quote' ? lead : '') + escapeLineStart(line);
  };
  return { block, write };
}

export function markdownHeading(block: LinkedBlock, level: number): MarkdownBlock {
  return { ...runningText(block, `${'#'.repeat(Math.min(DEEPEST_HEADING, level + 1))} `), level };
}

export function markdownParagraph(block: LinkedBlock): MarkdownBlock {
  return runningText(block);
}

/**
 * Markdown renumbers a list from its first number, so an item whose number is out of sequence keeps that number as
 * text.
 */
function listItem(block: LinkedBlock, previous: BodyBlock | undefined): MarkdownBlock {
  const [marker, number] = ORDINAL.exec(block.text) ?? [];
  const before = previous?.type === 'list-item' ? ORDINAL.exec(previous.text)?.[1] : undefined;
  return marker && (before === undefined || Number(before) + 1 === Number(number))
    ? runningText(block, `${number}. `, marker.length)
    : runningText(block, '- ', BULLET.exec(block.text)?.[0].length);
}

function verbatim(source: LinkedBlock): MarkdownBlock {
  const { type, text, number } = source;
  const block = number ? { ...source, text: `${text} (${number})` } : source;
  const isTex = type === 'formula' && /\\[a-zA-Z]{2}/.test(text);
  const language = isTex ? 'math' : type === 'code' ? '' : type;
  return { block, write: ({ start, end }) => fenced(block.text.slice(start, end).trimEnd(), language) };
}

/** The blocks of a paper, with a "References" heading added if the list has none. Empty blocks are left out. */
export function markdownBlocks(paper: PaperBody): MarkdownBlock[] {
  const called = new Set(paper.blocks.flatMap(footnoteCalls).map(({ targets }) => targets[0]));
  const footnotes = paper.blocks.filter(({ type }) => type === 'footnote');
  const labels = new Map(footnotes.flatMap((note, index) => (called.has(index) ? [[note, index + 1] as const] : [])));
  const shown = paper.blocks.filter(({ text }) => text.trim());
  const firstReference = shown.find(({ type }) => type === 'reference');
  return shown.flatMap((source, i): MarkdownBlock | MarkdownBlock[] => {
    const { type, text, section, number, table } = source;
    const [block, previous] = [{ ...unplacedBlock(type, text, section), ...source }, shown[i - 1]];
    if (isVerbatim(type)) return verbatim(block);
    if (type === 'heading') return markdownHeading(block, section === null ? 1 : paper.sections[section].level);
    if (type === 'list-item') return listItem(block, previous);
    if (type === 'quote') return runningText(block, '> ');
    if (type === 'table' && table !== undefined)
      return { ...runningText(block), table: markdownTable(paper.tables[table]) };
    if (labels.has(source)) return runningText(block, `[^${labels.get(source)}]: `);
    // GitHub hides a footnote that nothing calls, so an uncalled footnote is written as a paragraph.
    if (type !== 'reference') return runningText(number ? withPrefix(block, `${number} `) : block);
    const entry = runningText(number ? withPrefix(block, `[${number}] `) : block, '- ');
    const needsHeading = source === firstReference && previous?.type !== 'heading';
    return needsHeading ? [markdownHeading(unplacedBlock('heading', 'References', null), 1), entry] : entry;
  });
}

export function writeWhole({ block, table, write }: MarkdownBlock): string {
  return table ? [table.head, ...table.rows].join('\n') : write({ start: 0, end: block.text.length });
}
