// Describes a block as a possible heading: its words, its number and its style.
import { fullSize, type LineBlock, mainFontShare, type RunningTextStyle } from './layout/blocks.js';
import type { Flow } from './layout/flow.js';
import { type Line, letterCount, sameSize } from './layout/line.js';
import { withoutMarks } from './layout/scripted-text.js';
import { type NumberedText, splitNumber } from './numbering.js';
import { isCapitals, isStandardHeading } from './wording.js';

/** A block, read as a heading. */
export interface HeadingForm extends NumberedText {
  block: LineBlock;
  text: string;
  /** Equal for headings with the same font, size and capitalisation. */
  styleKey: string;
  /** How much the block stands out from running text. Zero if it does not. */
  prominence: number;
  standard: boolean;
}

function measureProminence(line: Line, capitals: boolean, body: RunningTextStyle): number {
  const larger = fullSize(line) / body.size - 1;
  if (mainFontShare(line) < 0.6 && larger < 0.05) return 0;
  const marked =
    (line.bold && !body.bold ? 2 : 0) + (capitals ? 1.5 : 0) + (line.font === body.font ? 0 : line.italic ? 0.5 : 1);
  // The headings of back matter may be bold and far smaller than the text.
  return Math.max(
    marked >= 2 && larger > -0.3 ? 0.5 : 0,
    marked + (sameSize(fullSize(line), body.size) ? 0 : 10 * larger),
  );
}

export function toHeadingForm(block: LineBlock, { body, join }: Flow): HeadingForm {
  const text = join(block.lines.map(withoutMarks))
    .replace(/^[»■❖] /, '')
    .replace(/(?<=\S)[\s.:—–*∗†]{1,4}$/, '');
  const numbered = splitNumber(text);
  const [line] = block.lines;
  const capitals = isCapitals(numbered.words) && letterCount(numbered.words) > 3;
  const styleKey = `${line.font} ${Math.round(2 * fullSize(line)) / 2} ${capitals}`;
  return {
    ...numbered,
    block,
    text,
    styleKey,
    prominence: measureProminence(line, capitals, body),
    standard: isStandardHeading(numbered.words),
  };
}
