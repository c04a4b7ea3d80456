// Writes a paper's blocks as the `body` and `back` of TEI. GROBID's clients treat each `div` that repeats the namespace
// as a section, and expect no white space between its children.
import { groupedBy } from '../../metrics/sums.js';
import type { LinkedBlock } from '../../paper/body.js';
import type { FullRecord, Role } from '../../paper/paper.js';
import { element, textElement, xmlText } from '../xml.js';
import { referenceId, referenceList } from './bibliography.js';
import { figure, gatherFloats } from './figures.js';
import { type TeiOptions, xmlns } from './options.js';
import { blockCoords, paragraph, type TextContext } from './running-text.js';

/** The type of the `div` in `back` that holds the sections of a role. */
const IN_BACK: Partial<Record<Role, string>> = { acknowledgements: 'acknowledgement', appendix: 'annex' };
/** A footnote's mark is repeated at each call, so its length is capped. */
const LONGEST_MARK = 8;

/** Whether a block is written inside its section. Figures, tables and notes follow the sections, as in GROBID's TEI. */
function standsInSection({ type, caption, section }: LinkedBlock): boolean {
  // The heading of the reference list is in no section, and has no place in TEI.
  if (type === 'heading' && section === null) return false;
  return caption === undefined && !['figure', 'table', 'footnote', 'note', 'reference'].includes(type);
}

function division(
  blocks: readonly LinkedBlock[],
  head: FullRecord['sections'][number] | undefined,
  context: TextContext,
): string {
  const children = blocks.map((block) => {
    const { type, text, number } = block;
    if (type === 'heading')
      return element(
        'head',
        { n: head?.number, coords: blockCoords('head', block, context) },
        xmlText(head?.heading ?? text),
      );
    if (type !== 'formula') return paragraph(block, context);
    const label = textElement('label', {}, number && `(${number})`);
    return element('formula', { coords: blockCoords('formula', block, context) }, xmlText(text), label);
  });
  return element('div', { xmlns }, children);
}

export function bodyAndBack(record: FullRecord, options: TeiOptions): string[] {
  const { blocks, sections, captions, tables, parsedReferences } = record;
  const floats = gatherFloats(record);
  const footnotes = blocks.filter(({ type }) => type === 'footnote');
  const context: TextContext = {
    ...options,
    anchors: {
      references: parsedReferences.map((_, i) => ({ type: 'bibr', id: referenceId(i) })),
      captions: captions.map((_, i) => ({ type: floats[i].kind, id: floats[i].id })),
      footnotes: footnotes.map(({ number = '' }, i) => ({
        type: 'foot',
        id: `foot_${i}`,
        mark: number.slice(0, LONGEST_MARK),
      })),
    },
  };
  const bySection = groupedBy(blocks.filter(standsInSection), ({ section }) => section);
  const divisionsIn = (part: string | undefined): string[] =>
    bySection.flatMap((held) => {
      const index = held[0].section;
      const head = index === null ? undefined : sections[index];
      return IN_BACK[head?.role ?? 'other'] === part ? division(held, head, context) : [];
    });
  const note = (block: LinkedBlock, attributes: Record<string, string | undefined>): string =>
    element('note', { xmlns, ...attributes, coords: blockCoords('note', block, options) }, paragraph(block, context));
  const body = [
    ...divisionsIn(undefined),
    ...['figure', 'table'].flatMap((kind) =>
      floats.flatMap((it) => (it.kind === kind ? figure(it, tables, options) : [])),
    ),
    ...footnotes.map((block, i) =>
      note(block, { place: 'foot', n: block.number, 'xml:id': context.anchors.footnotes[i].id }),
    ),
    ...blocks.flatMap((block) =>
      block.type === 'note' && block.table === undefined ? note(block, { type: 'other' }) : [],
    ),
  ];
  const back = Object.values(IN_BACK).map((type) => {
    const divisions = divisionsIn(type);
    return divisions.length > 0 ? element('div', { type }, divisions) : '';
  });
  const places = new Map(
    blocks.flatMap((block) =>
      block.reference === undefined ? [] : [[block.reference, blockCoords('biblStruct', block, options)]],
    ),
  );
  return [
    element('body', {}, body.join('\n')),
    element('back', {}, back, referenceList(parsedReferences, options, places)),
  ];
}
