// Finds a known reference list among a document's lines, entry by entry.
import type { Line } from '#src/core/segment/layout/line.js';
import { fold } from '#src/core/text/words.js';
import type { Gold } from './gold.js';

function wordKeys(text: string): string[] {
  return fold(text).match(/\p{L}{2,}|\d{2,}/gu) ?? [];
}

/** The text of each entry, with its first author's family name first. */
export function referenceTexts({ parts, references = [] }: Gold): string[] {
  return parts
    ? parts.flatMap(({ label, text }) => (label === 'reference' ? text : []))
    : references.map(({ firstAuthor, title, venue, year }) => [firstAuthor, title, venue, year].join(' '));
}

export interface FoundEntry {
  /** The entry's index in the gold's list. */
  number: number;
  /** The index of the entry's first line. `last` is that of the last line with the entry's words. */
  first: number;
  last: number;
}

/**
 * The cost of each word of a line that the entry lacks, and the gain for a line that starts with the entry's first
 * word.
 */
const [UNMATCHED_WORD_COST, OPENING_GAIN] = [0.45, 2];

/** Aligns lines with entries in order, by dynamic programming, so that as many words as possible agree. */
export function alignReferences(lines: readonly Line[], references: readonly string[]): FoundEntry[] {
  const entries = references.map(wordKeys);
  const index = new Map<string, number[]>();
  for (const [number, keys] of entries.entries())
    for (const key of new Set(keys)) if (!index.get(key)?.push(number)) index.set(key, [number]);
  const keys = lines.map(({ text }) => wordKeys(text.replace(/^\W*\d+/, '').slice(0, 600)));
  const opens = (at: number, number: number): boolean =>
    keys[at].slice(0, 3).includes(entries[number][0]) && !/^(?:and|&) /.test(lines[at].text);
  const count = entries.length;
  // totals[n] is the best score with the lines so far given to entries up to n.
  const totals = new Float32Array(count);
  const moves = lines.map((_, at) => {
    const gains = new Float32Array(count).fill(-UNMATCHED_WORD_COST * keys[at].length - 0.1);
    for (const key of keys[at]) for (const number of index.get(key) ?? []) gains[number]++;
    const move = new Uint8Array(count);
    for (let number = 0; number < count; number++) {
      const gain = gains[number] + (gains[number] > -3 && opens(at, number) ? OPENING_GAIN : 0);
      if (gain > 0) [totals[number], move[number]] = [totals[number] + gain, 1];
      if (number > 0 && totals[number - 1] >= totals[number]) [totals[number], move[number]] = [totals[number - 1], 2];
    }
    return move;
  });
  const linesByEntry = entries.map((): number[] => []);
  for (let at = lines.length - 1, number = count - 1; at >= 0 && number >= 0; ) {
    if (moves[at][number] === 2) number--;
    else if (moves[at--][number] === 1) linesByEntry[number].unshift(at + 1);
  }
  return linesByEntry.flatMap((all, number) => {
    // The running text may repeat an entry's words far from the list, so start near the last line that opens the entry.
    const last = all.findLast((at) => opens(at, number));
    const first = all.find((at) => last !== undefined && at >= last - 3 && opens(at, number));
    if (first === undefined) return [];
    const entryLines = all.filter((at) => at >= first && at < first + 40);
    const found = new Set(entryLines.flatMap((at) => keys[at]));
    const share = entries[number].filter((key) => found.has(key)).length / entries[number].length;
    return share > 0.4
      ? { number, first, last: entryLines.reduce((end, at) => (at <= end + 3 ? at : end), first) }
      : [];
  });
}
