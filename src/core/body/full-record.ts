// Builds the record that /segment and ?full=true answer with, from the blocks of any kind of input.
import type { CrossReference, LinkedBlock } from '../paper/body.js';
import type { FullRecord, SectionHead } from '../paper/paper.js';
import { withBoundedCrossReferences } from '../paper/repeats.js';
import { createMentionFinder } from './mentions.js';
import { fullSections, isProseBlock } from './sections.js';

/** Sorts cross-references by position. Where two overlap, only the earlier is kept. */
function withoutOverlaps(crossReferences: readonly CrossReference[]): CrossReference[] {
  let reached = 0;
  return crossReferences
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .filter(({ start, end }) => {
      const isClear = start >= reached;
      if (isClear) reached = end;
      return isClear;
    });
}

/**
 * Builds the full record from blocks that already have their citations, and adds their mentions of figures and tables.
 */
export function fullRecordFromBlocks(
  outline: readonly SectionHead[],
  parts: Omit<FullRecord, 'sections' | 'footnotes'>,
): FullRecord {
  const mentionsIn = createMentionFinder(parts.captions);
  const withMentions = (block: LinkedBlock): LinkedBlock =>
    isProseBlock(block) || block.type === 'footnote'
      ? { ...block, crossReferences: withoutOverlaps([...block.crossReferences, ...mentionsIn(block.text)]) }
      : block;
  const { blocks, warnings } = withBoundedCrossReferences(parts.blocks.map(withMentions));
  return {
    ...parts,
    blocks,
    sections: fullSections(outline, blocks),
    footnotes: blocks.flatMap(({ type, text, page }) => (type === 'footnote' ? { text, page } : [])),
    warnings: [...parts.warnings, ...warnings],
  };
}
