// Blocks as GitHub's Markdown.
import { crossReferencesIn, type Stretch } from '../../body/stretches.js';
import {
  type BodyBlock,
  type CrossReference,
  type LinkedBlock,
  type PaperTable,
  unplacedBlock,
} from '../../paper/body.js';
import { escapeInline, escapeLineStart, fenced } from './escape.js';
import { type MarkdownTable, markdownTable } from './table.js';

/** An answer that has its blocks is one. Only linked blocks say where their footnotes are called. */
export interface PaperBody {
  blocks: readonly BodyBlock[];
  sections: readonly { level: number }[];
  tables: readonly PaperTable[];
}

/** A block that is ready to be written, whole or in stretches. */
export interface MarkdownBlock {
  /** Its text has the number or mark that Markdown shows as text. */
  block: LinkedBlock;
  /** For a heading: 0 for the title, and otherwise the level of its section. */
  level?: number;
  table?: MarkdownTable;
  /** A stretch of a table is written as running text. */
  write(stretch: Stretch): string;
}

const DEEPEST_HEADING = 6;
/** The marks at one place cannot be parted, and must fit in the smallest chunk. */
const MOST_MARKS_AT_A_PLACE = 5;
const BULLET = /^[•◦▪■□●○‣⁃∙·*–—-] +(?=\S)/;
const ORDINAL = /^([1-9]\d{0,8})[.)] +(?=\S)/;

/** One for each footnote that a block calls. */
function footnoteCalls({ type, crossReferences = [] }: BodyBlock & Partial<LinkedBlock>): CrossReference[] {
  return (isVerbatim(type) || type === 'table' ? [] : crossReferences)
    .flatMap((link) => (link.to === 'footnotes' ? link.targets.map((target) => ({ ...link, targets: [target] })) : []))
    .filter(({ start }, i, all) => all[i - MOST_MARKS_AT_A_PLACE]?.start !== start);
}

/** Whether blocks of a type keep their lines. */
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

/** A block on one line, after `lead`, which stands for the first `skipped` characters of its text. */
function runningText(block: LinkedBlock, lead = '', skipped = 0): MarkdownBlock {
  const calls = footnoteCalls(block);
  const write = ({ start, end }: Stretch): string => {
    let [markdown, at] = ['', Math.min(end, Math.max(start, skipped))];
    const addTextTo = (next: number): void => {
      const text = escapeInline(block.text.slice(at, next));
      // After the call of a footnote, these would make it a link or a definition.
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

/** Markdown counts on from a list's first number, so a number that is out of turn is kept as text. */
function listItem(block: LinkedBlock, previous: BodyBlock | undefined): MarkdownBlock {
  const [marker, number] = ORDINAL.exec(block.text) ?? [];
  const before = previous?.type === 'list-item' ? ORDINAL.exec(previous.text)?.[1] : undefined;
  return marker && (before === undefined || Number(before) + 1 === Number(number))
    ? runningText(block, `${number}. `, marker.length)
    : runningText(block, '- ', BULLET.exec(block.text)?.[0].length);
}

function verbatim(given: LinkedBlock): MarkdownBlock {
  const { type, text, number } = given;
  const block = number ? { ...given, text: `${text} (${number})` } : given;
  const isTex = type === 'formula' && /\\[a-zA-Z]{2}/.test(text);
  const language = isTex ? 'math' : type === 'code' ? '' : type;
  return { block, write: ({ start, end }) => fenced(block.text.slice(start, end).trimEnd(), language) };
}

/** The blocks of a paper, with a heading over the references where the paper has none. Empty blocks are left out. */
export function markdownBlocks(paper: PaperBody): MarkdownBlock[] {
  const called = new Set(paper.blocks.flatMap(footnoteCalls).map(({ targets }) => targets[0]));
  const footnotes = paper.blocks.filter(({ type }) => type === 'footnote');
  const labels = new Map(footnotes.flatMap((note, index) => (called.has(index) ? [[note, index + 1] as const] : [])));
  const shown = paper.blocks.filter(({ text }) => text.trim());
  const firstReference = shown.find(({ type }) => type === 'reference');
  return shown.flatMap((given, i): MarkdownBlock | MarkdownBlock[] => {
    const { type, text, section, number, table } = given;
    const [block, previous] = [{ ...unplacedBlock(type, text, section), ...given }, shown[i - 1]];
    if (isVerbatim(type)) return verbatim(block);
    if (type === 'heading') return markdownHeading(block, section === null ? 1 : paper.sections[section].level);
    if (type === 'list-item') return listItem(block, previous);
    if (type === 'quote') return runningText(block, '> ');
    if (type === 'table' && table !== undefined)
      return { ...runningText(block), table: markdownTable(paper.tables[table]) };
    if (labels.has(given)) return runningText(block, `[^${labels.get(given)}]: `);
    // GitHub does not show a footnote that nothing calls, so such a one is a paragraph.
    if (type !== 'reference') return runningText(number ? withPrefix(block, `${number} `) : block);
    const entry = runningText(number ? withPrefix(block, `[${number}] `) : block, '- ');
    const needsHeading = given === firstReference && previous?.type !== 'heading';
    return needsHeading ? [markdownHeading(unplacedBlock('heading', 'References', null), 1), entry] : entry;
  });
}

export function writeWhole({ block, table, write }: MarkdownBlock): string {
  return table ? [table.head, ...table.rows].join('\n') : write({ start: 0, end: block.text.length });
}
