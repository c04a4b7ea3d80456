// Joins the lines of reference lists into one string for each entry.
import type { Pass } from '../labels/label-lines.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { ENTRY_KEY, ENTRY_NUMBER } from '../wording.js';

export interface ListEntry {
  /** The number or key by which the paper cites the entry. It is not included in `text`. */
  mark: string | undefined;
  text: string;
  lines: Line[];
}

type List = Pass<'start' | 'continuation'>;

const FEWEST_RAISED_ENTRIES = 3;

function splitList({ lines, predicted }: List, { join }: Flow): ListEntry[] {
  const entries: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at === 0 || predicted[at] === 'start') entries.push([]);
    entries[entries.length - 1].push(line);
  }
  const marker = [ENTRY_NUMBER, ENTRY_KEY].find(
    (pattern) => entries.filter(([first]) => pattern.test(first.text)).length > entries.length / 2,
  );
  return entries
    .map((entryLines) => {
      const [first, ...rest] = entryLines.map(({ text }) => text);
      const mark = marker?.exec(first)?.[0];
      const texts = [mark ? first.slice(mark.length) : first.replace(/^[-*•] /, ''), ...rest].filter(Boolean);
      return {
        mark: mark?.replace(/[[\]()\s]|\.\s*$/g, ''),
        lines: entryLines,
        // Removes the space that a line break left inside a URL.
        text: join(texts).replace(/(https?:\S{0,200}[./:_]|https?:) (?=[a-z\d/]\S*[./\d])/g, '$1'),
      };
    })
    .filter(({ text }) => text);
}

/**
 * The entries of all lists. Fewer than three entries that all have raised numbers are footnotes, and are not returned.
 */
export function splitIntoEntries(lists: readonly List[], flow: Flow): ListEntry[] {
  const entries = lists.flatMap((list) => splitList(list, flow));
  return entries.length < FEWEST_RAISED_ENTRIES && entries.every(({ lines }) => lines[0].runs[0].raised) ? [] : entries;
}
