// Turns a document's tables and figures into its `tables`, its `captions` and their blocks.

import { sharePassing } from '../../metrics/sums.js';
import { type PaperTable, tableText } from '../../paper/body.js';
import type { Caption } from '../../paper/record.js';
import { areaAround } from '../../tables/area.js';
import { recogniseGrid, type TableModels } from '../../tables/grid.js';
import { printedTable } from '../../tables/pieces.js';
import { groupIntoBlocks } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Layout, Line } from '../layout/line.js';
import { withScripts } from '../layout/scripted-text.js';
import { splitIntoTablePieces } from '../layout/table-pieces.js';
import { captionLabel, comparisonKey, endsSentence } from '../wording.js';
import { toPageBox } from './boxes.js';
import { CONTINUED, captionLines } from './captions.js';
import type { DraftBlock } from './draft-block.js';
import type { PageFloat } from './floats.js';

export interface FloatBlocks {
  tables: PaperTable[];
  captions: Caption[];
  /** Maps each line of a table or a figure to all the blocks of that table or figure. */
  byLine: Map<Line, DraftBlock[]>;
}

type TableRows = Pick<PaperTable, 'rows' | 'headerRows'>;

/** Some journals give each figure a DOI under its caption. */
const LINK = /\s(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:\s?)\S+$/i;

function toCaption({ caption, kind, frame }: PageFloat, { join }: Flow, paged: boolean): Caption | undefined {
  if (!caption || kind === 'text') return undefined;
  const whole = join(captionLines(caption).map(withScripts));
  const { number, length } = captionLabel(whole) ?? caption.label;
  const text = whole
    .slice(length)
    .replace(/^[\s:.|—–-]+/, '')
    .replace(LINK, '');
  return { kind, number, text, page: paged ? frame.number : null };
}

/** Whether the rows fill a grid. Lines that are labelled as cells but have no caption are a table only if they do. */
function fillsGrid({ rows }: TableRows): boolean {
  return rows.length > 2 && rows[0].length > 1 && sharePassing(rows.flat(), Boolean) > 0.5;
}

/** Appends the rows from a later page to a table, without any repeated header. */
function appendRows(table: PaperTable, { rows }: TableRows): void {
  const headers = new Set(table.rows.slice(0, table.headerRows + 1).map((row) => comparisonKey(row.join(''))));
  const width = Math.max(table.rows[0].length, rows[0].length);
  const first = rows.findIndex((row) => !headers.has(comparisonKey(row.join(''))));
  table.rows = [...table.rows, ...(first < 0 ? [] : rows.slice(first))].map((row) => [
    ...row,
    ...Array(width - row.length).fill(''),
  ]);
}

/**
 * Splits the lines under a table into notes. A note starts with a new block, or with a mark after a finished sentence.
 */
function splitTableNotes(lines: readonly Line[], flow: Flow): Line[][] {
  const starts = new Set(groupIntoBlocks(lines, flow.body).map((block) => block.lines[0]));
  const notes: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    if (starts.has(line) || (endsSentence(lines[at - 1].text) && (line.runs[0].raised || /^[*∗†‡§¶]/.test(line.text))))
      notes.push([]);
    notes[notes.length - 1].push(line);
  }
  return notes;
}

export function floatBlocks(
  floats: readonly PageFloat[],
  flow: Flow,
  layout: Layout,
  models: TableModels,
): FloatBlocks {
  const found: FloatBlocks = { tables: [], captions: [], byLine: new Map() };
  const { tables, captions, byLine } = found;
  const paged = layout.typeset || layout.pageCount > 1;
  /** The last table, which may continue on the next page. */
  let open: { block: DraftBlock; blocks: DraftBlock[]; page: number } | undefined;
  for (const float of floats) {
    const { frame, area, notes } = float;
    const lines = float.lines.filter(({ text }) => !(text.length < 30 && CONTINUED.exec(text)?.index === 0));
    const caption = toCaption(float, flow, paged);
    const pieces = float.kind === 'table' ? lines.flatMap(splitIntoTablePieces) : [];
    const printed = pieces.length > 0 ? printedTable(pieces, frame.drawings ?? []) : undefined;
    const grid = printed && recogniseGrid(printed, models, flow.join);
    const anyLine = float.caption?.lines[0] ?? float.lines[0];
    const boxes = area
      ? [
          toPageBox(
            areaAround([area, ...(printed?.levelRules.filter(({ top }) => top > area.top && top < area.bottom) ?? [])]),
            anyLine,
            layout,
          ),
        ]
      : [];
    const last = tables.at(-1);
    const isRepeated =
      caption !== undefined &&
      (CONTINUED.test(caption.text) || !caption.text) &&
      captions.findLast(({ kind }) => kind === caption.kind)?.number === caption.number;
    const continuesTable =
      open &&
      grid &&
      last &&
      frame.number - open.page <= 1 &&
      (caption
        ? caption.number === last.number
        : frame.number > open.page && Math.abs(grid.rows[0].length - last.rows[0].length) < 2);
    let blocks: DraftBlock[] = [];
    if (continuesTable && open) {
      appendRows(last, grid);
      Object.assign(open.block, { text: tableText(last.rows), boxes: [...(open.block.boxes ?? []), ...boxes] });
      ({ blocks } = open);
      open.page = frame.number;
    } else {
      const index = caption && !isRepeated ? { caption: captions.push(caption) - 1 } : {};
      if (float.caption) blocks.push({ type: 'caption', lines: captionLines(float.caption), ...index });
      if (grid && (caption || fillsGrid(grid))) {
        const table =
          tables.push({
            number: caption?.number ?? null,
            caption: caption?.text || null,
            ...grid,
            notes: [],
            page: frame.number,
          }) - 1;
        open = {
          block: { type: 'table', lines: float.lines, text: tableText(grid.rows), boxes, table, ...index },
          blocks,
          page: frame.number,
        };
        blocks.push(open.block);
      } else if (area)
        blocks.unshift({
          type: 'figure',
          lines: [anyLine],
          text: float.lines.map(withScripts).join('\n'),
          boxes,
          ...index,
        });
    }
    const table = blocks === open?.blocks ? tables.length - 1 : undefined;
    for (const noteLines of splitTableNotes(notes, flow)) {
      blocks.push({ type: 'note', lines: noteLines, ...(table !== undefined && { table }) });
      if (table !== undefined) tables[table].notes.push(flow.join(noteLines.map(withScripts)));
    }
    for (const line of [...captionLines(float.caption), ...float.lines, ...notes]) byLine.set(line, blocks);
  }
  return found;
}
