// Blocks that are shaped like headings, and how each is set.
import { type Block, type Body, fullSize, isProse, uniformity } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { withoutMarks } from '../../layout/joiner.js';
import { type Line, letterCount, sameSize } from '../../layout/line.js';
import { type NumberedText, splitNumber } from '../../numbering.js';
import {
  EDITORIAL,
  endsSentence,
  FRONT_LABEL,
  isCapitals,
  isCaption,
  isStandardHeading,
  KEYWORDS_LABEL,
  wordCount,
} from '../../wording.js';

/** A block, read as a heading. */
export interface HeadingForm extends NumberedText {
  block: Block;
  text: string;
  /** The same for headings that are set alike. */
  look: string;
  /** How far it stands out from running text. Zero for not at all. */
  prominence: number;
  standard: boolean;
}

export interface Candidate extends HeadingForm {
  /** The block's place in the document. */
  at: number;
  /** Whether running text follows it, at once or after more headings. */
  leadsText: boolean;
}

const MOST_LINES = 3;
const MOST_WORDS = 24;
/** Theorems and their kin are set like headings, but are not sections. */
export const STATEMENT =
  /^(?:theorem|lemma|proposition|corollary|definition|remark|example|proof|claim|conjecture|assumption|step|case|input|output|note)(?:\s?(?:[A-Z]?[\d.]+|[:.(])|$)/i;
const CONTENTS_ENTRY = /(?:\.\s?){4}|\t\d{1,3}$/;

function prominenceOf(line: Line, capitals: boolean, body: Body): number {
  const larger = fullSize(line) / body.size - 1;
  if (uniformity(line) < 0.6 && larger < 0.05) return 0;
  const marked =
    (line.bold && !body.bold ? 2 : 0) + (capitals ? 1.5 : 0) + (line.font === body.font ? 0 : line.italic ? 0.5 : 1);
  // The headings of back matter may be bold and far smaller than the text.
  return Math.max(
    marked >= 2 && larger > -0.3 ? 0.5 : 0,
    marked + (sameSize(fullSize(line), body.size) ? 0 : 10 * larger),
  );
}

export function headingFormOf(block: Block, { body, join }: Flow): HeadingForm {
  const text = join(block.lines.map(withoutMarks))
    .replace(/^[»■❖] /, '')
    .replace(/(?<=\S)[\s.:—–*∗†]{1,4}$/, '');
  const numbered = splitNumber(text);
  const [line] = block.lines;
  const capitals = isCapitals(numbered.words) && letterCount(numbered.words) > 3;
  const look = `${line.font} ${Math.round(2 * fullSize(line)) / 2} ${capitals}`;
  return {
    ...numbered,
    block,
    text,
    look,
    prominence: prominenceOf(line, capitals, body),
    standard: isStandardHeading(numbered.words),
  };
}

function toCandidate(block: Block, flow: Flow): HeadingForm | null {
  if (block.lines.length > MOST_LINES || block.text.length > 200 || wordCount(block.text) > MOST_WORDS) return null;
  if (
    CONTENTS_ENTRY.test(block.text) ||
    isCaption(block.text) ||
    KEYWORDS_LABEL.test(block.text) ||
    FRONT_LABEL.test(block.text) ||
    EDITORIAL.test(block.text)
  )
    return null;
  const form = headingFormOf(block, flow);
  const { numbering, words, prominence, standard } = form;
  // A tab parts a number from its words. Any more part the cells of a table.
  const tabs = block.text.split('\t').length - 1;
  if (tabs > (numbering && /^\S+(?: \S)?\t/.test(block.text) ? 1 : 0) || STATEMENT.test(words)) return null;
  if (letterCount(words) < Math.max(2, 0.5 * words.length) || /[,;]$|[=@]/.test(words)) return null;
  if (
    prominence === 0 &&
    (!/^[\p{Lu}\p{Lo}]/u.test(words) || (endsSentence(block.text) && !standard && !block.text.endsWith('?')))
  )
    return null;
  return form;
}

export function findCandidates(blocks: readonly Block[], flow: Flow): Candidate[] {
  const candidates: Candidate[] = [];
  // How many blocks on, at most, the next running text is.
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
