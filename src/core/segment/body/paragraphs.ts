// Tells list items and quotations from ordinary paragraphs.
import { overlapAcross } from '../../tables/area.js';
import type { Line } from '../layout/line.js';
import { BULLET, ENUMERATOR } from '../wording.js';
import type { DraftBlock } from './draft-block.js';

/** In ems. Every line of a quotation is indented from the text's margin by more than this. */
const QUOTE_INDENT = 0.9;

function isIndentedFrom(lines: readonly Line[], neighbour: readonly Line[] | undefined): boolean {
  const [first] = lines;
  const beside = neighbour?.filter((line) => line.page === first.page && overlapAcross(line, first) > 0) ?? [];
  if (beside.length < 2) return false;
  const margin = beside.reduce((edge, { left }) => Math.min(edge, left), beside[0].left);
  const inColumn = lines.filter((line) => line.page === first.page && overlapAcross(line, first) > 0);
  return (
    inColumn.length > 1 &&
    inColumn.every(({ left, size }) => left - margin > QUOTE_INDENT * size && left - margin < 8 * size)
  );
}

/** Changes the type of the paragraphs that are list items or quotations, judging by their neighbours. */
export function withListItemsAndQuotes(blocks: readonly DraftBlock[]): DraftBlock[] {
  const isNumbered = (block: DraftBlock | undefined): boolean =>
    block?.type === 'paragraph' && ENUMERATOR.test(block.lines[0].text.replace('\t', ' '));
  const prose = blocks.filter(({ type }) => type === 'paragraph' || type === 'heading');
  const types = new Map(
    prose.map((block, at): [DraftBlock, DraftBlock['type']] => {
      const [before, after] = [prose[at - 1], prose[at + 1]];
      if (block.type === 'heading') return [block, block.type];
      if (BULLET.test(block.lines[0].text) || (isNumbered(block) && [before, after].some(isNumbered)))
        return [block, 'list-item'];
      return [
        block,
        [before, after].some((other) => isIndentedFrom(block.lines, other?.lines)) ? 'quote' : 'paragraph',
      ];
    }),
  );
  return blocks.map((block) => ({ ...block, type: types.get(block) ?? block.type }));
}
