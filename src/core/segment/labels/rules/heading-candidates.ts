// Finds the blocks that are shaped like headings.
import { type HeadingForm, toHeadingForm } from '../../heading-form.js';
import { isProse, type LineBlock } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { letterCount } from '../../layout/line.js';
import { EDITORIAL, endsSentence, FRONT_LABEL, isCaption, KEYWORDS_LABEL, wordCount } from '../../wording.js';

export interface HeadingCandidate extends HeadingForm {
  /** The block's index in the document. */
  at: number;
  /** Whether running text follows the block, directly or after more headings. */
  leadsText: boolean;
}

const MOST_LINES = 5;
const MOST_WORDS = 24;
/** Theorems, proofs and the like, which are styled as headings but do not start sections. */
export const STATEMENT =
  /^(?:theorem|lemma|proposition|corollary|definition|remark|example|proof|claim|conjecture|assumption|step|case|input|output|note)(?:\s?(?:[A-Z]?[\d.]+|[:.(])|$)/i;
const CONTENTS_ENTRY = /(?:\.\s?){4}|\t\d{1,3}$/;

function toCandidate(block: LineBlock, flow: Flow): HeadingForm | null {
  if (
    block.lines.length > MOST_LINES ||
    block.text.length > 200 ||
    !/\p{L}{2}/u.test(block.text) ||
    /\t.*\t/.test(block.text) ||
    wordCount(block.text) > MOST_WORDS
  )
    return null;
  if (
    CONTENTS_ENTRY.test(block.text) ||
    isCaption(block.text) ||
    KEYWORDS_LABEL.test(block.text) ||
    FRONT_LABEL.test(block.text) ||
    EDITORIAL.test(block.text)
  )
    return null;
  const form = toHeadingForm(block, flow);
  const { numbering, words, prominence, standard } = form;
  // A tab may separate a heading's number from its words. Any other tab separates the cells of a table.
  if ((block.text.includes('\t') && !(numbering && /^\S+(?: \S)?\t/.test(block.text))) || STATEMENT.test(words))
    return null;
  if (letterCount(words) < Math.max(2, 0.5 * words.length) || /[,;]$|[=@]/.test(words)) return null;
  if (
    prominence === 0 &&
    (!/^[\p{Lu}\p{Lo}]/u.test(words) || (endsSentence(block.text) && !standard && !block.text.endsWith('?')))
  )
    return null;
  return form;
}

export function findCandidates(blocks: readonly LineBlock[], flow: Flow): HeadingCandidate[] {
  const candidates: HeadingCandidate[] = [];
  // The distance to the next running text. A block that looks like a heading adds 0.5, and any other block 1.1.
  let distance = Number.POSITIVE_INFINITY;
  for (let at = blocks.length - 1; at >= 0; at--) {
    const block = blocks[at];
    const isTableTitle = at > 0 && blocks[at - 1].text.length < 14 && isCaption(blocks[at - 1].text);
    const candidate = isTableTitle ? null : toCandidate(block, flow);
    if (candidate) candidates.push({ ...candidate, at, leadsText: distance <= 1 });
    const isText =
      isProse(block, 7) &&
      block.size > 0.74 * flow.body.size &&
      !isCaption(block.text) &&
      !(candidate && candidate.prominence > 0);
    if (isText) distance = 0;
    else distance += candidate && (candidate.prominence >= 1 || candidate.numbering) ? 0.5 : 1.1;
  }
  return candidates.reverse();
}
