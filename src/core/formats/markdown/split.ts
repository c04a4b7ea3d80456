// Splits a block that is too long for a chunk into pieces that are each valid Markdown.
import { sentenceEnds } from '../../body/sentences.js';
import { countLeading, type TextRange } from '../../body/stretches.js';
import { isVerbatim, type MarkdownBlock } from './blocks.js';
import type { MarkdownTable } from './table.js';

export interface MarkdownPiece {
  markdown: string;
  /** The range of the block's text that the piece shows. */
  stretch: TextRange;
}

/** The most characters in the first piece, and in each later piece. */
export interface PieceLimits {
  first: number;
  later: number;
}

/**
 * If a table's header takes a larger share of a chunk, too little is left for rows, and the table is split as running
 * text.
 */
const LARGEST_HEADER_SHARE = 0.75;

function matchEnds(text: string, pattern: RegExp, offset = 0): number[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => offset + index + found.length);
}

function lineEnds(text: string): number[] {
  return [...matchEnds(text, /\n/g), text.length];
}

/** Cuts at the last offset of `ends` that fits, or else between words, or else inside a word. */
function* splitText(
  { block: { text }, write }: MarkdownBlock,
  whole: TextRange,
  ends: readonly number[],
  room: PieceLimits,
): Generator<MarkdownPiece> {
  for (let [start, most] = [whole.start, room.first]; start < whole.end; most = room.later) {
    const reach = Math.min(whole.end, start + most);
    const lastFitting = (places: readonly number[]): number | undefined =>
      places[countLeading(places, (end) => write({ start, end }).length <= most) - 1];
    const after = (pattern: RegExp): number[] =>
      matchEnds(text.slice(start, Math.min(whole.end, reach + 1)), pattern, start).filter((at) => at <= reach);
    const near = ends.slice(...[start, reach + 1].map((limit) => countLeading(ends, (at) => at <= limit)));
    const atEnd = lastFitting(near);
    // A sentence or a line that does not fit in the rest of this chunk starts the next chunk.
    if (atEnd === undefined && most < room.later) continue;
    const end = atEnd ?? lastFitting(after(/\s+/g)) ?? lastFitting(after(/./gsu)) ?? start + 1;
    if (text.slice(start, end).trim()) yield { markdown: write({ start, end }), stretch: { start, end } };
    start = end;
  }
}

/** Each piece has the header and some rows. A row that does not fit under the header is cut as running text. */
function* splitTable(
  source: MarkdownBlock,
  { head, rows }: MarkdownTable,
  room: PieceLimits,
): Generator<MarkdownPiece> {
  const starts = [0, ...lineEnds(source.block.text)].slice(-rows.length - 1);
  let [next, most] = [0, room.first];
  for (let start = 0; next < rows.length || start === 0; most = room.later) {
    const first = next;
    let markdown = head;
    while (next < rows.length && markdown.length + 1 + rows[next].length <= most) markdown += `\n${rows[next++]}`;
    if (next === first && most < room.later) continue;
    if (starts[next] > start) yield { markdown, stretch: { start, end: starts[next] } };
    if (next === first && next < rows.length) {
      const row = { start: starts[next], end: starts[++next] };
      const ends = sentenceEnds({ text: source.block.text.slice(row.start, row.end), crossReferences: [] });
      const shifted = ends.map((end) => row.start + end);
      yield* splitText(source, row, shifted, { first: most, later: most });
    }
    start = starts[next];
  }
}

/** Splits a block, where possible between sentences, lines of code or rows of a table. */
export function splitBlock(source: MarkdownBlock, room: PieceLimits): Iterable<MarkdownPiece> {
  const { block, table } = source;
  if (table && table.head.length <= LARGEST_HEADER_SHARE * room.later) return splitTable(source, table, room);
  const ends = table || isVerbatim(block.type) ? lineEnds(block.text) : sentenceEnds(block);
  return splitText(source, { start: 0, end: block.text.length }, ends, room);
}
