// Blocks that are shaped like headings, and how each is set.
import { type Block, type Body, fullSize, isProse, toBlock, uniformity } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { withoutMarks } from '../../layout/joiner.js';
import { type Line, letterCount, mainStyle, type Run, sameSize } from '../../layout/line.js';
import { type NumberedText, splitNumber } from '../../numbering.js';
import {
  EDITORIAL,
  endsSentence,
  FRONT_LABEL,
  isBackMatter,
  isCapitals,
  isCaption,
  isStandardHeading,
  KEYWORDS_LABEL,
  wordCount,
} from '../../wording.js';

export interface Candidate extends NumberedText {
  /** The block's place in the document. */
  at: number;
  block: Block;
  text: string;
  /** The same for headings that are set alike. */
  look: string;
  /** How far it stands out from running text. Zero for not at all. */
  prominence: number;
  /** Whether running text follows it, at once or after more headings. */
  leadsText: boolean;
  standard: boolean;
}

const MOST_LINES = 3;
const MOST_WORDS = 24;
/** Theorems and their kin are set like headings, but are not sections. */
const STATEMENT =
  /^(?:theorem|lemma|proposition|corollary|definition|remark|example|proof|claim|conjecture|assumption|step|case|input|output|note)(?:\s?(?:[A-Z]?[\d.]+|[:.(])|$)/i;
const CONTENTS_ENTRY = /(?:\.\s?){4}|\t\d{1,3}$/;

function withRuns(line: Line, runs: Run[]): Line {
  return {
    ...line,
    ...mainStyle(runs),
    runs,
    text: runs
      .map(({ text }) => text)
      .join('')
      .trim(),
  };
}

/** A heading that runs into its paragraph ("2.1. Data. We use ...") becomes a block of its own. */
export function splitRunIn(block: Block): Block[] {
  const [line, ...others] = block.lines;
  const lead = line.runs.find(({ text }) => letterCount(text) > 1);
  if (!lead || line.runs.length === 1 || !(lead.bold || lead.italic || /CSC|Caps|SC\b/.test(lead.font))) return [block];
  const end = line.runs.findIndex(
    (run, i) => i > line.runs.indexOf(lead) && run.font !== lead.font && letterCount(run.text) > 0,
  );
  if (end < 0 || line.runs[end].bold || (line.runs[end].italic && lead.italic)) return [block];
  const head = withRuns(line, line.runs.slice(0, end));
  const rest = withRuns(
    line,
    line.runs.slice(end).with(0, { ...line.runs[end], text: line.runs[end].text.replace(/^[\s.:—–]+/, '') }),
  );
  const { numbering, words } = splitNumber(head.text);
  const isHeading =
    (numbering?.arabic !== undefined || isBackMatter(words)) && /^[\p{Lu}]/u.test(words) && /^\P{Ll}/u.test(rest.text);
  const hasText = others.length > 0 || wordCount(rest.text) > 5;
  return isHeading && hasText ? [toBlock([head], block.spaceAbove), toBlock([rest, ...others], 0)] : [block];
}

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

function toCandidate(block: Block, at: number, { body, join }: Flow): Omit<Candidate, 'leadsText'> | null {
  if (block.lines.length > MOST_LINES || block.text.length > 200 || wordCount(block.text) > MOST_WORDS) return null;
  if (
    CONTENTS_ENTRY.test(block.text) ||
    isCaption(block.text) ||
    KEYWORDS_LABEL.test(block.text) ||
    FRONT_LABEL.test(block.text) ||
    EDITORIAL.test(block.text)
  )
    return null;
  const text = join(block.lines.map(withoutMarks))
    .replace(/^[»■❖] /, '')
    .replace(/[\s.:—–*∗†]{1,4}$/, '');
  const numbered = splitNumber(text);
  const { words } = numbered;
  // A tab parts a number from its words. Any more part the cells of a table.
  const tabs = block.text.split('\t').length - 1;
  if (tabs > (numbered.numbering && /^\S+(?: \S)?\t/.test(block.text) ? 1 : 0) || STATEMENT.test(words)) return null;
  if (letterCount(words) < Math.max(2, 0.5 * words.length) || /[,;]$|[=@]/.test(words)) return null;
  const [line] = block.lines;
  const capitals = isCapitals(words) && letterCount(words) > 3;
  const prominence = prominenceOf(line, capitals, body);
  const standard = isStandardHeading(words);
  if (
    prominence === 0 &&
    (!/^[\p{Lu}\p{Lo}]/u.test(words) || (endsSentence(block.text) && !standard && !block.text.endsWith('?')))
  )
    return null;
  const look = `${line.font} ${Math.round(2 * fullSize(line)) / 2} ${capitals}`;
  return { ...numbered, at, block, text, look, prominence, standard };
}

export function findCandidates(blocks: readonly Block[], flow: Flow): Candidate[] {
  const candidates: Candidate[] = [];
  // How many blocks on, at most, the next running text is.
  let distance = Number.POSITIVE_INFINITY;
  for (let at = blocks.length - 1; at >= 0; at--) {
    const block = blocks[at];
    const isTableTitle = at > 0 && blocks[at - 1].text.length < 14 && isCaption(blocks[at - 1].text);
    const candidate = isTableTitle ? null : toCandidate(block, at, flow);
    if (candidate) candidates.push({ ...candidate, leadsText: distance <= 1 });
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
