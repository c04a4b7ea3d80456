// Blocks whose lines are known, and the function that fills in their text and boxes.
import type { BodyBlock, LinkedBlock } from '../../paper/body.js';
import { asScript } from '../../text/scripts.js';
import type { Flow } from '../layout/flow.js';
import type { Layout, Line } from '../layout/line.js';
import { withMarksAs } from '../layout/scripted-text.js';
import { inSuperscript } from '../references/citations.js';
import { boxesByColumn, lineArea, toPageBox } from './boxes.js';

/**
 * A block and its lines. `text` and `boxes` are set only if they cannot be derived from the lines as for a paragraph.
 */
export interface DraftBlock extends Partial<BodyBlock> {
  type: BodyBlock['type'];
  lines: Line[];
}

/** A superscript that may be a citation or the mark of a footnote. `printed` is its plain text. */
export interface Mark {
  start: number;
  end: number;
  printed: string;
  page: number;
}

export interface MarkedBlock extends LinkedBlock {
  /** Undefined for plain text, in which a mark cannot be told from an exponent. */
  marks?: Mark[];
}

/** These delimit a mark while lines are joined. They are Unicode noncharacters, which are reserved for internal use. */
const [OPEN, CLOSE] = ['\ufdd0', '\ufdd1'];
const MARKED = /\ufdd0([^\ufdd0\ufdd1]*)\ufdd1/g;
const withMarksSetOff = withMarksAs((mark) => OPEN + mark + CLOSE);

/** Completes a draft with its text, its page, its boxes and the offsets of its superscript marks. */
export function completeBlock({ lines, ...draft }: DraftBlock, { join }: Flow, layout: Layout): MarkedBlock {
  const { typeset } = layout;
  const block: MarkedBlock & { marks: Mark[] } = {
    text: '',
    section: null,
    boxes: typeset && !draft.boxes ? boxesByColumn(lines, layout) : [],
    ...draft,
    page: typeset || layout.pageCount > 1 ? lines[0].page : null,
    crossReferences: [],
    lines: [],
    marks: [],
  };
  if (draft.text !== undefined) return block;
  for (const [at, piece] of join.pieces(lines.map(withMarksSetOff)).entries()) {
    const line = lines[at];
    if (typeset) block.lines.push({ start: block.text.length, box: toPageBox(lineArea(line), line, layout) });
    for (const [i, part] of piece.split(MARKED).entries()) {
      const start = block.text.length;
      block.text += i % 2 === 0 ? part : inSuperscript(part) || asScript(part, 'sup');
      if (i % 2 === 1) block.marks.push({ start, end: block.text.length, printed: part, page: line.page });
    }
  }
  return typeset ? block : { ...block, marks: undefined };
}
