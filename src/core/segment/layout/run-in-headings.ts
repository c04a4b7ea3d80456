import { splitNumber } from '../numbering.js';
import { isBackMatter, wordCount } from '../wording.js';
import { type LineBlock, toBlock } from './blocks.js';
import { type Line, letterCount, mainStyle, type TextRun } from './line.js';

function withRuns(line: Line, runs: TextRun[]): Line {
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

/** Splits a heading that runs into its paragraph ("2.1. Data. We use ...") off as a separate block. */
export function splitRunIn(block: LineBlock): LineBlock[] {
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
