// Turns the passages that are labelled as headings into a paper's outline: each heading's number, words and level.

import { type HeadingForm, toHeadingForm } from '../heading-form.js';
import type { Passage } from '../labels/labels.js';
import { isBelow, toBlock } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { endsMidPhrase, headingRole, isReferencesHeading } from '../wording.js';

export interface OutlineHeading extends HeadingForm {
  level: number;
  /** The index of the heading's passage. */
  at: number;
}

const NUMBER_ALONE = /^(?:(?:chapter|section|appendix)\s)?(?:\d{1,2}|[IVX]{1,5}|[A-H])\.?$/i;

function isHeading(passage: Passage | undefined): passage is Passage {
  return passage?.label === 'heading' || passage?.label === 'subheading';
}

/** Whether a heading continues in the next passage: it is only a number such as "Chapter 2", or it stops mid-phrase. */
function continuesIn({ text, lines, font }: Passage, next: Passage | undefined): boolean {
  if (!isHeading(next) || !isBelow(next.lines[0], lines[lines.length - 1])) return false;
  return (
    NUMBER_ALONE.test(text) ||
    (next.font === font && ((endsMidPhrase(text) && !text.endsWith(':')) || /^\p{Ll}+(?: |$)/u.test(next.text)))
  );
}

/**
 * Undoes the numbers that are really first words, as in "A Simple Model" or "3 pictures". Before the paper's end, "A"
 * is a number only if a heading "B" exists too, and "I" only if "II" does.
 */
function withoutFalseNumbers(headings: readonly OutlineHeading[]): OutlineHeading[] {
  const ending = headings.find(({ words }) => isReferencesHeading(words) || headingRole(words) === 'conclusion');
  const labels = new Set(headings.filter(({ level }) => level === 1).map(({ numbering }) => numbering?.label));
  const numbers = headings.flatMap(({ level, numbering }) => (level === 1 && numbering?.arabic) || []);
  const rising = numbers.every((number, i) => i === 0 || number > numbers[i - 1]);
  return headings.map((heading) => {
    const inBody = !ending || heading.at < ending.at;
    const isArticle = /^[AI] /.test(heading.text) && !labels.has(heading.text[0] === 'A' ? 'B' : 'II') && inBody;
    const isCount = !rising && heading.level === 1 && /^\d+ \p{Ll}/u.test(heading.text);
    const isWord = isArticle || isCount || (heading.level > 1 && /^[AI] /.test(heading.text));
    return isWord ? { ...heading, numbering: null, words: heading.text } : heading;
  });
}

/**
 * The headings in order, with their levels. `levels` maps a heading's first line to the level that the rules gave it.
 */
export function buildOutline(
  passages: readonly Passage[],
  levels: ReadonlyMap<Line, number>,
  flow: Flow,
): OutlineHeading[] {
  const found: OutlineHeading[] = [];
  for (let at = 0; at < passages.length; at++) {
    const passage = passages[at];
    if (!isHeading(passage)) continue;
    const start = at;
    while (continuesIn(passages[at], passages[at + 1])) at++;
    const block =
      at === start
        ? passage
        : toBlock(
            passages.slice(start, at + 1).flatMap(({ lines }) => lines),
            passage.spaceAbove,
          );
    const form = toHeadingForm(block, flow);
    const depth = levels.get(block.lines[0]) ?? form.numbering?.arabic?.length ?? 0;
    found.push({ ...form, at: start, level: passage.label === 'heading' ? 1 : depth > 1 ? depth : 0 });
  }
  const levelByStyle = new Map(found.filter(({ level }) => level > 1).map(({ styleKey, level }) => [styleKey, level]));
  let above = 0;
  const headings = found.map((heading, i): OutlineHeading => {
    // A subheading directly under a heading of another style is one level deeper.
    const isStacked = found[i - 1]?.at === heading.at - 1 && found[i - 1].styleKey !== heading.styleKey;
    const level = heading.level || (levelByStyle.get(heading.styleKey) ?? (isStacked ? Math.max(2, above + 1) : 2));
    // An unnumbered heading is never more than one level below the nearest heading that outranks it.
    if (level <= above + 1 || heading.numbering) above = level;
    return { ...heading, level: Math.min(level, above + 1) };
  });
  return withoutFalseNumbers(headings);
}
