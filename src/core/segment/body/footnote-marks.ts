// The marks of footnotes leave the text, and their places point to the notes.
import type { CrossReference, LinkedBlock } from '../../paper/body.js';
import type { Mark, MarkedBlock } from './draft-block.js';

function withoutMarks({ marks = [], ...block }: MarkedBlock, notesOf: (mark: Mark) => number[]): LinkedBlock {
  const cited = new Set(block.crossReferences.map(({ start }) => start));
  const removed = marks
    .map((mark) => ({ ...mark, targets: notesOf(mark) }))
    .filter(({ start, targets }) => targets.length > 0 && !cited.has(start));
  if (removed.length === 0) return block;
  /** For each place in the old text, that in the new. */
  const moved = new Int32Array(block.text.length + 1);
  let [text, from] = ['', 0];
  for (const { start, end } of [...removed, { start: block.text.length, end: block.text.length }]) {
    for (let at = from; at <= end; at++) moved[at] = text.length + Math.min(at, start) - from;
    text += block.text.slice(from, start);
    from = end;
  }
  const toNotes = removed.map(({ start, end, targets }): CrossReference => ({ start, end, to: 'footnotes', targets }));
  return {
    ...block,
    text,
    crossReferences: [...block.crossReferences, ...toNotes]
      .map((it) => ({ ...it, start: moved[it.start], end: moved[it.end] }))
      .sort((a, b) => a.start - b.start),
    lines: block.lines.map(({ start, box }) => ({ start: moved[start], box })),
  };
}

/** A mark that cites a reference, or that no footnote has, stays as a superscript. Notes may be printed at the paper's end. */
export function withFootnotesLinked(blocks: readonly MarkedBlock[]): LinkedBlock[] {
  const [onPage, anywhere] = [new Map<string, number>(), new Map<string, number | undefined>()];
  const plain = (mark: string): string => mark.replace(/[∗⋆]/g, '*').trim();
  for (const [index, { number, page }] of blocks.filter(({ type }) => type === 'footnote').entries()) {
    if (number === undefined) continue;
    onPage.set(`${page} ${plain(number)}`, index);
    anywhere.set(plain(number), anywhere.has(plain(number)) ? undefined : index);
  }
  const notesOf = ({ printed, page }: Mark): number[] => {
    const indexes = printed.split(',').map((mark) => onPage.get(`${page} ${plain(mark)}`) ?? anywhere.get(plain(mark)));
    return indexes.includes(undefined) ? [] : (indexes as number[]);
  };
  return blocks.map((block) => withoutMarks(block, notesOf));
}
