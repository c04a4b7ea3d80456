// The abstract: after its label (Nguyen 2012, Algorithm 1, step 2), or else the paragraph set apart before the text.
import { type Block, isProse } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { sameSize } from '../../layout/line.js';
import { splitNumber } from '../../numbering.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  COPYRIGHT,
  EDITORIAL,
  endsSentence,
  FRONT_LABEL,
  isCapitals,
  isCaption,
  isStandardHeading,
  KEYWORDS_LABEL,
  PART_LABEL,
  roleOf,
  SUMMARY_LABEL,
  wordCount,
} from '../../wording.js';

/** Few abstracts are longer. One that would be has run into the text. */
const MOST_WORDS = 550;
const FEWEST_UNLABELLED_WORDS = 25;

export function looksLikeHeading(block: Block, { body }: Flow): boolean {
  if (block.lines.length > 2 || block.text.length > 120) return false;
  const { numbering, words } = splitNumber(block.text);
  if (isStandardHeading(words) && !/: \S|\. \p{L}/u.test(words)) return true;
  const standsOut = block.bold || block.size > 1.08 * body.size || isCapitals(words);
  return (
    /^\p{Lu}/u.test(words) &&
    (numbering && numbering.label !== 'A' ? standsOut || !endsSentence(words) : standsOut && !endsSentence(words))
  );
}

function endsAbstract({ text }: Block): boolean {
  return KEYWORDS_LABEL.test(text) || FRONT_LABEL.test(text) || (ABSTRACT_LABEL.test(text) && /^\P{Ll}/u.test(text));
}

function isNotice({ text }: Block): boolean {
  return COPYRIGHT.test(text.slice(0, 160)) || EDITORIAL.test(text) || isCaption(text) || /^[*∗†‡§]/.test(text);
}

function isAffiliations({ text }: Block): boolean {
  const places = text
    .slice(0, 1500)
    .split(/[,;]/)
    .filter((part) => AFFILIATION.test(part));
  return places.length > 0 && !isSentences(text);
}

function isSentences(text: string): boolean {
  const words = text.slice(0, 1500).split(' ');
  return words.filter((word) => /^\p{Ll}/u.test(word)).length > 0.55 * words.length;
}

/** The heading "Background" opens a structured abstract when "Results" and "Conclusions" follow within its length. */
function structuredLength(blocks: readonly Block[], start: number): number {
  let words = 0;
  const roles = new Set<string>();
  for (let i = start; i < blocks.length && words < MOST_WORDS; i++) {
    const label = PART_LABEL.exec(blocks[i].text)?.[0];
    if (i === start && !label) return 0;
    if (label) roles.add(label);
    if (label && roles.size >= 3 && /^(?:conclu|interpret|discussion)/i.test(label)) return i - start + 1;
    if (blocks[i].size > 0.85 * blocks[start].size) words += wordCount(blocks[i].text);
  }
  return 0;
}

function isLaterSection({ text }: Block): boolean {
  const { numbering, words } = splitNumber(text);
  return numbering?.arabic ? numbering.arabic[0] > 1 : ['method', 'results', 'discussion'].includes(roleOf(words));
}

/** The blocks from `start` that make one abstract. `end` is the index of the first block that is not looked at. */
function gather(blocks: readonly Block[], start: number, flow: Flow): { taken: Block[]; end: number } {
  const structured = structuredLength(blocks, start);
  const model = blocks.slice(start, start + 2).find((block) => isProse(block, 6)) ?? blocks[start];
  const setApart = !sameSize(model.size, flow.body.size) || model.font !== flow.body.font;
  const taken = [blocks[start]];
  // Paragraphs that are set like the text count only once a heading or the keywords show that the abstract had not ended.
  let sure = 1;
  let words = wordCount(blocks[start].text);
  let i = start + 1;
  for (; i < blocks.length && words < MOST_WORDS; i++) {
    const [block, last] = [blocks[i], taken[taken.length - 1]];
    // The notes of a side column or of a page's foot may stand between the parts of a structured abstract.
    if (i < start + structured && block.size < 0.85 * model.size && !PART_LABEL.test(block.text)) continue;
    const unfinished = !endsSentence(last.text) && !/https?:\S+$|\d$/.test(last.text.slice(-200));
    const isPart =
      i < start + structured ||
      (PART_LABEL.test(block.text) &&
        roleOf(block.text.slice(0, 20)) !== 'introduction' &&
        !/^background/i.test(block.text) &&
        block.text.length > 30);
    if (endsAbstract(block)) return { taken, end: i };
    if (!isPart && looksLikeHeading(block, flow) && block.size >= 0.75 * model.size) {
      // Before "Methods" or section 2 stands an introduction, though it have no heading.
      const kept = isLaterSection(block) ? taken.slice(0, sure) : taken;
      return { taken: kept, end: kept === taken ? i : blocks.indexOf(kept[kept.length - 1]) + 1 };
    }
    if (!isPart && (!sameSize(block.size, model.size) || isNotice(block))) {
      // Footnotes may stand between the two halves of a sentence that a column or a page breaks.
      if (unfinished && (block.size < model.size || isNotice(block))) continue;
      break;
    }
    const newColumn = !Number.isFinite(block.spaceAbove);
    const wider =
      !newColumn &&
      block.left < last.left - 1.2 * block.size &&
      block.right > last.right + block.size &&
      last.lines.length > 1;
    if (!unfinished && !isPart && (wider || block.font !== model.font || !isProse(block, 4))) break;
    taken.push(block);
    words += wordCount(block.text);
    if (sure === taken.length - 1 && (unfinished || isPart || (setApart && block.spaceAbove < 2.2))) sure++;
  }
  const inset =
    flow.body.typeset &&
    words < MOST_WORDS &&
    i < blocks.length &&
    taken.every((block) => block.spaceAbove < 2.2 || block === taken[0]);
  const kept = inset ? taken : taken.slice(0, sure);
  return { taken: kept, end: blocks.indexOf(kept[kept.length - 1]) + 1 };
}

