// Removes the marks of footnotes from the text, and leaves cross-references to the notes in their places.
import type { CrossReference, LinkedBlock } from '../../paper/body.js';
import type { Mark, MarkedBlock } from './draft-block.js';

function withoutMarks({ marks = [], ...block }: MarkedBlock, findNotes: (mark: Mark) => number[]): LinkedBlock {
  const cited = new Set(block.crossReferences.map(({ start }) => start));
  const removed = marks
    .map((mark) => ({ ...mark, targets: findNotes(mark) }))
    .filter(({ start, targets }) => targets.length > 0 && !cited.has(start));
  if (removed.length === 0) return block;
  /** Maps each offset in the old text to the offset in the new text. */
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

/**
 * Replaces the marks of footnotes with cross-references. A mark stays as a superscript if it cites a reference or
 * matches no footnote. It may match a note on another page, since notes may be printed at the paper's end.
 */
export function withFootnotesLinked(blocks: readonly MarkedBlock[]): LinkedBlock[] {
  const [onPage, anywhere] = [new Map<string, number>(), new Map<string, number | undefined>()];
  const normalise = (mark: string): string => mark.replace(/[∗⋆]/g, '*').trim();
  for (const [index, { number, page }] of blocks.filter(({ type }) => type === 'footnote').entries()) {
    if (number === undefined) continue;
    onPage.set(`${page} ${normalise(number)}`, index);
    anywhere.set(normalise(number), anywhere.has(normalise(number)) ? undefined : index);
  }
  const findNotes = ({ printed, page }: Mark): number[] => {
    const indexes = printed
      .split(',')
      .map((mark) => onPage.get(`${page} ${normalise(mark)}`) ?? anywhere.get(normalise(mark)));
    return indexes.includes(undefined) ? [] : (indexes as number[]);
  };
  return blocks.map((block) => withoutMarks(block, findNotes));
}
