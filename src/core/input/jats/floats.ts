// The figures and tables of a JATS article, with their captions and notes.
import { type LinkedBlock, type PaperTable, tableText, unplacedBlock } from '../../paper/body.js';
import type { Warning } from '../../paper/paper.js';
import type { Caption } from '../../paper/record.js';
import { RepeatAllowance } from '../../paper/repeats.js';
import { asScript } from '../../text/scripts.js';
import { type LinkTargets, markLinks, takeLinks } from './citations.js';
import { readGrid } from './table.js';
import { isNoteLink, readLabelText, readTextLine, type TextOverride } from './text.js';
import { childrenNamed, findAll, type XmlElement } from './xml.js';

export const FLOATS = ['fig', 'table-wrap', 'fig-group', 'table-wrap-group', 'array'];

export interface Floats {
  captions: Caption[];
  tables: PaperTable[];
  /** The blocks of each outermost figure, table or group. Their `section` is not set yet. */
  blocks: Map<XmlElement, LinkedBlock[]>;
  warnings: Warning[];
}

/** The number and caption that a float shares with its parts. */
interface FloatNaming {
  number: string | null;
  /** An index into the captions. */
  caption: number | undefined;
}

/** A float's caption. A group's caption is followed by the captions of its parts. */
function captionText(float: XmlElement, override?: TextOverride): string | null {
  const wording = (element: XmlElement): string | null => readTextLine(childrenNamed(element, 'caption')[0], override);
  const partCaptions = childrenNamed(float, ...FLOATS).flatMap((part) =>
    wording(part) ? [readLabelText(part), wording(part)] : [],
  );
  return wording(float) && [wording(float), ...partCaptions].filter(Boolean).join(' ');
}

function noteElements(float: XmlElement): XmlElement[] {
  const inCells = childrenNamed(float, 'table', 'alternatives').flatMap((table) => findAll(table, 'fn'));
  const inFoot = childrenNamed(float, 'table-wrap-foot').flatMap((foot) =>
    findAll(foot, 'fn', 'p', 'attrib', 'def-item'),
  );
  return [...inCells, ...inFoot, ...childrenNamed(float, 'p', 'attrib')];
}

/**
 * Reads all figures and tables. `inputCharacters`, the input's length, bounds how many empty cells the tables' spans
 * may create and how often captions may be repeated.
 */
export function readFloats(parts: XmlElement, targets: LinkTargets, inputCharacters: number): Floats {
  const [captions, tables] = [[] as Caption[], [] as PaperTable[]];
  const allowance = new RepeatAllowance(inputCharacters);
  const withLinks = markLinks(targets);
  // The mark of a table note stays in its cell as a superscript, since nothing else ties the note to the cell.
  const withNoteMarks: TextOverride = (element) =>
    isNoteLink(element) ? asScript(readTextLine(element) ?? '', 'sup') : withLinks(element);
  const block = (type: LinkedBlock['type'], marked: string, more: Partial<LinkedBlock> = {}): LinkedBlock => ({
    ...unplacedBlock(type, '', null),
    ...takeLinks(marked, targets),
    ...more,
  });

  function tableBlocks(table: XmlElement, { number, caption }: FloatNaming): LinkedBlock[] {
    const { rows: marked, headerRows } = readGrid(table, (cell) => readTextLine(cell, withNoteMarks) ?? '', allowance);
    if (marked.length === 0) return [];
    const tableBlock = block('table', tableText(marked), { table: tables.length, caption });
    const rows = tableBlock.text.split('\n').map((row) => row.split('\t'));
    const wording = caption === undefined ? null : captions[caption].text;
    // Any number of tables may share one caption, and each table repeats it in the answer.
    const fits = allowance.allows((number?.length ?? 0) + (wording?.length ?? 0));
    tables.push({
      number: fits ? number : null,
      caption: fits ? wording : null,
      rows,
      headerRows,
      notes: [],
      page: null,
    });
    return [tableBlock];
  }

  function contentBlocks(float: XmlElement, naming: FloatNaming): LinkedBlock[] {
    if (float.name.endsWith('-group'))
      return childrenNamed(float, ...FLOATS).flatMap((part) =>
        naming.caption === undefined ? floatBlocks(part) : contentBlocks(part, naming),
      );
    const grids = findAll(float, 'table', 'oasis:table');
    const content = (float.name === 'array' ? [float] : grids).flatMap((table) => tableBlocks(table, naming));
    const table = content.at(-1)?.table;
    const notes = noteElements(float).flatMap((note) => {
      const text = [readLabelText(note), readTextLine(note, withNoteMarks)].filter(Boolean).join(' ');
      return text ? block('note', text, { table }) : [];
    });
    if (table !== undefined) tables[table].notes = notes.map(({ text }) => text);
    return [...content, ...notes];
  }

  function floatBlocks(float: XmlElement): LinkedBlock[] {
    const [label, text] = [readLabelText(float), captionText(float)];
    const kind = float.name.startsWith('fig') ? 'figure' : 'table';
    const number = label?.replace(/^\p{L}{3,}\.? ?|[ .:|–-]{1,3}$/gu, '') || null;
    const caption = text ? captions.push({ kind, number, text, page: null }) - 1 : undefined;
    const wording = [text ? label?.replace(/(?<![.:|–-])$/, '.') : label, captionText(float, withLinks)].filter(
      Boolean,
    );
    const isFigure = kind === 'figure' && (float.name === 'fig' || caption !== undefined);
    return [
      ...(isFigure ? [block('figure', '', { caption })] : []),
      ...(wording.length > 0 ? [block('caption', wording.join(' '), { caption })] : []),
      ...contentBlocks(float, { number, caption }),
    ];
  }

  const blocks = new Map(findAll(parts, ...FLOATS).map((float) => [float, floatBlocks(float)]));
  return { captions, tables, blocks, warnings: allowance.warnings("tables' columns and captions") };
}
