import type { Caption } from '../../paper/record.js';
import type { Passage } from '../labels/labels.js';
import { isBelow } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { withoutMarks } from '../layout/joiner.js';
import type { Line } from '../layout/line.js';
import { endsSentence, isCaption } from '../wording.js';

const LABEL =
  /^(?:supplementary )?([\p{L} ]{1,12}?)\.?\s?([A-Z]?\.?\d+(?:\.\d+)?[a-z]?|[IVX]+)(?![\p{L}\d])[\s:.|—–-]*/iu;
/** Some journals give each figure a DOI under its caption. */
const LINK = /\s(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:\s?)\S+$/i;

function isTable(text = ''): boolean {
  return /^(?:supplementary )?(?:t ?a ?b|表)/i.test(text);
}

function isRow(line: Line, above: Line): boolean {
  return line.text.includes('\t') || (above.text.length > 14 && line.size < 0.95 * above.size);
}

/** A caption goes on in the passages under or beside it that have no label of their own. */
export function captionsOf(passages: readonly Passage[], { join }: Flow, paged: boolean): Caption[] {
  const captions: Line[][] = [];
  let open: Line[] | undefined;
  for (const { label, lines, text, page } of passages) {
    const last = open?.at(-1);
    // "Table 1" may stand alone above its title, which is then easily taken for the table's first row.
    const isTitle =
      last !== undefined &&
      open?.length === 1 &&
      last.text.length < 14 &&
      isBelow(lines[0], last) &&
      !text.includes('\t') &&
      label !== 'body';
    const goesOn =
      last?.page === page &&
      label === 'caption' &&
      (!isTable(open?.[0].text) || (!endsSentence(last.text) && /^\p{Ll}/u.test(text)));
    const opens = isCaption(text) && (label === 'caption' || label === 'table');
    if (opens) captions.push([]);
    open = opens || isTitle || goesOn ? captions.at(-1) : undefined;
    // A table's first rows may follow with no space between.
    const row = lines.findIndex((line, i) => i > 0 && isTable(open?.[0]?.text ?? text) && isRow(line, lines[i - 1]));
    open?.push(...lines.slice(0, row < 0 ? undefined : row));
    if (row > 0) open = undefined;
  }
  return captions.flatMap((lines): Caption[] => {
    const whole = join(lines.map(withoutMarks));
    const [label = '', word = '', number = null] = LABEL.exec(whole) ?? [];
    const text = whole.slice(label.length).replace(LINK, '');
    const isText = /^(?:algorithm|listing|box)/i.test(word) || /^\(?cont(?:inued|\.)?\)?\.?$/i.test(text);
    return text && !isText
      ? [
          {
            kind: isTable(whole) ? 'table' : 'figure',
            number,
            text,
            page: paged ? lines[0].page : null,
          },
        ]
      : [];
  });
}
