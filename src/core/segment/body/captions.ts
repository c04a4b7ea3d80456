// The passages that are labelled as captions to whole captions.
import type { Passage } from '../labels/labels.js';
import { isBelow } from '../layout/blocks.js';
import type { Line } from '../layout/line.js';
import { type CaptionLabel, captionLabel, endsSentence } from '../wording.js';

export interface PrintedCaption {
  label: CaptionLabel;
  lines: Line[];
}

/** What stands over the later parts of a table or a figure. */
export const CONTINUED = /[([]?\bcont(?:inued|inuation|inua\p{L}*|[’']?d|\b)\.?[)\]]?\.?(?: from previous page\)?)?$/iu;

/** A caption goes on in the passages under or beside it that have no label of their own. */
export function printedCaptions(passages: readonly Passage[]): PrintedCaption[] {
  const captions: PrintedCaption[] = [];
  let open: PrintedCaption | undefined;
  for (const { label: given, lines, text, page } of passages) {
    const last = open?.lines.at(-1);
    const label = ['caption', 'table', 'figure', 'tableNote'].includes(given) ? captionLabel(text) : undefined;
    // "Table 1" may stand alone above its title, which is then easily taken for the table's first row.
    const isTitle =
      last !== undefined &&
      open?.lines.length === 1 &&
      last.text.length <= open.label.length + 1 &&
      isBelow(lines[0], last) &&
      !text.includes('\t') &&
      !['body', 'heading', 'subheading'].includes(given);
    const goesOn =
      last?.page === page &&
      given === 'caption' &&
      (open?.label.kind !== 'table' ||
        !endsSentence(last.text) ||
        (isBelow(lines[0], last) && lines[0].baseline - last.baseline < 2 * last.size));
    if (label) captions.push({ label, lines: [] });
    open = label || isTitle || goesOn ? captions.at(-1) : undefined;
    // A table's first rows may follow with no space between.
    const row = lines.findIndex((line, i) => i > 0 && given !== 'caption' && line.text.includes('\t'));
    for (const line of row < 0 ? lines : lines.slice(0, row)) open?.lines.push(line);
    if (row > 0) open = undefined;
  }
  return captions;
}
