// Where the rules do better than the labeller on publishers that it has not seen, they weigh on its chances. They see a
// document's whole chain of headings, where the trees see one block and its surroundings.
import type { Block } from '../../layout/blocks.js';
import { ABSTRACT_LABEL, bare, isBackMatter, isCaption } from '../../wording.js';
import type { LineLabel } from '../labels.js';
import { entriesOf, type Text, withoutFloats } from './text.js';

/** What the chance of each label is multiplied by. */
export type Advice = Partial<Record<LineLabel, number>>;
const LIKELY = 30;
const UNLIKELY = 0.05;
const NEVER = 1e-6;
/** A document with notes on this many pages, and no list that the rules find, cites in its notes. */
const FEWEST_NOTED_PAGES = 3;
/** Headings over what is said about the paper, and not in it. */
const NOTE_HEADING =
  /^(?:publishersnote|orcid(?:ids?)?$|author(?:s)?(?:affiliations|details)$|affiliations$|relatedarticles?$|(?:tableof)?contents$|listof(?:tables|figures))/;

function isMarkedNote({ text, size }: Block, textSize: number): boolean {
  return size < 0.95 * textSize && /^[\d*†]{1,3}\.? ?\p{Lu}/u.test(text);
}

/** Footnotes, addresses and the rows of tables may all read like entries. */
function createReferenceAdvice(
  blocks: readonly Block[],
  lists: Text['lists'],
  textSize: number,
): (block: Block, at: number) => number {
  const listed = lists.map((list) => blocks.slice(...list));
  const [entries, unfloated] = [new Set(listed.flatMap(entriesOf)), new Set(listed.flatMap(withoutFloats))];
  const notedPages = new Set(blocks.filter((block) => isMarkedNote(block, textSize)).map(({ page }) => page));
  return (block, at) => {
    if (lists.length === 0) return notedPages.size >= FEWEST_NOTED_PAGES ? NEVER : 1;
    if (entries.has(block)) return 5;
    const isFloat = lists.some(([start, end]) => at >= start && at < end) && !unfloated.has(block);
    return isFloat ? NEVER : at < lists[0][0] - 1 ? UNLIKELY ** 2 : 1;
  };
}

/** For each block. */
export function adviceOf({ blocks, candidates, headings, lists }: Text, title: string, textSize: number): Advice[] {
  const sections = headings.filter(({ level, words }) => level === 1 && !isBackMatter(words));
  const looks = new Set(sections.map(({ look }) => look));
  const hasOutline = sections.length >= 2;
  const isNumbered = sections.every(({ numbering }) => numbering);
  const referenceAdvice = createReferenceAdvice(blocks, lists, textSize);
  const advice = blocks.map(
    (block, at): Advice => ({
      heading: hasOutline ? UNLIKELY : 1,
      reference: referenceAdvice(block, at),
    }),
  );
  for (const { at, look, standard, prominence, numbering } of candidates) {
    if (looks.has(look) && (numbering || !isNumbered)) advice[at].heading = 1;
    if (standard && prominence >= 2)
      advice[at] = { ...advice[at], heading: advice[at].heading === 1 ? 3 : 0.5, subheading: 3 };
  }
  for (const { at, level } of headings)
    advice[at] = level === 1 ? { heading: LIKELY } : { ...advice[at], subheading: 3 };
  // Small print that starts with a mark is a note of some kind, wherever it stands.
  for (const [at, { text, size, lines }] of blocks.entries())
    if (size < 0.9 * textSize && lines.length < 6 && blocks[at - 1]?.size > size && /^[\d*†]{1,2} ?\p{Lu}/u.test(text))
      advice[at].body = UNLIKELY;
  for (const [at, { text }] of blocks.entries())
    if (text.includes('\t') && !isCaption(text)) advice[at].caption = UNLIKELY;
  // A number alone, in a type of its own, is a page's.
  for (const [at, { text, size }] of blocks.entries())
    if (/^\d{1,4}$/.test(text) && size !== blocks[at + 1]?.size) advice[at] = { body: UNLIKELY, reference: NEVER };
  const titleKey = bare(title);
  for (const [at, { text }] of blocks.entries()) {
    const key = text.length < 2 * title.length + 40 && blocks[at].lines.length <= 3 ? bare(text) : undefined;
    if (key === undefined) continue;
    const isNote = key === titleKey || NOTE_HEADING.test(key) || ABSTRACT_LABEL.exec(text)?.[0] === text;
    if (isNote || key.length < 2)
      advice[at] = { ...advice[at], heading: NEVER, subheading: NEVER, ...(isNote && { note: LIKELY }) };
  }
  return advice;
}
