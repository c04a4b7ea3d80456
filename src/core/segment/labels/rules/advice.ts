// Where the rules do better than the labeller on publishers that it has not seen, they weigh on its chances. They see a
// document's whole chain of headings, where the trees see one block and its surroundings.
import { ABSTRACT_LABEL, bare, isBackMatter } from '../../wording.js';
import type { LineLabel } from '../labels.js';
import { entriesOf, type Text } from './text.js';

/** What the chance of each label is multiplied by. */
export type Advice = Partial<Record<LineLabel, number>>;
const LIKELY = 30;
const UNLIKELY = 0.05;
const NEVER = 1e-6;
/** Headings over what is said about the paper, and not in it. */
const NOTE_HEADING =
  /^(?:publishersnote|orcid(?:ids?)?$|author(?:s)?(?:affiliations|details)$|affiliations$|relatedarticles?$|(?:tableof)?contents$|listof(?:tables|figures))/;

/** For each block. */
export function adviceOf({ blocks, candidates, headings, lists }: Text, title: string, textSize: number): Advice[] {
  const sections = headings.filter(({ level, words }) => level === 1 && !isBackMatter(words));
  const looks = new Set(sections.map(({ look }) => look));
  const hasOutline = sections.length >= 2;
  const isNumbered = sections.every(({ numbering }) => numbering);
  const entries = new Set(lists.flatMap((list) => entriesOf(blocks.slice(...list))));
  const advice = blocks.map(
    (block, at): Advice => ({
      heading: hasOutline ? UNLIKELY : 1,
      // Notes and addresses before the list may read like entries.
      reference: lists.length > 0 && at < lists[0][0] - 1 ? UNLIKELY ** 2 : entries.has(block) ? 5 : 1,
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
