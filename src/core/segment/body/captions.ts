// Joins the passages that are labelled as captions into whole captions.
import type { Passage } from '../labels/labels.js';
import { isBelow } from '../layout/blocks.js';
import { type Line, sameSize } from '../layout/line.js';
import { type CaptionLabel, captionLabel, endsSentence } from '../wording.js';

export interface PrintedCaption {
  label: CaptionLabel;
  lines: Line[];
  /** The end of the caption, if that is in another column or on the next page. */
  rest: Line[];
}

/** Matches "(continued)" and its variants, which head the later parts of a table or a figure. */
export const CONTINUED = /[([]?\bcont(?:inued|inuation|inua\p{L}*|[’']?d|\b)\.?[)\]]?\.?(?: from previous page\)?)?$/iu;

/** Whether a line continues a caption that stopped in the middle of a sentence. */
function resumes({ lines, rest }: PrintedCaption, line: Line): boolean {
  const last = rest.at(-1) ?? lines[lines.length - 1];
  return lines.length > 1 && line.page - last.page <= 1 && sameSize(line.size, last.size) && !endsSentence(last.text);
}

/**
 * Finds the captions. A caption continues in the passages under or beside it that do not start with a label such as
 * "Figure 2".
 */
export function printedCaptions(passages: readonly Passage[]): PrintedCaption[] {
  const captions: PrintedCaption[] = [];
  let open: PrintedCaption | undefined;
  for (const { label: lineLabel, lines, text, page } of passages) {
    const last = open?.lines.at(-1);
    const label = ['caption', 'table', 'figure', 'tableNote'].includes(lineLabel) ? captionLabel(text) : undefined;
    // "Table 1" may stand alone above its title, which is then easily taken for the table's first row.
    const isTitle =
      last !== undefined &&
      open?.lines.length === 1 &&
      last.text.length <= open.label.length + 1 &&
      isBelow(lines[0], last) &&
      !text.includes('\t') &&
      !['body', 'heading', 'subheading'].includes(lineLabel);
    const continuesCaption =
      last?.page === page &&
      lineLabel === 'caption' &&
      (open?.label.kind !== 'table' ||
        !endsSentence(last.text) ||
        (isBelow(lines[0], last) && lines[0].baseline - last.baseline < 2 * last.size));
    if (label) captions.push({ label, lines: [], rest: [] });
    open = label || isTitle || continuesCaption ? captions.at(-1) : undefined;
    const broken = captions.at(-1);
    if (!open && lineLabel === 'caption' && broken && resumes(broken, lines[0]))
      broken.rest = broken.rest.concat(lines);
    // A table's first rows may follow its caption with no space between. The first line with a tab ends the caption.
    const row = lines.findIndex((line, i) => i > 0 && lineLabel !== 'caption' && line.text.includes('\t'));
    for (const line of row < 0 ? lines : lines.slice(0, row)) open?.lines.push(line);
    if (row > 0) open = undefined;
  }
  return captions;
}

export function captionLines(caption: PrintedCaption | undefined): Line[] {
  return caption ? caption.lines.concat(caption.rest) : [];
}
