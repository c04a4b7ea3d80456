// Displayed formulas and code, which keep their line breaks.
import type { Line } from '../layout/line.js';
import { scriptedText } from '../layout/scripted-text.js';
import type { DraftBlock } from './draft-block.js';

const FORMULA_NUMBER = /(?:^|\s)[(ð]((?:[A-Z][.-]?)?\d{1,3}(?:[.:-]\d{1,3}){0,2}[a-z′']?)[)Þ]$/;

/** Splits the lines of displayed formulas into blocks, one for each numbered formula. */
export function formulaBlocks(lines: readonly Line[]): DraftBlock[] {
  const texts = lines.map(({ runs }) => scriptedText(runs).replace(/\s+/g, ' ').trim());
  const numbers = texts.map((text) => FORMULA_NUMBER.exec(text)?.[1]);
  const lastNumbered = numbers.findLastIndex(Boolean);
  const blocks: DraftBlock[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    while (end < lines.length && !(numbers[end - 1] && end <= lastNumbered)) end++;
    const number = numbers.slice(start, end).find(Boolean);
    const text = texts
      .slice(start, end)
      .map((it) => it.replace(FORMULA_NUMBER, ''))
      .filter(Boolean)
      .join('\n');
    // If a formula is printed as a picture, its number may be its only text.
    blocks.push({
      type: 'formula',
      lines: lines.slice(start, end),
      ...(text && number ? { text, number } : { text: text || texts[start] }),
    });
  }
  return blocks;
}

const MOST_SPACES = 80;

/** A block of code. Indents and gaps are converted into spaces, using the width of the code's characters. */
export function codeBlock(lines: Line[]): DraftBlock {
  const longest = lines.flatMap(({ runs }) => runs).reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const width = (longest.right - longest.left) / longest.text.trimEnd().length || 1;
  const spaces = (gap: number): string => ' '.repeat(Math.max(0, Math.min(MOST_SPACES, Math.round(gap / width))));
  const texts = lines.map((line, at) => {
    const column = lines
      .slice(Math.max(0, at - 40), at + 40)
      .filter(({ page, left }) => page === line.page && line.left - left < 30 * width);
    const runs = line.runs.map(
      ({ text, right }, i) =>
        text.trimEnd() + (/\s$/.test(text) && line.runs[i + 1] ? spaces(line.runs[i + 1].left - right) || ' ' : ''),
    );
    return spaces(line.left - Math.min(...column.map(({ left }) => left))) + runs.join('');
  });
  return { type: 'code', lines, text: texts.join('\n') };
}