/** "Abstract" alone, or before punctuation or a capital. "Abstract interpretation is" has no label. */
function labelLength({ text }: Block, label: RegExp): number {
  const match = label.exec(text)?.[0] ?? '';
  if (/^\p{Ll}/u.test(match) && match.length < text.length && !/[:.—–]/.test(match)) return 0;
  return /^\p{Ll}/u.test(text.slice(match.length)) && !/[:.—–]/.test(match) ? 0 : match.length;
}

function afterLabel(
  blocks: readonly Block[],
  at: number,
  label: RegExp,
  flow: Flow,
): { blocks: Block[]; end: number } | null {
  const alone = labelLength(blocks[at], label) >= blocks[at].text.length;
  // Notes in a side column may come between a label and its text.
  const opens = (block: Block): boolean =>
    (isProse(block, 12) || PART_LABEL.test(block.text)) && !isNotice(block) && !endsAbstract(block);
  const skipped = alone ? blocks.slice(at + 1, at + 25).findIndex(opens) : -1;
  const start = alone ? at + 1 + Math.max(0, skipped) : at;
  if (start >= blocks.length) return null;
  const between = blocks.slice(at + 1, start + 1);
  const first = between.some(
    (block) =>
      looksLikeHeading(block, flow) &&
      roleOf(splitNumber(block.text).words) === 'introduction' &&
      !structuredLength(blocks, blocks.indexOf(block)),
  )
    ? at + 1
    : start;
  if (alone && looksLikeHeading(blocks[first], flow) && !PART_LABEL.test(blocks[first].text)) return null;
  const { taken, end } = gather(blocks, first, flow);
  return { blocks: alone ? [blocks[at], ...taken] : taken, end };
}

/** Whether what stands at `end` or soon after shows that the text proper had not yet begun. */
function precedesText(blocks: readonly Block[], end: number, flow: Flow): boolean {
  const next = blocks
    .slice(end, end + 12)
    .find(
      (block) =>
        endsAbstract(block) ||
        looksLikeHeading(block, flow) ||
        (isProse(block, 25) && !isNotice(block) && sameSize(block.size, flow.body.size)),
    );
  if (!next || endsAbstract(next)) return next !== undefined;
  const { numbering, words } = splitNumber(next.text);
  return (
    looksLikeHeading(next, flow) &&
    (/^(?:1|I)$/.test(numbering?.label ?? '') || roleOf(words) === 'introduction' || /^background/i.test(words))
  );
}

function isSetApart(block: Block, { body }: Flow): boolean {
  const width = block.right - block.left;
  return (
    body.typeset &&
    (!sameSize(block.size, body.size) ||
      block.font !== body.font ||
      Math.abs(width - body.measure) > 0.08 * body.measure)
  );
}

/** The blocks of the abstract and its label, of those that follow the title. */
export function findAbstract(blocks: readonly Block[], flow: Flow, titled: boolean): Block[] {
  const labelled = blocks.findIndex(
    (block) => labelLength(block, ABSTRACT_LABEL) > 0 && !/\.{3}|\t\d+$/.test(block.text.slice(0, 200)),
  );
  const firstSection = blocks.findIndex(
    (block) =>
      looksLikeHeading(block, flow) &&
      splitNumber(block.text).numbering &&
      roleOf(splitNumber(block.text).words) === 'introduction',
  );
  if (
    labelled >= 0 &&
    (firstSection < 0 || labelled < firstSection || blocks[labelled].page === blocks[firstSection].page)
  ) {
    const found = afterLabel(blocks, labelled, ABSTRACT_LABEL, flow);
    if (found) return found.blocks;
  }
  if (!titled) return [];
  for (const [i, block] of blocks.entries()) {
    if (labelLength(block, SUMMARY_LABEL) > 0) {
      // "Summary" may as well be a paper's first section.
      const found = afterLabel(blocks, i, SUMMARY_LABEL, flow);
      return found && precedesText(blocks, found.end, flow) ? found.blocks : [];
    }
    const structured = structuredLength(blocks, i) > 0;
    if (!structured && looksLikeHeading(block, flow) && (i === firstSection || isStandardHeading(block.text)))
      return [];
    if (
      !structured &&
      (!isProse(block, FEWEST_UNLABELLED_WORDS) || isNotice(block) || endsAbstract(block) || isAffiliations(block))
    )
      continue;
    const { taken, end } = gather(blocks, i, flow);
    const isAll = !flow.body.typeset && end === blocks.length && taken.length === 1;
    return structured || isAll || isSetApart(block, flow) || precedesText(blocks, end, flow) ? taken : [];
  }
  return [];
}

/** The blocks of each later abstract that has a label, as one in another language has. */
export function findLaterAbstracts(blocks: readonly Block[], first: readonly Block[], flow: Flow): Block[] {
  const end = blocks.indexOf(first[first.length - 1]);
  return blocks.flatMap((block, at) =>
    end >= 0 && at > end && labelLength(block, ABSTRACT_LABEL) > 0 && !/\.{3}|\t\d+$/.test(block.text.slice(0, 200))
      ? (afterLabel(blocks, at, ABSTRACT_LABEL, flow)?.blocks ?? [])
      : [],
  );
}
