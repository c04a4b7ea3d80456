// The parts of a paper that only /segment and ?full=true give: blocks, tables, parsed references, citations and captions.
import { fullRecordFromBlocks } from '../body/full-record.js';
import { type LinkedBlock, unplacedBlock } from '../paper/body.js';
import type { FullRecord, Section } from '../paper/paper.js';
import { claimLines, draftBlocks } from './body/assemble.js';
import { completeBlock, type DraftBlock } from './body/draft-block.js';
import { floatBlocks } from './body/float-blocks.js';
import { findFloats } from './body/floats.js';
import { withFootnotesLinked } from './body/footnote-marks.js';
import { footnoteBlocks } from './body/footnotes.js';
import type { OutlineHeading } from './body/outline.js';
import { withListItemsAndQuotes } from './body/paragraphs.js';
import type { SectionOutline } from './body/sections.js';
import { type LabelledDocument, paragraphStarts } from './labels/label-lines.js';
import type { Layout } from './layout/line.js';
import type { LearnedParts } from './parts.js';
import { citedInFootnotes, citedInList, withCitations } from './references/cited.js';
import type { ListEntry } from './references/lists.js';
import type { ReferenceParts } from './references/parse.js';

/** The parts of a document that are assembled whether or not the full record is asked for. */
export interface AssembledText {
  document: LabelledDocument;
  headings: readonly OutlineHeading[];
  outline: SectionOutline;
  entries: readonly ListEntry[];
  layout: Layout;
}

function sectionsToBlocks(sections: readonly Section[]): LinkedBlock[] {
  return sections.flatMap(({ number, heading, text }, section) => [
    ...(heading ? [unplacedBlock('heading', number ? `${number} ${heading}` : heading, section)] : []),
    ...text.split('\n\n').flatMap((paragraph) => (paragraph ? unplacedBlock('paragraph', paragraph, section) : [])),
  ]);
}

/** The full record of a paper that was given as fields, and so has no lines or positions. */
export function fullRecordFromFields(
  sections: readonly Section[],
  references: readonly string[],
  parts: ReferenceParts,
): FullRecord {
  const cited = citedInList(
    references.map((text, i) => ({ text, mark: `${i + 1}` })),
    parts,
  );
  const blocks = [
    ...sectionsToBlocks(sections),
    ...references.map((text, reference) => ({ ...unplacedBlock('reference', text, null), reference })),
  ];
  return fullRecordFromBlocks(sections, {
    blocks: withCitations(blocks, cited),
    parsedReferences: cited.references,
    captions: [],
    tables: [],
    pageSizes: [],
    warnings: cited.warnings ?? [],
  });
}

export function buildFullRecord(
  { document, headings, outline, entries, layout }: AssembledText,
  parts: LearnedParts,
): FullRecord {
  const { flow, passages, labels } = document;
  const { tables, captions, byLine } = floatBlocks(findFloats(passages, layout), flow, layout, parts.reader.tables);
  const inNotes = entries.length > 0 ? ['footnote'] : ['footnote', 'reference'];
  const footnoteLines = flow.lines.filter((line) => inNotes.includes(labels.get(line) ?? '') && !byLine.has(line));
  const claims = new Map([
    ...byLine,
    ...claimLines(headings.map(({ block, text }): DraftBlock => ({ type: 'heading', lines: block.lines, text }))),
    ...claimLines(footnoteBlocks(footnoteLines, flow)),
    ...claimLines(
      entries.map(({ lines, text, mark }, reference) => ({
        type: 'reference',
        lines,
        text,
        reference,
        ...(mark && { number: mark }),
      })),
    ),
  ]);
  const drafts = withListItemsAndQuotes(draftBlocks(passages, outline, paragraphStarts(document, parts), claims));
  const blocks = drafts
    .map((draft) => completeBlock(draft, flow, layout))
    .filter(({ type, text }) => text || type === 'figure');
  const cited =
    entries.length > 0
      ? citedInList(entries, parts)
      : citedInFootnotes(
          blocks.filter(({ type }) => type === 'footnote'),
          parts,
        );
  const roundedPageSize = (page: number): FullRecord['pageSizes'][number] => {
    const { width, height } = layout.page(page);
    return { width: Math.ceil(100 * width - 0.01) / 100, height: Math.ceil(100 * height - 0.01) / 100 };
  };
  return fullRecordFromBlocks(outline.heads, {
    blocks: withFootnotesLinked(withCitations(blocks, cited)),
    parsedReferences: cited.references,
    captions,
    tables,
    pageSizes: Array.from({ length: layout.typeset ? layout.pageCount : 0 }, (_, i) => roundedPageSize(i + 1)),
    warnings: cited.warnings ?? [],
  });
}
