// Builds the text of sections from blocks.
import type { BlockType, LinkedBlock } from '../paper/body.js';
import type { FullRecord, Section, SectionHead } from '../paper/paper.js';

/** The types of block that models and the keyphrase finder read. */
const PROSE: readonly BlockType[] = ['paragraph', 'list-item', 'quote'];
const SECTION_TEXT: readonly BlockType[] = [...PROSE, 'formula', 'code'];

export function isProseBlock({ type }: LinkedBlock): boolean {
  return PROSE.includes(type);
}

function buildSections(
  outline: readonly SectionHead[],
  blocks: readonly LinkedBlock[],
  types: readonly BlockType[],
): FullRecord['sections'] {
  const sections: FullRecord['sections'] = outline.map(({ page, ...head }) => ({
    ...head,
    text: '',
    page,
    citations: [],
  }));
  let previous: BlockType | undefined;
  for (const { type, text, section: index, number, crossReferences } of blocks) {
    if (index === null || !text || !types.includes(type)) continue;
    const section = sections[index];
    if (section.text) section.text += type === 'list-item' && previous === type ? '\n' : '\n\n';
    const offset = section.text.length;
    for (const { start, end, to, targets } of crossReferences)
      if (to === 'references')
        section.citations.push({ start: offset + start, end: offset + end, references: targets });
    section.text += type === 'formula' && number ? `${text} (${number})` : text;
    previous = type;
  }
  return sections;
}

/** Sections with their formulas, code and citations. */
export function fullSections(outline: readonly SectionHead[], blocks: readonly LinkedBlock[]): FullRecord['sections'] {
  return buildSections(outline, blocks, SECTION_TEXT);
}

/** Sections with their prose alone: no formulas, code or citations. */
export function proseSections(outline: readonly SectionHead[], blocks: readonly LinkedBlock[]): Section[] {
  return buildSections(outline, blocks, PROSE).map(({ citations: _, ...section }) => section);
}
