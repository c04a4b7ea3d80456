// Groups a document's labelled lines into blocks, in reading order.
import type { Passage } from '../labels/labels.js';
import type { Line } from '../layout/line.js';
import { endsSentence } from '../wording.js';
import { codeBlock, formulaBlocks } from './displays.js';
import type { DraftBlock } from './draft-block.js';
import type { SectionOutline } from './sections.js';

/**
 * Maps a line to the blocks that already hold it: tables, references and others that are found from the whole document.
 */
export type Claims = ReadonlyMap<Line, readonly DraftBlock[]>;

export function claimLines(blocks: readonly DraftBlock[]): [Line, DraftBlock[]][] {
  return blocks.flatMap((block) => {
    const claim = [block];
    return block.lines.map((line): [Line, DraftBlock[]] => [line, claim]);
  });
}

/**
 * Blocks of these types end a paragraph. Any other block, such as a table or a footnote, only interrupts the paragraph,
 * and is placed after it.
 */
const IN_THE_TEXT: readonly DraftBlock['type'][] = ['heading', 'paragraph', 'formula', 'code'];

/** Groups the passages' lines into blocks. `starts` are the lines that start a paragraph. */
export function draftBlocks(
  passages: readonly Passage[],
  { sectionAt }: SectionOutline,
  starts: ReadonlySet<Line>,
  claims: Claims,
): DraftBlock[] {
  const blocks: DraftBlock[] = [];
  const placed = new Set<readonly DraftBlock[]>();
  let open: DraftBlock | undefined;
  const add = (block: DraftBlock, section: number | null): void => {
    blocks.push({ ...block, section: block.type === 'reference' ? null : section });
    if (IN_THE_TEXT.includes(block.type)) open = blocks[blocks.length - 1];
  };
  for (const [at, { label, lines }] of passages.entries()) {
    const section = sectionAt[at];
    const type =
      label === 'body' ? 'paragraph' : label === 'formula' || label === 'code' || label === 'figure' ? label : 'note';
    for (const [i, line] of (label === 'neighbour' ? [] : lines).entries()) {
      const claim = claims.get(line);
      if (claim && !placed.has(claim)) for (const block of claim) add(block, section);
      if (claim) placed.add(claim);
      const last = IN_THE_TEXT.includes(type) ? open : blocks.at(-1);
      const continuesLast =
        last?.type === type &&
        last.section === section &&
        last.text === undefined &&
        (type === 'paragraph' ? !starts.has(line) : i > 0 || type !== 'note');
      if (claim) continue;
      if (continuesLast) last.lines.push(line);
      else add({ type, lines: [line] }, section);
    }
  }
  return blocks.flatMap((block) => {
    const displays =
      block.type === 'formula'
        ? formulaBlocks(block.lines)
        : block.type === 'code'
          ? [codeBlock(block.lines)]
          : [block];
    return displays.map((it) => ({ ...it, section: block.section }));
  });
}

/**
 * The paragraphs of the running text alone, for models to read. Models only need to know where a sentence may continue,
 * so a simple rule takes the place of the paragraph labeller.
 */
export function draftProse(passages: readonly Passage[], outline: SectionOutline): DraftBlock[] {
  const text = passages.filter(({ label }) => label === 'body');
  const starts = text.filter(
    (passage, at) =>
      endsSentence(text[at - 1]?.text ?? '') || (!/^\p{Ll}/u.test(passage.text) && Number.isFinite(passage.spaceAbove)),
  );
  const sectionAt = outline.sectionAt.filter((_, at) => passages[at].label === 'body');
  return draftBlocks(text, { ...outline, sectionAt }, new Set(starts.map(({ lines }) => lines[0])), new Map());
}
