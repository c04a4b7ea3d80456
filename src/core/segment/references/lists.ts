// The lines of reference lists to one string for each entry.
import type { Pass } from '../labels/label-lines.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { ENTRY_KEY, ENTRY_NUMBER } from '../wording.js';

export interface ListEntry {
  /** The number or key by which the text cites it, which is not in its text. */
  mark: string | undefined;
  text: string;
  lines: Line[];
}

type List = Pass<'start' | 'continuation'>;

const FEWEST_RAISED_ENTRIES = 3;

function entriesOfList({ lines, given }: List, { join }: Flow): ListEntry[] {
  const entries: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at === 0 || given[at] === 'start') entries.push([]);
    entries[entries.length - 1].push(line);
  }
  const marker = [ENTRY_NUMBER, ENTRY_KEY].find(
    (pattern) => entries.filter(([first]) => pattern.test(first.text)).length > entries.length / 2,
  );
  return entries
    .map((own) => {
      const [first, ...rest] = own.map(({ text }) => text);
      const mark = marker?.exec(first)?.[0];
      const texts = [mark ? first.slice(mark.length) : first.replace(/^[-*•] /, ''), ...rest].filter(Boolean);
      return {
        mark: mark?.replace(/[[\]()\s]|\.\s*$/g, ''),
        lines: own,
        // An address that a line break cut in two has no space in it.
        text: join(texts).replace(/(https?:\S{0,200}[./:_]|https?:) (?=[a-z\d/]\S*[./\d])/g, '$1'),
      };
    })
    .filter(({ text }) => text);
}

/** One or two entries with raised numbers are no list. They are footnotes that each cite a work. */
export function entriesOf(lists: readonly List[], flow: Flow): ListEntry[] {
  const entries = lists.flatMap((list) => entriesOfList(list, flow));
  return entries.length < FEWEST_RAISED_ENTRIES && entries.every(({ lines }) => lines[0].runs[0].raised) ? [] : entries;
}
