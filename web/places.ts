// Finds the blocks of a paper that contain a citation or a phrase.
import type { SegmentAnswer } from '../src/core/analyze/answers.js';

export type AnswerBlock = NonNullable<SegmentAnswer['blocks']>[number];
export type SectionCitation = SegmentAnswer['sections'][number]['citations'][number];

/** The types of block that a section's text is made of. */
const SECTION_TEXT: readonly AnswerBlock['type'][] = ['paragraph', 'list-item', 'quote', 'formula', 'code'];

/** Converts citations' offsets from their section's text, as answers give them, to their block's text. */
export function citationsByBlock({ sections, blocks = [] }: SegmentAnswer): Map<AnswerBlock, SectionCitation[]> {
  const found = new Map<AnswerBlock, SectionCitation[]>();
  const ends = sections.map(() => 0);
  for (const block of blocks) {
    if (block.section === null || !SECTION_TEXT.includes(block.type)) continue;
    const { text, citations } = sections[block.section];
    const offset = text.indexOf(block.text, ends[block.section]);
    if (offset < 0) continue;
    ends[block.section] = offset + block.text.length;
    const moved = citations.map(({ start, end, references }) => ({
      start: start - offset,
      end: end - offset,
      references,
    }));
    found.set(
      block,
      moved.filter(({ start, end }) => start >= 0 && end <= block.text.length),
    );
  }
  return found;
}

/**
 * The blocks that contain a keyphrase, also in plural or hyphenated form. References are skipped, since keyphrases
 * never come from them.
 */
export function blocksWithPhrase(blocks: readonly AnswerBlock[], phrase: string): AnswerBlock[] {
  const stems = (phrase.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=...)(?:ies|es|s|y|e)$/, ''));
  const words = stems.map((stem) => `${stem}(?:ies|es|s|y|e)?`).join('[^\\p{L}\\p{N}]*');
  const pattern = new RegExp(`(?<![\\p{sc=Latin}\\p{N}])${words}(?![\\p{sc=Latin}\\p{N}])`, 'iu');
  return blocks.filter(({ type, text }) => type !== 'reference' && pattern.test(text));
}
